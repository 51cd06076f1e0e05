//! A host and their friends.

use serde_json::json;

use super::*;

const COUNT_SIGNALS: &str = "window.signals = { buzzes: 0, notes: 0 };
    navigator.vibrate = () => ++signals.buzzes;
    OscillatorNode.prototype.start = () => ++signals.notes;
    OscillatorNode.prototype.stop = () => {};";

#[test]
fn a_host_removes_changes_the_game_and_starts_without_someone() {
    let server = Server::with(&DOORS);
    let host = home(&server, "en");
    let code = host.host(&["total=2", "opening=first"]);
    let [mut bob, mut cy, mut di] = ["Bob", "Cy", "Di"].map(|name| named(&server, name));
    for friend in [&mut bob, &mut cy, &mut di] {
        friend.request(&format!("join {code}"), "table");
    }
    host.tap("#remove-3");
    host.sees("#sheet", "Send Di away?");
    host.tap("#confirm");
    assert_eq!(di.expect("dismissed")["reason"], "removed");
    host.tap("#start");
    host.tap("#show-code");
    host.sees("#sheet #table-code", &code);
    host.sees("#sheet #qr", "");
    host.tap("#close");
    host.take(2);
    host.sees("#standings", "Cy");

    drop(cy);
    host.sees("#standings", "away");
    host.set_up(
        "#change",
        &["game=31", "total=12", "takes=2", "takes=4", "last=wins", "norepeat=norepeat"],
    );
    let rules = json!({"total": 12, "takes": [1, 3, 4], "last": "wins", "norepeat": true});
    assert_eq!(bob.expect("rules")["rules"], rules);
    bob.request("rematch", "rematch");
    host.tap("#rematch");
    host.sees("#start", "Start without Cy");
    host.tap("#start");
    let start = bob.expect("start");
    assert_eq!((&start["game"], start["players"].as_array().unwrap().len()), (&json!("31"), 2));
}

#[test]
fn an_arrival_and_a_turn_are_heard_felt_and_in_the_title_unless_switched_off() {
    let server = Server::with(&DOORS);
    let host = home(&server, "en");
    host.inject(COUNT_SIGNALS);
    host.navigate("refresh");
    let code = host.host(&["seats=2", "opening=second"]);
    let mut bob = named(&server, "Bob");
    bob.request(&format!("join {code}"), "start");
    host.awaits(
        "document.title.includes('Bob is here') && signals.buzzes === 1 && signals.notes === 3",
    );
    answer(&mut bob, 0, "1");
    host.awaits("document.title.includes('Your turn') && signals.buzzes === 2");
    ["#menu", "#sound", "#close"].into_iter().for_each(|button| host.tap(button));
    host.take(1);
    answer(&mut bob, 0, "1");
    host.sees("#count", "18");
    host.sees(MY_TURN, "");
    assert_eq!(host.evaluate("signals"), json!({"buzzes": 2, "notes": 5}));
}

#[test]
fn players_keep_their_colour_and_side_and_a_rematch_with_the_bot_says_so() {
    let server = Server::with(&DOORS);
    let mut bob = named(&server, "Bob");
    bob.invite("31 total=2 first", []);
    let ann = invited(&server, &bob.code, "Annabella Marion");
    let seats = || {
        ann.evaluate("[...document.querySelectorAll('.player')].map((seat) =>
        [seat.querySelector('.name').title, getComputedStyle(seat.querySelector('.face')).backgroundColor])")
    };
    let first_round = seats();
    let tag = ann.place(".player .tag");
    assert!(tag[2] > 20.0 && tag[0] >= 0.0, "{tag:?}");
    answer(&mut bob, 0, "take 2");
    ann.sees("#ending", "The ice cream is on Bob!");
    bob.send("rematch");
    ann.tap("#rematch");
    ann.sees(MY_TURN, "");
    assert_eq!(seats(), first_round);
    assert_eq!(ann.sees("#take-2", ""), "1, 2");
    bob.send("leave");
    ann.sees("#rematch", "Play the bot");
}

#[test]
fn chat_shows_as_a_badge_and_never_disturbs_a_syllable_being_composed() {
    let server = Server::with(&DOORS);
    let mut bob = named(&server, "Bob");
    bob.invite("seats=3", []);
    let ann = invited(&server, &bob.code, "Ann");
    ann.tap("#name");
    let mut lines = 0;
    for (steps, syllable) in [(&["ㅁ", "미", "민"][..], "민"), (&["ㅅ", "수"], "수")] {
        for text in steps {
            ann.devtools(
                "Input.imeSetComposition",
                json!({"text": text, "selectionStart": 1, "selectionEnd": 1}),
            );
            lines += 1;
            bob.request(&format!("say line {lines}"), "chat");
            ann.sees("#unread", &lines.to_string());
        }
        ann.devtools("Input.insertText", json!({"text": syllable}));
    }
    ann.tap("#name-go");
    assert_eq!(bob.expect("renamed")["to"], "민수");
    ann.sees("#open-chat", "Bob line 5");
}
