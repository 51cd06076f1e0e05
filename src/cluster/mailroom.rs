//! The two tasks that carry the post to and from the database.

use std::{sync::atomic::Ordering, time::Duration};

use tokio::time::{Instant, sleep, timeout_at};

use super::{Cluster, message::Message, post::Delivery};
use crate::{
    protocol::Time,
    store::{
        NodeId,
        postgres::{NotifyListener, NotifySender},
    },
};

const KEEPALIVE: Duration = Duration::from_millis(500);
/// A replica that has not heard even its own notes for this long cannot hear its visitors.
const DEAF_AFTER: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_millis(200);

impl Cluster {
    /// Whatever gathers during one trip to the database goes together in the next.
    pub(super) async fn send_forever(&self, sender: &NotifySender) {
        let mut keepalive = Instant::now();
        loop {
            let _ = timeout_at(keepalive, self.post.filled.notified()).await;
            let everyone = Instant::now() >= keepalive;
            if everyone {
                keepalive = Instant::now() + KEEPALIVE;
            }
            let notes = self.post.take_notes(self.node(), everyone);
            if !notes.is_empty()
                && let Err(error) = sender.send(notes).await
            {
                tracing::debug!(%error, "notes to other replicas were lost");
                sleep(RETRY).await;
            }
        }
    }

    pub(super) async fn listen_forever(&self, first: NotifyListener) {
        let (mut listener, mut node) = (Ok(first), self.node.subscribe());
        loop {
            let hear = async {
                let mut listener = listener?;
                loop {
                    self.receive(listener.next().await?.payload());
                    tokio::task::coop::consume_budget().await;
                }
            };
            tokio::select! {
                biased;
                _ = node.changed() => {}
                Err::<(), crate::store::StoreError>(error) = hear => {
                    tracing::debug!(%error, "cannot hear the other replicas");
                    sleep(RETRY).await;
                }
            }
            let own = *node.borrow_and_update();
            listener = self.store.listen(own).await;
        }
    }

    pub(super) fn is_deaf(&self) -> bool {
        self.lobby.now() > Time::from_millis(self.heard_ms.load(Ordering::Relaxed)) + DEAF_AFTER
    }

    fn receive(&self, note: &str) {
        let Some(Delivery { from, after_loss, lines }) = self.post.receive(note) else { return };
        self.heard_ms.store(self.lobby.now().as_millis() as u64, Ordering::Relaxed);
        if after_loss && from != self.node() {
            tracing::warn!(peer = from.0, "messages from a replica were lost; repairing");
            self.lose_touch(from);
        }
        for line in lines.lines() {
            match serde_json::from_str(line) {
                Ok(message) => self.handle(from, message),
                Err(_) => {
                    tracing::warn!(peer = from.0, "a replica's message cannot be read; repairing");
                    self.lose_touch(from);
                }
            }
        }
    }

    fn handle(&self, peer: NodeId, message: Message) {
        match message {
            Message::Ask { call, from, code, request } => {
                let answer = self.ask_here(&self.visitor(peer, from, code), code, request);
                self.post.send(peer, &Message::Answer { call, answer });
            }
            Message::Return { from, code, entry } => {
                let answer = self.return_here(&self.visitor(peer, from, code), code, entry);
                self.post.send(peer, &Message::Returned { to: from, code, answer });
            }
            Message::WalkOut { from, code, how } => {
                self.walk_out_here(&self.visitor(peer, from, code), code, how);
            }
            Message::Flush { call } => self.flush_for(peer, call),
            Message::Tell { to, code, events } => self.pass_on(peer, to, code, &events),
            Message::Answer { call, answer } => self.calls.answer(call, answer),
            Message::Returned { to, code, answer } => self.returned(peer, to, code, answer),
            Message::Reset => self.doubt_host(peer),
            Message::Leaving => {
                self.lose_touch(peer);
                self.lobby.ledger.hurry.notify_one();
            }
        }
    }
}
