//! A replica's periodic work: it stores a batch, which renews its lease and lets it serve a little
//! longer, and then adopts the tables of replicas that are gone.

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
    lobby::{Activity, log_stall},
    persist::{self, BatchTarget, Writer, Written},
    protocol::{Code, Event, Time},
    store::{
        Batch, StoreError,
        postgres::{Committed, NotifyListener},
    },
};

const RENEWAL_INTERVAL: Duration = Duration::from_millis(250);
/// How far play may run ahead of the store, and so the most that a crash can lose. It is far
/// shorter than the lease, so a replica has stopped serving long before it is replaced.
const MAX_UNSTORED_PLAY: Duration = Duration::from_secs(1);
/// Players hear of a pause only once it has lasted this long.
const ANNOUNCE_AFTER: Duration = Duration::from_secs(1);
/// After an outage every lease looks expired. The others get this long to renew theirs.
const EVICTION_DELAY: Duration = Duration::from_secs(4);
const MAX_ADOPTIONS: usize = 500;

pub struct LeaseTask {
    renewal: Renewal,
    listener: NotifyListener,
}

struct Renewal {
    cluster: Arc<Cluster>,
    writer: Writer,

    serving_since: Time,
    announced_pause: Arc<AtomicBool>,
}

impl LeaseTask {
    /// Renews the lease for the first time, and adopts the tables that have no owner.
    pub async fn start(cluster: Arc<Cluster>, writer: Writer) -> Result<Self, StoreError> {
        let listener = cluster.store.listen(cluster.node()).await?;
        tracing::info!(node = cluster.node().0, "joined as a replica");
        let mut renewal = Renewal {
            writer,
            serving_since: cluster.lobby.now(),
            cluster,
            announced_pause: Arc::default(),
        };
        renewal.run_once().await?;
        Ok(Self { renewal, listener })
    }

    /// Runs until `stop`, by when the lobby must be frozen, and then hands every table over.
    /// Returns whether all is stored.
    pub async fn run(self, stop: CancellationToken) -> bool {
        let Self { mut renewal, listener } = self;
        let (cluster, announced) = (renewal.cluster.clone(), renewal.announced_pause.clone());
        let (pending, sender) = (&cluster.pending, Arc::new(cluster.store.sender()));
        let (outgoing, incoming, notifier) = (cluster.clone(), cluster.clone(), sender.clone());
        let transport = [
            tokio::spawn(async move { outgoing.send_forever(&notifier).await }),
            tokio::spawn(async move { incoming.listen_forever(listener).await }),
        ]
        .map(AbortOnDropHandle::new);

        let renewing = async {
            while !stop.is_cancelled() {
                let next = Instant::now() + RENEWAL_INTERVAL;
                if let Err(error) = renewal.run_once().await {
                    tracing::debug!(%error, "a renewal failed");
                }
                stop.run_until_cancelled(timeout_at(next, pending.write_now.notified())).await;
            }
        };
        tokio::select! {
            () = renewing => {}
            () = announce_pauses(&cluster, &announced) => {}
        }

        let saved = renewal.writer.write_last(&*cluster).await;
        drop(transport);
        cluster.calls.close();
        let node = cluster.node();
        if saved && cluster.store.leave(node).await.is_ok() {
            for peer in cluster.streams.live_peers(node) {
                cluster.streams.send(peer, &Message::Leaving);
            }
            let _the_roster_tells_them_too =
                sender.send(cluster.streams.take_payloads(node, false)).await;
        }
        saved
    }
}

impl BatchTarget for Cluster {
    async fn commit_batch(&self, batch: &Batch) -> Result<bool, StoreError> {
        let committed = self.store.commit(self.node(), batch).await;
        // A failed commit may be a failover, to a standby that missed a handover.
        if !matches!(committed, Ok(Committed::Whole)) {
            self.doubts_ownership.store(true, Relaxed);
        }
        committed.map(|committed| committed != Committed::LeaseEnded)
    }
}

/// Runs beside the renewal, which may be stuck waiting for the database.
async fn announce_pauses(cluster: &Cluster, announced: &AtomicBool) {
    let lobby = &cluster.lobby;
    loop {
        let due = lobby.serves_until() + ANNOUNCE_AFTER;
        if lobby.now() < due {
            sleep_until(lobby.instant(due)).await;
            continue;
        }
        if !announced.swap(true, Relaxed) {
            tracing::warn!("play is paused until the database answers");
            for client in cluster.clients.all() {
                if client.lock().player.table().is_some() {
                    client.tell(Event::Paused);
                }
            }
        }
        sleep(RENEWAL_INTERVAL).await;
    }
}

impl Renewal {
    async fn run_once(&mut self) -> Result<(), StoreError> {
        let cluster = self.cluster.clone();
        let collected = cluster.lobby.now();
        match self.writer.write(&*cluster).await {
            Written::All => {
                self.check_ownership().await?;
                self.extend_serving(collected + MAX_UNSTORED_PLAY);
            }
            Written::Failed => return Ok(()),
            Written::Rejected => return self.join_again().await,
        }
        self.follow_roster().await?;
        if cluster.lobby.is_serving() && !cluster.lobby.is_stopping() {
            self.adopt().await?;
            cluster.reconnect_seats().await?;
            cluster.top_up_codes().await?;
            cluster.renew_holds().await?;
            self.writer.sweep_if_due().await;
        }
        Ok(())
    }

    async fn check_ownership(&self) -> Result<(), StoreError> {
        let cluster = &self.cluster;
        if cluster.doubts_ownership.load(Relaxed) {
            self.disown(&cluster.store.not_owned(cluster.node(), &cluster.lobby.codes()).await?);
            cluster.doubts_ownership.store(false, Relaxed);
        }
        Ok(())
    }

    /// Everyone at these tables finds them again, as they were last stored.
    fn disown(&self, codes: &[Code]) {
        let cluster = &self.cluster;
        if !codes.is_empty() {
            tracing::error!(
                tables = codes.len(),
                "the database no longer has this replica as their owner; giving them up"
            );
            cluster.give_up_tables(codes);
            for peer in cluster.streams.live_peers(cluster.node()) {
                cluster.drop_remote_players(peer);
            }
        }
    }

    fn extend_serving(&mut self, until: Time) {
        let lobby = &self.cluster.lobby;
        if until <= lobby.now() || self.cluster.is_listener_silent() {
            return;
        }
        if !lobby.is_serving() {
            self.serving_since = lobby.now();
            let lost = lobby.now() - lobby.serves_until();
            if lost > ANNOUNCE_AFTER && !lobby.serves_until().is_zero() {
                log_stall(lost);
            }
        }
        let was_announced = self.announced_pause.swap(false, Relaxed);
        if was_announced {
            tracing::info!("play goes on");
            self.cluster.mark_all_owners_lost();
        }
        lobby.serve_until(until, was_announced);
    }

    async fn follow_roster(&self) -> Result<(), StoreError> {
        let Cluster { lobby, metrics, store, streams, .. } = &*self.cluster;
        let roster = store.roster().await?;
        metrics.replicas.set(roster.nodes.iter().filter(|(_, live)| *live).count() as i64);
        for peer in streams.follow(&roster) {
            self.cluster.mark_peer_lost(peer);
        }
        if roster.has_expired
            && lobby.is_serving()
            && lobby.now() >= self.serving_since + EVICTION_DELAY
        {
            for node in store.evict().await? {
                tracing::warn!(peer = node.0, "a replica's lease has expired");
            }
        }
        Ok(())
    }

    /// After a failure the same codes are tried again, since they may have become ours.
    async fn adopt(&self) -> Result<(), StoreError> {
        let Cluster { lobby, store, pending, adopting, .. } = &*self.cluster;
        let mut codes = adopting.lock().clone();
        if codes.is_empty() {
            codes = store.orphans(MAX_ADOPTIONS).await?;
            adopting.lock().clone_from(&codes);
        }
        if !codes.is_empty() {
            let stored = store.adopt(self.cluster.node(), &codes).await?;
            self.disown(
                &codes.iter().copied().filter(|&code| lobby.find(code).is_ok()).collect::<Vec<_>>(),
            );
            persist::restore(lobby, stored, Activity::mark_server_fault);
            adopting.lock().clear();
        }
        if codes.len() == MAX_ADOPTIONS {
            pending.write_now.notify_one();
        }
        Ok(())
    }

    /// What was not stored under the old number is lost: the tables have gone on without it.
    async fn join_again(&mut self) -> Result<(), StoreError> {
        let cluster = &self.cluster;
        cluster.lobby.serve_until(Time::ZERO, false);
        cluster.give_up_tables(&cluster.lobby.codes());
        cluster.mark_all_owners_lost();
        let node = cluster.store.join().await?;
        tracing::warn!(node = node.0, "this replica was replaced, and has joined again");
        cluster.node.send_replace(node);
        cluster.streams.clear();
        cluster.spare_codes.lock().clear();
        cluster.adopting.lock().clear();
        cluster.mark_holds_lapsed();
        self.writer.reset();
        Ok(())
    }
}
