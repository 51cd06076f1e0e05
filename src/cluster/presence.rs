//! What replicas tell each other of their players: how many are online, and who waits for a stranger.

use super::{Cluster, message::Message};
use crate::{protocol::Presence, store::NodeId};

impl Cluster {
    pub(super) fn send_presence(&self) {
        let message = Message::Presence(self.clients.presence());
        for peer in self.streams.live_peers(self.node()) {
            self.streams.send(peer, &message);
        }
    }

    pub(super) fn note_presence(&self, peer: NodeId, presence: Presence) {
        let before = self.streams.replace_presence(peer, presence.clone());
        for seeker in presence.waiting {
            if !before.waiting.contains(&seeker) {
                self.clients.announce(seeker);
            }
        }
    }

    /// Among all the replicas.
    pub fn presence(&self) -> Presence {
        let mut all = self.clients.presence();
        for Presence { online, waiting } in self.streams.presences(self.node()) {
            all.online += online;
            all.waiting.extend(waiting);
        }
        all
    }
}
