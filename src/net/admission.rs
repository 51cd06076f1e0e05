//! How many connections are let in, in all and from one address.

use std::{
    collections::{HashMap, hash_map::Entry},
    net::{IpAddr, Ipv6Addr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use parking_lot::Mutex;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    sync::Semaphore,
};

use super::{Door, House, proxy};
use crate::{config::Config, text::Rejection};

/// Descriptors kept for listeners, the store, the admin door and connections being turned away.
const RESERVED_DESCRIPTORS: u64 = 128;
/// How many rejected clients may be given time to read why.
const MAX_LINGERING: usize = 32;
pub(super) const LINGER: Duration = Duration::from_secs(1);

pub struct Admission {
    max_total: usize,
    max_per_source: usize,
    counts: Mutex<Counts>,
    lingering: Semaphore,
}

#[derive(Default)]
struct Counts {
    total: usize,
    by_source: HashMap<IpAddr, u32>,
}

/// One connection's place. Dropping it, even in a panic, frees the place.
pub struct Slot {
    pub house: Arc<House>,
    door: Door,
    source: Option<IpAddr>,
}

/// The address that limits count by: IPv4 as it is, and IPv6 by its /64.
pub fn source_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() & !0 << 64).into(),
        address => address,
    }
}

impl Admission {
    pub fn new(config: &Config, descriptors: u64) -> Self {
        let room = descriptors - RESERVED_DESCRIPTORS.min(descriptors / 2);
        let max_total = config.connections.map_or(room, u64::from);
        if max_total > room {
            tracing::warn!(
                descriptors,
                "limits.connections is more than the descriptor limit allows"
            );
        }
        Self {
            max_total: usize::try_from(max_total).unwrap_or(usize::MAX),
            max_per_source: Some(config.connections_per_ip as usize)
                .filter(|&n| n > 0)
                .unwrap_or(usize::MAX),
            counts: Mutex::default(),
            lingering: Semaphore::new(MAX_LINGERING),
        }
    }

    pub fn open_connections(&self) -> usize {
        self.counts.lock().total
    }
}

impl House {
    /// Admits a connection and learns who is behind it, or tells it why not, in the words
    /// that `notice` gives for the door's protocol.
    pub(super) async fn admit(
        self: &Arc<Self>,
        door: Door,
        stream: &mut TcpStream,
        peer: SocketAddr,
        notice: fn(Rejection) -> Vec<u8>,
    ) -> Option<(Slot, SocketAddr)> {
        let config = &self.lobby.config;
        let admitted = async {
            let mut slot = self.take_slot(door).map_err(Some)?;
            let mut client = peer;
            // An HTTP proxy names the client in each request instead.
            let is_http = door == Door::Web;
            if config.proxy_protocol && config.trusts(peer.ip()) {
                client =
                    proxy::read_header(stream, is_http).await.map_err(|_| None)?.unwrap_or(peer);
            }
            if !(is_http && config.trusts(client.ip())) {
                slot.count_against(client.ip()).map_err(Some)?;
            }
            Ok((slot, client))
        };
        match admitted.await {
            Ok(admitted) => return Some(admitted),
            Err(Some(rejection)) => self.turn_away(stream, peer, rejection, notice).await,
            Err(None) => self.lobby.metrics.refused("bad_proxy_header"),
        }
        None
    }

    fn take_slot(self: &Arc<Self>, door: Door) -> Result<Slot, Rejection> {
        let mut counts = self.admission.counts.lock();
        if counts.total >= self.admission.max_total {
            return Err(Rejection::ServerFull);
        }
        counts.total += 1;
        drop(counts);
        self.lobby.metrics.connections.get_or_create(&[("door", door.name())]).inc();
        Ok(Slot { house: self.clone(), door, source: None })
    }

    async fn turn_away(
        &self,
        stream: &mut TcpStream,
        peer: SocketAddr,
        rejection: Rejection,
        notice: fn(Rejection) -> Vec<u8>,
    ) {
        let reason = rejection.name();
        self.lobby.metrics.refused(reason);
        tracing::debug!(%peer, reason, "connection refused");
        let may_linger = self.admission.lingering.try_acquire();
        let explain = async {
            stream.write_all(&notice(rejection)).await?;
            stream.shutdown().await?;
            if may_linger.is_ok() {
                drain(stream).await;
            }
            std::io::Result::Ok(())
        };
        let _ = tokio::time::timeout(LINGER, explain).await;
    }
}

/// Reads to the end. Closing a socket with unread input resets it, and a reset can destroy
/// the last words before the client has read them.
pub(super) async fn drain(stream: &mut (impl AsyncReadExt + Unpin)) {
    let _ = tokio::io::copy(stream, &mut tokio::io::sink()).await;
}

impl Slot {
    /// Counts this connection against the client's address, in place of any before.
    pub(super) fn count_against(&mut self, client: IpAddr) -> Result<(), Rejection> {
        let (source, admission) = (source_of(client), &self.house.admission);
        let mut counts = admission.counts.lock();
        counts.release(self.source.take());
        let count = counts.by_source.entry(source).or_default();
        if *count as usize >= admission.max_per_source {
            return Err(Rejection::AddressFull);
        }
        *count += 1;
        self.source = Some(source);
        drop(counts);
        self.house.lobby.metrics.accepted.get_or_create(&[("door", self.door.name())]).inc();
        Ok(())
    }
}

impl Counts {
    fn release(&mut self, source: Option<IpAddr>) {
        if let Some(Entry::Occupied(mut count)) = source.map(|source| self.by_source.entry(source))
        {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut counts = self.house.admission.counts.lock();
        counts.total -= 1;
        counts.release(self.source);
        drop(counts);
        self.house.lobby.metrics.connections.get_or_create(&[("door", self.door.name())]).dec();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        client::{Client, ClientId, Wire},
        lobby::Lobby,
        protocol::{Charset, Preferences},
        session::Session,
        text::{Page, Screen, Style},
    };

    #[test]
    fn ipv6_counts_by_network_and_mapped_ipv4_as_ipv4() {
        let source = |text: &str| source_of(text.parse().unwrap()).to_string();
        assert_eq!(source("2001:db8:1:2:3:4:5:6"), "2001:db8:1:2::");
        assert_eq!(source("::ffff:192.0.2.7"), "192.0.2.7");
    }

    struct Discard;

    impl Wire for Discard {
        fn send(&mut self, _: &Page, _: Charset) {}
        fn close(&mut self) {}
    }

    #[tokio::test]
    async fn a_panic_frees_the_seat_the_name_and_the_slot() {
        let config = Config { connections_per_ip: 1, ..Config::default() };
        let admission = Admission::new(&config, 1024);
        let house = House::new(Lobby::new(config, None, 0), admission);
        let address = IpAddr::from([192, 0, 2, 1]);
        let connection = |house: Arc<House>| async move {
            let mut slot = house.take_slot(Door::Telnet).unwrap();
            slot.count_against(address).unwrap();
            let screen = Screen::new(Style::Online, Preferences::default());
            let client = Arc::new(Client::new(ClientId::next(), screen, Discard));
            let mut session = Session::new(house.lobby.clone(), client, address);
            session.handle_line("name Ann").await;
            session.handle_line("play").await;
            assert_eq!(house.lobby.metrics.tables.get(), 1);
            std::panic::resume_unwind(Box::new("a bug"));
        };
        for _ in 0..2 {
            let panic = tokio::spawn(connection(house.clone())).await.unwrap_err().into_panic();
            assert_eq!(panic.downcast_ref(), Some(&"a bug"));
            assert_eq!(
                (house.lobby.metrics.tables.get(), house.admission.open_connections()),
                (0, 0)
            );
            assert!(house.lobby.names.is_empty() && house.lobby.clients().is_empty());
        }
    }
}
