//! The ways in which one address is greedy.

use std::{
    io::{ErrorKind, Read, Write},
    net::TcpStream,
    thread,
    time::{Duration, Instant},
};

use crate::{
    ssh,
    support::{Client, Server, stream_from},
};

pub const CONNECTIONS: usize = 250;
const COSTLIEST: &str = "total=999 takes=1,2,3,4,5,6,7,8 norepeat perfect second";
const TOURNAMENTS: usize = 60;
const PLAYERS: usize = 200;

pub struct Load {
    /// Its name on the command line.
    pub part: &'static str,
    pub name: &'static str,
    /// Does what is not measured, and returns the load itself.
    pub prepare: for<'a> fn(Greedy<'a>) -> Greed<'a>,
}

pub type Greed<'a> = Box<dyn FnOnce() + Send + 'a>;

#[derive(Clone, Copy)]
pub struct Greedy<'a> {
    pub server: &'a Server,
    /// The address is `127.0.0.host`.
    pub host: u8,
    pub spell: Duration,
}

pub const LOADS: &[Load] = &[
    Load {
        part: "nobody",
        name: "nobody greedy",
        prepare: |greedy| Box::new(move || thread::sleep(greedy.spell)),
    },
    Load { part: "drops", name: "plays and drops", prepare: drop_tables },
    Load {
        part: "no-move",
        name: "rounds with no move",
        prepare: |greedy| lines(greedy, "play total=2 takes=2 seats=10 second\n"),
    },
    Load {
        part: "one-move",
        name: "rounds of one move",
        prepare: |greedy| lines(greedy, "play total=2 seats=10\n2\n"),
    },
    Load {
        part: "duel",
        name: "the costliest duel",
        prepare: |greedy| lines(greedy, &format!("play {COSTLIEST}\nhint\nresign\nreview\n")),
    },
    Load {
        part: "party",
        name: "the costliest party",
        prepare: |greedy| {
            lines(greedy, &format!("play {COSTLIEST} seats=10 total=100\n8\nleave\n"))
        },
    },
    Load {
        part: "queries",
        name: "queries and new names",
        prepare: |greedy| lines(greedy, "stats\ntop\nhistory\nname X\n"),
    },
    Load {
        part: "codes",
        name: "wrong codes",
        prepare: |greedy| lines(greedy, "join 0000-0001\njoin 0000-0002\n"),
    },
    Load { part: "lines", name: "empty lines", prepare: |greedy| lines(greedy, "\n") },
    Load { part: "http", name: "HTTP requests", prepare: requests },
    Load { part: "pings", name: "WebSocket pings", prepare: pings },
    Load { part: "handshakes", name: "SSH handshakes", prepare: ssh::handshakes },
    Load { part: "rekeys", name: "SSH rekeys", prepare: ssh::rekeys },
    Load { part: "junk", name: "SSH packets to be ignored", prepare: ignored_packets },
    Load { part: "locks", name: "`lock` in 60 full tournaments", prepare: locks },
];

fn drop_tables(greedy: Greedy) -> Greed {
    Box::new(move || {
        for _ in 0..10_010 {
            let mut client = Client::connect_from(greedy.host, greedy.server.address());
            client.send("play");
            client.finish();
        }
    })
}

fn lines<'a>(greedy: Greedy<'a>, lines: &str) -> Greed<'a> {
    flood(greedy, connect(greedy, "telnet", "json\n"), lines.as_bytes())
}

fn requests(greedy: Greedy) -> Greed {
    flood(greedy, connect(greedy, "web", ""), b"GET /icon.svg HTTP/1.1\r\nHost: x\r\n\r\n")
}

fn pings(greedy: Greedy) -> Greed {
    let upgrade = "GET /ws HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
        Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
    flood(greedy, connect(greedy, "web", upgrade), b"\x89\x80\0\0\0\0")
}

/// `SSH_MSG_IGNORE`, which needs no encryption before the first key exchange.
fn ignored_packets(greedy: Greedy) -> Greed {
    let packet = b"\0\0\0\x0c\x06\x02\0\0\0\0\0\0\0\0\0\0";
    flood(greedy, connect(greedy, "ssh", "SSH-2.0-soak\r\n"), packet)
}

/// The players have dropped their connections, which leaves them their places.
fn locks(greedy: Greedy) -> Greed {
    let mut organisers = Vec::new();
    for _ in 0..TOURNAMENTS {
        let mut organiser = greedy.server.json_from(greedy.host);
        organiser.request("tournament", "tournament");
        for number in 0..PLAYERS {
            let mut player = greedy.server.json_from(greedy.host);
            player.request(&format!("name Pupil{number}\njoin {}", organiser.code), "entered");
            organiser.expect("joined");
        }
        let standings = organiser.request("standings", "standings");
        assert_eq!(standings["players"].as_array().unwrap().len(), PLAYERS);
        organisers.push(organiser.stream);
    }
    flood(greedy, organisers, b"lock\nunlock\n")
}

fn connect(greedy: Greedy, door: &str, opening: &str) -> Vec<TcpStream> {
    let mut streams = Vec::new();
    for _ in 0..CONNECTIONS {
        let mut stream = stream_from(greedy.host, greedy.server.door(door));
        stream.write_all(opening.as_bytes()).unwrap();
        streams.push(stream);
    }
    streams
}

/// Sends the bytes over and over, as fast as they are taken, and reads the replies.
fn flood<'a>(greedy: Greedy<'a>, streams: Vec<TcpStream>, bytes: &[u8]) -> Greed<'a> {
    let bytes = bytes.repeat(2000 / bytes.len());
    for stream in &streams {
        stream.set_nonblocking(true).unwrap();
    }
    Box::new(move || {
        let (mut offsets, mut replies) = (vec![0; streams.len()], vec![0; 1 << 16]);
        let started = Instant::now();
        while started.elapsed() < greedy.spell {
            for (mut stream, offset) in streams.iter().zip(&mut offsets) {
                match stream.write(&bytes[*offset..]) {
                    Ok(sent) => *offset = (*offset + sent) % bytes.len(),
                    Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                    Err(error) => panic!("the load has lost a connection: {error}"),
                }
                let _may_be_none = stream.read(&mut replies);
            }
            thread::sleep(Duration::from_millis(50));
        }
    })
}
