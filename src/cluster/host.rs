//! Serving the tables that this replica owns to the players of the others.

use std::sync::Arc;

use super::{
    Cluster,
    message::{CallId, Message, VisitorId},
    post::Post,
};
use crate::{
    client::ClientId,
    lobby::{Answer, Attendee, Request},
    protocol::{Code, Event, Refusal},
    store::NodeId,
    table::{Action, Entry},
};

/// Another replica's player, at one table here.
pub struct Visitor {
    pub id: ClientId,
    pub node: NodeId,
    code: Code,
    post: Arc<Post>,
}

impl Visitor {
    pub fn deliver(&self, events: Vec<Event>) {
        if !events.is_empty() {
            self.post.send(self.node, &Message::Tell { to: self.id.0, code: self.code, events });
        }
    }
}

impl Cluster {
    pub(super) fn visitor(&self, node: NodeId, id: VisitorId, code: Code) -> Attendee {
        Attendee::Remote(Arc::new(Visitor {
            id: ClientId(id),
            node,
            code,
            post: self.post.clone(),
        }))
    }

    pub(super) fn ask_here(&self, from: &Attendee, code: Code, request: Request) -> Answer {
        // Looked at first, since a table joins the lobby before it leaves this list.
        let is_on_its_way = self.adopting.lock().contains(&code);
        match self.lobby.find(code) {
            Ok(room) => room.send(&self.lobby, from, request),
            Err(_) if is_on_its_way || !self.lobby.is_serving() => Err(Refusal::Paused),
            Err(_) if matches!(request, Request::Act(_) | Request::SpectatorChat(..)) => {
                Err(Refusal::NotAtTable)
            }
            Err(refusal) => Err(refusal),
        }
    }

    pub(super) fn return_here(&self, who: &Attendee, code: Code, entry: Entry) -> Answer {
        self.ask_here(who, code, Request::Return(entry))
    }

    pub(super) fn walk_out_here(&self, who: &Attendee, code: Code, how: Action) {
        if let Ok(room) = self.lobby.find(code) {
            room.walk_out(&self.lobby, who, how);
        }
    }

    pub(super) fn flush_for(&self, peer: NodeId, call: CallId) {
        let (lobby, post) = (self.lobby.clone(), self.post.clone());
        tokio::spawn(async move {
            lobby.ledger.catch_up().await;
            post.send(peer, &Message::Answer { call, answer: Ok(None) });
        });
    }

    /// Holds the seats of a replica's players, and tells it so.
    pub(super) fn let_visitors_go(&self, peer: NodeId) {
        for room in self.lobby.rooms() {
            room.strand(&self.lobby, |attendee| attendee.is_from(peer));
        }
        self.post.send(peer, &Message::Reset);
    }
}
