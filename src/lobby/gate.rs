//! Whether tables may be played. One server alone always may. A replica may only for as long as
//! its latest stored batch allows, so it stops by itself when it cannot reach the database.

use std::sync::{Arc, atomic::Ordering::SeqCst};

use super::{Lobby, directory::Directory};
use crate::{
    client::Client,
    protocol::{Code, Event, Time},
    table::Table,
};

impl Lobby {
    pub fn is_serving(&self) -> bool {
        self.serves_at(self.now())
    }

    pub(super) fn serves_at(&self, now: Time) -> bool {
        now < self.serves_until()
    }

    pub fn serves_until(&self) -> Time {
        Time::from_millis(self.gate_closes_ms.load(SeqCst))
    }

    /// Moves the time at which the gate closes. If it had closed, every clock starts again and,
    /// with `recap`, everyone is shown the position.
    pub fn serve_until(self: &Arc<Self>, time: Time, recap: bool) {
        if !self.is_serving() {
            self.rooms().iter().for_each(|room| room.apply(self, Table::restart_clocks));
        }
        let closed = Time::from_millis(self.gate_closes_ms.swap(time.as_millis() as u64, SeqCst));
        if recap {
            self.rooms().iter().for_each(|room| room.apply(self, Table::recap));
        } else if closed <= self.now() {
            self.rooms().iter().for_each(|room| room.refresh(self));
        }
    }

    pub fn announce_pause(&self) {
        for client in self.clients() {
            if client.lock().player.table().is_some() {
                client.tell(Event::Paused);
            }
        }
    }

    /// Gives up every table. Returns who was at which, and whether they were only watching.
    pub fn retire(&self) -> Vec<(Arc<Client>, Code, bool)> {
        let Directory { rooms, .. } = std::mem::take(&mut *self.directory.lock());
        let mut clients = Vec::new();
        for (code, room) in rooms {
            let present = room.retire(self).into_iter();
            clients.extend(present.map(|(client, watching)| (client, code, watching)));
        }
        clients
    }
}
