//! One fault at a time, as the players who stay connected see it.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::{Client, Postgres, Server, eventually};

/// Shorter than any of these faults lasts.
const CLOCK: u32 = 4;

/// A stored duel at the first server, with the guest to move after a take of 2.
fn duel(servers: [&Server; 2]) -> [Client; 2] {
    let [mut host, mut guest] = servers.map(Server::json);
    // With an account, `stats` waits until the table is stored.
    host.register("Ann");
    host.invite(&format!("first clock={CLOCK}"), [&mut guest]);
    host.request("2", "move");
    guest.expect("move");
    host.request("lang en", "setting");
    host.score();
    [host, guest]
}

/// Reads through a pause, and returns the moves of the position that ends it.
#[track_caller]
fn position_after_pause(player: &mut Client) -> Value {
    player.expect("paused");
    let moves = player.expect("start")["moves"].clone();
    assert_eq!(player.event()["type"], "turn");
    moves
}

fn is_ready(server: &Server) -> bool {
    server.admin("/readyz").contains(" 200 ")
}

#[test]
fn a_stopping_replica_hands_over_with_nothing_lost() {
    let postgres = Postgres::start();
    let [a, b, c] = postgres.replicas(&[]);
    let [mut host, mut guest] = duel([&a, &b]);
    let mut fan = c.json();
    fan.request(&format!("watch {}", host.code), "turn");
    guest.request("3", "move");
    let stopped = Instant::now();
    a.stop();
    assert_eq!(host.expect("saved")["resume"], host.token);
    for player in [&mut guest, &mut fan] {
        assert_eq!(position_after_pause(player), json!([2, 3]));
    }
    assert!(stopped.elapsed() < Duration::from_secs(5), "it waited for the lease");
    let mut again = c.json();
    again.resume(&host);
    again.send("1");
    assert_eq!([&guest.expect("move")["left"], &fan.expect("move")["left"]], [15, 15]);
}

#[test]
fn a_player_whose_move_is_on_its_way_when_their_replica_stops_is_told_how_to_return() {
    let postgres = Postgres::start();
    let [a, b] = postgres.replicas(&[]);
    let [_host, mut guest] = duel([&a, &b]);
    a.freeze();
    guest.request("name\n1", "welcome");
    b.stop();
    let mut told = std::iter::repeat_with(|| guest.event());
    let last = told.find(|event| event["type"] == "saved" || event["reason"] == "no_round");
    assert_eq!(last.unwrap()["resume"], guest.token);
}

#[test]
fn a_killed_replicas_tables_are_adopted_within_fifteen_seconds() {
    let postgres = Postgres::start();
    let [mut a, b] = postgres.replicas(&[]);
    let [host, mut guest] = duel([&a, &b]);
    a.kill();
    let (killed, mut again) = (Instant::now(), b.json());
    assert_eq!(again.resume(&host)["moves"], json!([2]));
    assert_eq!(position_after_pause(&mut guest), json!([2]));
    assert!(killed.elapsed() < Duration::from_secs(15));
    guest.request("resign", "end");
    assert_eq!(again.request("stats Ann", "stats")["won"], 1);
}

#[test]
fn the_clock_waits_for_a_player_whose_replica_was_killed() {
    let postgres = Postgres::start();
    let [a, mut b] = postgres.replicas(&[]);
    let [mut host, guest] = duel([&a, &b]);
    b.kill();
    host.expect("away");
    // The lease outlasts the turn.
    a.await_log("lease has expired");
    let mut again = a.json();
    again.resume(&guest);
    assert_eq!(again.event()["clock"], CLOCK);
}

#[test]
fn a_replica_that_wakes_after_its_lease_takes_no_move_and_rejoins() {
    let postgres = Postgres::start();
    let [a, b] = postgres.replicas(&[]);
    let [mut host, mut guest] = duel([&a, &a]);
    guest.request("name Bob", "welcome");
    a.freeze();
    guest.send("3");
    let mut twin = b.json();
    twin.resume(&guest);
    twin.request("1", "move");
    a.signal("CONT");

    assert_eq!(position_after_pause(&mut host), json!([2, 1]));
    let mut told = Vec::new();
    while told.last().is_none_or(|event: &Value| event["type"] != "dismissed") {
        told.push(guest.event());
    }
    assert!(told.iter().all(|event| event["type"] != "move"), "{told:?}");
    host.request("2", "move");
    assert_eq!(twin.expect("move")["left"], 16);
    assert_eq!([a.metric("tables"), b.metric("tables")], [0.0, 1.0]);
}

#[test]
fn with_the_database_away_play_is_paused_and_nobody_loses_on_time() {
    let mut postgres = Postgres::start();
    let [a, b] = postgres.replicas(&[]);
    let [mut host, mut guest] = duel([&a, &b]);
    let mut alone = b.connect();
    alone.ask("play clock=4");
    postgres.stop();
    alone.until("Play is paused");
    for player in [&mut host, &mut guest] {
        player.expect("paused");
    }
    assert!(!is_ready(&a) && !is_ready(&b));
    // Each of these waits a moment for the database, and together they outlast the turn.
    for line in ["1", "resign", "resign", "resign", "resign", "resign"] {
        assert_eq!(guest.refusal(line), "unavailable");
    }
    assert_eq!(a.json().refusal("play"), "unavailable");

    postgres.start_again();
    for player in [&mut host, &mut guest] {
        assert_eq!(player.expect("start")["moves"], json!([2]));
    }
    alone.until("How many do you take?");
    eventually("readiness", || (is_ready(&a) && is_ready(&b)).then_some(()));
    // The replicas may still be finding out what was lost between them.
    eventually("a move", || {
        guest.send("1");
        let mut events = std::iter::repeat_with(|| guest.event()["type"].clone());
        events.find(|kind| kind == "move" || kind == "error").filter(|kind| kind == "move")
    });
    assert_eq!(host.expect("move")["left"], 18);
}

#[test]
fn notes_lost_while_a_replica_was_not_listening_are_repaired() {
    let postgres = Postgres::start();
    let [a, b] = postgres.replicas(&[]);
    let [mut host, mut guest] = duel([&a, &b]);
    guest.request("1", "turn");
    let node = b.await_log("joined as a replica");
    let node = &serde_json::from_str::<Value>(&node).unwrap()["node"];
    let ear = format!("pg_stat_activity WHERE query LIKE 'DO %LISTEN%''laststick_{node}''%'");
    let cut =
        format!("(SELECT pg_terminate_backend(pid) FROM {ear}) AS cut WHERE pg_terminate_backend");
    assert_eq!(postgres.database().count(&cut), 1);
    host.send("3");
    assert_eq!(position_after_pause(&mut guest), json!([2, 1, 3]));
    guest.request("2", "move");
}
