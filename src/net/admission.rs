//! How many connections are let in, in all and from one address.

use std::{
    collections::{HashMap, hash_map::Entry},
    net::{IpAddr, SocketAddr},
    pin::pin,
    sync::Arc,
    time::Duration,
};

use parking_lot::Mutex;
use tokio::{
    io::{AsyncReadExt, AsyncWrite, AsyncWriteExt},
    net::TcpStream,
    sync::Semaphore,
};

use super::{Door, LINGER, proxy};
use crate::{
    client::{Client, Format, Output},
    player::PlayerState,
    protocol::{rfc3339, source_of},
    session::{PeerInfo, ServerContext, Session},
    text::{Rejection, Style},
};

/// Descriptors kept for listeners, the store, the admin door and connections being turned away.
const RESERVED_DESCRIPTORS: u64 = 128;
/// How many rejected clients may be given time to read why.
const MAX_LINGERING: usize = 32;
const MAX_DRAINING_READS: usize = 64;

/// About what it costs to open and close a connection, and an SSH handshake.
const CONNECTION_CPU: Duration = Duration::from_micros(100);
const SSH_CPU: Duration = Duration::from_millis(3);

pub struct Admission {
    pub server: Arc<ServerContext>,
    /// How many connections the descriptor limit allows.
    room: u64,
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
    pub admission: Arc<Admission>,
    door: Door,
    /// The client's, if a trusted proxy has named one.
    pub address: SocketAddr,
    /// Whether it counts against that address.
    is_counted: bool,
    /// Whether that address is an HTTP proxy, which names a client in each request.
    pub is_http_proxy: bool,
}

impl Admission {
    pub fn new(server: Arc<ServerContext>, descriptors: u64) -> Self {
        let room = descriptors - RESERVED_DESCRIPTORS.min(descriptors / 2);
        if server.config().connections.is_some_and(|limit| u64::from(limit) > room) {
            tracing::warn!(
                descriptors,
                "limits.connections is more than the descriptor limit allows"
            );
        }
        Self { room, counts: Mutex::default(), lingering: Semaphore::new(MAX_LINGERING), server }
    }

    pub(super) fn refuse_if_banned(&self, address: IpAddr) -> Result<(), Rejection> {
        let ban = self.server.backend.bans.on_address(address);
        ban.map_or(Ok(()), |ban| {
            Err(Rejection::Banned { until: rfc3339(ban.until), why: ban.reason })
        })
    }

    /// For [`PeerInfo::reached`].
    pub(super) fn reached_by(&self, stream: &TcpStream, door: Door) -> Option<IpAddr> {
        let config = self.server.config();
        let is_proxied = config.trusts(stream.peer_addr().ok()?.ip())
            && (config.proxy_protocol || door == Door::Web);
        Some(stream.local_addr().ok()?.ip().to_canonical()).filter(|_| !is_proxied)
    }

    pub fn open_connections(&self) -> usize {
        self.counts.lock().total
    }

    /// Admits a connection and learns who is behind it, or tells it why not, in the words
    /// that `notice` gives for the door's protocol.
    pub(super) async fn admit(
        self: &Arc<Self>,
        door: Door,
        mut stream: TcpStream,
        peer: SocketAddr,
        notice: fn(Rejection) -> Vec<u8>,
    ) -> Option<(Slot, TcpStream)> {
        let config = self.server.config().clone();
        let admitted = async {
            let mut slot = self.take_slot(door, peer).map_err(Some)?;
            let mut is_proxy = config.trusts(peer.ip());
            if is_proxy && config.proxy_protocol {
                let named = proxy::read_header(&mut stream, false).await.map_err(|_| None)?;
                slot.address = named.unwrap_or(peer);
                is_proxy = proxy::is_chained_proxy(&config, slot.address.ip());
            }
            slot.is_http_proxy = is_proxy && door == Door::Web;
            if !slot.is_http_proxy {
                slot.count_against(slot.address).map_err(Some)?;
                let (source, cost) = (
                    source_of(slot.address.ip()),
                    if door == Door::Ssh { SSH_CPU } else { CONNECTION_CPU },
                );
                self.server
                    .with_cpu_share(source, pin!(async { self.server.charge_cpu(source, cost) }))
                    .await;
            }
            Ok(slot)
        };
        match admitted.await {
            Ok(slot) => return Some((slot, stream)),
            Err(Some(rejection)) => self.reject(&mut stream, peer, rejection, notice).await,
            Err(None) => self.server.backend.metrics.refused("bad_proxy_header"),
        }
        None
    }

    fn take_slot(self: &Arc<Self>, door: Door, address: SocketAddr) -> Result<Slot, Rejection> {
        let mut counts = self.counts.lock();
        if counts.total as u64 >= self.server.config().connections.map_or(self.room, u64::from) {
            return Err(Rejection::ServerFull);
        }
        counts.total += 1;
        drop(counts);
        self.server.backend.metrics.connections.get_or_create(&[("door", door.name())]).inc();
        Ok(Slot { admission: self.clone(), door, address, is_counted: false, is_http_proxy: false })
    }

    async fn reject(
        &self,
        stream: &mut TcpStream,
        peer: SocketAddr,
        rejection: Rejection,
        notice: fn(Rejection) -> Vec<u8>,
    ) {
        let reason = rejection.name();
        self.server.backend.metrics.refused(reason);
        tracing::debug!(%peer, reason, "connection refused");
        let may_linger = self.lingering.try_acquire();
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
pub(super) async fn drain(socket: &mut (impl AsyncReadExt + Unpin)) {
    let mut unread = vec![0; 8192];
    // Nobody is charged for these reads, so a client that sends on and on is reset after all.
    for _ in 0..MAX_DRAINING_READS {
        if !matches!(socket.read(&mut unread).await, Ok(1..)) {
            return;
        }
    }
}

impl Slot {
    /// Starts a guest's session that writes to `writer`.
    pub(super) fn open_session(
        &self,
        peer: PeerInfo,
        player: PlayerState,
        writer: impl AsyncWrite + Send + 'static,
        format: Format,
    ) -> Session {
        let server = &self.admission.server;
        let style = if peer.page.is_some() { Style::Browser } else { Style::Online };
        let client = Client::new(
            player,
            style,
            Output::new(writer, format, server.config().unsent_bytes),
            self.address,
            self.door,
        );
        Session::new(server.clone(), client, peer)
    }

    fn take_source(&mut self) -> Option<IpAddr> {
        std::mem::take(&mut self.is_counted).then(|| source_of(self.address.ip()))
    }

    /// Counts this connection against the client's address, in place of any before.
    pub(super) fn count_against(&mut self, client: SocketAddr) -> Result<(), Rejection> {
        let earlier = self.take_source();
        self.address = client;
        let (source, admission) = (source_of(client.ip()), &self.admission);
        let mut counts = admission.counts.lock();
        counts.release(earlier);
        admission.refuse_if_banned(client.ip())?;
        let count = counts.by_source.entry(source).or_default();
        if (1..=*count).contains(&admission.server.config().connections_per_ip) {
            return Err(Rejection::AddressFull);
        }
        *count += 1;
        self.is_counted = true;
        drop(counts);
        self.admission
            .server
            .backend
            .metrics
            .accepted
            .get_or_create(&[("door", self.door.name())])
            .inc();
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
        let source = self.take_source();
        let mut counts = self.admission.counts.lock();
        counts.total -= 1;
        counts.release(source);
        drop(counts);
        self.admission
            .server
            .backend
            .metrics
            .connections
            .get_or_create(&[("door", self.door.name())])
            .dec();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;

    #[test]
    fn ipv6_counts_by_network_and_mapped_ipv4_as_ipv4() {
        let source = |text: &str| source_of(text.parse().unwrap()).to_string();
        assert_eq!(source("2001:db8:1:2:3:4:5:6"), "2001:db8:1:2::");
        assert_eq!(source("::ffff:192.0.2.7"), "192.0.2.7");
    }

    #[tokio::test]
    async fn a_panic_frees_the_seat_the_name_and_the_slot() {
        let config = Config { connections_per_ip: 1, ..Config::default() };
        let admission = Arc::new(Admission::new(ServerContext::in_memory(config, 0), 1024));
        let address = SocketAddr::from(([192, 0, 2, 1], 0));
        let connection = |admission: Arc<Admission>| async move {
            let mut slot = admission.take_slot(Door::Telnet, address).unwrap();
            slot.count_against(address).unwrap();
            let player = PlayerState::default();
            let mut session =
                slot.open_session(PeerInfo::default(), player, tokio::io::sink(), Format::TERMINAL);
            session.handle_line("name Ann").await;
            session.handle_line("play").await;
            assert_eq!(admission.server.backend.metrics.tables.get(), 1);
            std::panic::resume_unwind(Box::new("a bug"));
        };
        for _ in 0..2 {
            let panic = tokio::spawn(connection(admission.clone())).await.unwrap_err().into_panic();
            assert_eq!(panic.downcast_ref(), Some(&"a bug"));
            assert_eq!(
                (admission.server.backend.metrics.tables.get(), admission.open_connections()),
                (0, 0)
            );
            assert!(
                admission.server.names.is_empty()
                    && admission.server.backend.clients.all().is_empty()
            );
        }
    }
}
