//! The store on a real PostgreSQL.

use std::process::Command;

use tempfile::TempDir;

use crate::{
    support::{
        Disk, PASSWORD, Postgres, Server, check_format_1, complaint, laststick, postgres_program,
        variable,
    },
    tools::{cargo, free_address, succeed},
};

/// What a command says on standard error, and whether it succeeded.
fn attempt(arguments: &[&str], url: &str) -> (String, bool) {
    let output = laststick().args(arguments).env(variable("store.url"), url).output().unwrap();
    (String::from_utf8(output.stderr).unwrap(), output.status.success())
}

#[test]
fn the_store_tests_pass_on_postgresql() {
    let postgres = Postgres::start();
    let mut tests = cargo();
    tests.args(["test", "--locked", "--lib", "store::tests"]);
    succeed(tests.env("TEST_POSTGRES_URL", postgres.server_url()));
    assert!(postgres.database().count("pg_database WHERE datname LIKE 'store_%'") > 10);
}

#[test]
fn replicas_that_start_together_migrate_once_and_share_one_host_key() {
    let postgres = Postgres::start();
    let replicas = postgres.replicas::<6>(&[("listen.ssh", "127.0.0.1:0")]);
    assert_eq!(postgres.database().run("SELECT version FROM laststick_format"), ["3"]);
    let keys = replicas.each_ref().map(|replica| {
        let port = replica.door("ssh").port().to_string();
        let line =
            succeed(Command::new("ssh-keyscan").args(["-t", "ed25519", "-p", &port, "127.0.0.1"]));
        line.rsplit(' ').next().unwrap().to_owned()
    });
    assert!(keys[0].len() > 40 && keys.iter().all(|key| *key == keys[0]), "{keys:?}");
}

#[test]
fn a_database_that_cannot_be_used_stops_the_start_and_no_password_is_shown() {
    let postgres = Postgres::start();
    drop(postgres.replicas::<1>(&[]));
    postgres.database().run("UPDATE laststick_format SET version = 99");
    let (url, nowhere) = (postgres.url(), free_address());
    for (url, reason) in [
        (url.replace(PASSWORD, "open-sesame-2"), "password authentication failed"),
        (postgres.server_url() + "/missing", "does not exist"),
        (format!("postgres://postgres:{PASSWORD}@{nowhere}/postgres"), "refused"),
        (format!("postgres://{nowhere}/postgres?password={PASSWORD}"), "refused"),
        (format!("postgres://postgres:{PASSWORD}/@127.0.0.1/postgres"), "port"),
        (url.clone(), "from a newer release"),
    ] {
        let complaint = complaint(&url);
        assert!(complaint.contains("cannot open the store postgres://"), "{complaint}");
        assert!(complaint.contains(reason) && !complaint.contains("sesame"), "{complaint}");
    }
}

#[test]
fn a_sqlite_store_is_imported_whole_and_only_into_an_unused_database() {
    let (postgres, disk) = (Postgres::start(), Disk::in_format_1());
    // More rows than one page of the copy.
    disk.database().run(
        "WITH RECURSIVE n(i) AS (VALUES (1) UNION SELECT i + 1 FROM n WHERE i < 5000) \
         INSERT INTO totals SELECT i / 2, 'game ' || i, 1, 0, 0 FROM n",
    );
    let import = || attempt(&["import", &disk.url()], &postgres.url());
    let [early] = postgres.replicas(&[]);
    assert!(import().0.contains("Stop every replica first"));
    early.stop();

    assert_eq!(import(), (String::new(), true));
    let (mut from, mut to) = (disk.database(), postgres.database());
    // The source stays in format 1, which has fewer counters.
    let tables =
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('nodes', 'counters')";
    for table in from.run(tables) {
        assert_eq!(from.count(&table), to.count(&table), "{table}");
    }
    assert!(import().0.contains("already holds games"));
    let [server] = postgres.replicas(&[("store.guest_days", "100000")]);
    check_format_1(&server);
}

#[test]
fn backup_points_to_pg_dump_and_its_dump_restores() {
    let (postgres, folder) = (Postgres::start(), TempDir::new().unwrap());
    let (advice, succeeded) = attempt(&["backup", "unused"], &postgres.url());
    assert!(advice.contains("pg_dump --format=custom") && !succeeded, "{advice}");

    let [server] = postgres.replicas(&[]);
    let mut player = server.json();
    let login = player.register("Ann");
    player.request("play", "turn");
    player.score();
    postgres.database().run("CREATE DATABASE restored");
    let (dump, restored) = (folder.path().join("dump"), postgres.server_url() + "/restored");
    let tool = |name| Command::new(postgres_program(name));
    succeed(tool("pg_dump").args(["--format=custom", &postgres.url(), "--file"]).arg(&dump));
    succeed(tool("pg_restore").args(["--dbname", &restored]).arg(&dump));
    Server::with(&[("store.url", &restored)]).json().request(&login, "start");
}

#[test]
fn a_store_in_format_2_is_imported_whole() {
    let (disk, postgres) = (Disk::in_format_2(), Postgres::start());
    crate::tools::succeed(
        laststick().arg("import").arg(disk.file()).env("LASTSTICK_STORE__URL", postgres.url()),
    );
    crate::support::check_format_2(
        &Server::with(&[("store.url", &postgres.url())]),
        &postgres.url(),
    );
}
