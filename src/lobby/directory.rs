//! The indexes of open tables: by code, those that are listed, and those that are held. They share
//! one lock, which a move does not take. A room updates its own entry whenever what it should say
//! has changed.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use super::{Room, held::HeldTables};
use crate::protocol::{Code, MatchQueue};

#[derive(Default)]
pub struct Directory {
    pub rooms: HashMap<Code, Arc<Room>>,
    /// For each queue, the table at which somebody is waiting for a stranger.
    pub queue: HashMap<MatchQueue, Code>,
    listed: BTreeSet<Code>,
    pub held: HeldTables,
}

/// What the directory knows of one table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IndexEntry {
    pub listed: bool,
    pub held: bool,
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

    pub fn update(&mut self, code: Code, after: IndexEntry) {
        if after.listed {
            self.listed.insert(code);
        } else {
            self.listed.remove(&code);
        }
        if !after.held {
            self.held.remove(code);
        }
        if after.closed {
            self.queue.retain(|_, waiting| *waiting != code);
        }
    }

    /// The first `limit` running public tables, and how many there are.
    pub fn listed(&self, limit: usize) -> (Vec<Arc<Room>>, usize) {
        let rooms = self.listed.iter().take(limit).filter_map(|code| self.rooms.get(code));
        (rooms.cloned().collect(), self.listed.len())
    }

    /// See [`HeldTables::take_surplus`].
    pub fn take_surplus(&mut self, in_all: u32, each: u32) -> Option<Arc<Room>> {
        self.rooms.get(&self.held.take_surplus(in_all as usize, each as usize)?).cloned()
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.rooms.is_empty()
            && self.queue.is_empty()
            && self.listed.is_empty()
            && self.held.is_empty()
    }
}
