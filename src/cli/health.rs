//! `laststick health`: whether a running server answers, and whether it is saving its games. It asks
//! the admin door or, if that is off, the telnet door.

use std::{
    io::{self, Read, Write},
    net::{Shutdown, SocketAddr, TcpStream},
    time::Duration,
};

use super::{Outcome, Settings, print};
use crate::{
    config::Config,
    door::Door,
    player::PlayerState,
    protocol::{Event, Lang},
    text,
};

const TIMEOUT: Duration = Duration::from_secs(2);
const MAX_ANSWER: u64 = 16 * 1024;

pub enum Health {
    Well,
    Starting,
    NotSaving,
}

pub const NOT_SAVING: &str = "the server cannot write to its store, so nothing is being saved. Its \
                              games go on, and its log says why";

/// With `only_alive`, any server that answers is healthy.
pub fn run(settings: Settings, only_alive: bool) -> Outcome {
    let health = ask(&settings.load_and_warn()?).map_err(|why| format!("unhealthy: {why}"))?;
    match health {
        Health::Starting if !only_alive => Err("unhealthy: the server is still starting".into()),
        Health::NotSaving if !only_alive => Err(format!("unhealthy: {NOT_SAVING}").into()),
        _ => print("healthy\n"),
    }
}

pub fn ask(config: &Config) -> Result<Health, String> {
    let admin = config.listener(Door::Admin);
    let address = admin.unwrap_or(config.telnet).locally();
    let request = match admin {
        Some(_) => "GET /storez HTTP/1.0\r\n\r\n",
        None if config.proxy_protocol && config.trusts(address.ip()) => "PROXY UNKNOWN\r\nping\n",
        None => "ping\n",
    };
    let answer = exchange(address, request).map_err(|error| format!("{address}: {error}"))?;
    let reply_to_ping = |not_saving| {
        text::plain_words(&Event::Here { not_saving }, &PlayerState::default(), Lang::En)
    };
    match answer.split_once("\r\n\r\n").filter(|_| admin.is_some()) {
        Some((_, "ok\n")) => Ok(Health::Well),
        Some((_, "starting\n")) => Ok(Health::Starting),
        Some((_, "nothing is being saved\n")) => Ok(Health::NotSaving),
        None if answer.contains(&reply_to_ping(true)) => Ok(Health::NotSaving),
        None if answer.contains(&reply_to_ping(false)) => Ok(Health::Well),
        _ => Err(format!("{address} answered {:?}", answer.lines().next().unwrap_or_default())),
    }
}

fn exchange(address: SocketAddr, request: &str) -> io::Result<String> {
    let mut stream = TcpStream::connect_timeout(&address, TIMEOUT)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.write_all(request.as_bytes())?;
    stream.shutdown(Shutdown::Write)?;
    io::read_to_string(stream.take(MAX_ANSWER))
}
