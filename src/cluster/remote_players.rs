//! Serving the tables that this replica owns to the players of the others.

use std::{any::Any, sync::Arc};

use super::{
    Cluster,
    message::{CallId, Message, RemoteId},
    streams::PeerStreams,
};
use crate::{
    lobby::{Answer, ClientId, EventSink, Sink, TableRequest},
    protocol::{Code, Event, Refusal},
    store::NodeId,
};

/// Another replica's player, at one table here.
struct RemotePlayer {
    id: ClientId,
    node: NodeId,
    code: Code,
    streams: Arc<PeerStreams>,
}

impl EventSink for RemotePlayer {
    fn id(&self) -> ClientId {
        self.id
    }

    fn send_events(&self, events: &mut dyn Iterator<Item = &Event>, _: std::time::Instant) {
        let events: Vec<Event> = events.cloned().collect();
        if !events.is_empty() {
            self.streams.send(self.node, &Message::Tell { to: self.id.0, code: self.code, events });
        }
    }
}

impl Cluster {
    pub(super) fn remote_player(&self, node: NodeId, id: RemoteId, code: Code) -> Sink {
        Arc::new(RemotePlayer { id: ClientId(id), node, code, streams: self.streams.clone() })
    }

    pub(super) fn ask_here(&self, from: &Sink, code: Code, request: TableRequest) -> Answer {
        // Looked at first, since a table joins the lobby before it leaves this list.
        let is_being_adopted = self.adopting.lock().contains(&code);
        if (is_being_adopted || !self.lobby.is_serving()) && self.lobby.find(code).is_err() {
            return Err(Refusal::Paused);
        }
        self.lobby.send(code, from, request)
    }

    pub(super) fn flush_for(&self, peer: NodeId, call: CallId) {
        let (pending, streams) = (self.pending.clone(), self.streams.clone());
        tokio::spawn(async move {
            pending.flush().await;
            streams.send(peer, &Message::Answer { call, answer: Ok(None) });
        });
    }

    /// Holds the seats of a replica's players, and tells it so.
    pub(super) fn drop_remote_players(&self, peer: NodeId) {
        let is_from_peer = |sink: &Sink| {
            (&**sink as &dyn Any)
                .downcast_ref::<RemotePlayer>()
                .is_some_and(|player| player.node == peer)
        };
        for room in self.lobby.rooms() {
            room.disconnect_where(&self.lobby, is_from_peer);
        }
        self.streams.send(peer, &Message::Reset);
    }
}
