//! When each room next has a deadline. One task serves them all, which takes far less memory than a
//! task for each.

use std::{
    collections::BTreeSet,
    sync::{Arc, Weak},
};

use parking_lot::Mutex;
use tokio::{sync::Notify, time::timeout_at};

use super::Lobby;
use crate::protocol::{Code, Time};

#[derive(Default)]
pub struct Timers {
    set: Mutex<BTreeSet<(Time, Code)>>,
    has_new_first: Notify,
}

impl Timers {
    pub fn set(&self, due: Time, code: Code) {
        let mut set = self.set.lock();
        set.insert((due, code));
        if set.first() == Some(&(due, code)) {
            self.has_new_first.notify_one();
        }
    }

    pub fn cancel(&self, due: Time, code: Code) {
        self.set.lock().remove(&(due, code));
    }

    pub async fn run(self: Arc<Self>, lobby: Weak<Lobby>) {
        loop {
            let first = self.set.lock().first().copied();
            let change = self.has_new_first.notified();
            let Some((due, code)) = first else {
                change.await;
                continue;
            };
            let Some(instant) = lobby.upgrade().map(|lobby| lobby.instant(due)) else { return };
            if timeout_at(instant, change).await.is_err() {
                let Some(lobby) = lobby.upgrade() else { return };
                self.cancel(due, code);
                // In a task of its own, so that a panic at one table stops no other's clock.
                tokio::spawn(
                    async move { lobby.find(code).map(|room| room.on_timer(&lobby, due)) },
                );
            }
        }
    }
}
