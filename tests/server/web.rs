//! The web door, short of a browser.

use std::{io::Write, net::TcpStream};

use serde_json::Value;
use tungstenite::{Message, WebSocket, client::IntoClientRequest};

use crate::support::{Client, Disk, PATIENCE, Server, admin, http_get, laststick};

const DOOR: (&str, &str) = ("listen.web", "127.0.0.1:0");

struct Socket(WebSocket<TcpStream>);

impl Socket {
    /// The error is the HTTP status.
    fn open(server: &Server, headers: &[(&'static str, &str)]) -> Result<Self, u16> {
        Self::open_after("", server, headers)
    }

    /// `preface` is sent before the request.
    fn open_after(
        preface: &str,
        server: &Server,
        headers: &[(&'static str, &str)],
    ) -> Result<Self, u16> {
        let mut request = format!("ws://{}/ws", server.door("web")).into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        let mut stream = TcpStream::connect(server.door("web")).unwrap();
        stream.write_all(preface.as_bytes()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        match tungstenite::client(request, stream) {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(response))) => {
                Err(response.status().as_u16())
            }
            Err(error) => panic!("{error}"),
        }
    }

    fn expect(&mut self, kind: &str) -> Value {
        let mut events = std::iter::repeat_with(|| self.0.read().unwrap().into_data());
        events
            .find_map(|text| {
                serde_json::from_slice(&text).ok().filter(|e: &Value| e["type"] == kind)
            })
            .unwrap()
    }

    /// Sends a frame as it is. `first` holds its final bit and its opcode.
    fn send_frame(&mut self, first: u8, payload: &[u8]) {
        let head = [first, 0x80 | payload.len() as u8, 0, 0, 0, 0];
        self.0.get_mut().write_all(&[&head, payload].concat()).unwrap();
    }

    /// The status in the server's Close frame.
    fn close_status(&mut self) -> Option<u16> {
        loop {
            if let Message::Close(frame) = self.0.read().unwrap() {
                return frame.map(|frame| frame.code.into());
            }
        }
    }

    fn request(&mut self, line: &str, kind: &str) -> Value {
        self.0.send(Message::text(line)).unwrap();
        self.expect(kind)
    }
}

#[test]
fn the_page_comes_with_a_strict_policy() {
    let server = Server::with(&[DOOR]);
    let page = http_get(server.door("web"), "/");
    assert!(page.contains("default-src 'none'; script-src 'self';") && page.contains("<main>"));
    assert!(!page.contains("'unsafe-"));
    assert!(http_get(server.door("web"), "/ru.json").contains("Палочек осталось: {left}"));
    for path in ["/../Cargo.toml", "/types.d.ts", "/metrics"] {
        assert!(http_get(server.door("web"), path).contains(" 404 "), "{path}");
    }
}

#[test]
fn a_socket_plays_with_telnet_and_is_told_to_come_back_after_a_stop() {
    let disk = Disk::new();
    let mut command = laststick();
    command.env("RUST_LOG", "trace");
    let server = Server::launch(command, &[DOOR, ("store.url", &disk.url())]);
    let origin = format!("http://{}", server.door("web"));
    let mut page = Socket::open(&server, &[("origin", &origin)]).unwrap();
    assert_eq!(page.expect("hello")["protocol"], 1);
    let table = page.request("invite first", "table");
    let (code, token) = (table["code"].as_str().unwrap(), table["resume"].as_str().unwrap());
    assert_eq!(page.expect("invitation")["web"], Value::Null);
    let mut friend = server.json();
    friend.request(&format!("join {code}"), "turn");
    assert_eq!(page.request("2", "move")["message"], "You take 2.\nSticks left: 19");
    assert_eq!(friend.expect("move")["left"], 19);
    assert_eq!(server.metric("connections{door=\"web\"}"), 1.0);
    server.signal("TERM");
    assert_eq!(page.expect("saved")["resume"], token);
    assert_eq!(page.close_status(), Some(1001));
    server.await_log("stopped");
    assert!(!server.log().concat().contains(token));
}

#[test]
fn a_page_links_to_its_own_origin_unless_that_is_loopback() {
    for (auto, host, has_link) in [
        ("true", "games.example.org", true),
        ("true", "localhost:80", false),
        ("true", "[::1]:80", false),
        ("false", "localhost:80", true),
    ] {
        let (server, origin) =
            (Server::with(&[DOOR, ("public.auto", auto)]), format!("http://{host}"));
        let mut page = Socket::open(&server, &[("origin", &origin), ("host", host)]).unwrap();
        let invitation = page.request("invite", "invitation");
        let link = format!("{origin}/#{}", invitation["code"].as_str().unwrap());
        assert_eq!(invitation["web"].as_str(), has_link.then_some(&*link), "{host}");
    }
}

#[test]
fn a_refusal_names_the_methods_or_the_version_that_would_do() {
    let server = Server::with(&[DOOR]);
    let upgrade = "GET /ws HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket";
    for (request, status, header) in [
        ("POST / HTTP/1.1", " 405 ", "allow: GET, HEAD"),
        (&format!("{upgrade}\r\nSec-WebSocket-Version: 8"), " 426 ", "sec-websocket-version: 13"),
        (upgrade, " 400 ", "sec-websocket-version: 13"),
    ] {
        let mut client = Client::connect(server.door("web"));
        client.write(format!("{request}\r\nHost: x\r\n\r\n").as_bytes());
        let head = client.until("\r\n\r\n");
        assert!(head.contains(status) && head.contains(header), "{head}");
    }
}

#[test]
fn another_sites_page_is_refused() {
    let server = Server::with(&[DOOR]);
    assert_eq!(Socket::open(&server, &[("origin", "https://example.org")]).err(), Some(403));
}

#[test]
fn a_long_line_is_refused_and_a_huge_message_ends_the_connection() {
    let server = Server::with(&[DOOR]);
    let mut socket = Socket::open(&server, &[]).unwrap();
    assert_eq!(socket.request(&"x".repeat(2000), "error")["code"], "line_too_long");
    socket.request("play", "turn");
    let _may_be_cut_short = socket.0.send(Message::text("x".repeat(100_000)));
    assert_eq!(socket.close_status(), Some(1009));
    server.await_metric("tables_held", 1.0);
}

#[test]
fn a_close_frame_echoes_a_valid_status_or_says_what_was_wrong() {
    let server = Server::with(&[DOOR]);
    for (first, payload, status) in [
        (0x88, &b""[..], None),
        (0x88, b"\x03\xe8bye", Some(1000)),
        (0x88, b"\x0f\xa0", Some(4000)),
        (0x88, b"\x03", Some(1002)),
        (0x88, b"\x03\xe7", Some(1002)),
        (0x88, b"\x03\xed", Some(1002)),
        (0x88, b"\x03\xe8\xff", Some(1007)),
        (0x81, b"say \xff", Some(1007)),
        (0x83, b"", Some(1002)),
        (0x81, b"quit", Some(1000)),
    ] {
        let mut socket = Socket::open(&server, &[]).unwrap();
        socket.send_frame(first, payload);
        assert_eq!(socket.close_status(), status, "{payload:?}");
    }
}

#[test]
fn only_a_whole_text_message_must_be_utf8() {
    let server = Server::with(&[DOOR]);
    let mut socket = Socket::open(&server, &[]).unwrap();
    socket.send_frame(0x82, b"\xff");
    socket.expect("error");
    let (start, end) = "name Аня".as_bytes().split_at(6);
    socket.send_frame(0x01, start);
    socket.send_frame(0x80, end);
    assert_eq!(socket.expect("welcome")["name"], "Аня");
    socket.send_frame(0x01, start);
    socket.send_frame(0x80, b"");
    assert_eq!(socket.close_status(), Some(1007));
}

#[test]
fn forwarded_addresses_are_believed_only_from_listed_proxies() {
    for (trusted, second_address_gets_in) in [("127.0.0.1", true), ("10.0.0.1", false)] {
        let server =
            Server::with(&[DOOR, ("proxy.trusted", trusted), ("limits.connections_per_ip", "1")]);
        let from = |address| Socket::open(&server, &[("x-forwarded-for", address)]);
        let _first = from("192.0.2.1").unwrap();
        assert!(from("192.0.2.1").is_err());
        assert_eq!(from("192.0.2.2").is_ok(), second_address_gets_in);
    }
}

/// The line that the server logs when this socket's player arrives.
fn arrival(server: &Server, mut socket: Socket) -> String {
    let name = socket.request("name", "welcome")["name"].to_string();
    server.await_log(&name)
}

#[test]
fn a_client_in_a_trusted_range_cannot_choose_its_address_but_a_chain_of_proxies_works() {
    let server = Server::with(&[DOOR, ("proxy.trusted", "127.0.0.0/8,10.0.0.0/8,10.0.0.2")]);
    for (hops, client) in [
        ("192.0.2.66, 10.1.1.1", "10.1.1.1:"),
        ("192.0.2.66, 10.1.1.1, 10.0.0.2", "10.1.1.1:"),
        ("192.0.2.66, 192.0.2.7, 10.0.0.2", "192.0.2.7:"),
    ] {
        let socket = Socket::open(&server, &[("x-forwarded-for", hops)]).unwrap();
        assert!(arrival(&server, socket).contains(client), "{hops}");
    }
}

#[test]
fn with_the_proxy_protocol_the_header_is_required_and_names_no_proxy_by_range() {
    let trusted = ("proxy.trusted", "127.0.0.0/8,10.0.0.0/8,10.0.0.2");
    let server = Server::with(&[DOOR, trusted, ("proxy.protocol", "true")]);
    for (named, client) in [("10.1.1.1", "10.1.1.1:"), ("10.0.0.2", "192.0.2.66:")] {
        let header = format!("PROXY TCP4 {named} 127.0.0.1 9 2180\r\n");
        let socket = Socket::open_after(&header, &server, &[("x-forwarded-for", "192.0.2.66")]);
        assert!(arrival(&server, socket.unwrap()).contains(client), "{named}");
    }
    let mut headless = Client::connect(server.door("web"));
    headless.write(b"GET / HTTP/1.0\r\n\r\n");
    server.await_metric("refusals_total{reason=\"bad_proxy_header\"}", 1.0);
}

#[test]
fn headers_that_never_end_lose_the_connection() {
    let server = Server::with(&[DOOR]);
    let mut slow = Client::connect(server.door("web"));
    slow.stream.write_all(b"GET / HTTP/1.1\r\nHost: x").unwrap();
    assert!(!String::from_utf8(slow.rest()).unwrap().contains(" 200 "));
    server.await_metric("connections{door=\"web\"}", 0.0);
}

#[test]
fn messages_full_of_lines_hold_no_slot_once_their_sender_has_gone() {
    let server = Server::with(&[DOOR, ("limits.lines_per_sec", "20")]);
    for line in ["\n", "x\n"].repeat(20) {
        let mut socket = Socket::open(&server, &[]).unwrap();
        socket.expect("hello");
        socket.0.send(Message::text(line.repeat(16_000 / line.len()))).unwrap();
    }
    server.await_metric("connections{door=\"web\"}", 0.0);
    Socket::open(&server, &[]).unwrap().request("\r\nplay total=2\r\n\n1\n", "end");
}

#[test]
fn a_ban_reaches_an_address_behind_a_proxy() {
    let disk = Disk::new();
    let server = disk.serve_with(&[DOOR, ("proxy.trusted", "127.0.0.1")]);
    let from = |address| Socket::open(&server, &[("x-forwarded-for", address)]);
    let mut open = from("2001:db8::7").unwrap();
    open.expect("hello");
    admin(&disk.url(), "ban 2001:db8::1").unwrap();
    assert_eq!(open.expect("bye")["reason"], "banned");
    assert_eq!(open.close_status(), Some(1008));
    assert_eq!([from("2001:db8::9").err(), from("2001:db8:1::9").err()], [Some(403), None]);
}
