//! Keeping the store up to date with the lobby, and restoring the lobby from it. Play never waits
//! for the disk: a room that has changed is noted in `PendingWrites`, and the `Writer` commits all
//! such rooms together. At a start, `restore` opens the tables that were stored.

mod pending;
mod writer;

use std::sync::Arc;

pub use self::{
    pending::PendingWrites,
    writer::{BatchTarget, Writer, Written},
};
use crate::{
    lobby::{Activity, Lobby},
    protocol::Code,
    store::Store,
};

/// The store, and what waits to be written to it.
#[derive(Clone)]
pub struct Storage {
    pub store: Arc<Store>,
    pub pending: Arc<PendingWrites>,
}

/// Opens tables from their stored codes and states. One that cannot be read stays in the store.
pub fn restore(lobby: &Arc<Lobby>, stored: Vec<(i64, String)>, prepare: fn(&mut Activity)) {
    let mut restored = 0;
    for (number, state) in stored {
        if Code::from_number(number).is_some_and(|code| lobby.restore(code, &state, prepare)) {
            restored += 1;
        } else {
            tracing::warn!(code = number, "a stored table cannot be read, and is skipped");
        }
    }
    if restored > 0 {
        tracing::info!(tables = restored, "restored");
    }
}
