//! Stores that earlier formats wrote, and checks that a server has read them whole.
//! `tests/fixtures/README.md` says what is in each file.

use serde_json::json;

use super::{Disk, Server};

impl Disk {
    pub fn in_format_1() -> Self {
        Self::holding(include_bytes!("../fixtures/format-1.db"))
    }

    pub fn in_format_2() -> Self {
        Self::holding(include_bytes!("../fixtures/format-2.db"))
    }

    pub fn in_format_3() -> Self {
        Self::holding(include_bytes!("../fixtures/format-3.db"))
    }

    pub fn holding(store: &[u8]) -> Self {
        let disk = Self::new();
        std::fs::write(disk.file(), store).unwrap();
        disk
    }
}

/// Checks that the server has everything that `format-1.db` holds.
pub fn check_format_1(server: &Server) {
    let secrets: serde_json::Value =
        serde_json::from_str(include_str!("../fixtures/format-1.json")).unwrap();
    let line = |name: &str| secrets[name].as_str().unwrap();

    let mut anya = server.json();
    assert_eq!(anya.request(line("anya"), "welcome")["lang"], "ru");
    assert_eq!(anya.expect("start")["moves"], json!([2]));
    assert_eq!(anya.expect("pair")["round"], 2);
    assert_eq!(anya.score(), (3, 3));
    assert_eq!(anya.request("top", "top")["players"][0]["rating"]["value"], 1662);
    assert_eq!(anya.request("replay 1", "replay")["players"].as_array().unwrap().len(), 2);
    assert_eq!(anya.request("history", "history")["games"].as_array().unwrap().len(), 3);
    assert_eq!(server.json().request(line("minsu"), "welcome")["name"], "민수");

    let mut guest = server.json();
    let start = guest.request(line("party"), "start");
    let rules = json!({"total": 40, "takes": [1, 3, 4], "last": "wins", "norepeat": true});
    assert_eq!(
        (&start["rules"], &start["level"], &start["round"]),
        (&rules, &json!("easy"), &json!(2))
    );
    assert_eq!((&guest.expect("turn")["clock"], guest.score()), (&json!(90), (1, 0)));
    assert_eq!(server.json().request(line("waiting"), "room")["seats"], 4);
    assert_eq!(server.json().request(line("lesson"), "start")["rules"]["total"], 4);
    assert_eq!(server.metric("tables"), 4.0);
}

/// Checks that the server has everything that `format-2.db` holds.
pub fn check_format_2(server: &Server, url: &str) {
    let secrets: serde_json::Value =
        serde_json::from_str(include_str!("../fixtures/format-2.json")).unwrap();
    let line = |name: &str| secrets[name].as_str().unwrap();

    let mut ann = server.json();
    assert_eq!(ann.request(line("ann"), "welcome")["name"], "Ann");
    assert_eq!(ann.request("replay 1", "replay")["from"], json!([2, 1]));
    assert_eq!(ann.request("learn nim", "lesson")["number"], 3);
    assert!(super::admin(url, "bans").unwrap().contains("192.0.2.7"));
    assert_eq!(server.json().request(line("nim"), "turn")["piles"], json!([1, 3, 5, 5]));

    let mut organiser = server.json();
    assert_eq!(organiser.request(line("organiser"), "tournament")["game"], "31");
    let best = organiser.request("standings", "standings")["players"][0].take();
    assert_eq!([&best["wins"], &best["program"]], [&json!(1), &json!(true)]);
    let mut pupil = server.json();
    assert_eq!(pupil.request(line("minsu"), "start")["pairing"], 1);
    assert_eq!(pupil.expect("start")["pairing"], 2);
}

/// Checks that the server has everything that `format-3.db` holds.
pub fn check_format_3(server: &Server) {
    let secrets: serde_json::Value =
        serde_json::from_str(include_str!("../fixtures/format-3.json")).unwrap();
    let line = |name: &str| secrets[name].as_str().unwrap();

    let mut ann = server.json();
    assert_eq!(ann.request(line("ann"), "daily")["number"], 2);
    assert_eq!(ann.request("replay 1", "replay")["moves"], json!([1, 1]));
    assert_eq!(server.json().request(line("pending"), "welcome")["name"], "Ann");

    let mut bob = server.json();
    assert_eq!(bob.request(line("bob"), "start")["moves"], json!([2]));
    assert_eq!(bob.request("register", "registered")["name"], "Bob");
    assert_eq!(server.json().request(line("pupil"), "start")["pairing"], 1);
    assert_eq!(server.json().request(line("closed"), "standings")["players"][0]["name"], "민수");
}
