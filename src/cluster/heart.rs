//! A replica's beat: it stores a batch, which renews its lease and lets it serve a little longer,
//! and then looks after the tables of replicas that are gone.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use tokio::time::{Instant, sleep, sleep_until, timeout_at};
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};

use super::{Cluster, message::Message};
use crate::{
    lobby::{Lobby, Writer, Written},
    protocol::Time,
    store::{
        Store, StoreError,
        postgres::{NotifyListener, PostgresStore},
    },
};

const BEAT: Duration = Duration::from_millis(250);
/// How far play may run ahead of the store, and so the most that a crash can lose. It is far
/// shorter than the lease, so a replica has stopped serving long before it is replaced.
const LEAD: Duration = Duration::from_secs(1);
/// Players hear of a pause only once it has lasted this long.
const ANNOUNCE_AFTER: Duration = Duration::from_secs(1);
/// After an outage every lease looks expired. The others get this long to renew theirs.
const STEADY: Duration = Duration::from_secs(4);
const MAX_ADOPTIONS: usize = 500;

pub struct Heart {
    beat: Beat,
    listener: NotifyListener,
}

struct Beat {
    cluster: Arc<Cluster>,
    writer: Writer,
    /// Since when the gate has been open.
    steady_since: Time,
    announced_pause: Arc<AtomicBool>,
}

impl Heart {
    /// Joins the replicas, and adopts the tables that have no owner.
    pub async fn start(lobby: Arc<Lobby>, common: Arc<Store>) -> Result<Self, StoreError> {
        let store = PostgresStore::of(&common).expect("a PostgreSQL store");
        let node = store.join().await?;
        let listener = store.listen(node).await?;
        tracing::info!(node = node.0, "joined as a replica");
        lobby.serve_until(Time::ZERO, false);
        let mut beat = Beat {
            writer: Writer::new(lobby.clone(), common, node),
            steady_since: lobby.now(),
            cluster: Cluster::new(lobby, store, node),
            announced_pause: Arc::default(),
        };
        beat.beat().await?;
        Ok(Self { beat, listener })
    }

    /// Runs until `stop`, by when the lobby must be frozen, and then hands every table over.
    /// Returns whether all is stored.
    pub async fn run(self, stop: CancellationToken) -> bool {
        let Self { mut beat, listener } = self;
        let (cluster, announced) = (beat.cluster.clone(), beat.announced_pause.clone());
        let (lobby, sender) = (&cluster.lobby, Arc::new(cluster.store.sender()));
        let (outgoing, incoming, carrier) = (cluster.clone(), cluster.clone(), sender.clone());
        let mailroom = [
            tokio::spawn(async move { outgoing.send_forever(&carrier).await }),
            tokio::spawn(async move { incoming.listen_forever(listener).await }),
        ]
        .map(AbortOnDropHandle::new);

        let beating = async {
            while !stop.is_cancelled() {
                let next = Instant::now() + BEAT;
                if let Err(error) = beat.beat().await {
                    tracing::debug!(%error, "a beat failed");
                }
                stop.run_until_cancelled(timeout_at(next, lobby.ledger.hurry.notified())).await;
            }
        };
        tokio::select! {
            () = beating => {}
            () = announce_pauses(lobby, &announced) => {}
        }

        let saved = beat.writer.write_last().await;
        drop(mailroom);
        cluster.calls.close();
        let node = cluster.node();
        if saved && cluster.store.leave(node).await.is_ok() {
            let peers = cluster.post.live_peers(node).into_iter();
            peers.for_each(|peer| cluster.post.send(peer, &Message::Leaving));
            let _the_roster_tells_them_too =
                sender.send(cluster.post.take_notes(node, false)).await;
        }
        saved
    }
}

/// Runs beside the beat, which may be stuck waiting for the database.
async fn announce_pauses(lobby: &Lobby, announced: &AtomicBool) {
    loop {
        let due = lobby.serves_until() + ANNOUNCE_AFTER;
        if lobby.now() < due {
            sleep_until(lobby.instant(due)).await;
            continue;
        }
        if !announced.swap(true, Relaxed) {
            tracing::warn!("play is paused until the database answers");
            lobby.announce_pause();
        }
        sleep(BEAT).await;
    }
}

impl Beat {
    async fn beat(&mut self) -> Result<(), StoreError> {
        let cluster = self.cluster.clone();
        let collected = cluster.lobby.now();
        match self.writer.write().await {
            Written::All => self.open_gate(collected + LEAD),
            Written::Failed => return Ok(()),
            Written::Replaced => return self.join_again().await,
        }
        self.follow_roster().await?;
        if cluster.lobby.is_serving() && !cluster.lobby.is_stopping() {
            self.adopt().await?;
            cluster.bring_visits_back().await?;
            cluster.top_up_codes().await?;
            cluster.renew_holds().await?;
            self.writer.sweep_if_due().await;
        }
        Ok(())
    }

    fn open_gate(&mut self, until: Time) {
        let lobby = &self.cluster.lobby;
        if until <= lobby.now() || self.cluster.is_deaf() {
            return;
        }
        if !lobby.is_serving() {
            self.steady_since = lobby.now();
        }
        let was_announced = self.announced_pause.swap(false, Relaxed);
        if was_announced {
            tracing::info!("play goes on");
            self.cluster.doubt_every_host();
        }
        lobby.serve_until(until, was_announced);
    }

    async fn follow_roster(&self) -> Result<(), StoreError> {
        let Cluster { lobby, store, post, .. } = &*self.cluster;
        let roster = store.roster().await?;
        lobby.metrics.replicas.set(roster.nodes.iter().filter(|(_, live)| *live).count() as i64);
        post.follow(&roster).into_iter().for_each(|peer| self.cluster.lose_touch(peer));
        if roster.has_expired && lobby.is_serving() && lobby.now() >= self.steady_since + STEADY {
            for node in store.evict().await? {
                tracing::warn!(peer = node.0, "a replica's lease has expired");
            }
        }
        Ok(())
    }

    /// After a failure the same codes are tried again, since they may have become ours.
    async fn adopt(&self) -> Result<(), StoreError> {
        let Cluster { lobby, store, adopting, .. } = &*self.cluster;
        let mut codes = adopting.lock().clone();
        if codes.is_empty() {
            codes = store.orphans(MAX_ADOPTIONS).await?;
            adopting.lock().clone_from(&codes);
        }
        if !codes.is_empty() {
            lobby.restore(store.adopt(self.cluster.node(), &codes).await?);
            adopting.lock().clear();
        }
        if codes.len() == MAX_ADOPTIONS {
            lobby.ledger.hurry.notify_one();
        }
        Ok(())
    }

    /// What was not stored under the old number is lost: the tables have gone on without it.
    async fn join_again(&mut self) -> Result<(), StoreError> {
        let cluster = &self.cluster;
        cluster.lobby.serve_until(Time::ZERO, false);
        cluster.give_up_tables();
        let node = cluster.store.join().await?;
        tracing::warn!(node = node.0, "this replica was replaced, and has joined again");
        cluster.node.send_replace(node);
        cluster.post.clear();
        cluster.spare_codes.lock().clear();
        cluster.adopting.lock().clear();
        cluster.note_holds_lapsed();
        self.writer =
            Writer::new(cluster.lobby.clone(), cluster.lobby.store.clone().expect("a store"), node);
        Ok(())
    }
}
