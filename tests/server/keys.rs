//! An answer with a key in it may never arrive, and that must cost nothing.

use crate::support::{Client, Disk};

fn login_in(answer: &serde_json::Value) -> String {
    format!("login {}", answer["key"].as_str().unwrap())
}

#[test]
fn the_old_key_works_until_a_line_comes_after_the_answer() {
    let disk = Disk::new();
    let server = disk.serve();
    let (mut owner, mut other) = (server.json(), server.json());
    let old = owner.register("Ann");
    other.request(&old, "welcome");
    // These lines were sent before the answer was written, so they show nothing.
    let new = login_in(&owner.request("newkey\nping\nstats", "new_key"));
    owner.expect("stats");
    assert_eq!(other.expect("bye")["reason"], "revoked");
    let mut meanwhile = server.json();
    meanwhile.request(&old, "welcome");

    owner.request("ping", "here");
    assert_eq!(server.json().refusal(&old), "bad_login");
    assert_eq!(meanwhile.expect("bye")["reason"], "revoked");
    server.json().request(&new, "welcome");
}

#[test]
fn after_a_dropped_line_either_key_logs_in_and_the_new_one_ends_the_old() {
    let disk = Disk::new();
    let server = disk.serve();
    let mut owner = server.json();
    let old = owner.register("Ann");
    let new = login_in(&owner.request("newkey", "new_key"));
    owner.finish();
    server.stop();

    let server = disk.serve();
    server.json().request(&old, "welcome");
    assert_eq!(server.json().request(&new, "welcome")["name"], "Ann");
    assert_eq!(server.json().refusal(&old), "bad_login");
}

#[test]
fn a_terminal_is_told_how_to_confirm_and_that_it_has() {
    let disk = Disk::new();
    let server = disk.serve();
    let mut owner = server.connect();
    owner.ask(&server.json().register("Ann"));
    assert!(owner.ask("newkey").contains("press Enter"));
    assert!(owner.ask("").contains("Your old key no longer works"));
}

#[test]
fn a_guest_who_never_got_their_key_comes_back_and_registers_again() {
    let disk = Disk::new();
    let server = disk.serve();
    type WayBack = fn(&Client) -> String;
    let by_guest_key: WayBack = |_| "guest 0123456789abcdefghijklmno0".into();
    let by_token: WayBack = |first| format!("resume {}", first.token);
    for (name, way_back) in [("Ann", by_guest_key), ("Bob", by_token)] {
        let (mut first, mut again) = (server.json(), server.json());
        if name == "Ann" {
            first.request(&way_back(&first), "welcome");
        }
        first.request(&format!("name {name}\nplay total=2\n1"), "end");
        let lost = login_in(&first.request("register", "registered"));
        first.finish();

        let answer = again.request(&format!("{}\nregister", way_back(&first)), "registered");
        assert_eq!((answer["name"].as_str(), again.score()), (Some(name), (1, 1)));
        assert_eq!(server.json().refusal(&lost), "bad_login");
        server.json().request(&login_in(&answer), "welcome");
        let mut late = server.json();
        assert!(
            late.request(&format!("{}\nregister", way_back(&first)), "error")["code"].is_string()
        );
    }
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
    fail("INSERT ON pending_keys");
    assert_eq!(owner.refusal("newkey"), "unavailable");
    server.json().request(&old, "welcome");

    fail("DELETE ON pending_keys");
    let new = login_in(&owner.request("newkey", "new_key"));
    owner.request("ping", "here");
    server.json().request(&old, "welcome");
    fail("DELETE ON secrets");
    owner.request("ping", "here");
    assert_eq!(server.json().refusal(&old), "bad_login");
    server.json().request(&new, "welcome");
}

#[test]
fn no_key_or_token_that_works_is_sent_as_chat() {
    let disk = Disk::new();
    let server = disk.serve_with(&[("limits.chat_per_min", "0")]);
    let (mut host, mut guest) = server.duel("");
    let (mut fan, mut elsewhere) = (server.json(), server.json());
    let guest_key = "0123456789abcdefghijklmno0";
    fan.request(&format!("guest {guest_key}\nwatch {}", host.code), "turn");
    let login = elsewhere.register("Ann");
    elsewhere.request("play", "start");
    let key = login.rsplit(' ').next().unwrap();
    let full_width: String = key.chars().flat_map(|c| char::from_u32(c as u32 + 0xfee0)).collect();
    for text in [
        login.clone(),
        format!("it is{}please", key.to_uppercase()),
        full_width,
        format!("resume {}", host.token),
        format!("\"{}\"", elsewhere.token),
        guest_key.into(),
    ] {
        for speaker in [&mut host, &mut fan] {
            assert_eq!(
                speaker.request(&format!("say {text}"), "error")["reason"],
                "chat_has_secret"
            );
        }
    }
    elsewhere.request("leave", "dismissed");
    for text in [&"ha".repeat(40), "antidisestablishmentarianism", &elsewhere.token] {
        host.send(&format!("say {text}"));
        assert_eq!(guest.expect("chat")["text"], text);
    }
}
