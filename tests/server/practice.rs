//! The daily puzzle, and courses that remember.

use serde_json::json;

use crate::support::{Disk, Server};

#[test]
fn the_puzzle_is_the_same_on_any_server_has_no_hints_and_counts_the_first_try() {
    let games = [(); 2].map(|()| {
        let server = Server::start();
        let mut player = server.json();
        let games = [1, 2, 3, 4, 5].map(|number| {
            let daily = player.request(if number % 2 == 1 { "daily" } else { "rematch" }, "daily");
            assert_eq!([&daily["number"], &daily["of"]], [number, 5]);
            let start = player.expect("start");
            assert_eq!(start["level"], "perfect");
            assert_eq!(player.request("hint", "error")["reason"], "no_hint_in_daily");
            player.request("resign", "end");
            player.request("review", "review");
            (daily["date"].clone(), start["rules"].clone())
        });
        player.request("leave", "dismissed");
        let end = player.request("daily", "daily_end");
        assert_eq!(
            [&end["solved"], &end["streak"]],
            [&json!([false, false, false, false, false]), &json!(1)]
        );
        games
    });
    let [one, other] = games;
    assert!(one[0].0 != other[0].0 || one == other, "{one:?} {other:?}");
}

#[test]
#[cfg(unix)]
fn an_account_goes_on_with_its_lessons_and_its_puzzle_after_a_restart() {
    let disk = Disk::new();
    let server = disk.serve();
    let mut player = server.json();
    player.request("learn 5", "lesson");
    let login = player.register("Ann");
    player.request("learn nim 3", "lesson");
    player.request("daily", "daily");
    player.request("leave", "dismissed");
    server.stop();

    let server = disk.serve();
    let mut player = server.json();
    player.request(&login, "welcome");
    assert_eq!(
        ["learn", "learn nim"].map(|line| player.request(line, "lesson")["number"].take()),
        [5, 3]
    );
    assert_eq!(player.request("daily", "daily")["number"], 2);
}

#[test]
fn next_and_back_stay_in_the_course_and_leaving_keeps_the_place() {
    let server = Server::start();
    let mut pupil = server.json();
    pupil.request("learn nim", "lesson");
    assert_eq!(pupil.request("back", "error")["reason"], "no_such_lesson");
    for (line, number) in [("next", 2), ("learn next", 3), ("назад", 2)] {
        let lesson = pupil.request(line, "lesson");
        assert_eq!((&lesson["course"], &lesson["number"]), (&json!("nim"), &json!(number)));
    }
    pupil.request("leave", "dismissed");
    assert_eq!(pupil.request("learn nim", "lesson")["number"], 2);
}

#[test]
fn a_lesson_helps_more_after_each_failure() {
    let server = Server::start();
    let mut pupil = server.connect();
    pupil.ask("learn");
    let [first, second, third] = ["2"; 3].map(|line| pupil.ask(line));
    assert!(first.contains("Leave it for me") && !first.contains("Take 1."));
    assert!(second.contains("the first move") && second.contains("Take 1."));
    assert!(third.contains("every move") && third.contains("Take 1."));
}
