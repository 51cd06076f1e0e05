//! The load generator. It plays legal moves, and panics at any reply that is wrong or missing.

use std::{
    collections::VecDeque,
    io::{ErrorKind, Read},
    os::fd::AsRawFd,
    time::{Duration, Instant},
};

use mio::{Events, Interest, Poll, Token, unix::SourceFd};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use crate::{
    subject::Subject,
    support::{Client, Latencies, PATIENCE},
    talk::{Expected, Move},
};

/// As long as the store's interval, so that each slice pays for exactly one batch.
pub const SLICE: Duration = Duration::from_millis(500);
const TOTAL: u16 = 999;
/// A round is replaced between slices once this little is left, so that none ends within one.
const RESERVE: u16 = 500;

pub struct Load {
    pub subject: Subject,
    duels: Vec<Duel>,
    poll: Poll,
    rng: SmallRng,
    line: Vec<u8>,
}

struct Duel {
    players: [Client; 2],
    ply: u16,
    left: u16,
    expected: [Expected; 2],
    received: [Vec<u8>; 2],
    /// When each move that has not been answered was due. The first has been sent.
    due: VecDeque<Instant>,
}

#[derive(Default)]
pub struct Slice {
    pub moves: usize,
    pub bytes: usize,
    pub cpu: Duration,
    /// From when a move was due until the opponent has it.
    pub latencies: Latencies,
}

impl Slice {
    pub fn micros_a_move(&self) -> f64 {
        self.cpu.as_secs_f64() * 1e6 / self.moves as f64
    }
}

impl Load {
    pub fn new(subject: Subject, duels: usize) -> Self {
        let poll = Poll::new().unwrap();
        let mut clients = subject.talk.connect(subject.address, 0, 2 * duels);
        for (token, client) in clients.iter().enumerate() {
            let socket = &mut SourceFd(&client.stream.as_raw_fd());
            poll.registry().register(socket, Token(token), Interest::READABLE).unwrap();
        }
        let mut players = clients.drain(..);
        let duel = |_| Duel {
            players: [(); 2].map(|()| players.next().unwrap()),
            ply: 0,
            left: 0,
            expected: Default::default(),
            received: Default::default(),
            due: VecDeque::new(),
        };
        let duels = (0..duels).map(duel).collect();
        let mut load =
            Self { subject, duels, poll, rng: SmallRng::seed_from_u64(8), line: Vec::new() };
        load.prepare();
        load
    }

    pub fn duels(&self) -> usize {
        self.duels.len()
    }

    pub fn prepare(&mut self) {
        let (talk, mut replaced) = (self.subject.talk, false);
        for duel in self.duels.iter_mut().filter(|duel| duel.left < RESERVE) {
            (duel.ply, duel.left) = (0, TOTAL);
            if talk.is_game() {
                let [host, guest] = &mut duel.players;
                talk.seat(host, guest, &format!("total={TOTAL}"));
                replaced = true;
            }
        }
        if replaced {
            // The store's work on those rounds belongs to no slice.
            std::thread::sleep(SLICE + SLICE / 5);
        }
    }

    /// Plays at `rate` moves a second or, with none, with a move always under way at every table.
    pub fn run(&mut self, rate: Option<u32>, length: Duration) -> Slice {
        let (mut slice, mut events, mut chunk) =
            (Slice::default(), Events::with_capacity(1024), [0; 4096]);
        let (cpu, start) = (self.subject.cpu(), Instant::now());
        let (mut begun, duels) = (0, self.duels.len());
        loop {
            let now = Instant::now();
            let due_time = |number: usize| match rate {
                Some(rate) => Some(start + Duration::from_secs(number as u64) / rate),
                None => (number < duels).then_some(start),
            };
            while let Some(due) = due_time(begun).filter(|&due| due <= now && due < start + length)
            {
                self.begin(begun % duels, due);
                begun += 1;
            }
            if slice.moves == begun && (rate.is_none() || now >= start + length) {
                break;
            }
            assert!(now < start + length + PATIENCE, "{}: a reply is missing", self.subject.label);
            match self.poll.poll(&mut events, Some(rate.map_or(PATIENCE, |_| Duration::ZERO))) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                outcome => outcome.unwrap(),
            }
            for Token(token) in events.iter().map(|event| event.token()) {
                let (index, seat) = (token / 2, token % 2);
                let duel = &mut self.duels[index];
                let read = duel.players[seat].stream.read(&mut chunk).unwrap();
                slice.bytes += read;
                if !duel.receive(seat, &chunk[..read]) {
                    continue;
                }
                let now = Instant::now();
                if seat == usize::from(duel.ply % 2) {
                    slice.latencies.record(now - duel.due[0]);
                }
                if duel.expected.iter().all(|expected| expected.head.is_empty()) {
                    slice.moves += 1;
                    duel.due.pop_front();
                    if !duel.due.is_empty() {
                        self.send(index);
                    } else if rate.is_none() && now < start + length && duel.left > 6 {
                        self.begin(index, now);
                        begun += 1;
                    }
                }
            }
        }
        Slice { cpu: self.subject.cpu() - cpu, ..slice }
    }

    fn begin(&mut self, index: usize, due: Instant) {
        self.duels[index].due.push_back(due);
        if self.duels[index].due.len() == 1 {
            self.send(index);
        }
    }

    fn send(&mut self, index: usize) {
        let (duel, talk, take) =
            (&mut self.duels[index], self.subject.talk, self.rng.random_range(1..=3));
        let made = Move { duel: index, ply: duel.ply, take, left: duel.left - take };
        talk.line(&made, &mut self.line);
        duel.players[usize::from(duel.ply % 2)].write(&self.line);
        (0..2).for_each(|seat| talk.expect(&made, seat, &mut duel.expected[seat]));
        (duel.ply, duel.left) = (made.ply + 1, made.left);
    }
}

impl Duel {
    /// Returns whether the seat's reply is now whole.
    fn receive(&mut self, seat: usize, bytes: &[u8]) -> bool {
        let (received, Expected { head, tail }) =
            (&mut self.received[seat], &mut self.expected[seat]);
        received.extend_from_slice(bytes);
        let is_picture =
            |between: &[u8]| between.iter().all(|b| b" []x|.\r\n\x070123456789".contains(b));
        let rest = received.strip_prefix(&head[..]);
        let is_whole = rest.and_then(|rest| rest.strip_suffix(&tail[..])).is_some_and(is_picture);
        let may_follow =
            head.starts_with(received) || rest.is_some_and(|rest| rest.len() < tail.len());
        assert!(
            !head.is_empty() && !bytes.is_empty() && (is_whole || may_follow),
            "expected {:?}, got {:?}",
            String::from_utf8_lossy(&[&head[..], tail].concat()),
            String::from_utf8_lossy(received)
        );
        if is_whole {
            received.clear();
            head.clear();
        }
        is_whole
    }
}
