//! Every view at every size, in each language. The pictures stay in `target/tmp/views`, to be looked at.

use std::{fs, path::Path};

use serde_json::json;

use super::*;
use crate::support::Disk;

const SIZES: [(u64, u64); 4] = [(320, 568), (740, 360), (1280, 800), (360, 740)];

/// Lists what is wrong with the elements that `needed` selects, and with any button or face.
const FAULTS: &str = "((needed) => {
    for (const animation of document.getAnimations()) animation.cancel();
    const all = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
    const faults = needed.filter((selector) => !document.querySelector(selector)).map((it) => `no ${it}`);
    const describe = (it) => it.id || `${it.className} ${it.textContent}`;
    for (const it of needed.flatMap(all)) {
        const { left, top, right, bottom } = it.getBoundingClientRect();
        if (left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5)
            faults.push(`${describe(it)} is out of view`);
        else if (!it.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2)))
            faults.push(`${describe(it)} is covered`);
    }
    for (const it of all('button:not(#open-account), .moves > p, .tag, .caption'))
        if (it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 2) faults.push(`${describe(it)} is clipped`);
    if (document.documentElement.scrollWidth > innerWidth) faults.push('the page is too wide');
    return faults;
})";

const BOARD: &str = "#status; .moves > *; .player .face; #count; #menu";

fn walk(language: &str, name: &str) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("views");
    fs::create_dir_all(&folder).unwrap();
    let disk = Disk::new();
    let server = disk.serve_with(&[
        DOORS[0],
        DOORS[1],
        ("lobby.bot_fallback_secs", "600"),
        ("table.turn_secs", "600"),
    ]);
    let browser = home(&server, language);
    let faults = std::cell::RefCell::new(Vec::new());
    let view = |view: &str, needed: &str| {
        let needed: Vec<&str> = needed.split("; ").collect();
        needed.iter().for_each(|selector| _ = browser.sees(selector, ""));
        for (width, height) in SIZES {
            let is_dark = (language == "ru") != (width == 1280);
            browser.prefer("prefers-color-scheme", if is_dark { "dark" } else { "light" });
            browser.resize(width, height);
            let found = browser.evaluate(&format!("(scrollTo(0, 0), {FAULTS}({}))", json!(needed)));
            browser.photograph(&folder.join(format!("{view}-{language}-{width}.png")));
            if found != json!([]) {
                faults.borrow_mut().push(format!("{view} at {width}: {found}"));
            }
        }
    };
    let taps = |buttons: &str| buttons.split(' ').for_each(|button| browser.tap(button));

    let mut rival = server.json();
    rival.register("Wolfgang Amadeus");
    rival.invite("", []);
    browser.visit(&url(&server, &format!("#{}", rival.code)));
    view("join", "#name; #join-go");
    browser.visit(&url(&server, "#1234-56"));
    view("broken", "#code; #code-go");
    browser.visit(&url(&server, "#"));
    view("home", "#play-21; #play-31; #play-nim; #friends; #learn; #lang");
    taps("#open-account");
    view("guest", "#name; #register");
    taps("#back");
    browser.register(name);
    view("key", "#key; #copy-key");

    taps("#back #stranger");
    view("stranger", ".tile");
    taps("#match-mystery");
    view("queue", ".searching; #leave");
    rival.request("match mystery", "pair");
    rival.request("say Удачи! 잘 부탁해요, good luck", "chat");
    browser.sees("#unread", "1");
    view("pair", &format!("{BOARD}; #rules; #clock; #open-chat"));
    taps("#open-chat");
    view("chat", "#say; #say-go; #log li; .moves > *");
    taps("#close-chat");
    rival.request("leave", "dismissed");
    view("rating", "#rating; #rematch; #leave; #review");

    taps("#leave #learn #hint");
    view("lesson", &format!("{BOARD}; #advice; #hint"));
    taps("#menu #exit #learn-nim #next #hint");
    view("nim-lesson", &format!("{BOARD}; #advice; #hint; #previous; #next"));
    taps("#menu #exit #play-nim");
    view("nim", &format!("{BOARD}; #rules; .row"));
    browser.resign();
    taps("#leave #daily");
    for _ in 0..4 {
        browser.resign();
        taps("#rematch");
        browser.sees(MY_TURN, "");
    }
    view("daily", &format!("{BOARD}; #rules; .row"));
    browser.resign();
    view("daily-end", "#daily-result; #share; #leave; #review");
    taps("#leave #bot");
    view("bots", ".games input; #setup-go");
    taps("#back");
    browser.set_up("#bot", &["total=999", "takes=4", "takes=5", "takes=6", "takes=7", "takes=8"]);
    browser.sees(MY_TURN, "");
    view("large", BOARD);
    taps("#menu #resign");
    view("question", "#confirm; #cancel");
    taps("#confirm #leave #play-21");
    browser.take(1);
    browser.sees(".said:not(:empty)", "");
    browser.sees(MY_TURN, "");
    view("sticks", &format!("{BOARD}; #rules; #pile"));
    browser.resign();
    taps("#leave");
    browser.set_up(
        "#bot",
        &["total=4", "level=perfect", "takes=4", "takes=5", "takes=6", "takes=7", "takes=8"],
    );
    browser.take(1);
    browser.take(1);
    view("lost", "#ending h2; #rematch; #leave; #review");
    taps("#review");
    view("review", "#advice; #previous; #next; #step; #count; #mistake");
    taps("#back #leave #open-records");
    view("records", "#replay-3; #back");

    taps("#back");
    let code = browser.host(&["game=31", "total=31", "opening=first", "level=easy"]);
    let names =
        ["Ёлка", "이민수", "Maximilian Grey", "Ann", "Юля", "가나다라마바사아", "Bo", "Костя"];
    let mut friends = Vec::from(names.map(|name| named(&server, name)));
    friends.push(rival);
    let join = |friend: &mut Client| _ = friend.request(&format!("join {code}"), "table");
    friends[..2].iter_mut().for_each(join);
    browser.sees("#remove-2", "");
    view("room", "#table-code; #qr; #share; #copy; #start; #change");
    friends[2..].iter_mut().for_each(join);
    let seats: Vec<_> =
        friends.iter_mut().map(|friend| friend.expect("start")["you"].as_u64().unwrap()).collect();
    let mut lap = || {
        for seat in 1..10 {
            answer(
                &mut friends[seats.iter().position(|&own| own == seat).unwrap()],
                seat as u8,
                "take 3",
            );
        }
    };
    browser.take(3);
    lap();
    browser.sees("#count", "30");
    view("party", &format!("{BOARD}; #show-code; .said"));
    taps("#show-code");
    view("menu", "#table-code; #qr; #close; #exit");
    taps("#close");
    browser.take(1);
    view("result", "#ending h2; #standings .face; #rematch; #leave; #change");
    browser.set_up("#change", &["game=21", "total=21"]);
    friends[0].expect("rules");
    friends.iter_mut().for_each(|friend| friend.send("rematch"));
    taps("#rematch");
    browser.sees("#pile", "");
    view("crowd", BOARD);
    assert_eq!(faults.take(), [""; 0]);
}

#[test]
fn every_view_fits_every_screen_in_english() {
    walk("en", "Anna");
}

#[test]
fn every_view_fits_every_screen_in_russian() {
    walk("ru", "Александра");
}

#[test]
fn every_view_fits_every_screen_in_korean() {
    walk("ko", "김민수");
}
