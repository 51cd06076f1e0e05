//! Two players who play on through faults, and hold the server to what they saw.

use std::{
    io,
    net::{SocketAddr, TcpStream},
    thread,
    time::{Duration, Instant},
};

use rand::{SeedableRng, rngs::SmallRng, seq::IndexedRandom};
use serde_json::{Value, from_value};

use crate::support::{Client, PATIENCE, eventually};

const SECOND: Duration = Duration::from_secs(1);
/// A player gives up on a connection that takes this long to answer a move.
const SILENCE: Duration = Duration::from_secs(5);
const THINKING: Duration = Duration::from_millis(10);

/// A round's number at its table, and how many moves into it.
type Progress = (u64, usize);

pub struct Duel {
    players: [Client; 2],
    /// Each round's moves, with when the first player saw them.
    rounds: Vec<Vec<(u8, Instant)>>,
    /// What the first player has last been told.
    seat: u64,
    turn: Option<Value>,
    /// Moves seen from then on may be missing when the position is next shown.
    may_lose_from: Option<Instant>,
    rng: SmallRng,
}

fn connect(address: SocketAddr) -> io::Result<Client> {
    Client::over(TcpStream::connect(address)?).try_into_json()
}

impl Duel {
    /// Plays one round, so as to know that the table is stored.
    pub fn open(addresses: [SocketAddr; 2], seed: u64) -> Self {
        let [mut host, mut guest] = addresses.map(|address| connect(address).unwrap());
        host.invite("", [&mut guest]);
        let mut duel = Self {
            players: [host, guest],
            rounds: Vec::new(),
            seat: 0,
            turn: None,
            may_lose_from: None,
            rng: SmallRng::seed_from_u64(seed),
        };
        duel.read_position().unwrap();
        duel.finish_round();
        assert_eq!(duel.players[0].score().0, 1);
        duel
    }

    /// A round that is left running would be lost on time.
    pub fn finish_round(&mut self) {
        while self.turn.is_some() {
            self.step().unwrap();
        }
    }

    pub fn may_lose_second_before(&mut self, fault: Instant) {
        self.may_lose_from = Some(fault - SECOND);
    }

    fn progress(&self) -> Progress {
        (self.rounds.len() as u64, self.rounds.last().map_or(0, Vec::len))
    }

    /// Takes both seats again on new connections.
    pub fn resume(&mut self, addresses: [SocketAddr; 2]) -> io::Result<()> {
        // The second player comes twice, so as to hear nothing that an old connection still did.
        for index in [1, 0, 1] {
            let mut new = connect(addresses[index])?;
            new.try_send(&format!("resume {}", self.players[index].token))?;
            new.token = self.players[index].token.clone();
            self.players[index] = new;
            match index {
                0 => self.read_position()?,
                _ => while next(&mut self.players[1])?["type"] != "start" {},
            }
        }
        Ok(())
    }

    /// Plays legal moves and rematches until `done`, a broken connection or a pause.
    pub fn play_until(&mut self, done: impl Fn() -> bool) -> io::Result<()> {
        while !done() {
            thread::sleep(THINKING);
            self.play_steps(1)?;
        }
        Ok(())
    }

    pub fn play_steps(&mut self, steps: usize) -> io::Result<()> {
        self.wait_at_most(SILENCE)?;
        (0..steps).try_for_each(|_| self.step())?;
        self.wait_at_most(PATIENCE)
    }

    fn wait_at_most(&self, time: Duration) -> io::Result<()> {
        self.players.iter().try_for_each(|player| player.stream.set_read_timeout(Some(time)))
    }

    fn step(&mut self) -> io::Result<()> {
        let before = self.progress();
        match self.turn.clone() {
            Some(turn) => {
                let take = turn["legal"].as_array().unwrap().choose(&mut self.rng).unwrap();
                self.players[usize::from(turn["seat"] != self.seat)].try_send(&take.to_string())?;
            }
            None => self.players.iter_mut().try_for_each(|player| player.try_send("rematch"))?,
        }
        // The second player must be told the same as the first.
        let theirs = loop {
            let event = next(&mut self.players[1])?;
            let is_start = event["type"] == "start" && event["round"] == before.0 + 1;
            if is_start || event["type"] == "move" {
                break event;
            }
        };
        self.read_position()?;
        if theirs["type"] == "move" {
            let (take, _) = self.rounds[before.0 as usize - 1][before.1];
            assert_eq!((&theirs["ply"], &theirs["take"]), (&before.1.into(), &take.into()));
        }
        Ok(())
    }

    /// Follows the first player's events up to the next turn or end.
    fn read_position(&mut self) -> io::Result<()> {
        loop {
            let event = next(&mut self.players[0])?;
            match event["type"].as_str().unwrap() {
                "start" => self.compare(&event),
                "move" => {
                    assert_eq!(event["ply"], self.progress().1, "a move was skipped or repeated");
                    let take = from_value(event["take"].clone()).unwrap();
                    self.rounds.last_mut().unwrap().push((take, Instant::now()));
                }
                "turn" => break self.turn = Some(event),
                "end" => {
                    assert_eq!(event["reason"], "last", "somebody lost to a fault");
                    break self.turn = None;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The position must be one that was seen, with no more missing than is allowed, or else one
    /// step further: a move can be stored an instant before it would have been seen.
    fn compare(&mut self, start: &Value) {
        let moves: Vec<u8> = from_value(start["moves"].clone()).unwrap();
        let round = start["round"].as_u64().unwrap() as usize;
        assert!(round <= self.rounds.len() + 1, "{start}");
        let mut lost: Vec<_> =
            self.rounds.drain(round.min(self.rounds.len())..).flatten().collect();
        self.rounds.resize(round, Vec::new());
        let seen = self.rounds.last_mut().unwrap();
        lost.extend(seen.drain(moves.len().min(seen.len())..));
        assert!(moves.len() <= seen.len() + 1, "{start}");
        assert!(seen.iter().zip(&moves).all(|((seen, _), stored)| seen == stored), "{start}");
        seen.extend(moves.get(seen.len()).map(|&take| (take, Instant::now())));

        let allowed = self.may_lose_from.take();
        for (_, when) in lost {
            assert!(
                allowed.is_some_and(|from| when >= from),
                "lost a move {:?} old",
                when.elapsed()
            );
        }
        self.seat = start["you"].as_u64().unwrap();
    }

    /// Each finished round must be stored once, as it was seen. Returns how many there are.
    pub fn check_records(&mut self) -> usize {
        let finished = &self.rounds[..self.rounds.len() - usize::from(self.turn.is_some())];
        let [first, second] = &mut self.players;
        let (played, won) = eventually("the totals", || {
            Some(first.score()).filter(|&(played, _)| played as usize >= finished.len())
        });
        assert_eq!((played as usize, second.score()), (finished.len(), (played, played - won)));

        let (mut ids, mut line) = (Vec::new(), "history".to_owned());
        while ids.len() < finished.len() {
            let page = first.request(&line, "history");
            ids.extend(page["games"].as_array().unwrap().iter().map(|game| game["id"].clone()));
            line = format!("history {}", ids.last().unwrap());
        }
        assert_eq!(ids.len(), finished.len());
        for (id, seen) in ids.iter().rev().zip(finished) {
            let takes: Vec<u8> = seen.iter().map(|&(take, _)| take).collect();
            assert_eq!(
                first.request(&format!("replay {id}"), "replay")["moves"],
                Value::from(takes)
            );
        }
        finished.len()
    }
}

/// The next event. Being told that play has stopped is an error like a broken connection.
fn next(player: &mut Client) -> io::Result<Value> {
    let event = player.try_event()?;
    let is_stop = ["bye", "paused", "dismissed"].iter().any(|kind| event["type"] == *kind);
    // A rematch is refused by a server that has yet to say goodbye, and when an old connection's
    // wish for one has already started it.
    let is_no_rematch = ["stopping", "round_running"].iter().any(|why| event["reason"] == *why);
    if is_stop || is_no_rematch || event["code"] == "unavailable" {
        return Err(io::Error::other(event.to_string()));
    }
    assert_ne!(event["type"], "error", "{event}");
    Ok(event)
}
