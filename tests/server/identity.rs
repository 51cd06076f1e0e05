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
    assert!(!server.await_log("admin reset-key").contains(&new_login[10..20]));
}

#[test]
fn whichever_step_of_newkey_fails_the_owner_has_a_key_that_works() {
    let disk = Disk::new();
    let server = disk.serve();
    let (mut owner, mut database) = (server.json(), disk.database());
    let old = owner.register("Ann");
    let mut fail = |step: &str| {
        database.run(&format!("DROP TRIGGER IF EXISTS fault; CREATE TRIGGER fault BEFORE {step} BEGIN SELECT raise(ABORT, 'no'); END"))
    };
    fail("INSERT ON next_keys");
    assert_eq!(owner.refusal("newkey"), "unavailable");
    server.json().request(&old, "welcome");

    fail("DELETE ON next_keys");
    let answer = owner.request("newkey", "new_key");
    assert_eq!(answer["unconfirmed"], true);
    fail("DELETE ON secrets");
    server.json().request(&format!("login Ann {}", answer["key"].as_str().unwrap()), "welcome");
    assert_eq!(server.json().refusal(&old), "bad_login");
}
