//! The indexes of open tables.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use super::Room;
use crate::protocol::{Code, Game, Time};

#[derive(Default)]
pub struct Directory {
    pub rooms: HashMap<Code, Arc<Room>>,
    /// For each game, the table at which somebody is waiting for a stranger.
    pub queue: HashMap<Game, Code>,
    listed: BTreeSet<Code>,
    /// Tables with nobody connected, oldest first.
    held: BTreeSet<(Time, Code)>,
}

/// What the directory knows of one table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IndexEntry {
    pub listed: bool,
    pub held_since: Option<Time>,
    pub closed: bool,
}

impl Directory {
    pub fn unused_code(&self) -> Code {
        loop {
            let code = Code::random(&mut rand::rng());
            if !self.rooms.contains_key(&code) {
                return code;
            }
        }
    }

    pub fn update(&mut self, code: Code, before: IndexEntry, after: IndexEntry) {
        match after.listed {
            true => self.listed.insert(code),
            false => self.listed.remove(&code),
        };
        if let Some(since) = before.held_since {
            self.held.remove(&(since, code));
        }
        self.held.extend(after.held_since.map(|since| (since, code)));
        if after.closed {
            self.queue.retain(|_, waiting| *waiting != code);
        }
    }

    /// The first `limit` running public tables, and how many there are.
    pub fn listed(&self, limit: usize) -> (Vec<Arc<Room>>, usize) {
        let rooms = self.listed.iter().take(limit).filter_map(|code| self.rooms.get(code));
        (rooms.cloned().collect(), self.listed.len())
    }

    /// The table that has been held longest, if more than `limit` are.
    pub fn oldest_beyond(&mut self, limit: usize) -> Option<Arc<Room>> {
        let (_, code) = if self.held.len() > limit { self.held.pop_first()? } else { return None };
        self.rooms.get(&code).cloned()
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.rooms.is_empty()
            && self.queue.is_empty()
            && self.listed.is_empty()
            && self.held.is_empty()
    }
}
