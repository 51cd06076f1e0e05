//! The one task that writes pending changes to the store, so that no move waits for the disk.

use std::{sync::Arc, time::Duration};

use tokio::time::{Instant, sleep, timeout_at};
use tokio_util::sync::CancellationToken;

use super::Storage;
use crate::{
    config::LiveConfig,
    lobby::Unsaved,
    metrics::Metrics,
    protocol::unix_now,
    store::{Batch, SavedTable, Store, StoreError},
    table::GameResult,
};

/// Half of the second that a crash may lose. The other half is for the commit.
const INTERVAL: Duration = Duration::from_millis(500);
const SWEEP_INTERVAL: Duration = Duration::from_secs(60);
const RETRY: Duration = Duration::from_millis(100);
/// How many results, and how many closed tables and profiles, wait for a failing store.
const MAX_BACKLOG: usize = 100_000;
/// Sockets are polled each time that this much has been serialised, so that replies do not wait for a whole batch.
const BYTES_BETWEEN_YIELDS: usize = 32 * 1024;

/// Where batches are committed.
pub trait BatchTarget: Sync {
    /// Returns false if this target will never take a batch again.
    fn commit_batch(&self, batch: &Batch) -> impl Future<Output = Result<bool, StoreError>> + Send;
}

impl BatchTarget for Store {
    async fn commit_batch(&self, batch: &Batch) -> Result<bool, StoreError> {
        self.commit(batch).await.map(|()| true)
    }
}

pub struct Writer {
    storage: Storage,
    metrics: Arc<Metrics>,
    config: LiveConfig,
    batch: Batch,
    failing: bool,
    next_sweep: Instant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    All,
    Failed,
    /// Trying again is of no use.
    Rejected,
}

impl Writer {
    pub fn new(storage: Storage, metrics: Arc<Metrics>, config: LiveConfig) -> Self {
        metrics.store_up.set(1);

        Self {
            storage,
            metrics,
            config,
            batch: Batch::default(),
            failing: false,
            next_sweep: Instant::now(),
        }
    }

    /// Drops what has not been written.
    pub fn reset(&mut self) {
        (self.batch, self.failing) = Default::default();
    }

    /// Writes until `stop`, by when the lobby must be frozen. Returns whether all is stored.
    pub async fn run(mut self, stop: CancellationToken) -> bool {
        let Storage { store, pending } = self.storage.clone();
        while !stop.is_cancelled() {
            let next = Instant::now() + INTERVAL;
            if self.write(&*store).await == Written::All {
                self.sweep_if_due().await;
            }
            if let Err(error) = store.checkpoint_if_due().await {
                tracing::debug!(%error, "cannot make a checkpoint");
            }
            stop.run_until_cancelled(timeout_at(next, pending.write_now.notified())).await;
        }
        self.write_last(&*store).await
    }

    /// Keeps trying for the grace period. Returns whether all is stored.
    pub async fn write_last(&mut self, target: &impl BatchTarget) -> bool {
        let give_up = Instant::now() + self.config.get().grace;
        loop {
            match self.write(target).await {
                Written::Failed if Instant::now() < give_up => sleep(RETRY).await,
                outcome => return outcome == Written::All,
            }
        }
    }

    pub async fn write(&mut self, target: &impl BatchTarget) -> Written {
        let number = self.collect().await;
        let result = target.commit_batch(&self.batch).await;
        let metrics = &self.metrics;
        match &result {
            Ok(true) if self.failing => tracing::info!("the store works again, and has caught up"),
            Err(error) if !self.failing => {
                tracing::error!(%error, "cannot write to the store; retrying")
            }
            _ => {}
        }
        self.failing = !matches!(result, Ok(true));
        if self.failing {
            metrics.store_failures.inc();
        } else {
            self.batch.advance();
        }
        metrics.store_up.set(i64::from(!self.failing));
        metrics.store_backlog.set(self.batch.len() as i64);
        self.storage.pending.end(number, !self.failing);
        match result {
            Ok(true) => Written::All,
            Ok(false) => Written::Rejected,
            Err(_) => Written::Failed,
        }
    }

    /// Adds what has changed to the batch, and returns the batch's number.
    async fn collect(&mut self) -> u64 {
        let (number, rooms, profiles) = self.storage.pending.begin();
        let (batch, now) = (&mut self.batch, unix_now());
        let open_tables = self.metrics.tables.get() as usize;
        let (mut dropped, mut serialised) = (0, 0);
        for room in rooms {
            let (table, results) = room.take_unsaved();
            match table {
                Unsaved::Nothing => {}
                // If this delete is lost, the table is restored and then expires.
                Unsaved::Closed
                    if self.failing && batch.tables.len() > open_tables + MAX_BACKLOG =>
                {
                    batch.tables.remove(&room.code);
                }
                Unsaved::Closed => _ = batch.tables.insert(room.code, None),
                Unsaved::Changed(state, listing) => {
                    let saved =
                        SavedTable { state: json(&state), listing: listing.as_ref().map(json) };
                    serialised += saved.state.len();
                    room.note_stored(saved.state.len());
                    batch.tables.insert(room.code, Some(saved));
                }
            }
            for result in results {
                if self.failing && batch.results.len() >= backlog_for(&result) {
                    dropped += 1;
                } else {
                    batch.results.push((now, result));
                }
            }
            if serialised > BYTES_BETWEEN_YIELDS {
                serialised = 0;
                tokio::task::yield_now().await;
            }
        }
        for (player, profile) in profiles.into_iter().take(MAX_BACKLOG - batch.profiles.len()) {
            batch.profiles.entry(player).or_insert(profile).update(profile);
        }
        let released = self.storage.pending.take_released().into_iter();
        batch.released.extend(released.take(MAX_BACKLOG - batch.released.len()));
        if dropped > 0 && self.metrics.store_dropped.inc_by(dropped) == 0 {
            tracing::error!("the store's backlog is full: further results are not recorded");
        }
        number
    }

    pub async fn sweep_if_due(&mut self) {
        if Instant::now() < self.next_sweep {
            return;
        }
        let guest_days = self.config.get().guest_days;
        let swept = self.storage.store.sweep(unix_now(), guest_days).await;
        let more = swept.inspect_err(|error| tracing::warn!(%error, "cannot remove old records"));
        if !more.unwrap_or(false) {
            self.next_sweep = Instant::now() + SWEEP_INTERVAL;
        }
    }
}

/// Guests' games against bots may fill only half, so that there is room for every other result.
fn backlog_for(result: &GameResult) -> usize {
    match result {
        GameResult::Game(game) if game.is_guest_against_bots => MAX_BACKLOG / 2,
        _ => MAX_BACKLOG,
    }
}

fn json(value: &impl serde::Serialize) -> String {
    let mut text = serde_json::to_string(value).expect("a table holds only what JSON can");
    text.shrink_to_fit();
    text
}
