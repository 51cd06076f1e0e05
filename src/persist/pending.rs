//! What waits to be stored. Rooms and sessions add to it without waiting, and the writer takes
//! it away in batches.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::SeqCst},
    },
};

use parking_lot::Mutex;
use tokio::sync::{Notify, watch};

use crate::{
    lobby::{ChangeQueue, Room},
    protocol::PlayerId,
    store::Profile,
};

#[derive(Default)]
pub struct PendingWrites {
    /// Each room is here at most once.
    changed: Mutex<Vec<Arc<Room>>>,
    profiles: Mutex<HashMap<PlayerId, Profile>>,
    released: Mutex<Vec<i64>>,
    batches_begun: AtomicU64,
    /// The batch that will hold the latest record: a result, a profile, a listing or a freed name.
    records_due: AtomicU64,
    progress: watch::Sender<Progress>,
    /// Makes the writer start its next batch at once.
    pub write_now: Notify,
}

#[derive(Clone, Copy, Default)]
struct Progress {
    stored: u64,
    failing: bool,
}

impl ChangeQueue for PendingWrites {
    fn room_changed(&self, room: Arc<Room>) {
        self.changed.lock().push(room);
    }

    /// Must be called after the record can be collected, and before any player is told of it.
    fn queries_changed(&self) {
        self.records_due.fetch_max(self.batches_begun.load(SeqCst) + 1, SeqCst);
    }
}

impl PendingWrites {
    pub fn save_profile(&self, player: PlayerId, new: Profile) {
        (self.profiles.lock().entry(player).or_insert(new)).update(new);
        self.queries_changed();
    }

    pub fn release_name(&self, hold: i64) {
        self.released.lock().push(hold);
        self.queries_changed();
    }

    /// Waits until every record so far is stored, unless the store is failing.
    pub async fn flush(&self) {
        self.wait_for(self.records_due.load(SeqCst)).await;
    }

    async fn wait_for(&self, batch: u64) {
        let is_done = |progress: &Progress| progress.stored >= batch || progress.failing;
        let mut progress = self.progress.subscribe();
        if !is_done(&progress.borrow()) {
            self.write_now.notify_one();
            let _sender_is_ours = progress.wait_for(is_done).await;
        }
    }

    /// Begins a batch. Returns its number, and all that has changed since the last.
    pub(super) fn begin(&self) -> (u64, Vec<Arc<Room>>, HashMap<PlayerId, Profile>) {
        let number = self.batches_begun.fetch_add(1, SeqCst) + 1;
        let rooms = std::mem::take(&mut *self.changed.lock());
        (number, rooms, std::mem::take(&mut self.profiles.lock()))
    }

    pub(super) fn take_released(&self) -> Vec<i64> {
        std::mem::take(&mut self.released.lock())
    }

    pub(super) fn end(&self, number: u64, stored: bool) {
        self.progress.send_modify(|progress| {
            progress.stored = if stored { number } else { progress.stored };
            progress.failing = !stored;
        });
    }
}
