//! A test's connection to the telnet door, which sends lines and waits for text or for JSON events.

use std::{
    io::{self, Read, Write},
    net::{Shutdown, SocketAddr, TcpStream},
};

use serde_json::Value;

use super::PATIENCE;

/// A raw TCP client, like nc.
pub struct Client {
    pub stream: TcpStream,
    unread: Vec<u8>,
    /// From the latest event that has them.
    pub code: String,
    pub token: String,
}

impl Client {
    pub fn connect(address: SocketAddr) -> Self {
        Self::over(TcpStream::connect(address).unwrap())
    }

    pub fn connect_from(host: u8, address: SocketAddr) -> Self {
        Self::over(stream_from(host, address))
    }

    pub fn over(stream: TcpStream) -> Self {
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Self { stream, unread: Vec::new(), code: String::new(), token: String::new() }
    }

    pub fn into_json(self) -> Self {
        self.try_into_json().unwrap()
    }

    pub fn try_into_json(mut self) -> io::Result<Self> {
        self.try_send("json")?;
        self.try_until(b"\r\n{\"type\":\"hello\"")?;
        self.try_until(b"\n").map(|_| self)
    }

    pub fn try_send(&mut self, line: &str) -> io::Result<()> {
        self.stream.write_all(format!("{line}\n").as_bytes())
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.stream.write_all(bytes).unwrap();
    }

    pub fn send(&mut self, line: &str) {
        self.try_send(line).unwrap();
    }

    fn try_until(&mut self, marker: &[u8]) -> io::Result<Vec<u8>> {
        loop {
            if let Some(at) = self.unread.windows(marker.len()).position(|window| window == marker)
            {
                return Ok(self.unread.drain(..at + marker.len()).collect());
            }
            let mut chunk = [0; 4096];
            match self.stream.read(&mut chunk) {
                Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
                Ok(read) => self.unread.extend(&chunk[..read]),
                // The kernel never restarts a read that has a timeout.
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// Everything up to and including `marker`.
    #[track_caller]
    pub fn until_bytes(&mut self, marker: &[u8]) -> Vec<u8> {
        match self.try_until(marker) {
            Ok(bytes) => bytes,
            Err(error) => panic!(
                "{error} before {:?}, after {:?}",
                String::from_utf8_lossy(marker),
                String::from_utf8_lossy(&self.unread)
            ),
        }
    }

    #[track_caller]
    pub fn until(&mut self, marker: &str) -> String {
        String::from_utf8_lossy(&self.until_bytes(marker.as_bytes())).into_owned()
    }

    /// Sends a line and returns the reply, up to the next prompt.
    #[track_caller]
    pub fn ask(&mut self, line: &str) -> String {
        self.send(line);
        self.until("\n> ")
    }

    /// Everything up to the server's close.
    pub fn rest(&mut self) -> Vec<u8> {
        self.stream.read_to_end(&mut self.unread).unwrap();
        std::mem::take(&mut self.unread)
    }

    /// Half-closes, as `nc -N` does, and returns the rest.
    pub fn finish(&mut self) -> String {
        self.stream.shutdown(Shutdown::Write).unwrap();
        String::from_utf8(self.rest()).unwrap()
    }

    /// The next JSON event, or an error if the connection is gone.
    pub fn try_event(&mut self) -> io::Result<Value> {
        let event: Value = serde_json::from_slice(&self.try_until(b"\n")?).unwrap();
        if ["table", "start", "tournament", "entered"].iter().any(|kind| event["type"] == *kind) {
            self.code = event["code"].as_str().unwrap().into();
            self.token = event["resume"].as_str().unwrap_or_default().into();
        }
        Ok(event)
    }

    #[track_caller]
    pub fn event(&mut self) -> Value {
        self.try_event().unwrap()
    }

    /// Skips to the next event of this type. An error on the way fails the test.
    #[track_caller]
    pub fn expect(&mut self, kind: &str) -> Value {
        loop {
            let event = self.try_event().unwrap_or_else(|error| panic!("{error} before {kind}"));
            if event["type"] == kind {
                return event;
            }
            assert_ne!(event["type"], "error", "while waiting for {kind}: {event}");
        }
    }

    #[track_caller]
    pub fn request(&mut self, line: &str, kind: &str) -> Value {
        self.send(line);
        self.expect(kind)
    }

    /// The code of the error that `line` gets.
    #[track_caller]
    pub fn refusal(&mut self, line: &str) -> String {
        self.request(line, "error")["code"].as_str().unwrap().into()
    }

    /// The types of all the events that the server has sent and this client has not read.
    pub fn pending(&mut self) -> Vec<String> {
        self.send("name");
        let kinds = std::iter::repeat_with(|| self.event()["type"].as_str().unwrap().to_owned());
        kinds.take_while(|kind| kind != "welcome").collect()
    }

    /// Registers a name, and returns the line that logs in to it.
    pub fn register(&mut self, name: &str) -> String {
        self.request(&format!("name {name}"), "welcome");
        let answer = self.request("register", "registered");
        // Any further line confirms the key.
        self.request("ping", "here");
        format!("login {name} {}", answer["key"].as_str().unwrap())
    }

    /// How many games this player has played, and how many won.
    pub fn score(&mut self) -> (u64, u64) {
        let stats = self.request("stats", "stats");
        (stats["played"].as_u64().unwrap(), stats["won"].as_u64().unwrap())
    }

    /// Takes the seat that `old` had, and returns the `start` event.
    #[track_caller]
    pub fn resume(&mut self, old: &Client) -> Value {
        self.request(&format!("resume {}", old.token), "start")
    }

    /// Opens a private table and seats the guests, one after another.
    pub fn invite<'a>(&mut self, options: &str, guests: impl IntoIterator<Item = &'a mut Client>) {
        self.request(&format!("invite {options}"), "table");
        for guest in guests {
            guest.request(&format!("join {}", self.code), "table");
        }
    }

    /// Plays the smallest legal move on each of `seat`'s turns. Returns the moves and the end.
    pub fn play_out(&mut self, seat: &Value) -> (Vec<Value>, Value) {
        let mut moves = Vec::new();
        loop {
            let event = self.event();
            match event["type"].as_str().unwrap() {
                "turn" if event["seat"] == *seat => self.send(&event["legal"][0].to_string()),
                "move" => moves.push(event),
                "end" => return (moves, event),
                "error" => panic!("{event}"),
                _ => {}
            }
        }
    }
}

/// From `127.0.0.host`.
pub fn stream_from(host: u8, address: SocketAddr) -> TcpStream {
    let socket = socket2::Socket::new(socket2::Domain::IPV4, socket2::Type::STREAM, None).unwrap();
    socket.bind(&SocketAddr::from(([127, 0, 0, host], 0)).into()).unwrap();
    socket.connect(&address.into()).unwrap();
    socket.into()
}
