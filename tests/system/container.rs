//! The image that the real `Dockerfile` builds.

use std::{
    net::SocketAddr,
    process::Command,
    sync::{
        LazyLock,
        atomic::{AtomicU32, Ordering},
    },
};

use serde_json::json;

use crate::{
    interfaces::{Kind, Turn},
    support::{Client, eventually},
    tools::run,
};

#[track_caller]
pub fn docker(arguments: &[&str]) -> String {
    run("docker", arguments)
}

static BUILDER: LazyLock<String> = LazyLock::new(|| run("tests/system/builder-image.sh", &[]));

pub static IMAGE: LazyLock<&str> = LazyLock::new(|| {
    let builder = format!("BUILDER={}", *BUILDER);
    docker(&["build", "--network=none", "--build-arg", &builder, "--tag", "laststick-test", "."]);
    "laststick-test"
});

/// A name that no other test, or run of the tests, is using.
pub fn unique_name() -> String {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    format!("laststick-test-{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed))
}

/// Builds the image first, so that no browser waits for that.
fn docker_turn() -> Turn {
    LazyLock::force(&IMAGE);
    Turn::wait(Kind::Docker)
}

/// A locked-down container, removed when dropped.
pub struct Container {
    pub name: String,
    _turn: Turn,
}

impl Container {
    pub fn run(options: &[&str]) -> Self {
        let container = Self { name: unique_name(), _turn: docker_turn() };
        let locked_down = ["--read-only", "--cap-drop=ALL", "--security-opt=no-new-privileges"];
        let usual = ["run", "--detach", "--name", &container.name, "--publish", "127.0.0.1::2131"];
        docker(&[&usual[..], &locked_down, &["--health-interval=1s"], options, &[*IMAGE]].concat());
        eventually("a healthy container", || {
            (container.state("Health.Status") == "healthy").then_some(())
        });
        container
    }

    /// Runs a program from this host's Debian packages, since no image of it can be pulled.
    pub fn of_host_program(options: &[&str], command: &[&str]) -> Self {
        let container = Self { name: unique_name(), _turn: docker_turn() };
        let usual = ["run", "--detach", "--name", &container.name, "--volume=/usr:/usr:ro"];
        docker(&[&usual[..], options, &[&BUILDER], command].concat());
        container
    }

    pub fn state(&self, field: &str) -> String {
        docker(&["inspect", "--format", &format!("{{{{.State.{field}}}}}"), &self.name])
    }

    pub fn address(&self) -> SocketAddr {
        docker(&["port", &self.name, "2131"]).parse().unwrap()
    }

    pub fn json(&self) -> Client {
        Client::connect(self.address()).into_json()
    }

    /// Stops it with Docker's usual ten seconds, after which the code would be 137.
    pub fn stop(&self) {
        docker(&["stop", &self.name]);
        assert_eq!(self.state("ExitCode"), "0");
    }
}

impl Drop for Container {
    fn drop(&mut self) {
        let _ = Command::new("docker").args(["rm", "--force", "--volumes", &self.name]).output();
    }
}

/// A private network, removed when dropped.
pub struct Network {
    pub name: String,
    _turn: Turn,
}

impl Network {
    pub fn new() -> Self {
        let network = Self { name: unique_name(), _turn: docker_turn() };
        docker(&["network", "create", &network.name]);
        network
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        let _ = Command::new("docker").args(["network", "rm", &self.name]).output();
    }
}

#[test]
fn the_image_is_small_healthy_playable_and_stops_cleanly() {
    let facts = docker(&["image", "inspect", "--format", "{{.Size}} {{.Config.User}}", *IMAGE]);
    let (size, user) = facts.split_once(' ').unwrap();
    assert!(size.parse::<u64>().unwrap() <= 25_000_000, "{size} bytes");
    assert_eq!(user, "65532:65532");

    let container = Container::run(&[]);
    let mut player = container.json();
    player.send("play");
    assert_eq!(player.play_out(&0.into()).1["reason"], "last");
    player.request("rematch", "turn");
    container.stop();
    assert_eq!(player.expect("bye")["reason"], "stopping");
}

#[test]
fn a_game_goes_on_in_the_next_container_on_the_same_volume() {
    let old = Container::run(&[]);
    let (mut host, mut guest) = (old.json(), old.json());
    host.invite("31 first", [&mut guest]);
    host.request("3", "move");
    old.stop();

    let new = Container::run(&["--volumes-from", &old.name]);
    let (mut host_again, mut guest_again) = (new.json(), new.json());
    assert_eq!(host_again.resume(&host)["moves"], json!([3]));
    guest_again.resume(&guest);
    let ends = std::thread::scope(|scope| {
        let guests = scope.spawn(|| guest_again.play_out(&1.into()).1);
        [host_again.play_out(&0.into()).1, guests.join().unwrap()]
    });
    assert!(ends[0] == ends[1] && ends[0]["reason"] == "last");
    docker(&["exec", &new.name, "/laststick", "backup", "/data/backup.db"]);

    // The recipe in docs/storage.md.
    let later = new.json().register("Later");
    let folder = tempfile::tempdir().unwrap();
    let backup = folder.path().join("backup.db");
    docker(&["cp", &format!("{}:/data/backup.db", new.name), backup.to_str().unwrap()]);
    let restore = || {
        let mut command = Command::new("docker");
        command.args(["run", "--rm", "-i", "--read-only", "--volumes-from", &new.name, *IMAGE]);
        command.args(["restore", "-"]).stdin(std::fs::File::open(&backup).unwrap());
        command.output().unwrap().status.success()
    };
    assert!(!restore());
    new.stop();
    assert!(restore());
    let restored = Container::run(&["--volumes-from", &old.name]);
    assert_eq!(restored.json().resume(&host)["moves"][0], 3);
    assert_eq!(restored.json().refusal(&later), "bad_login");
}
