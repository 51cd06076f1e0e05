//! What a token, a key and an open session each give.

use crate::support::{Client, Disk, admin};

#[test]
fn a_token_gives_an_accounts_seat_and_nothing_more() {
    let disk = Disk::new();
    let server = disk.serve();
    let [mut ann, mut bob, mut holder] = [(); 3].map(|()| server.json());
    let login = ann.register("Ann");
    bob.register("Bob");
    ann.request("play total=2\n1", "end");
    ann.request("match", "waiting");
    bob.request("match", "pair");
    ann.expect("pair");

    holder.resume(&ann);
    assert_eq!(holder.expect("seat_only")["name"], "Ann");
    assert_eq!(holder.request("history", "history")["games"].as_array().unwrap().len(), 0);
    assert_eq!([holder.refusal("replay 1"), holder.refusal("register")], ["not_allowed"; 2]);
    let mut play_round = |holder: &mut Client| {
        bob.request("resign", "score");
        bob.request("rematch", "rematch");
        holder.request("rematch", "start");
        holder.pending().contains(&"pair".into())
    };
    assert_eq!([play_round(&mut holder), play_round(&mut holder)], [true, false]);
    holder.request(&login, "welcome");
    assert!(play_round(&mut holder), "logging in makes the seat rated again");

    let mut thief = server.json();
    thief.resume(&holder);
    thief.request("leave", "dismissed");
    assert_ne!(thief.request("name", "welcome")["name"], "Ann");
    assert_eq!(thief.score(), (0, 0));
}

#[test]
fn a_table_stored_before_a_registration_does_not_give_the_account_away() {
    let disk = Disk::new();
    let server = disk.serve();
    let mut ann = server.json();
    ann.request("name Ann\nplay total=2\n1", "end");
    let login = ann.register("Ann");
    server.stop();
    disk.database().run(r#"UPDATE open_tables SET state = replace(state, '"registered":true', '"registered":false')"#);

    let server = disk.serve();
    let mut holder = server.json();
    holder.resume(&ann);
    assert_eq!(holder.refusal("register"), "not_allowed");
    holder.request("name Eve", "welcome");
    holder.request("register", "registered");
    assert_eq!(holder.score(), (0, 0));
    ann = server.json();
    assert_eq!(
        (ann.request(&login, "welcome")["name"].take(), ann.score()),
        ("Ann".into(), (1, 1))
    );
}

#[test]
fn deleting_an_account_or_resetting_its_key_ends_its_other_sessions() {
    let disk = Disk::new();
    let server = disk.serve();
    let [mut owner, mut other] = [(); 2].map(|()| server.json());
    let login = owner.register("Ann");
    other.request(&login, "welcome");
    owner.request("unregister", "deleted");
    assert_eq!(other.expect("bye")["reason"], "revoked");

    owner.request(&login, "undeleted");
    let new_login = admin(&disk.url(), "reset-key ann").unwrap();
    assert_eq!(owner.expect("bye")["reason"], "revoked");
    assert_eq!(server.json().refusal(&login), "bad_login");
    assert_eq!(server.json().request(new_login.trim(), "welcome")["name"], "Ann");
    assert!(!server.await_log("admin reset-key").contains(&new_login[6..20]));
}

#[test]
fn a_held_place_keeps_its_name_whoever_takes_it_meanwhile() {
    let disk = Disk::new();
    let server = disk.serve();
    let (mut organiser, mut ann) = (server.json(), server.json());
    organiser.request("tournament", "tournament");
    let join = format!("join {}", organiser.code);
    ann.request(&format!("name Ann\n{join}"), "entered");
    let resume = format!("resume {}", ann.token);
    ann.finish();

    // First Ann herself on a new connection, and then somebody else.
    for is_herself in [true, false] {
        let (mut namesake, mut other) = (server.json(), server.json());
        namesake.request("name Ann", "welcome");
        assert_eq!(namesake.request(&join, "error")["reason"], "name_in_tournament");
        let back = if is_herself { &mut namesake } else { &mut other };
        back.request(&resume, "entered");
        back.request("mute Bob", "muted");
        assert_eq!(back.request("name", "welcome")["name"], "Ann");
        assert!(organiser.request("export", "export")["csv"].as_str().unwrap().contains("\nAnn,"));
        namesake.finish();
        other.finish();
    }
}

#[test]
fn nobody_at_a_table_takes_the_name_of_a_held_seat() {
    let server = crate::support::Server::start();
    let [mut ann, mut bob, mut stranger, mut back] = [(); 4].map(|()| server.json());
    ann.request("name Ann", "welcome");
    ann.invite("seats=4", [&mut bob]);
    ann.finish();
    assert_eq!(bob.request("name ann", "error")["reason"], "name_at_table");
    stranger.request("name Ann", "welcome");
    assert_eq!(stranger.request(&format!("join {}", ann.code), "error")["reason"], "name_at_table");
    assert_eq!(back.request(&format!("resume {}", ann.token), "room")["players"][0], "Ann");
    assert_eq!(back.request("name", "welcome")["name"], "Ann");
    back.request("leave", "dismissed");
    assert_ne!(back.request("name", "welcome")["name"], "Ann");
}
