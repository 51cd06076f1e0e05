//! A server with its default limits, and clients that come from enough addresses to stay within them.

use std::{
    net::{Ipv4Addr, SocketAddr, TcpStream},
    ops::Deref,
    process::Command,
    sync::atomic::{AtomicU32, Ordering},
};

use socket2::{Domain, Socket, Type};

use super::{Client, laststick, test_support};

const CONNECTIONS_PER_ADDRESS: u32 = 10;
const FIRST_ADDRESS: Ipv4Addr = Ipv4Addr::new(127, 1, 0, 1);

/// The tests' server, but with the limit on lines that tests turn off.
pub struct Server(test_support::Server);

impl Server {
    pub fn start() -> Self {
        Self::with(&[])
    }

    pub fn with(settings: &[(&str, &str)]) -> Self {
        Self::launch(laststick(), settings)
    }

    pub fn launch(command: Command, settings: &[(&str, &str)]) -> Self {
        let settings = [settings, &[("limits.lines_per_sec", default_lines_per_sec())]].concat();
        Self(test_support::Server::launch(command, &settings))
    }

    /// A text client that has read the menu.
    pub fn connect(&self) -> Client {
        let mut client = connect_spread(self.address());
        client.until("\n> ");
        client
    }

    pub fn json(&self) -> Client {
        connect_spread(self.address()).into_json()
    }

    /// Two JSON clients at the start of a private duel, with the host to move.
    pub fn duel(&self, options: &str) -> (Client, Client) {
        let (mut host, mut guest) = (self.json(), self.json());
        host.invite(&format!("first {options}"), [&mut guest]);
        host.expect("turn");
        guest.expect("turn");
        (host, guest)
    }

    pub fn stop(self) {
        self.0.stop();
    }
}

impl Deref for Server {
    type Target = test_support::Server;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

fn default_lines_per_sec() -> &'static str {
    let mut lines = include_str!("../../config/default.toml").lines();
    lines.find_map(|line| line.strip_prefix("lines_per_sec = ")).unwrap()
}

pub fn connect_spread(server: SocketAddr) -> Client {
    Client::over(stream_spread(server))
}

/// Each ten connections come from a new loopback address.
pub fn stream_spread(server: SocketAddr) -> TcpStream {
    static OPENED: AtomicU32 = AtomicU32::new(0);
    let number = OPENED.fetch_add(1, Ordering::Relaxed);
    let source = Ipv4Addr::from_bits(FIRST_ADDRESS.to_bits() + number / CONNECTIONS_PER_ADDRESS);
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.bind(&SocketAddr::from((source, 0)).into()).unwrap();
    socket.connect(&server.into()).unwrap();
    socket.into()
}
