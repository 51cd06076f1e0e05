//! One greedy address at a time under the default limits, beside honest players. It fails if they
//! lose a game, a held seat or a record.

use std::{
    io::{Read, Write},
    thread,
    time::{Duration, Instant},
};

use crate::support::{Client, Disk, Latencies, Server, megabytes, resident_bytes, stream_from};

const CONNECTIONS: usize = 250;
const SPELL: Duration = Duration::from_secs(20);
const COSTLIEST: &str = "total=999 takes=1,2,3,4,5,6,7,8 norepeat perfect second";

/// The first greedy address. Each kind of greed has its own.
const GREEDY: u8 = 100;

pub fn run() {
    let disk = Disk::new();
    let server = disk.serve_with(&[("limits.lines_per_sec", "20")]);
    let mut held = [2, 3].map(|host| server.json_from(host));
    held[0].request("play", "turn");
    held[1].invite("", []);
    held.iter_mut().for_each(|player| drop(player.finish()));
    let mut honest: Vec<_> = (10..30).map(|host| Honest::new(&server, host)).collect();

    let kinds: [(&str, &(dyn Fn(u8) + Sync)); 9] = [
        ("nobody greedy", &|_| thread::sleep(SPELL)),
        ("plays and drops", &|host| drop_tables(&server, host)),
        ("rounds with no move", &|host| {
            flood(&server, host, "play total=2 takes=2 seats=10 second\n")
        }),
        ("rounds of one move", &|host| flood(&server, host, "play total=2 seats=10\n2\n")),
        ("the costliest duel", &|host| {
            flood(&server, host, &format!("play {COSTLIEST}\nhint\nresign\nreview\n"))
        }),
        ("the costliest party", &|host| {
            flood(&server, host, &format!("play {COSTLIEST} seats=10 total=100\n8\nleave\n"))
        }),
        ("queries and new names", &|host| flood(&server, host, "stats\ntop\nhistory\nname X\n")),
        ("wrong codes", &|host| flood(&server, host, "join 0000-0001\njoin 0000-0002\n")),
        ("empty lines", &|host| flood(&server, host, "\n")),
    ];
    println!(
        "| one address, on {CONNECTIONS} connections | honest moves, ms | honest `stats`, ms | store | memory |"
    );
    for (host, (name, greed)) in (GREEDY..).zip(kinds) {
        let (mut moves, mut queries) = (Latencies::default(), Latencies::default());
        let mut database = disk.database();
        let mut stored = || {
            database.run("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
                [0]
            .parse::<u64>()
            .unwrap()
        };
        let before = stored();
        thread::scope(|scope| {
            let greedy = scope.spawn(|| greed(host));
            while !greedy.is_finished() {
                honest.iter_mut().for_each(|player| player.play(&mut moves, &mut queries));
            }
        });
        let [moves, queries] =
            [moves, queries].map(|times| format!("{:.1}", times.micros(0.99) / 1000.0));
        let (grown, memory) =
            (megabytes(stored().saturating_sub(before)), megabytes(resident_bytes(server.pid())));
        println!("| {name} | {moves} | {queries} | +{grown} | {memory} |");
    }

    honest
        .iter_mut()
        .for_each(|player| assert_eq!(player.client.score(), (player.rounds, player.rounds)));
    server.json().resume(&held[0]);
    server.json().request(&format!("resume {}", held[1].token), "table");
    println!("afterwards: every honest round is recorded, and both held seats are there");
}

struct Honest {
    client: Client,
    rounds: u64,
}

impl Honest {
    fn new(server: &Server, host: u8) -> Self {
        Self { client: server.json_from(host), rounds: 0 }
    }

    /// Wins a round, and finds it in the records.
    fn play(&mut self, moves: &mut Latencies, queries: &mut Latencies) {
        moves.time(|| self.client.request("play total=2", "turn"));
        moves.time(|| self.client.request("1", "score"));
        self.rounds += 1;
        assert_eq!(queries.time(|| self.client.score()).0, self.rounds);
        thread::sleep(Duration::from_millis(20));
    }
}

fn drop_tables(server: &Server, host: u8) {
    for _ in 0..10_010 {
        let mut client = Client::connect_from(host, server.address());
        client.send("play");
        client.finish();
    }
}

/// Sends the lines over and over, as fast as they are taken, and reads the replies.
fn flood(server: &Server, host: u8, lines: &str) {
    let (lines, mut replies) = (lines.repeat(2000 / lines.len()), vec![0; 1 << 16]);
    let mut streams: Vec<_> =
        (0..CONNECTIONS).map(|_| (stream_from(host, server.address()), 0)).collect();
    for (stream, _) in &mut streams {
        stream.write_all(b"json\n").unwrap();
        stream.set_nonblocking(true).unwrap();
    }
    let started = Instant::now();
    while started.elapsed() < SPELL {
        for (stream, sent) in &mut streams {
            *sent = (*sent + stream.write(&lines.as_bytes()[*sent..]).unwrap_or(0)) % lines.len();
            let _may_be_none = stream.read(&mut replies);
        }
        thread::sleep(Duration::from_millis(50));
    }
}
