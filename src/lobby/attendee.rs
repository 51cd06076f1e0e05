//! Someone at a table, as the table sees them.

use std::sync::Arc;

use crate::{
    client::{Client, ClientId},
    cluster::Visitor,
    protocol::Event,
    store::NodeId,
};

#[derive(Clone)]
pub enum Attendee {
    Local(Arc<Client>),
    /// Connected to another replica.
    Remote(Arc<Visitor>),
}

impl Attendee {
    pub fn id(&self) -> ClientId {
        match self {
            Self::Local(client) => client.id,
            Self::Remote(visitor) => visitor.id,
        }
    }

    pub fn is_from(&self, node: NodeId) -> bool {
        matches!(self, Self::Remote(visitor) if visitor.node == node)
    }

    pub fn deliver<'a>(&self, events: impl IntoIterator<Item = &'a Event>) {
        match self {
            Self::Local(client) => client.deliver(events),
            Self::Remote(visitor) => visitor.deliver(events.into_iter().cloned().collect()),
        }
    }
}
