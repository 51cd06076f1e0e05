//! Restoring tables, and records among a million games: `cargo bench --bench store`.

mod support;

use std::time::Instant;

use support::{Client, Disk, Latencies, Server, megabytes};

const TABLES: usize = 10_000;
const GAMES: usize = 1_000_000;
const ACCOUNTS: usize = 50_000;

fn main() {
    let disk = Disk::new();
    let server = serve(&disk);
    let tokens: Vec<String> = (0..TABLES).map(|_| running_table(&server)).collect();
    let login = server.json().register("Ann");
    server.stop();
    restore(&disk, &tokens[0], "an otherwise empty store").stop();

    add_games(&disk);
    let size = megabytes(std::fs::metadata(disk.file()).unwrap().len());
    let server = restore(&disk, &tokens[0], &format!("a store of {GAMES} games, {size}"));
    let mut player = server.json();
    player.request(&login, "welcome");
    assert_eq!(player.score().0 as usize, GAMES / 10);
    for command in ["stats", "history", "top"] {
        let mut latencies = Latencies::default();
        // All three stay within the 200 lines that a connection may send at once.
        for _ in 0..60 {
            latencies.time(|| player.request(command, command));
        }
        println!("{command}: {latencies}");
    }
}

/// Seats are held for longer than by default, so that the tables outlast the filling of the store.
fn serve(disk: &Disk) -> Server {
    Server::with(&[("store.url", &disk.url()), ("table.reconnect_secs", "3600")])
}

/// A duel two moves in, whose players have dropped.
fn running_table(server: &Server) -> String {
    let (mut host, mut guest) = server.duel("clock=0");
    host.request("1", "move");
    guest.send("2");
    host.expect("move");
    host.token
}

/// Times a start, up to the moment when a player has the position.
fn restore(disk: &Disk, token: &str, from: &str) -> Server {
    let started = Instant::now();
    let server = serve(disk);
    let mut player: Client = server.json();
    player.request(&format!("resume {token}"), "turn");
    let elapsed = started.elapsed();
    assert_eq!(server.metric("tables") as usize, TABLES);
    println!("restoring {TABLES} tables from {from}: {elapsed:.0?}");
    server
}

/// Ann has played in every tenth game, and every account has a rating.
fn add_games(disk: &Disk) {
    disk.database().run(&format!(
        r#"BEGIN;
        CREATE TEMP TABLE numbers AS
            WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {GAMES})
            SELECT i FROM n;
        INSERT INTO games SELECT i, unixepoch(), '21',
            '{{"total":21,"takes":[1,2,3],"last":"loses","norepeat":false}}',
            '[1,3,2,2,3,1,1,3,2,2,1]', 'last', 1, 0 FROM numbers;
        INSERT INTO seats SELECT i, 0,
            iif(i % 10 = 0, (SELECT id FROM accounts), 1 + i * 7 % {ACCOUNTS}), 'Someone', 0 FROM numbers;
        INSERT INTO seats SELECT i, 1, 1 + i * 13 % {ACCOUNTS}, 'Another', 1 FROM numbers;
        INSERT INTO accounts SELECT i, 'Player' || i, lower(hex(randomblob(32))), 'en', NULL, 0, NULL, 1, 0
            FROM numbers WHERE i <= {ACCOUNTS};
        INSERT INTO totals SELECT player, '21', count(*), sum(won), unixepoch() FROM seats GROUP BY player;
        INSERT INTO ratings SELECT id, '21', 1500 + random() % 500, 80, 0.06, 10, unixepoch() FROM accounts;
        UPDATE counters SET value = {GAMES} WHERE name = 'games';
        COMMIT"#
    ));
}
