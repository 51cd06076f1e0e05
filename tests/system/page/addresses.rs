//! Back, Forward, reload and links.

use super::*;
use crate::support::Disk;

#[test]
fn back_forward_and_reload_keep_a_game() {
    let server = Server::with(&DOORS);
    let browser = home(&server, "en");
    browser.set_up("#bot", &["game=31", "level=perfect"]);
    browser.take(1);
    browser.sees("#count", "2");
    browser.navigate("back");
    browser.sees("#resume", "Back to your game");
    browser.navigate("forward");
    browser.sees("#count", "2");
    browser.navigate("refresh");
    browser.sees(MY_TURN, "");
    browser.sees("#count", "2");
    browser.tap("#back");
    browser.tap("#play-21");
    browser.sees("#sheet", "Give up the game");
    browser.tap("#confirm");
    browser.sees("#count", "21");
}

#[test]
fn records_and_replays_have_links_and_a_replay_shows_the_better_move() {
    let disk = Disk::new();
    let server = disk.serve_with(&DOORS);
    let browser = home(&server, "en");
    browser.set_up("#bot", &["total=4", "level=perfect"]);
    browser.take(1);
    browser.take(1);
    browser.tap("#leave");
    browser.sees("#home-page", "");
    browser.visit("about:blank");
    browser.visit(&url(&server, "#records"));
    browser.tap("#replay-1");
    browser.sees("#count", "4");
    assert_eq!(browser.evaluate("location.hash"), "#replay/1");
    browser.navigate("refresh");
    browser.tap("#next");
    browser.sees("#count", "3");
    browser.sees("#advice", "3");
    assert_eq!(browser.count(".stick.better"), 3);
    browser.press("body", "\u{e014}");
    browser.sees("#count", "1");
    browser.navigate("back");
    browser.sees("#records-page", "Your games");
}
