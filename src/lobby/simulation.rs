//! Real sessions, lobby and tables under random commands, on virtual time.

use std::{
    collections::HashMap,
    io,
    net::Ipv4Addr,
    pin::Pin,
    task::{Context, Poll},
};

use rand::{RngExt, seq::IndexedRandom};
use serde_json::Value;
use tokio::io::AsyncWrite;

use super::*;
use crate::{
    client::{ClientId, Format, Output},
    player::PlayerState,
    session::{PeerInfo, Session},
    text::Style,
};

const PEOPLE: usize = 12;

#[derive(Clone, Default)]
struct Inbox(Arc<Mutex<String>>);

impl AsyncWrite for Inbox {
    fn poll_write(self: Pin<&mut Self>, _: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.0.lock().push_str(str::from_utf8(bytes).unwrap());
        Poll::Ready(Ok(bytes.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}

/// One round as it was first seen. Everyone else's events must agree.
#[derive(Default)]
struct History {
    moves: Vec<u64>,
    end: Option<Value>,
}

struct Person {
    id: ClientId,
    session: Session,
    inbox: Inbox,
    /// The round being followed, the next ply expected, and whether it has ended.
    following: Option<(RoundKey, usize, bool)>,
    legal: Vec<u64>,
}

/// A table's code, and how many rounds it had begun.
type RoundKey = (String, usize);

#[derive(Default)]
struct World {
    rounds: HashMap<RoundKey, History>,
    codes: Vec<String>,
    tokens: Vec<String>,
    seen: HashMap<String, usize>,
}

impl Person {
    fn connect(lobby: &Arc<Lobby>) -> Self {
        let inbox = Inbox::default();
        let mut player = PlayerState::default();
        player.preferences.json = true;
        let client = Client::new(
            player,
            Style::Online,
            Output::new(inbox.clone(), Format::UTF8_LINES, u32::MAX),
        );
        let id = client.id;
        let session =
            Session::new(lobby.clone(), client, Ipv4Addr::LOCALHOST.into(), PeerInfo::default());
        Self { id, session, inbox, following: None, legal: Vec::new() }
    }

    fn read(&mut self, world: &mut World) {
        let text = std::mem::take(&mut *self.inbox.0.lock());
        for event in text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
            let kind = event["type"].as_str().unwrap();
            let detail = ["reason", "code"].iter().find_map(|field| event[field].as_str());
            let detail = detail.filter(|_| ["end", "error", "dismissed"].contains(&kind));
            *world.seen.entry(format!("{kind} {}", detail.unwrap_or(""))).or_default() += 1;
            world.tokens.extend(event["resume"].as_str().map(String::from));
            self.follow(kind, &event, world);
        }
    }

    fn follow(&mut self, kind: &str, event: &Value, world: &mut World) {
        let number = |field: &str| event[field].as_u64().unwrap() as usize;
        let list = |field: &str| event[field].as_array().unwrap().iter().filter_map(Value::as_u64);
        match (kind, &mut self.following) {
            ("table", _) => {
                world.codes.push(event["code"].as_str().unwrap().into());
                self.following = None;
            }
            ("start", _) => {
                let key = (event["code"].as_str().unwrap().to_owned(), number("round"));
                world.codes.push(key.0.clone());
                let history = world.rounds.entry(key.clone()).or_default();
                list("moves").enumerate().for_each(|(ply, take)| history.agree(ply, take));
                self.following = Some((key, list("moves").count(), false));
            }
            ("turn", Some((_, ply, false))) => {
                assert_eq!(number("ply"), *ply);
                self.legal = list("legal").collect();
            }
            ("move", Some((key, ply, false))) => {
                assert_eq!(number("ply"), *ply, "a move was skipped or repeated");
                world.rounds.get_mut(key).unwrap().agree(*ply, number("take") as u64);
                *ply += 1;
            }
            ("end", Some((key, ply, ended @ false))) => {
                let history = world.rounds.get_mut(key).unwrap();
                assert_eq!(
                    (history.moves.len(), &*history.end.get_or_insert(event.clone())),
                    (*ply, event)
                );
                *ended = true;
            }
            ("turn" | "move" | "end", _) => panic!("{event} outside a running round"),
            ("dismissed" | "waiting", _) => self.following = None,
            _ => {}
        }
    }
}

impl History {
    fn agree(&mut self, ply: usize, take: u64) {
        if ply == self.moves.len() {
            assert!(self.end.is_none(), "a move after the end");
            self.moves.push(take);
        }
        assert_eq!(self.moves[ply], take);
    }
}

fn random_line(person: &Person, world: &World, rng: &mut SmallRng) -> String {
    let mut recent = |all: &[String]| {
        all[all.len().saturating_sub(12)..].choose(rng).cloned().unwrap_or_default()
    };
    let (code, token) = (recent(&world.codes), recent(&world.tokens));
    let mut one_of = |words: &[&str]| words.choose(rng).unwrap().to_string();
    let game =
        one_of(&["total=7", "31 total=9 seats=3", "mystery", "total=12 seats=5 last=wins clock=5"]);
    let public_game = one_of(&["21", "mystery"]);
    let other = one_of(&[
        "resign",
        "leave",
        "lock",
        "unlock",
        "remove Ann",
        "name Ann",
        "name Bob",
        "hint",
        "review",
        "say hi",
        "tables",
        "learn",
        "menu",
    ]);
    match rng.random_range(0..100) {
        0..50 => person.legal.choose(rng).unwrap_or(&1).to_string(),
        50..52 => format!("play {game}"),
        52..55 => format!("invite {game}"),
        55..58 => format!("match {public_game}"),
        58..68 => format!("join {code}"),
        68..71 => format!("watch {code}"),
        71..76 => format!("resume {token}"),
        76..86 => "rematch".into(),
        86..89 => "start".into(),
        _ => other,
    }
}

fn assert_nobody_is_in_two_places(lobby: &Lobby, people: &[Person]) {
    let rooms = lobby.rooms();
    let mut present: Vec<ClientId> = rooms.iter().flat_map(|room| room.occupants()).collect();
    present.sort();
    assert!(present.windows(2).all(|pair| pair[0] != pair[1]));
    assert!(present.iter().all(|id| people.iter().any(|person| person.id == *id)));
}

async fn simulate(seed: u64, steps: usize) -> World {
    let seconds = Duration::from_secs;
    let config = Config {
        turn: seconds(20),
        reconnect: seconds(12),
        hold: seconds(40),
        held_tables: 3,
        wrong_codes_per_min: 0,
        ..Config::default()
    };
    let lobby = Lobby::new(config, None, seed);
    let (mut rng, mut world) = (SmallRng::seed_from_u64(seed), World::default());
    let mut people: Vec<Person> = (0..PEOPLE).map(|_| Person::connect(&lobby)).collect();
    for _ in 0..steps {
        let person = &mut people[rng.random_range(0..PEOPLE)];
        match rng.random_range(0..100) {
            0..2 => std::mem::replace(person, Person::connect(&lobby)).session.hang_up(),
            2..7 => tokio::time::sleep(Duration::from_millis(rng.random_range(0..4000))).await,
            _ => person.session.handle_line(&random_line(person, &world, &mut rng)).await,
        }
        people.iter_mut().for_each(|person| person.read(&mut world));
        assert_nobody_is_in_two_places(&lobby, &people);
    }

    people.into_iter().for_each(|person| person.session.hang_up());
    tokio::time::sleep(seconds(41)).await;
    assert!(
        lobby.directory.lock().is_empty() && lobby.names.is_empty() && lobby.clients().is_empty()
    );
    assert_eq!((lobby.metrics.tables.get(), lobby.metrics.held_tables.get()), (0, 0));
    assert_eq!(Arc::strong_count(&lobby), 1, "a timer is still running");

    let metrics = lobby.metrics.render();
    let ended = metrics.lines().filter_map(|line| line.strip_prefix("laststick_games_total{"));
    let ended: usize =
        ended.map(|line| line.rsplit(' ').next().unwrap().parse::<usize>().unwrap()).sum();
    assert_eq!(ended, world.rounds.len(), "each round that began ends once");
    world
}

#[tokio::test(start_paused = true)]
async fn lobby_and_tables_keep_their_promises() {
    for seed in 0..4 {
        let world = simulate(seed, 25_000).await;
        let reached = [
            "end last",
            "end resign",
            "end timeout",
            "end abandon",
            "stand_in ",
            "back ",
            "dismissed displaced",
            "dismissed closed",
            "error table_full",
            "error bad_token",
        ];
        for event in reached {
            assert!(world.seen.contains_key(event), "seed {seed} never reached {event}");
        }
    }
}
