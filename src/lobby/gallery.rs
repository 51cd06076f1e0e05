//! A table's spectators. A move only adds to their backlog; a task of their own does the
//! writing, so the players never wait for it.

use std::{
    collections::{BTreeMap, VecDeque},
    ops::Bound,
    time::Duration,
};

use super::Attendee;
use crate::{client::ClientId, protocol::Event};

/// How long events gather before they are written.
pub const DELAY: Duration = Duration::from_millis(100);
/// Beyond this the table stops to serve everyone. Only programs play that fast.
const MAX_BACKLOG: usize = 4096;

#[derive(Default)]
pub struct Gallery {
    spectators: BTreeMap<ClientId, Spectator>,
    backlog: VecDeque<Event>,
    /// How many events have left the front of the backlog.
    forgotten: usize,
    has_usher: bool,
}

struct Spectator {
    attendee: Attendee,
    seen: usize,
}

impl Gallery {
    pub fn len(&self) -> usize {
        self.spectators.len()
    }

    pub fn attendees(&self) -> impl Iterator<Item = &Attendee> {
        self.spectators.values().map(|spectator| &spectator.attendee)
    }

    fn total(&self) -> usize {
        self.forgotten + self.backlog.len()
    }

    pub fn admit(&mut self, attendee: Attendee) {
        self.spectators.insert(attendee.id(), Spectator { attendee, seen: self.total() });
    }

    pub fn has(&self, client: ClientId) -> bool {
        self.spectators.contains_key(&client)
    }

    pub fn remove(&mut self, client: ClientId) {
        self.spectators.remove(&client);
    }

    pub fn push(&mut self, event: Event) {
        if self.backlog.len() == MAX_BACKLOG {
            let mut last = None;
            while let Some(served) = self.serve_next(last) {
                last = Some(served);
            }
            self.forget_seen();
        }
        if !self.spectators.is_empty() {
            self.backlog.push_back(event);
        }
    }

    pub fn is_flushed(&self) -> bool {
        !self.has_usher
    }

    /// Whether the caller must start a task to serve the backlog.
    pub fn needs_usher(&mut self) -> bool {
        !self.backlog.is_empty() && !std::mem::replace(&mut self.has_usher, true)
    }

    /// Sends this client what it has not seen, if it is a spectator.
    pub fn serve(&mut self, client: ClientId) {
        let total = self.total();
        if let Some(spectator) = self.spectators.get_mut(&client) {
            spectator.attendee.deliver(self.backlog.range(spectator.seen - self.forgotten..));
            spectator.seen = total;
        }
    }

    /// Serves the spectator who comes after `last`, and returns who that was.
    pub fn serve_next(&mut self, last: Option<ClientId>) -> Option<ClientId> {
        let after = last.map_or(Bound::Unbounded, Bound::Excluded);
        let (&next, _) = self.spectators.range((after, Bound::Unbounded)).next()?;
        self.serve(next);
        Some(next)
    }

    /// Returns whether the usher's work is done.
    pub fn finish_pass(&mut self) -> bool {
        self.forget_seen();
        self.has_usher = !self.backlog.is_empty();
        !self.has_usher
    }

    fn forget_seen(&mut self) {
        let seen_by_all = self.spectators.values().map(|s| s.seen).min().unwrap_or(self.total());
        self.backlog.drain(..seen_by_all - self.forgotten);
        self.backlog.shrink_to_fit();
        self.forgotten = seen_by_all;
    }
}
