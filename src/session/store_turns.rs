//! Sharing the store among addresses. An address has one query at a time in the store's own queue,
//! and its other connections wait in a queue of their own.

use std::{collections::HashMap, net::IpAddr, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};

use super::ServerContext;

/// After this long a query goes ahead of its turn, so that a slow store is not waited for twice.
const MAX_WAIT: Duration = Duration::from_secs(1);

/// A queue for each address, which exists only while someone is in it.
#[derive(Clone, Default)]
pub struct StoreQueues(Arc<Mutex<HashMap<IpAddr, Arc<Semaphore>>>>);

/// A place in a queue, or at its head. Dropping it lets the next one go.
pub struct StoreTurn {
    queues: StoreQueues,
    source: IpAddr,
    queue: Arc<Semaphore>,
    head: Option<OwnedSemaphorePermit>,
}

impl ServerContext {
    pub(super) async fn store_turn(&self, source: IpAddr) -> Option<StoreTurn> {
        if self.config().connections_per_ip == 0 {
            return None;
        }
        let queues = self.store_queues.clone();
        let queue =
            queues.0.lock().entry(source).or_insert_with(|| Arc::new(Semaphore::new(1))).clone();
        let mut turn = StoreTurn { queues, source, queue, head: None };
        turn.head = timeout(MAX_WAIT, turn.queue.clone().acquire_owned()).await.ok()?.ok();
        Some(turn)
    }
}

impl Drop for StoreTurn {
    fn drop(&mut self) {
        let mut queues = self.queues.0.lock();
        self.head = None;
        // The map has one reference, and this turn the other.
        if Arc::strong_count(&self.queue) == 2 {
            queues.remove(&self.source);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;

    #[tokio::test(start_paused = true)]
    async fn an_address_has_one_turn_at_a_time_and_holds_up_no_other() {
        let server = ServerContext::in_memory(Config::default(), 0);
        let [greedy, honest] = [1, 2].map(|last| IpAddr::from([192, 0, 2, last]));
        let held = server.store_turn(greedy).await;
        assert!(server.store_turn(honest).await.is_some());
        assert!(server.store_turn(greedy).await.is_none());
        drop(held);
        assert!(server.store_queues.0.lock().is_empty());
    }
}
