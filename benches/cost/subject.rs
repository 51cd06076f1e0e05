//! The servers under test, each on the server's core, and what the kernel says of them.

use std::{
    ffi::OsStr,
    fs,
    net::{SocketAddr, TcpListener},
    process::{Child, Command, Stdio},
    time::Duration,
};

use crate::{
    LOAD_CORE, SERVER_CORE, pin,
    support::{BINARY, Disk, Server, cpu_time, eventually},
    talk::Talk,
    tunnel,
};

pub struct Subject {
    pub label: String,
    pub talk: Talk,
    pub address: SocketAddr,
    pub pid: u32,
    _process: Box<dyn Send>,
    _disk: Disk,
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn on_cores(cores: &str, program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("/usr/bin/taskset");
    command.env_clear().args(["-c", cores]).arg(program);
    command
}

fn pinned(program: impl AsRef<OsStr>) -> Command {
    on_cores(SERVER_CORE, program)
}

fn on_both_cores(program: impl AsRef<OsStr>) -> Command {
    on_cores(&format!("{SERVER_CORE},{LOAD_CORE}"), program)
}

/// On the build's disk, since the usual temporary folder may be in memory.
fn real_disk() -> Disk {
    Disk(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
}

impl Subject {
    pub fn laststick(talk: Talk, store: bool) -> Self {
        Self::build(BINARY, talk, store)
    }

    /// It starts on two cores, so that it has the runtime and the threads of a machine with
    /// several, and is then kept off the load's core.
    pub fn build(binary: &str, talk: Talk, store: bool) -> Self {
        let disk = real_disk();
        let url = if store { disk.url() } else { "off".into() };
        let settings =
            [("store.url", &*url), ("listen.web", "127.0.0.1:0"), ("listen.ssh", "127.0.0.1:0")];
        let server = Server::launch(on_both_cores(binary), &settings);
        pin(server.pid(), SERVER_CORE);
        let (mode, address) = match talk {
            Talk::Text => ("text", server.address()),
            Talk::WebSocket => ("WebSocket", server.door("web")),
            Talk::Ssh => ("SSH", tunnel::open(server.door("ssh"))),
            _ => ("JSON", server.address()),
        };
        let label = format!("laststick, {mode}, store {}", if store { "on" } else { "off" });
        Self { label, talk, address, pid: server.pid(), _process: Box::new(server), _disk: disk }
    }

    /// `kind` is `epoll` or `tokio`.
    pub fn floor(kind: &str, label: &str, size: usize) -> Self {
        let floor = Self::other(label, Talk::Floor { size }, |address, _| {
            let mut floor = on_both_cores(std::env::current_exe().unwrap());
            floor.args([kind, &address.to_string(), &size.to_string()]);
            floor
        });
        pin(floor.pid, SERVER_CORE);
        floor
    }

    pub fn ngircd() -> Self {
        Self::other("ngIRCd", Talk::Irc { echo: false }, |address, disk| {
            let settings = format!(
                "[Global]\nName = bench.test\nInfo = bench\nListen = 127.0.0.1\nPorts = {}\n\
                 MotdPhrase = hi\n[Limits]\nMaxConnections = 0\nMaxConnectionsIP = 0\n\
                 MaxPenaltyTime = 0\nPingTimeout = 3600\n\
                 [Options]\nDNS = no\nIdent = no\nPAM = no\nIncludeDir = /nonexistent\n",
                address.port()
            );
            fs::write(disk.file(), settings).unwrap();
            let mut ngircd = pinned("/usr/sbin/ngircd");
            ngircd.args(["--nodaemon", "--config", &disk.url()]);
            ngircd
        })
    }

    pub fn inspircd() -> Self {
        Self::other("InspIRCd", Talk::Irc { echo: true }, |address, disk| {
            let settings = format!(
                r#"<server name="bench.test" description="bench" network="bench">
                <bind address="127.0.0.1" port="{}" type="clients">
                <connect allow="*" timeout="60" pingfreq="3600" fakelag="no" threshold="100000000"
                    commandrate="100000000" localmax="100000" globalmax="100000" limit="100000"
                    maxconnwarn="no" resolvehostnames="no" useident="no">
                <performance softlimit="19000" somaxconn="4096" clonesonconnect="no">
                <module name="cap"> <module name="ircv3"> <module name="ircv3_echomessage">"#,
                address.port()
            );
            fs::write(disk.file(), settings).unwrap();
            let mut inspircd = pinned("/usr/sbin/inspircd");
            inspircd.args([
                "--nofork",
                "--nopid",
                "--nolog",
                "--runasroot",
                "--config",
                &disk.url(),
            ]);
            inspircd
        })
    }

    fn other(label: &str, talk: Talk, command: impl FnOnce(SocketAddr, &Disk) -> Command) -> Self {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let disk = Disk::new();
        let process = Process(command(address, &disk).stdout(Stdio::null()).spawn().unwrap());
        // Connecting to find out would upset the floor's pairing.
        let listening = format!("0100007F:{:04X} 00000000:0000 0A", address.port());
        eventually(label, || fs::read_to_string("/proc/net/tcp").unwrap().find(&listening));
        let pid = process.0.id();
        Self { label: label.into(), talk, address, pid, _process: Box::new(process), _disk: disk }
    }

    pub fn cpu(&self) -> Duration {
        cpu_time(self.pid)
    }
}

/// How many system calls a process makes while `work` runs.
pub fn system_calls(pid: u32, work: impl FnOnce()) -> f64 {
    let mut perf = Command::new("perf");
    perf.args(["stat", "-x,", "-e", "raw_syscalls:sys_enter", "-p", &pid.to_string(), "cat"]);
    let perf = perf.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().expect("perf");
    std::thread::sleep(Duration::from_millis(500));
    work();
    let report = String::from_utf8(perf.wait_with_output().unwrap().stderr).unwrap();
    report.split(',').next().and_then(|count| count.trim().parse().ok()).expect(&report)
}
