//! What replicas tell each other of their players. It also shows which release each one runs.

use tokio::time::{Instant, sleep};

use super::{
    Cluster,
    message::{Message, NO_CALL},
    transport::KEEPALIVE,
};
use crate::{
    protocol::{Presence, Refusal},
    store::NodeId,
};

impl Cluster {
    pub(super) fn send_presence(&self) {
        let presence = Some(self.clients.presence());
        let message = Message::Answer { call: NO_CALL, answer: Ok(None), presence };
        for peer in self.streams.live_peers(self.node()) {
            self.streams.send(peer, &message);
        }
    }

    pub(super) fn note_presence(&self, peer: NodeId, presence: Presence) {
        let before = self.streams.replace_presence(peer, presence.clone()).unwrap_or_default();
        for seeker in presence.waiting.into_iter().filter(|seeker| !before.waiting.contains(seeker))
        {
            self.clients.announce(seeker);
        }
    }

    /// Among all the replicas. Those of the first release count for nothing.
    pub fn presence(&self) -> Presence {
        let mut all = self.clients.presence();
        for Presence { online, waiting } in
            self.streams.presences(self.node()).into_iter().flatten()
        {
            all.online += online;
            all.waiting.extend(waiting);
        }
        all
    }

    /// Refuses while a replica of the first release runs. One that has only just started is given
    /// time to show that it is not.
    pub async fn require_upgraded(&self) -> Result<(), Refusal> {
        let deadline = Instant::now() + 3 * KEEPALIVE;
        while self.streams.presences(self.node()).contains(&None) {
            if Instant::now() > deadline {
                return Err(Refusal::Upgrading);
            }
            sleep(KEEPALIVE / 10).await;
        }
        Ok(())
    }
}
