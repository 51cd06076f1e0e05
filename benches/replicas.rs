//! Play between two replicas through one PostgreSQL, all on loopback:
//! `cargo bench --bench replicas`. It needs Debian's `postgresql` package.

mod support;

use std::{
    fs, thread,
    time::{Duration, Instant},
};

use support::{Client, DataFolder, Latencies, Postgres, Server, cpu_time, raise_descriptor_limit};

const TOTAL: usize = 999;
const LOAD_TIME: Duration = Duration::from_secs(15);

fn main() {
    raise_descriptor_limit();
    let (to_opponent, to_visitor) = replies();
    println!("from a move to the opponent's turn:          {to_opponent}");
    println!("the answer to a move at a table elsewhere:   {to_visitor}");
    println!("\n| duels | moves a second | PostgreSQL, µs a move | both replicas, µs a move |");
    println!("|---|---|---|---|");
    [10, 500, 5000].into_iter().for_each(saturate);
}

/// With PostgreSQL's default settings, so every batch waits for the disk.
fn site() -> (Postgres, [Server; 2]) {
    let postgres = Postgres::on(DataFolder::new(""));
    let replicas = postgres.replicas(&[("table.turn_secs", "600")]);
    (postgres, replicas)
}

/// The host, who moves first and shares a replica with the table, and the visitor.
fn duel(home: &Server, away: &Server) -> [Client; 2] {
    let (mut host, mut visitor) = (home.json(), away.json());
    host.invite(&format!("total={TOTAL} takes=1 first"), [&mut visitor]);
    [host, visitor].map(|mut player| {
        player.expect("turn");
        player
    })
}

fn await_move(player: &mut Client, ply: usize) {
    let (seat, left) = (ply % 2, TOTAL - ply - 1);
    let made = format!(r#"{{"type":"move","ply":{ply},"seat":{seat},"take":1,"left":{left}}}"#);
    assert_eq!(player.until("\n").trim_end(), made);
    assert!(player.until("\n").starts_with(r#"{"type":"turn""#));
}

/// One duel at a time, at about 200 moves a second.
fn replies() -> (Latencies, Latencies) {
    let (_postgres, [home, away]) = site();
    let (mut to_opponent, mut to_visitor) = (Latencies::default(), Latencies::default());
    for _ in 0..3 {
        let mut players = duel(&home, &away);
        for ply in 0..TOTAL - 1 {
            let (mover, sent) = (ply % 2, Instant::now());
            players[mover].send("1");
            await_move(&mut players[1 - mover], ply);
            to_opponent.record(sent.elapsed());
            await_move(&mut players[mover], ply);
            if mover == 1 {
                to_visitor.record(sent.elapsed());
            }
            thread::sleep(Duration::from_millis(5));
        }
    }
    (to_opponent, to_visitor)
}

/// Every table moves again as soon as all have been answered. Each replica owns half of them.
fn saturate(count: usize) {
    let (postgres, replicas) = site();
    let mut duels: Vec<_> =
        (0..count).map(|number| duel(&replicas[number % 2], &replicas[1 - number % 2])).collect();
    let cpu = || [database_cpu(&postgres), replicas.iter().map(|r| cpu_time(r.pid())).sum()];
    let (before, started, mut moves) = (cpu(), Instant::now(), 0.0);
    for ply in (0..TOTAL - 1).take_while(|_| started.elapsed() < LOAD_TIME) {
        duels.iter_mut().for_each(|players| players[ply % 2].send("1"));
        duels.iter_mut().flatten().for_each(|player| await_move(player, ply));
        moves += count as f64;
    }
    let (rate, after) = (moves / started.elapsed().as_secs_f64(), cpu());
    let [database, servers] = [0, 1].map(|i| (after[i] - before[i]).as_secs_f64() * 1e6 / moves);
    println!("| {count} | {rate:.0} | {database:.0} | {servers:.0} |");
}

/// Of all its processes that are running now.
fn database_cpu(postgres: &Postgres) -> Duration {
    let pid = postgres.pid();
    let children = fs::read_to_string(format!("/proc/{pid}/task/{pid}/children")).unwrap();
    children.split_whitespace().map(|child| cpu_time(child.parse().unwrap())).sum()
}
