//! The SQLite file: faults, backups, secrets, and files from earlier releases.

use std::{collections::BTreeMap, ffi::OsString, fs, os::unix::fs::PermissionsExt};

use crate::support::{Disk, Server, check_format_1, complaint, laststick, variable};

fn contents(disk: &Disk) -> BTreeMap<OsString, Vec<u8>> {
    let files = fs::read_dir(disk.0.path()).unwrap().map(Result::unwrap);
    files.map(|file| (file.file_name(), fs::read(file.path()).unwrap())).collect()
}

#[test]
fn a_file_that_cannot_be_used_stops_the_start_and_is_left_alone() {
    fn overwrite(disk: &Disk, from: usize) {
        let mut bytes = fs::read(disk.file()).unwrap();
        bytes[from..from + 4096].fill(b'x');
        fs::write(disk.file(), bytes).unwrap();
    }
    type Damage = fn(&Disk);
    let cases: [(Damage, &str); 4] = [
        (|disk| overwrite(disk, 0), "it is damaged"),
        (|disk| overwrite(disk, 40_960), "it is damaged"),
        (|disk| drop(disk.database().run("PRAGMA user_version = 99")), "from a newer release"),
        (|disk| drop(disk.database().run("PRAGMA application_id = 0")), "other program"),
    ];
    for (damage, reason) in cases {
        let disk = Disk::new();
        disk.serve().stop();
        damage(&disk);
        fs::remove_file(disk.url() + "-lock").unwrap();
        let before = contents(&disk);
        let complaint = complaint(&disk.url());
        assert!(complaint.contains(reason) && complaint.contains(&disk.url()), "{complaint}");
        assert!(contents(&disk) == before, "{reason}");
    }
}

#[test]
fn a_second_server_or_an_unwritable_folder_stops_the_start() {
    let disk = Disk::new();
    let server = disk.serve();
    let alias = disk.0.path().join("alias.db");
    std::os::unix::fs::symlink(disk.file(), &alias).unwrap();
    assert!(complaint(alias.to_str().unwrap()).contains("another laststick is using it"));
    assert!(complaint(&format!("{}/inside.db", disk.url())).contains("cannot write there"));
    server.json().register("Ann");
}

#[test]
fn games_go_on_while_the_file_is_locked_and_the_store_catches_up() {
    let disk = Disk::new();
    let server = disk.serve();
    let (mut player, mut intruder) = (server.json(), disk.database());
    intruder.run("BEGIN IMMEDIATE");
    player.request("play total=2", "turn");
    player.request("1", "end");
    server.await_log("cannot write to the store");
    server.await_metric("store_up", 0.0);
    player.request("name Ann", "welcome");
    assert_eq!(player.refusal("register"), "unavailable");
    player.request("play total=2", "turn");
    player.request("2", "end");

    intruder.run("ROLLBACK");
    server.await_metric("store_up", 1.0);
    assert_eq!(player.score(), (2, 1));
    server.await_log("caught up");
}

#[test]
fn a_backup_of_a_running_server_is_a_whole_store() {
    let (disk, copy) = (Disk::new(), Disk::new());
    let server = disk.serve();
    let login = server.json().register("Ann");
    let back_up = || {
        let mut backup = laststick();
        backup
            .args(["backup", &copy.url()])
            .env(variable("store.url"), disk.url())
            .output()
            .unwrap()
    };
    assert!(back_up().status.success());
    assert!(String::from_utf8(back_up().stderr).unwrap().contains("exists"));
    copy.serve().json().request(&login, "welcome");
    for file in [disk.file(), copy.file()] {
        assert_eq!(fs::metadata(file).unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn no_key_or_token_reaches_the_files_or_the_log() {
    let disk = Disk::new();
    let mut command = laststick();
    command.env("RUST_LOG", "trace");
    let mut server = Server::launch(command, &[("store.url", &disk.url())]);
    let mut player = server.json();
    let login = player.register("Ann");
    player.request("play", "start");
    server.json().resume(&player);
    server.json().request(&login, "start");
    server.signal("TERM");
    server.exit_status();
    server.await_log("stopped");
    let files = contents(&disk).into_values().flatten().collect::<Vec<u8>>();
    let everything = String::from_utf8_lossy(&files).into_owned() + &server.log().concat();
    assert!(everything.contains("Ann"));
    assert!(!everything.contains(&login[10..]) && !everything.contains(&player.token[..24]));
}

#[test]
fn a_store_in_format_1_opens_whole() {
    check_format_1(&Disk::in_format_1().serve_with(&[("store.guest_days", "100000")]));
}

#[test]
fn a_file_that_is_deleted_or_replaced_is_noticed_and_nothing_more_is_promised() {
    type Mishap = fn(&Disk, &Disk) -> std::io::Result<()>;
    let mishaps: [Mishap; 4] = [
        |disk, _| fs::remove_file(disk.file()),
        |disk, other| fs::rename(other.file(), disk.file()),
        |disk, other| fs::copy(other.file(), disk.file()).map(drop),
        |disk, other| {
            let copy = other.url() + ".backup";
            laststick().args(["backup", &copy]).env(variable("store.url"), disk.url()).output()?;
            fs::copy(copy, disk.file()).map(drop)
        },
    ];
    for mishap in mishaps {
        let (disk, other) = (Disk::new(), Disk::new());
        other.serve().stop();
        let mut server = disk.serve_with(&[("shutdown.grace_secs", "0")]);
        let mut player = server.json();
        player.request("name Ann\nplay", "turn");
        mishap(&disk, &other).unwrap();
        let left = fs::read(disk.file()).ok();
        assert_eq!(player.refusal("register"), "unavailable");
        server.await_metric("store_up", 0.0);
        server.await_log("has been deleted or replaced");
        server.signal("TERM");
        assert_eq!(player.expect("not_saved")["resume"], *player.token);
        assert_eq!(server.exit_status().code(), Some(1));
        assert!(fs::read(disk.file()).ok() == left, "the new file was written to");
    }
}

#[test]
fn a_file_that_is_moved_back_catches_up() {
    let disk = Disk::new();
    let (server, away) = (disk.serve(), disk.url() + ".away");
    fs::rename(disk.file(), &away).unwrap();
    let mut player = server.json();
    player.request("play total=2\n1", "end");
    server.await_metric("store_up", 0.0);
    fs::rename(away, disk.file()).unwrap();
    server.await_metric("store_up", 1.0);
    assert_eq!(player.score(), (1, 1));
}

#[test]
fn a_store_in_format_2_opens_whole() {
    let disk = Disk::in_format_2();
    crate::support::check_format_2(&disk.serve(), &disk.url());
}
