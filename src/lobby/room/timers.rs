//! What a room does with no request: it acts on its deadlines, and writes to its spectators.

use std::sync::Arc;

use super::{Room, State};
use crate::{
    lobby::{
        Lobby,
        spectators::{self, Spectators},
    },
    protocol::Time,
};

impl Room {
    pub(super) fn set_timer(&self, state: &mut State, lobby: &Lobby) {
        let deadline = state.activity.next_deadline();
        let too_late = |set: Time| deadline.map_or(state.indexed.closed, |due| due < set);
        if let Some(set) = state.timer.take_if(|set| too_late(*set)) {
            lobby.timers.cancel(set, self.code);
        }
        if let Some(due) = deadline.filter(|_| state.timer.is_none()) {
            lobby.timers.set(due, self.code);
            state.timer = Some(due);
        }
    }

    pub(in crate::lobby) fn on_timer(self: &Arc<Self>, lobby: &Arc<Lobby>, due: Time) {
        self.run(lobby, |state, _| state.timer.take_if(|set| *set == due));
    }

    /// Brings the spectators up to date, one at a time, letting players go first in between.
    pub(super) async fn flush_spectators(self: Arc<Self>, lobby: Arc<Lobby>) {
        loop {
            tokio::time::sleep(spectators::DELAY).await;
            let mut last = None;
            while let Some(served) = self.with_spectators(|spectators| spectators.flush_next(last))
            {
                last = Some(served);
                tokio::task::yield_now().await;
            }
            if self.with_spectators(Spectators::finish_flush) {
                return self.refresh(&lobby);
            }
        }
    }

    fn with_spectators<T>(&self, work: impl FnOnce(&mut Spectators) -> T) -> T {
        work(self.state.lock().spectators.get_or_insert_default())
    }
}
