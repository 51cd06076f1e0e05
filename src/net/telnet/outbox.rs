//! Where pages wait an instant to be written. A write runs so much of the kernel that it pushes
//! the game's code out of the processor's caches. So a server on one busy core first plays the
//! moves that are ready, and then makes their writes together. With more cores, tokio runs an
//! outbox's task straight after the task that posted to it.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use crossbeam_queue::SegQueue;
use tokio::{runtime::Handle, sync::Notify, task::JoinSet};

use super::wire::TelnetWire;
use crate::client::Client;

/// Pages that wait for more than this have left the cache by the time they are written.
const FULL: usize = 64;

/// One for each of the runtime's threads, so that they can all write.
pub struct Outboxes(Vec<Outbox>);

#[derive(Default)]
struct Outbox {
    /// No client is posted twice, which bounds it.
    posted: SegQueue<Arc<Client<TelnetWire>>>,
    filled: Notify,
}

impl Outboxes {
    pub fn new() -> Arc<Self> {
        let threads = Handle::current().metrics().num_workers();
        Arc::new(Self((0..threads).map(|_| Outbox::default()).collect()))
    }

    /// The tasks that write, until they are dropped.
    pub fn serve(self: &Arc<Self>) -> JoinSet<()> {
        let writer = |index: usize| {
            let all = self.clone();
            async move { all.0[index].write_forever().await }
        };
        (0..self.0.len()).map(writer).collect()
    }

    fn own(&self) -> &Outbox {
        static THREADS: AtomicUsize = AtomicUsize::new(0);
        thread_local!(static THREAD: usize = THREADS.fetch_add(1, Ordering::Relaxed));
        &self.0[THREAD.with(|thread| thread % self.0.len())]
    }

    /// Whether no earlier reply is waiting, so that there is nothing to write together with.
    pub(super) fn is_idle(&self) -> bool {
        self.own().posted.is_empty()
    }

    pub(super) fn post(&self, client: Arc<Client<TelnetWire>>) {
        let outbox = self.own();
        outbox.posted.push(client);
        outbox.filled.notify_one();
    }

    /// Call it with no lock held.
    pub(super) fn write_if_full(&self) {
        let outbox = self.own();
        if outbox.posted.len() >= FULL {
            outbox.write();
        }
    }
}

impl Outbox {
    fn write(&self) {
        for client in std::iter::from_fn(|| self.posted.pop()).take(self.posted.len()) {
            client.lock().wire.write_posted();
        }
    }

    async fn write_forever(&self) {
        loop {
            self.filled.notified().await;
            self.write();
            tokio::task::coop::consume_budget().await;
        }
    }
}
