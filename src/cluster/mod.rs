//! Several replicas as one server. PostgreSQL decides who owns each table, and carries what
//! replicas say to each other. `docs/replicas.md` explains the timing.
//!
//! A replica is *host* to the players of other replicas at its tables, and keeps a *visit* for each
//! of its own players at a table elsewhere. Nothing is ever sent twice: after any loss the host
//! holds the seats, and each visit returns to its table and is shown the position.

mod calls;
mod heart;
mod host;
mod mailroom;
mod message;
mod names;
mod post;
mod tables;
mod visits;

use std::sync::{Arc, atomic::AtomicU64};

use parking_lot::Mutex;
use tokio::sync::watch;

use self::{calls::Calls, names::Holds, post::Post, visits::Visits};
pub use self::{heart::Heart, host::Visitor, names::NameHold};
use crate::{
    lobby::Lobby,
    protocol::Code,
    store::{NodeId, postgres::PostgresStore},
};

pub struct Cluster {
    lobby: Arc<Lobby>,
    store: PostgresStore,
    /// It changes when this replica finds that it was replaced, and joins again.
    node: watch::Sender<NodeId>,
    /// Random. It makes this process's client ids unique among the replicas.
    origin: u64,
    post: Arc<Post>,
    /// When a note last came, by the lobby's clock. A replica sends notes to itself too.
    heard_ms: AtomicU64,
    calls: Calls,
    /// This lock may be held while a room's is taken, and not the other way round.
    visits: Mutex<Visits>,
    holds: Mutex<Holds>,
    spare_codes: Mutex<Vec<Code>>,
    /// Tables that may be ours in the database, and are not yet in the lobby.
    adopting: Mutex<Vec<Code>>,
}

impl Cluster {
    fn new(lobby: Arc<Lobby>, store: PostgresStore, node: NodeId) -> Arc<Self> {
        let cluster = Arc::new(Self {
            node: watch::Sender::new(node),
            origin: rand::random::<u64>() | 1 << 63,
            post: Arc::default(),
            heard_ms: AtomicU64::new(lobby.now().as_millis() as u64),
            calls: Calls::default(),
            visits: Mutex::default(),
            holds: Mutex::default(),
            spare_codes: Mutex::default(),
            adopting: Mutex::default(),
            lobby,
            store,
        });
        cluster.lobby.cluster.get_or_init(|| Arc::downgrade(&cluster));
        cluster
    }

    fn node(&self) -> NodeId {
        *self.node.borrow()
    }

    /// Messages between this replica and another have been lost, or soon may be.
    fn lose_touch(&self, peer: NodeId) {
        self.let_visitors_go(peer);
        self.doubt_host(peer);
    }
}
