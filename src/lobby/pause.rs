//! Pausing all play. One server on its own never pauses, so this file can be skipped until
//! `cluster`, which allows play only for as long as it can be stored.

use std::sync::{Arc, atomic::Ordering::SeqCst};

use super::{ClientId, Lobby, directory::Directory};
use crate::{protocol::Time, table::Table};

impl Lobby {
    pub fn is_serving(&self) -> bool {
        self.serves_at(self.now())
    }

    pub(super) fn serves_at(&self, now: Time) -> bool {
        now < self.serves_until()
    }

    pub fn serves_until(&self) -> Time {
        Time::from_millis(self.serves_until_ms.load(SeqCst))
    }

    /// Sets when play pauses. If it was paused, every clock starts again and,
    /// with `recap`, everyone is shown the position.
    pub fn serve_until(self: &Arc<Self>, time: Time, recap: bool) {
        if !self.is_serving() {
            self.rooms().iter().for_each(|room| room.apply(self, Table::restart_clocks));
        }
        let previous =
            Time::from_millis(self.serves_until_ms.swap(time.as_millis() as u64, SeqCst));
        if recap {
            self.rooms().iter().for_each(|room| room.apply(self, Table::recap));
        } else if previous <= self.now() {
            self.rooms().iter().for_each(|room| room.refresh(self));
        }
    }

    /// Drops every table without storing it. Returns who was at them.
    pub fn give_up_tables(&self) -> Vec<ClientId> {
        let Directory { rooms, .. } = std::mem::take(&mut *self.directory.lock());
        rooms.values().flat_map(|room| room.give_up(self)).collect()
    }
}
