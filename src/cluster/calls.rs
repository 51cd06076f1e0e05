//! Messages to another replica that wait for an answer. Each gets a number, and the answer comes
//! back with it. If the other replica is lost, its calls are given up at once. A session has few at
//! a time, which bounds them.

use std::{
    collections::HashMap,
    sync::atomic::{AtomicBool, AtomicU64, Ordering},
    time::Duration,
};

use parking_lot::Mutex;
use tokio::{sync::oneshot, time::timeout};

use super::{
    Cluster,
    message::{CallId, Message},
};
use crate::{lobby::Answer, protocol::Refusal, store::NodeId};

/// A silent peer is noticed sooner than this.
const TIMEOUT: Duration = Duration::from_secs(4);
const FLUSH_TIMEOUT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Calls {
    last: AtomicU64,
    is_closed: AtomicBool,
    waiting: Mutex<HashMap<CallId, (NodeId, oneshot::Sender<Answer>)>>,
}

/// A call that has been sent. Dropping it forgets it.
pub struct Call<'a> {
    calls: &'a Calls,
    id: CallId,
    answer: oneshot::Receiver<Answer>,
}

impl Calls {
    pub fn answer(&self, id: CallId, answer: Answer) {
        if let Some((_, caller)) = self.waiting.lock().remove(&id) {
            let _may_have_given_up = caller.send(answer);
        }
    }

    pub fn give_up(&self, on: impl Fn(NodeId) -> bool) {
        self.waiting.lock().retain(|_, (peer, _)| !on(*peer));
    }

    /// No answer can come any more, and waiting for one would hold up the player's goodbye.
    pub fn close(&self) {
        self.is_closed.store(true, Ordering::SeqCst);
        self.give_up(|_| true);
    }
}

impl Call<'_> {
    pub async fn answer(mut self) -> Answer {
        match timeout(TIMEOUT, &mut self.answer).await {
            Ok(Ok(answer)) => answer,
            _ => Err(Refusal::Unconfirmed),
        }
    }
}

impl Drop for Call<'_> {
    fn drop(&mut self) {
        self.calls.waiting.lock().remove(&self.id);
    }
}

impl Cluster {
    pub(super) fn call(&self, peer: NodeId, message: impl FnOnce(CallId) -> Message) -> Call<'_> {
        let id = self.calls.last.fetch_add(1, Ordering::Relaxed);
        let (caller, answer) = oneshot::channel();
        self.calls.waiting.lock().insert(id, (peer, caller));
        if self.calls.is_closed.load(Ordering::SeqCst) {
            self.calls.give_up(|_| true);
        } else {
            self.streams.send(peer, &message(id));
        }
        Call { calls: &self.calls, id, answer }
    }

    /// Waits, briefly, until the store holds what a player may have seen at any replica.
    pub async fn flush_all(&self) {
        let peers = self.streams.live_peers(self.node()).into_iter();
        let calls: Vec<_> =
            peers.map(|peer| self.call(peer, |call| Message::Flush { call })).collect();
        let everyone = async {
            self.pending.flush().await;
            for call in calls {
                let _ = call.answer().await;
            }
        };
        let _stale_is_better_than_nothing = timeout(FLUSH_TIMEOUT, everyone).await;
    }
}
