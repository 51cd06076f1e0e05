//! Several replicas as one server. PostgreSQL decides who owns each table, and carries messages
//! between replicas. `docs/replicas.md` explains the timing.
//!
//! A table's owner has a `RemotePlayer` sink for each player who is connected elsewhere, and that
//! player's own replica has a `RemoteSeat`. Nothing is sent twice: after any loss the owner holds
//! the seats, and each remote seat enters its table again and is shown the position.

mod calls;
mod lease;
mod message;
mod names;
mod presence;
mod remote_players;
mod remote_seats;
mod streams;
mod tables;
mod transport;

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64},
};

use parking_lot::Mutex;
use tokio::sync::watch;

use self::{calls::Calls, names::Holds, remote_seats::RemoteSeats, streams::PeerStreams};
pub use self::{lease::LeaseTask, names::NameHold};
use crate::{
    client::{Client, Clients},
    lobby::{Lobby, Sink},
    metrics::Metrics,
    persist::PendingWrites,
    protocol::{Code, Time},
    store::{NodeId, StoreError, postgres::PostgresStore},
};

pub struct Cluster {
    lobby: Arc<Lobby>,
    clients: Arc<Clients>,
    metrics: Arc<Metrics>,
    store: PostgresStore,
    pending: Arc<PendingWrites>,
    /// It changes when this replica finds that it was replaced, and joins again.
    node: watch::Sender<NodeId>,
    /// Random. It makes this process's client ids unique among the replicas.
    origin: u64,
    streams: Arc<PeerStreams>,
    /// When a notification last came, by the lobby's clock. A replica notifies itself too.
    last_received_ms: AtomicU64,
    calls: Calls,
    /// This lock may be held while a room's is taken, and not the other way round.
    seats: Mutex<RemoteSeats>,
    holds: Mutex<Holds>,
    spare_codes: Mutex<Vec<Code>>,
    /// Tables that may be ours in the database, and are not yet in the lobby.
    adopting: Mutex<Vec<Code>>,
    /// Some table in the lobby may not be ours in the database.
    doubts_ownership: AtomicBool,
}

impl Cluster {
    /// Takes a lease. Play is paused until a [`LeaseTask`] renews it.
    pub async fn join(
        lobby: Arc<Lobby>,
        clients: Arc<Clients>,
        metrics: Arc<Metrics>,
        store: PostgresStore,
        pending: Arc<PendingWrites>,
    ) -> Result<Arc<Self>, StoreError> {
        let node = store.join().await?;
        lobby.serve_until(Time::ZERO, false);
        Ok(Arc::new(Self {
            node: watch::Sender::new(node),
            origin: rand::random::<u64>() | 1 << 63,
            streams: Arc::default(),
            last_received_ms: AtomicU64::new(lobby.now().as_millis() as u64),
            calls: Calls::default(),
            seats: Mutex::default(),
            holds: Mutex::default(),
            spare_codes: Mutex::default(),
            adopting: Mutex::default(),
            doubts_ownership: false.into(),
            lobby,
            clients,
            metrics,
            store,
            pending,
        }))
    }

    pub fn node(&self) -> NodeId {
        *self.node.borrow()
    }

    /// Messages between this replica and another have been lost, or soon may be.
    fn mark_peer_lost(&self, peer: NodeId) {
        self.drop_remote_players(peer);
        self.mark_owner_lost(peer);
    }
}

fn sink(client: &Arc<Client>) -> Sink {
    client.clone()
}
