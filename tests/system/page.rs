//! The page, in a real browser. Anything in its console fails the test.

use std::{fs, path::Path};

use serde_json::json;

use crate::{
    browser::Browser,
    support::{Client, Disk, Server, http_get},
    tools::{Terminal, free_address, run},
};

pub const DOORS: [(&str, &str); 3] =
    [("public.auto", "false"), ("listen.web", "127.0.0.1:0"), ("listen.ssh", "127.0.0.1:0")];
const MY_TURN: &str = "#status[data-mood=mine]";

fn visit(server: &Server, language: &str, fragment: &str) -> Browser {
    let browser = Browser::open(language);
    browser.visit(&format!("http://{}/{fragment}", server.door("web")));
    browser.sees("#open-account", "-");
    browser
}

fn rename(browser: &Browser, name: &str) {
    browser.tap("#open-account");
    browser.enter("#name", name);
    browser.sees("#open-account", name);
    browser.tap("#close");
}

fn answer(friend: &mut Client, seat: u8, line: &str) {
    while friend.expect("turn")["seat"] != seat {}
    friend.send(line);
}

#[test]
fn a_whole_game_is_won_by_tapping_sticks() {
    let server = Server::with(&DOORS);
    let browser = visit(&server, "de,ru", "");
    browser.tap("#options");
    browser.tap("#opening [value=second]");
    browser.tap("#level [value=perfect]");
    browser.tap("#play");
    for target in [17, 13, 9, 5, 1] {
        browser.sees(MY_TURN, "Ваш ход");
        let left: u32 = browser.sees(".count", "").rsplit(' ').next().unwrap().parse().unwrap();
        assert_eq!(browser.evaluate("document.querySelectorAll('.stick:not(.gone)').length"), left);
        (target..left).for_each(|_| browser.tap(".stick:not(.gone, .lifted)"));
        if left - target < 3 {
            browser.tap(".take[data-chosen]");
        }
        browser.sees("#status:not([data-mood=mine])", "");
    }
    browser.sees("#status", "Вы выиграли.");
    browser.tap("#review");
    browser.sees("#picture", "Никто не упустил выигрыш.");
}

#[test]
fn a_link_seats_a_friend_and_markup_stays_text() {
    let server = Server::with(&DOORS);
    let host = visit(&server, "en", "");
    host.tap("#invite");
    let link = host.sees("#copy-text", "http");
    host.tap("#copy");
    host.sees("#copy", "Copied");
    let picture = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
    host.photograph(360, picture.path());
    assert_eq!(run("zbarimg", &["--quiet", "--raw", picture.path().to_str().unwrap()]), link);
    assert!(http_get(server.door("web"), "/").contains(" 200 "));
    host.sees(".rows", "Empty seat");

    let friend = visit(&server, "ko", &link[link.find('#').unwrap()..]);
    friend.sees(".count", "남은 막대: 21개");
    rename(&friend, "<img src=x>");
    friend.enter("#say", "<script>alert(1)</script>");
    host.sees("#log", "<img src=x> <script>alert(1)</script>");
    host.sees(".players", "<img src=x>");
    assert_eq!(host.evaluate("document.querySelectorAll('main img, main script').length"), 0);
    assert_eq!(friend.evaluate("location.hash"), "");
}

#[test]
fn a_game_outlasts_a_reload_a_second_tab_and_a_restart() {
    let (disk, web) = (Disk::new(), free_address().to_string());
    let server = disk.serve_with(&[("listen.web", &web)]);
    let mut friend = server.json();
    friend.invite("31 second", []);
    let browser = visit(&server, "en", &format!("#{}", friend.code));
    browser.sees(MY_TURN, "");
    browser.press("body", "2");
    answer(&mut friend, 1, "3");
    browser.sees("#count", "5");
    browser.post("/refresh", json!({}));
    browser.sees("#count", "5");

    let first = browser.new_tab();
    browser.visit(&format!("http://{web}/"));
    browser.tap("#resume");
    browser.sees("#count", "5");
    browser.turn_to(&first);
    browser.sees("#toast", "another connection");
    browser.tap("#resume");
    browser.sees("#count", "5");
    assert_eq!(browser.console(), [""; 0]);

    server.stop();
    browser.sees("#banner", "Connecting");
    let server = disk.serve_with(&[("listen.web", &web)]);
    let mut friend_again = server.json();
    friend_again.resume(&friend);
    browser.tap("#take-1:not([aria-disabled])");
    answer(&mut friend_again, 1, "1");
    browser.sees("#count", "7");
    // The browser itself reports each attempt that found the server down.
    let console = browser.console();
    assert!(console.iter().all(|line| line.contains("WebSocket connection to")), "{console:?}");
}

#[test]
fn telnet_nc_ssh_and_a_browser_share_a_party() {
    let server = Server::with(&DOORS);
    let port = |door| server.door(door).port();
    let browser = visit(&server, "en", "");
    rename(&browser, "Ёлка");
    browser.tap("#game [value='31']");
    browser.tap("#seats [value='4']");
    browser.tap("#invite");
    let code = browser.sees("#table-code", "-");
    let mut terminals = [
        ("Ульяна", format!("inetutils-telnet 127.0.0.1 {}", port("telnet"))),
        ("이민수", format!("nc.openbsd 127.0.0.1 {}", port("telnet"))),
        ("Юля김", format!("ssh {} -p {} 127.0.0.1", crate::ssh::OPTIONS, port("ssh"))),
    ]
    .map(|(name, command_line)| {
        let mut terminal = Terminal::open(&command_line);
        terminal.sees("Type a digit");
        terminal.enter("9", "Type a digit");
        terminal.enter(&format!("name {name}"), "Your name is");
        terminal.enter(&code, "resume ");
        (name, terminal)
    });
    let mut watcher = server.json();
    let players = watcher.request(&format!("watch {code}"), "start")["players"].take();
    let name_of = |turn: usize| players[turn % 4]["name"].as_str().unwrap();
    for turn in 0..11 {
        let take = if turn < 10 { 3 } else { 1 };
        match terminals.iter_mut().find(|(name, _)| *name == name_of(turn)) {
            Some((_, terminal)) => terminal.press(&format!("take {take}\r")),
            None => browser.tap(&format!("#take-{take}:not([aria-disabled])")),
        }
        watcher.expect("move");
    }
    for (name, terminal) in &mut terminals {
        terminal.sees(if *name == name_of(10) { "You lose." } else { "You win." });
        let shown = String::from_utf8(terminal.shown()).unwrap();
        assert!((0..4).all(|seat| shown.contains(name_of(seat))), "{shown}");
        browser.sees(".circle", name);
    }
    browser.sees("#status", if name_of(10) == "Ёлка" { "You lose." } else { "You win." });
}

/// Tries the newest bubble on every seat of the circle, and counts the names that it would cover.
const NAMES_COVERED: &str = "[...document.querySelectorAll('.circle .player')].flatMap((seat) => {
    const bubble = seat.appendChild(document.querySelector('[data-newest]').cloneNode(true));
    const a = bubble.getBoundingClientRect();
    bubble.remove();
    return [...document.querySelectorAll('.circle .name')]
        .map((name) => name.getBoundingClientRect())
        .filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom);
}).length";

const CLIPPED_BUTTONS: &str = "[...document.querySelectorAll('header button, .actions button')]
    .filter((button) => button.scrollWidth > button.clientWidth).map((button) => button.innerText)";

/// Leaves its pictures in `target/tmp/views`, to be looked at.
#[test]
fn every_view_fits_a_phone_and_a_desktop_in_every_language() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("views");
    fs::create_dir_all(&folder).unwrap();
    for (language, name, scheme) in
        [("en", "Ann", "light"), ("ru", "Александра", "dark"), ("ko", "김민수", "light")]
    {
        let disk = Disk::new();
        let server = disk.serve_with(&[DOORS[0], ("lobby.bot_fallback_secs", "60")]);
        let browser = visit(&server, language, "");
        browser.prefer("prefers-color-scheme", scheme);
        let view = |view: &str, selector: &str| {
            browser.sees(selector, "");
            for width in [1280, 360] {
                browser.photograph(width, &folder.join(format!("{view}-{language}-{width}.png")));
                assert_eq!(browser.evaluate(CLIPPED_BUTTONS), json!([]), "{view} at {width}");
            }
        };
        rename(&browser, name);
        browser.tap("#open-account");
        view("guest", "#register");
        browser.tap("#register");
        view("key", "#copy-key");
        browser.tap("#close");

        let mut rival = server.json();
        rival.register("Wolfgang Amadeus");
        browser.tap("#match");
        view("queue", ".searching");
        rival.request("match", "pair");
        rival.request("say Удачи! 잘 부탁해요", "chat");
        view("pair", "#log li");
        rival.request("leave", "dismissed");
        browser.tap("#leave");

        browser.tap("#learn");
        browser.tap("#hint");
        view("lesson", "#advice");
        browser.tap("#resign");
        browser.tap("#leave");
        browser.tap("#options");
        browser.tap("#level [value=perfect]");
        browser.tap("#opening [value=second]");
        browser.press("#rules", "total=13");
        browser.tap("#play");
        while !browser.sees("#status[data-mood]", "").ends_with('.') {
            browser.tap("#take-1");
            browser.sees("#status:not([data-mood=mine])", "");
        }
        browser.tap("#review");
        view("review", "#picture");
        browser.tap("#leave");
        browser.tap("#open-records");
        view("records", "#replay-2");
        browser.tap("#replay-2");
        view("replay", "#back");
        browser.tap("#close");

        let mut other = server.json();
        rival.request("match 31", "waiting");
        other.request("match 31", "start");
        browser.tap("#tables");
        view("home", "[id^=watch-]");
        browser.tap("[id^=watch-]");
        view("watching", ".ring");
        browser.tap("#leave");

        browser.press("#rules", &"\u{e003}".repeat(8));
        browser.tap("#opening [value=first]");
        browser.tap("#game [value='31']");
        browser.tap(if language == "ru" { "#seats [value='10']" } else { "#seats [value='5']" });
        browser.tap("#invite");
        rival.request("leave", "dismissed");
        rival.request(&format!("join {}", browser.sees("#table-code", "-")), "table");
        view("room", "#remove-1");
        browser.tap("#start");
        let seat = rival.expect("start")["you"].take();
        std::thread::scope(|scope| {
            scope.spawn(|| rival.play_out(&seat));
            browser.tap("#take-2:not([aria-disabled])");
            browser.sees("#status:not([data-mood=mine])", "");
            view("party", MY_TURN);
            assert_eq!(browser.evaluate(NAMES_COVERED), 0);
            browser.tap("#resign");
        });
        view("result", "#rematch");
    }
}
