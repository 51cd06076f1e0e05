//! A room's two tasks: the alarm for its next deadline, and the usher for its spectators.

use std::sync::Arc;

use super::{Room, State};
use crate::{
    lobby::{
        Lobby,
        gallery::{self, Gallery},
    },
    table::Time,
};

impl Room {
    pub(super) fn set_alarm(self: &Arc<Self>, state: &mut State, lobby: &Arc<Lobby>) {
        let deadline = state.table.next_deadline();
        let too_late = |set: Time| deadline.map_or(state.standing.closed, |due| due < set);
        if let Some((_, alarm)) = state.alarm.take_if(|(set, _)| too_late(*set)) {
            alarm.abort();
        }
        if let Some(due) = deadline.filter(|_| state.alarm.is_none()) {
            let (room, owner) = (self.clone(), lobby.clone());
            let alarm = lobby.runtime.spawn(async move {
                tokio::time::sleep_until(owner.instant(due)).await;
                room.run(&owner, |state, _| state.alarm.take_if(|(set, _)| *set == due));
            });
            state.alarm = Some((due, alarm.abort_handle()));
        }
    }

    pub(in crate::lobby) fn stop_alarm(&self) {
        if let Some((_, alarm)) = self.state.lock().alarm.take() {
            alarm.abort();
        }
    }

    /// Brings the spectators up to date, one at a time, letting players go first in between.
    pub(super) async fn usher(self: Arc<Self>) {
        loop {
            tokio::time::sleep(gallery::DELAY).await;
            let mut last = None;
            while let Some(served) = self.with_gallery(|gallery| gallery.serve_next(last)) {
                last = Some(served);
                tokio::task::yield_now().await;
            }
            if self.with_gallery(Gallery::finish_pass) {
                return;
            }
        }
    }

    fn with_gallery<T>(&self, work: impl FnOnce(&mut Gallery) -> T) -> T {
        work(self.state.lock().gallery.get_or_insert_default())
    }
}
