//! What a room does in its own time: the alarm for its next deadline, and the usher for its spectators.

use std::sync::Arc;

use super::{Room, State};
use crate::{
    lobby::{
        Lobby,
        gallery::{self, Gallery},
    },
    protocol::Time,
};

impl Room {
    pub(super) fn set_alarm(&self, state: &mut State, lobby: &Lobby) {
        let deadline = state.table.next_deadline();
        let too_late = |set: Time| deadline.map_or(state.standing.closed, |due| due < set);
        if let Some(set) = state.alarm.take_if(|set| too_late(*set)) {
            lobby.alarms.cancel(set, self.code);
        }
        if let Some(due) = deadline.filter(|_| state.alarm.is_none()) {
            lobby.alarms.set(due, self.code);
            state.alarm = Some(due);
        }
    }

    pub(in crate::lobby) fn ring(self: &Arc<Self>, lobby: &Arc<Lobby>, due: Time) {
        self.run(lobby, |state, _| state.alarm.take_if(|set| *set == due));
    }

    /// Brings the spectators up to date, one at a time, letting players go first in between.
    pub(super) async fn usher(self: Arc<Self>, lobby: Arc<Lobby>) {
        loop {
            tokio::time::sleep(gallery::DELAY).await;
            let mut last = None;
            while let Some(served) = self.with_gallery(|gallery| gallery.serve_next(last)) {
                last = Some(served);
                tokio::task::yield_now().await;
            }
            if self.with_gallery(Gallery::finish_pass) {
                return self.refresh(&lobby);
            }
        }
    }

    fn with_gallery<T>(&self, work: impl FnOnce(&mut Gallery) -> T) -> T {
        work(self.state.lock().gallery.get_or_insert_default())
    }
}
