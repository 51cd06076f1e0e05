//! `laststick health`, for container images that have no curl.

use std::{
    io::{self, Read, Write},
    net::{SocketAddr, TcpStream},
    time::Duration,
};

use super::{Outcome, Settings, print};

const TIMEOUT: Duration = Duration::from_secs(2);

pub fn run(settings: Settings) -> Outcome {
    let config = settings.load_and_warn()?;
    let address = config.admin.unwrap_or(config.telnet).locally();
    let proxied = config.proxy_protocol && config.trusts(address.ip());
    let (request, expected) = match config.admin {
        Some(_) => ("GET /healthz HTTP/1.0\r\n\r\n", " 200 "),
        None if proxied => ("PROXY UNKNOWN\r\n", "laststick"),
        None => ("", "laststick"),
    };
    match ask(address, request) {
        Ok(answer) if answer.contains(expected) => print("healthy\n"),
        Ok(answer) => Err(format!("unhealthy: {address} answered {answer:?}").into()),
        Err(error) => Err(format!("unhealthy: {address}: {error}").into()),
    }
}

/// The first bytes of the answer.
fn ask(address: SocketAddr, request: &str) -> io::Result<String> {
    let mut stream = TcpStream::connect_timeout(&address, TIMEOUT)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.write_all(request.as_bytes())?;
    let mut answer = [0; 15];
    stream.read_exact(&mut answer)?;
    Ok(String::from_utf8_lossy(&answer).into_owned())
}
