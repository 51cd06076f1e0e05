//! This build against the last release, which is built from git history.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use serde_json::Value;

use crate::{
    support::{Disk, Postgres, Server, complaint, postgres_program},
    tools::{install, run, succeed},
};

const LAST_RELEASE: &str = "d0e30eb";

static RELEASED_BINARY: LazyLock<PathBuf> = LazyLock::new(|| {
    // Not under `target`, where Cargo would take the source for a part of this workspace.
    let source = tempfile::tempdir().unwrap();
    let place = source.path().to_str().unwrap();
    let archive = format!("{place}/source.tar");
    run("git", &["archive", "--output", &archive, LAST_RELEASE]);
    run("tar", &["-xf", &archive, "-C", place]);

    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(LAST_RELEASE);
    fs::create_dir_all(&root).unwrap();
    install(&["--path", place], &root)
});

fn settings(url: &str) -> [(&str, &str); 2] {
    [("store.url", url), ("listen.ssh", "127.0.0.1:0")]
}

fn released(url: &str) -> Server {
    let mut command = Command::new(&*RELEASED_BINARY);
    command.env_clear();
    Server::launch(command, &settings(url))
}

fn current(url: &str) -> Server {
    Server::with(&settings(url))
}

/// Whether `new` says all that `old` does. It may have more fields, and other words.
fn keeps(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), _) => {
            old.iter().all(|(key, old)| key == "message" || keeps(old, &new[key]))
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps(old, new))
        }
        _ => old == new,
    }
}

/// All that a server tells of its store, to the holders of these lines.
fn contents(server: &Server, logins: &[String], token: &str) -> Value {
    let key: Value = serde_json::from_str(&server.await_log("SSH host key")).unwrap();
    let mut answers = vec![key["fingerprint"].clone(), server.json().request(token, "start")];
    for login in logins {
        let mut player = server.json();
        answers.push(player.request(login, "welcome"));
        for line in ["stats", "top", "history", "replay 1"] {
            answers.push(player.request(line, line.split(' ').next().unwrap()));
        }
    }
    answers.into()
}

fn a_store_opens_whole(url: &str) {
    let old = released(url);
    let mut players = [(); 3].map(|()| old.json());
    let [anya, other, guest] = &mut players;
    anya.request("lang ru", "setting");
    let logins = [anya.register("Аня"), other.register("ㅇㅠㅇ")];
    anya.request("match", "waiting");
    other.request("match", "pair");
    anya.request("resign", "end");
    anya.request("leave", "dismissed");
    other.request("leave", "dismissed");
    guest.request("play 31 seats=4 easy norepeat", "turn");
    guest.request("2", "move");
    let token = format!("resume {}", guest.token);
    let mut organiser = old.json();
    organiser.request("tournament", "tournament");
    other.request(&format!("join {}", organiser.code), "entered");
    organiser.request("start", "round");
    let before = contents(&old, &logins, &token);
    assert_eq!(before[4]["players"][1]["name"], "Аня");
    old.stop();

    let new = current(url);
    let after = contents(&new, &logins, &token);
    assert_eq!(
        new.json().request(&format!("resume {}", organiser.token), "tournament")["round"],
        1
    );
    assert!(keeps(&before, &after), "{before:#} became {after:#}");
}

#[test]
fn a_sqlite_store_of_the_last_release_opens_whole() {
    a_store_opens_whole(&Disk::new().url());
}

#[test]
fn a_postgresql_store_of_the_last_release_opens_whole_with_the_schema_of_a_new_one() {
    let postgres = Postgres::start();
    a_store_opens_whole(&postgres.url());

    postgres.database().run("CREATE DATABASE fresh");
    let fresh = postgres.server_url() + "/fresh";
    current(&fresh).stop();
    let [upgraded, fresh] = [postgres.url(), fresh].map(|url| {
        let dump = succeed(Command::new(postgres_program("pg_dump")).args(["--schema-only", &url]));
        // These lines hold a random key.
        dump.lines().filter(|line| !line.starts_with('\\')).collect::<Vec<_>>().join("\n")
    });
    assert_eq!(upgraded, fresh);
}
#[test]
fn a_start_beside_an_older_replica_is_refused_and_one_that_wakes_later_cannot_join() {
    let postgres = Postgres::start();
    let url = postgres.url();
    let old = released(&url);
    let mut player = old.json();
    player.request("play total=2", "turn");
    assert!(complaint(&url).contains("Stop every older replica"));
    assert_eq!(postgres.database().run("SELECT version FROM laststick_format"), ["2"]);
    player.request("1", "end");
    assert_eq!(player.score(), (1, 1));

    old.freeze();
    let new = current(&url);
    old.signal("CONT");
    old.await_log("play is paused");
    assert_eq!(postgres.database().count("nodes"), 1);
    assert_eq!(new.json().resume(&player)["moves"][0], 1);
}
