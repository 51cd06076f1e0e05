//! The shipped recipes for HAProxy, nginx and Caddy, in the real programs.

use std::{
    fs,
    io::{Read, Write},
    net::{SocketAddr, TcpStream},
    path::Path,
    process::{Command, Stdio},
};

use tempfile::TempDir;

use crate::{
    support::{Client, Server, eventually},
    tools::{Daemon, ROOT, free_address, run, succeed},
};

const BEHIND_A_PROXY: [(&str, &str); 2] =
    [("listen.web", "127.0.0.1:0"), ("proxy.trusted", "127.0.0.1")];

fn recipe(name: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join("deploy").join(name)).unwrap()
}

fn start(command: &mut Command, folder: &TempDir, at: SocketAddr) -> Daemon {
    let daemon = Daemon(command.current_dir(folder).stderr(Stdio::null()).spawn().unwrap());
    eventually(&format!("{command:?}"), || TcpStream::connect(at).ok());
    daemon
}

#[test]
fn haproxy_passes_on_the_clients_address_in_both_versions() {
    for option in ["send-proxy", "send-proxy-v2"] {
        let settings = [
            ("proxy.protocol", "true"),
            ("proxy.trusted", "127.0.0.1"),
            ("limits.connections_per_ip", "1"),
        ];
        let (server, front, folder) =
            (Server::with(&settings), free_address(), TempDir::new().unwrap());
        let file = folder.path().join("haproxy.cfg");
        let defaults = "global\n maxconn 20\ndefaults\n mode tcp\n timeout connect 5s\n timeout client 1h\n timeout server 1h";
        fs::write(
            &file,
            format!(
                "{defaults}\nlisten game\n bind {front}\n server one {} {option}\n",
                server.address()
            ),
        )
        .unwrap();
        let _haproxy = Daemon(
            Command::new("/usr/sbin/haproxy").arg("-f").arg(&file).spawn().expect("haproxy"),
        );
        eventually("HAProxy", || TcpStream::connect(front).ok());

        let from = |host| Client::connect_from(host, front);
        let mut players = [from(7).into_json(), from(8).into_json()];
        assert!(String::from_utf8(from(7).rest()).unwrap().contains("your address"));
        players[0].send("play");
        players[0].play_out(&0.into());
        server.await_log("127.0.0.7:");
    }
}

#[test]
fn haproxy_probes_a_silent_client_and_its_health_checks_may_send_the_header() {
    let server = Server::with(&[("proxy.protocol", "true"), ("proxy.trusted", "127.0.0.1")]);
    let (front, folder, shipped) = (free_address(), TempDir::new().unwrap(), recipe("haproxy.cfg"));
    let settings = shipped
        .split("listen web")
        .next()
        .unwrap()
        .replace("maxconn 9000", "maxconn 20")
        .replace("bind :2131", &format!("bind {front}"))
        .replace("port 2190", &format!("port {} check-send-proxy", server.door("admin").port()))
        .replace(
            "server-template replica 16 \"${REPLICAS}:2131\"",
            &format!("server one {}", server.address()),
        );
    fs::write(
        folder.path().join("cfg"),
        format!("{settings}listen state\n mode http\n bind unix@state\n stats uri /\n"),
    )
    .unwrap();
    let _haproxy = start(Command::new("/usr/sbin/haproxy").args(["-f", "cfg"]), &folder, front);
    eventually("a health check that passed", || {
        let mut state =
            std::os::unix::net::UnixStream::connect(folder.path().join("state")).ok()?;
        let mut page = String::new();
        state
            .write_all(b"GET /;csv HTTP/1.0\r\n\r\n")
            .and_then(|()| state.read_to_string(&mut page))
            .ok()?;
        page.contains("L7OK").then_some(())
    });
    let _player = Client::connect(front).into_json();
    eventually("a keepalive timer of under a minute", || {
        let timers = run("ss", &["-Htno", "state", "established", "src", &front.to_string()]);
        timers.contains("timer:(keepalive,5").then_some(())
    });
}

/// Opens the page's WebSocket over TLS from 127.0.0.7, with a forged address, and takes a name.
fn assert_client_is_seen(server: &Server, front: SocketAddr) {
    let host = format!("localhost:{}", front.port());
    let request = format!(
        "GET /ws HTTP/1.1\r\nHost: {host}\r\nOrigin: https://{host}\r\nX-Forwarded-For: 192.0.2.66\r\n\
         Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
         Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    );
    let mut tls = eventually("a certificate", || {
        let mut openssl = Command::new("openssl");
        openssl.args([
            "s_client",
            "-quiet",
            "-servername",
            "localhost",
            "-bind",
            "127.0.0.7:0",
            "-connect",
            &front.to_string(),
        ]);
        let mut tls = Daemon(
            openssl
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        let mut status = [0; 12];
        tls.0.stdin.as_mut()?.write_all(request.as_bytes()).ok()?;
        tls.0.stdout.as_mut()?.read_exact(&mut status).ok()?;
        assert_eq!(String::from_utf8_lossy(&status), "HTTP/1.1 101");
        Some(tls)
    });
    tls.0.stdin.as_mut().unwrap().write_all(b"\x81\x88\0\0\0\0name Ann").unwrap();
    assert!(server.await_log("Ann").contains("127.0.0.7:"));
}

#[test]
fn nginx_gives_the_page_https_and_the_clients_true_address() {
    let (server, front, folder) =
        (Server::with(&BEHIND_A_PROXY), free_address(), TempDir::new().unwrap());
    let certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout privkey.pem -out fullchain.pem";
    succeed(Command::new("openssl").args(certify.split(' ')).current_dir(&folder));
    let site = recipe("nginx.conf")
        .replace("listen 443", &format!("listen {front}"))
        .replace("/etc/letsencrypt/live/games.example.org/", "")
        .replace("127.0.0.1:2180", &server.door("web").to_string());
    let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|kind| format!("{kind}_temp_path tmp;"))
        .concat();
    let settings = format!(
        "daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {temporary}\n{site} }}"
    );
    fs::write(folder.path().join("nginx.conf"), settings).unwrap();
    let _nginx = start(
        Command::new("nginx")
            .args(["-e", "error.log", "-c", "nginx.conf", "-p"])
            .arg(folder.path()),
        &folder,
        front,
    );
    assert_client_is_seen(&server, front);
}

#[test]
fn caddy_gives_the_page_https_and_the_clients_true_address() {
    let (server, front, folder) =
        (Server::with(&BEHIND_A_PROXY), free_address(), TempDir::new().unwrap());
    let local = "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n}\n";
    fs::write(folder.path().join("Caddyfile"), local.to_owned() + &recipe("Caddyfile")).unwrap();
    let mut caddy = Command::new("/usr/bin/caddy");
    caddy.arg("run").env_clear().env("HOME", folder.path());
    caddy
        .env("DOMAIN", format!("localhost:{}", front.port()))
        .env("UPSTREAM", server.door("web").to_string());
    let _caddy = start(&mut caddy, &folder, front);
    assert_client_is_seen(&server, front);
}
