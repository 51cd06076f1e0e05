//! Keeping the store up to date with the lobby, and restoring the lobby from it.

mod pending;
mod writer;

use std::sync::Arc;

pub use self::{
    pending::PendingWrites,
    writer::{BatchTarget, Writer, Written},
};
use crate::{lobby::Lobby, protocol::Code, store::Store, table::Table};

/// The store, and what waits to be written to it.
#[derive(Clone)]
pub struct Storage {
    pub store: Arc<Store>,
    pub pending: Arc<PendingWrites>,
}

/// Opens tables from their stored codes and states. One that cannot be read stays in the store.
pub fn restore(lobby: &Arc<Lobby>, stored: Vec<(i64, String)>, prepare: fn(&mut Table)) {
    let mut restored = 0;
    for (number, state) in stored {
        let saved = Code::from_number(number).zip(serde_json::from_str(&state).ok());
        match saved.is_some_and(|(code, saved)| lobby.restore(code, saved, prepare)) {
            true => restored += 1,
            false => tracing::warn!(code = number, "a stored table cannot be read, and is skipped"),
        }
    }
    if restored > 0 {
        tracing::info!(tables = restored, "restored");
    }
}
