//! Six people on one network who have read nothing. The server has no settings, and the guests use
//! only what the host's screen shows.

use std::{fs, process::Command};

use tempfile::TempDir;

use crate::{
    ssh::OPTIONS,
    support::{BINARY, eventually},
    tools::{Daemon, Terminal, run},
};

/// A network namespace, which lasts as long as its one sleeping process.
struct Machine(Daemon);

impl Machine {
    fn new() -> Self {
        let machine =
            Self(Daemon(Command::new("unshare").args(["--net", "sleep", "600"]).spawn().unwrap()));
        let name = || fs::read_to_string(format!("/proc/{}/comm", machine.pid())).unwrap();
        eventually("a namespace", || (name() == "sleep\n").then_some(()));
        machine.ip("link set lo up");
        machine
    }

    fn pid(&self) -> String {
        self.0.0.id().to_string()
    }

    fn ip(&self, arguments: &str) {
        let line = format!("-t {} -n ip {arguments}", self.pid());
        run("nsenter", &line.split(' ').collect::<Vec<_>>());
    }

    fn open(&self, command_line: &str) -> Terminal {
        Terminal::open(&format!("nsenter -t {} -n {command_line}", self.pid()))
    }
}

/// A laptop that also runs Docker, and the machine of its guests.
fn wifi() -> (Machine, Machine) {
    let (laptop, guests) = (Machine::new(), Machine::new());
    laptop.ip("link add docker0 type veth peer name unused");
    laptop.ip(&format!("link add wlan0 type veth peer name wlan0 netns {}", guests.pid()));
    laptop.ip("link set unused up");
    for (machine, interface, address) in [
        (&laptop, "docker0", "172.17.0.1/16"),
        (&laptop, "wlan0", "10.1.2.5/24"),
        (&guests, "wlan0", "10.1.2.6/24"),
    ] {
        machine.ip(&format!("address add {address} dev {interface}"));
        machine.ip(&format!("link set {interface} up"));
    }
    let state = || run("nsenter", &["-t", &laptop.pid(), "-n", "ip", "link", "show", "wlan0"]);
    eventually("the link", || state().contains("state UP").then_some(()));
    (laptop, guests)
}

fn text(terminal: &Terminal) -> String {
    String::from_utf8_lossy(&terminal.shown()).into_owned()
}

/// The first stretch of the screen that begins with `start`, up to a quote or a change of colour.
fn copy(terminal: &Terminal, start: &str) -> String {
    let screen = text(terminal);
    screen[screen.find(start).unwrap()..].split(['"', '\x1b', '\r']).next().unwrap().to_owned()
}

/// What a phone reads from the QR code on the screen.
fn scan(terminal: &Terminal, folder: &TempDir) -> String {
    const SCALE: usize = 4;
    let screen = text(terminal);
    let rows: Vec<&str> =
        screen.split('\x1b').filter_map(|part| Some(&part[part.find('█')?..])).collect();
    let mut picture =
        format!("P1 {} {}\n", SCALE * rows[0].chars().count(), SCALE * 2 * rows.len());
    for (row, half) in rows.iter().flat_map(|row| [(row, '▀'), (row, '▄')]) {
        let dots = row
            .chars()
            .map(|block| if block == '█' || block == half { "0 " } else { "1 " }.repeat(SCALE));
        picture += &(dots.collect::<String>() + "\n").repeat(SCALE);
    }
    let file = folder.path().join("qr.pbm");
    fs::write(&file, picture).unwrap();
    run("zbarimg", &["--quiet", "--raw", file.to_str().unwrap()])
}

#[test]
fn six_people_get_from_a_fresh_server_to_a_second_round_and_meet_no_error() {
    let ((laptop, elsewhere), folder) = (wifi(), TempDir::new().unwrap());
    let mut server =
        laptop.open(&format!("env -i -C {} TERM=xterm {BINARY}", folder.path().display()));
    server.sees("For friends");
    server.sees("http://");
    assert_eq!(scan(&server, &folder), "http://10.1.2.5:2180");

    let mut host = laptop.open(&copy(&server, "telnet 127"));
    host.sees("Host a party");
    host.enter("10", "Which game?");
    host.enter("2", "When everyone has come");
    let (telnet, ssh, link) =
        (copy(&host, "telnet 10."), copy(&host, "ssh "), copy(&host, "http://"));
    assert_eq!(scan(&host, &folder), link);
    let code = link.rsplit('#').next().unwrap();
    let mut people = vec![host];
    for (client, lang) in
        [("telnet", "9"), ("telnet", "7"), ("nc.openbsd", "8"), ("nc.openbsd", "9")]
    {
        let mut guest = elsewhere.open(&telnet.replace("telnet", client));
        guest.sees("Type a digit");
        guest.enter(lang, "laststick:");
        guest.enter(code, "resume ");
        people.push(guest);
    }
    people.push(elsewhere.open(&ssh.replace("ssh", &format!("ssh {OPTIONS}"))));
    people[0].sees("At the party (6)");

    let talk = |people: &mut [Terminal], lines: [&str; 6]| {
        for (speaker, line) in lines.into_iter().enumerate() {
            people[speaker].press(&format!("{line}\r"));
            people.iter_mut().for_each(|hearer| hearer.sees(&format!("> {line}")));
        }
    };
    talk(
        &mut people,
        ["hi all", "play nice", "всем привет", "이름 뭐야?", "one sec", "who starts?"],
    );
    people[0].enter("start", "thirty-one!");
    let screen = text(&people[0]);
    let order = screen.rsplit("In turn:").next().unwrap();
    let name_of = |person: &Terminal| {
        let screen = text(person);
        let before = ["You are ", "Вы — ", "지금 이름은 "]
            .iter()
            .find_map(|lead| screen.split(lead).nth(1))
            .unwrap();
        before.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').next().unwrap().to_owned()
    };
    let mut seats: Vec<usize> = (0..6).collect();
    seats.sort_by_key(|&person| order.find(&name_of(&people[person])).unwrap());
    let moves =
        ["1 2 3", "456", "7-9", "3", "13~15", "three", "19 20 21", "222324", "25,26,27", "3", "31"];
    for (ply, line) in moves.into_iter().enumerate() {
        people[seats[ply % 6]].press(&format!("{line}\r"));
        people.iter_mut().for_each(|person| person.sees(&format!(" {}!", (3 * ply + 3).min(31))));
    }
    talk(&mut people, ["gg", "well played", "ну вот", "ㅋㅋㅋ", "help me next time", "so close"]);
    for (person, yes) in people.iter_mut().zip(["y", "yes", "да", "ㄱㄱ", "play again", "ok"]) {
        person.press(&format!("{yes}\r"));
    }
    for (person, chant) in people.iter_mut().zip([
        "thirty-one!",
        "thirty-one!",
        "тридцать один!",
        "써리~원!",
        "thirty-one!",
        "thirty-one!",
    ]) {
        person.sees(chant);
    }
    let metrics = "printf 'GET /metrics HTTP/1.0\\r\\n\\r\\n' | nc.openbsd -N 127.0.0.1 2190";
    let metrics = run("nsenter", &["-t", &laptop.pid(), "-n", "sh", "-c", metrics]);
    assert!(
        metrics.contains("laststick_moves_total 11") && !metrics.contains("refusals_total{"),
        "{metrics}"
    );
}
