//! The commands that need no running server.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use crate::support::{Server, laststick};

/// Standard output, standard error, and whether it exited 0.
fn run(command: &mut Command, input: &str) -> (String, String, bool) {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let _may_exit_first = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (text(output.stdout), text(output.stderr), output.status.success())
}

#[test]
fn play_holds_the_russian_dialogue() {
    let mut play = laststick();
    play.args(["play", "21", "perfect"]).env("LANG", "ru_RU.UTF-8");
    let (dialogue, _, success) = run(&mut play, "2\n8\n3\n1\n1\n1\n2\n1");
    let expected = "Палочек осталось: 21\n\
        Сколько берёте? Палочек осталось: 19\nЯ беру: 2\nПалочек осталось: 17\n\
        Сколько берёте? Можно брать 1, 2 или 3 палочки.\n\
        Сколько берёте? Палочек осталось: 14\nЯ беру: 1\nПалочек осталось: 13\n\
        Сколько берёте? Палочек осталось: 12\nЯ беру: 3\nПалочек осталось: 9\n\
        Сколько берёте? Палочек осталось: 8\nЯ беру: 3\nПалочек осталось: 5\n\
        Сколько берёте? Палочек осталось: 4\nЯ беру: 3\nПалочек осталось: 1\n\
        Сколько берёте? Можно брать 1 палочку.\n\
        Сколько берёте? Палочек осталось: 0\nВы проиграли.\n";
    assert_eq!((&dialogue[..], success), (expected, true));

    let (dialogue, ..) = run(laststick().args(["play", "total=2", "--lang", "ru"]), "3\n1\n");
    assert!(
        dialogue.contains("Можно брать 1 или 2 палочки.") && dialogue.ends_with("Вы выиграли.\n")
    );
}

#[test]
fn play_repeats_itself_with_a_seed_and_survives_the_end_of_input() {
    let game = |seed| {
        run(laststick().args(["play", "total=200", "easy", "--seed", seed]), &"1\n".repeat(30))
    };
    assert_eq!(game("7"), game("7"));
    assert_ne!(game("7"), game("8"));
    assert!(game("7").2);
}

#[test]
fn play_refuses_bad_rules_in_its_language() {
    let (_, error, success) = run(laststick().args(["play", "total=1", "--lang", "ko"]), "");
    assert!(!success && error.contains("2부터 999까지"), "{error}");
}

#[test]
fn flags_beat_the_environment_which_beats_the_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "[listen]\ntelnet = 1\n[table]\nturn_secs = 1\nhold_secs = 1").unwrap();
    let mut check = laststick();
    check
        .args(["check-config", "--listen", "3", "--ephemeral"])
        .env("LASTSTICK_CONFIG", file.path());
    check.envs([
        ("LASTSTICK_LISTEN__TELNET", "2"),
        ("LASTSTICK_TABLE__TURN_SECS", "2"),
        ("LASTSTICK_TABLE__X", ""),
    ]);
    let (settings, warnings, success) = run(&mut check, "");
    for line in ["telnet = 3", "turn_secs = 2", "hold_secs = 1", "admin = \"off\"", "url = \"off\""]
    {
        assert!(settings.lines().any(|printed| printed == line), "{line} in {settings}");
    }
    assert!(success && warnings.contains("LASTSTICK_TABLE__X"));

    let (_, error, success) = run(check.env("LASTSTICK_TABLE__TURN_SECS", "soon"), "");
    assert!(
        !success && error.contains("LASTSTICK_TABLE__TURN_SECS") && error.contains("whole number")
    );
}

#[test]
fn a_port_in_use_says_so() {
    let server = Server::start();
    let (_, error, success) =
        run(laststick().args(["--ephemeral", "--listen", &server.address().to_string()]), "");
    assert!(!success && error.contains("already in use"), "{error}");
}

#[test]
fn it_prints_completions_for_a_shell() {
    let script = laststick().args(["completions", "bash"]).output().unwrap().stdout;
    assert!(String::from_utf8(script).unwrap().contains("check-config"));
}
