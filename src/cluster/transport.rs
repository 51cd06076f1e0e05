//! The two tasks that carry the streams to and from the database.

use std::{sync::atomic::Ordering, time::Duration};

use tokio::time::{Instant, sleep, timeout_at};

use super::{Cluster, message::Message, streams::ReceivedMessages};
use crate::{
    lobby::TableRequest,
    protocol::Time,
    store::{
        NodeId,
        postgres::{NotifyListener, NotifySender},
    },
};

const KEEPALIVE: Duration = Duration::from_millis(500);
/// A replica that has not received even its own notifications for this long pauses.
const MAX_LISTENER_SILENCE: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_millis(200);

impl Cluster {
    /// Whatever gathers during one trip to the database goes together in the next.
    pub(super) async fn send_forever(&self, sender: &NotifySender) {
        let mut keepalive = Instant::now();
        loop {
            let _ = timeout_at(keepalive, self.streams.filled.notified()).await;
            let everyone = Instant::now() >= keepalive;
            if everyone {
                keepalive = Instant::now() + KEEPALIVE;
                self.send_presence();
            }
            let payloads = self.streams.take_payloads(self.node(), everyone);
            if !payloads.is_empty()
                && let Err(error) = sender.send(payloads).await
            {
                tracing::debug!(%error, "notifications to other replicas were lost");
                sleep(RETRY).await;
            }
        }
    }

    pub(super) async fn listen_forever(&self, first: NotifyListener) {
        let (mut listener, mut node) = (Ok(first), self.node.subscribe());
        loop {
            let receive_all = async {
                let mut listener = listener?;
                loop {
                    self.receive(listener.next().await?.payload());
                    tokio::task::coop::consume_budget().await;
                }
            };
            tokio::select! {
                biased;
                _ = node.changed() => {}
                Err::<(), crate::store::StoreError>(error) = receive_all => {
                    tracing::debug!(%error, "cannot listen to the other replicas");
                    sleep(RETRY).await;
                }
            }
            let own = *node.borrow_and_update();
            listener = self.store.listen(own).await;
        }
    }

    pub(super) fn is_listener_silent(&self) -> bool {
        self.lobby.now()
            > Time::from_millis(self.last_received_ms.load(Ordering::Relaxed))
                + MAX_LISTENER_SILENCE
    }

    fn receive(&self, payload: &str) {
        let Some(ReceivedMessages { from, after_loss, lines }) = self.streams.receive(payload)
        else {
            return;
        };
        self.last_received_ms.store(self.lobby.now().as_millis() as u64, Ordering::Relaxed);
        if after_loss && from != self.node() {
            tracing::warn!(peer = from.0, "messages from a replica were lost; repairing");
            self.mark_peer_lost(from);
        }
        for line in lines.lines() {
            match serde_json::from_str(line) {
                Ok(message) => self.handle(from, message),
                Err(_) => {
                    tracing::warn!(peer = from.0, "a replica's message cannot be read; repairing");
                    self.mark_peer_lost(from);
                }
            }
        }
    }

    fn handle(&self, peer: NodeId, message: Message) {
        match message {
            Message::Ask { call, from, code, request } => {
                let answer = self.ask_here(&self.remote_player(peer, from, code), code, request);
                self.streams.send(peer, &Message::Answer { call, answer });
            }
            Message::Return { from, code, entry } => {
                let answer = self.ask_here(
                    &self.remote_player(peer, from, code),
                    code,
                    TableRequest::Return(entry),
                );
                self.streams.send(peer, &Message::Returned { to: from, code, answer });
            }
            Message::Detach { from, code, how } => {
                self.lobby.detach(code, &self.remote_player(peer, from, code), how);
            }
            Message::Flush { call } => self.flush_for(peer, call),
            Message::Tell { to, code, events } => self.forward_events(peer, to, code, &events),
            Message::Presence(presence) => self.note_presence(peer, presence),
            Message::Answer { call, answer } => self.calls.answer(call, answer),
            Message::Returned { to, code, answer } => self.returned(peer, to, code, answer),
            Message::Reset => self.mark_owner_lost(peer),
            Message::Leaving => {
                self.mark_peer_lost(peer);
                self.pending.write_now.notify_one();
            }
        }
    }
}
