//! A table's spectators. A move only adds to their backlog, and a separate task writes it, so the
//! players never wait for them.

use std::net::IpAddr;
use std::{
    collections::{BTreeMap, VecDeque},
    ops::Bound,
    time::Duration,
};

use super::{ClientId, Sink, chat_log::Speaker};
use crate::protocol::{Dismissal, Event, Name};

/// How long events gather before they are written.
pub const DELAY: Duration = Duration::from_millis(100);
/// At this size the backlog is written at once. Only programs play that fast.
const MAX_BACKLOG: usize = 4096;

#[derive(Default)]
pub struct Spectators {
    by_id: BTreeMap<ClientId, Spectator>,
    backlog: VecDeque<Event>,
    /// How many events have left the front of the backlog.
    dropped: usize,
    has_flush_task: bool,
}

struct Spectator {
    sink: Sink,
    /// These two come just after the spectator does.
    name: Option<Name>,
    address: Option<IpAddr>,
    seen: usize,
}

impl Spectators {
    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    pub fn sinks(&self) -> impl Iterator<Item = &Sink> {
        self.by_id.values().map(|spectator| &spectator.sink)
    }

    fn total(&self) -> usize {
        self.dropped + self.backlog.len()
    }

    pub fn admit(&mut self, sink: Sink) {
        self.by_id
            .insert(sink.id(), Spectator { sink, name: None, address: None, seen: self.total() });
    }

    pub fn has(&self, client: ClientId) -> bool {
        self.by_id.contains_key(&client)
    }

    pub fn remove(&mut self, client: ClientId) {
        self.by_id.remove(&client);
    }

    /// Returns the name that they had.
    pub fn set_name(&mut self, client: ClientId, name: Name) -> Option<Name> {
        self.by_id.get_mut(&client)?.name.replace(name)
    }

    pub fn set_address(&mut self, client: ClientId, address: Option<IpAddr>) {
        self.by_id.entry(client).and_modify(|spectator| spectator.address = address);
    }

    pub fn speakers(&self) -> impl Iterator<Item = Speaker> {
        self.by_id.iter().filter_map(|(&client, spectator)| {
            Some(Speaker {
                client: Some(client),
                name: spectator.name.clone()?,
                address: spectator.address,
            })
        })
    }

    /// Sends away the spectators with this name. Returns whether there were any.
    pub fn dismiss(&mut self, name: &Name) -> bool {
        let has_name = |_: &_, spectator: &mut Spectator| {
            spectator.name.as_ref().is_some_and(|own| own.matches(name))
        };
        let mut has_dismissed = false;
        for (_, spectator) in self.by_id.extract_if(.., has_name) {
            spectator.sink.send_event(&Event::Dismissed { reason: Dismissal::Removed });
            has_dismissed = true;
        }
        has_dismissed
    }

    pub fn push(&mut self, event: Event) {
        if self.backlog.len() == MAX_BACKLOG {
            let mut last = None;
            while let Some(served) = self.flush_next(last) {
                last = Some(served);
            }
            self.drop_seen();
        }
        if !self.by_id.is_empty() && !self.is_dismissed() {
            self.backlog.push_back(event);
        }
    }

    fn is_dismissed(&self) -> bool {
        matches!(self.backlog.back(), Some(Event::Dismissed { .. }))
    }

    pub fn is_flushed(&self) -> bool {
        !self.has_flush_task
    }

    /// Whether the caller must start a task to flush the backlog.
    pub fn needs_flush_task(&mut self) -> bool {
        !self.backlog.is_empty() && !std::mem::replace(&mut self.has_flush_task, true)
    }

    /// Sends this client what it has not seen, if it is a spectator. A dismissal ends its stay.
    pub fn flush(&mut self, client: ClientId) {
        let total = self.total();
        if let Some(spectator) = self.by_id.get_mut(&client) {
            let mut unseen = self.backlog.range(spectator.seen - self.dropped..);
            spectator.sink.send_events(&mut unseen, tokio::time::Instant::now().into_std());
            spectator.seen = total;
        }
        if self.is_dismissed() {
            self.remove(client);
        }
    }

    /// Flushes the spectator who comes after `last`, and returns who that was.
    pub fn flush_next(&mut self, last: Option<ClientId>) -> Option<ClientId> {
        let after = last.map_or(Bound::Unbounded, Bound::Excluded);
        let (&next, _) = self.by_id.range((after, Bound::Unbounded)).next()?;
        self.flush(next);
        Some(next)
    }

    /// Returns whether the flush task can end.
    pub fn finish_flush(&mut self) -> bool {
        self.drop_seen();
        self.has_flush_task = !self.backlog.is_empty();
        !self.has_flush_task
    }

    fn drop_seen(&mut self) {
        let seen_by_all = self.by_id.values().map(|s| s.seen).min().unwrap_or(self.total());
        self.backlog.drain(..seen_by_all - self.dropped);
        self.backlog.shrink_to_fit();
        self.dropped = seen_by_all;
    }
}
