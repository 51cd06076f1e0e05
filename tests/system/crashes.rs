//! The real process, killed in mid-play and starved of disk.

use std::{
    fs,
    process::Command,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use rand::{RngExt, SeedableRng, rngs::SmallRng};

use crate::{
    support::{BINARY, Disk, Server},
    witness::Duel,
};

#[test]
fn a_hundred_kills_lose_at_most_a_second_and_count_nothing_twice() {
    let (disk, mut rng) = (Disk::new(), SmallRng::seed_from_u64(6));
    let mut server = disk.serve();
    let mut duels: Vec<Duel> = (0..4).map(|seed| Duel::open([server.address(); 2], seed)).collect();
    for _ in 0..100 {
        let (address, killed) = (server.address(), AtomicBool::new(false));
        let moment = Duration::from_millis(rng.random_range(0..1400));
        thread::scope(|scope| {
            for duel in &mut duels {
                duel.resume([address; 2]).unwrap();
                scope.spawn(|| {
                    let error = duel.play_until(|| false).unwrap_err();
                    assert!(killed.load(Ordering::SeqCst), "{error}");
                });
            }
            thread::sleep(moment);
            killed.store(true, Ordering::SeqCst);
            server.kill();
        });
        duels.iter_mut().for_each(|duel| duel.may_lose_second_before(Instant::now()));
        server = disk.serve();
    }
    let mut rounds = 0;
    for duel in &mut duels {
        duel.resume([server.address(); 2]).unwrap();
        rounds += duel.check_records();
    }
    assert_eq!(disk.database().count("games"), rounds);
    assert!(rounds > 100, "only {rounds} rounds were played");
}

#[test]
fn games_go_on_with_the_disk_full_and_the_store_catches_up() {
    // A small disk of its own, which only this server and this test's view of it can see.
    let disk = Disk::new();
    let mut confined = Command::new("unshare");
    let script = "mount -t tmpfs -o size=2m tmpfs \"$1\" && exec \"$0\"";
    confined.args(["--mount", "sh", "-c", script, BINARY]).arg(disk.0.path());
    let server = Server::launch(confined, &[("store.url", &disk.url())]);
    let ballast = format!("/proc/{}/root{}-ballast", server.pid(), disk.url());
    fs::write(&ballast, vec![0; 3 << 20]).unwrap_err();

    let mut player = server.json();
    for _ in 0..20 {
        player.request("play total=2", "turn");
        player.request("1", "end");
    }
    assert!(server.await_log("cannot write to the store").contains("full"));
    assert!(server.metric("store_failures_total") > 0.0);
    player.request("name Ann", "welcome");
    assert_eq!(player.refusal("register"), "unavailable");

    fs::remove_file(ballast).unwrap();
    server.await_metric("store_up", 1.0);
    assert_eq!(player.score(), (20, 20));
}
