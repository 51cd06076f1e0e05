//! A tournament as it is stored. The field names here, and in the types used here, are part of the
//! storage format.

use serde::{Deserialize, Serialize};

use super::{ORGANISER, State, Tournament, tables::OpenTable};
use crate::{
    protocol::{Code, Time},
    table::{self, Table, Timing},
};

#[derive(Debug, Serialize, Deserialize)]
pub struct Snapshot {
    state: State,
    tables: Vec<(Code, table::Snapshot)>,
    unattended: bool,
}

impl Tournament {
    pub fn snapshot(&self) -> Option<Snapshot> {
        let tables =
            self.tables.iter().filter_map(|(&code, open)| Some((code, open.table.snapshot()?)));
        (!self.state.roster.is_empty()).then(|| Snapshot {
            state: self.state.clone(),
            tables: tables.collect(),
            unattended: self.is_unattended(),
        })
    }

    /// Each table sleeps until one of its own players is back. `None` if no tournament could have been
    /// in this state.
    pub fn restore(code: Code, saved: Snapshot, timing: Timing, now: Time) -> Option<Self> {
        let mut tournament = Self::with_state(code, saved.state, timing);
        for (code, saved) in saved.tables {
            let table = Table::restore(code, saved, timing, now)?;
            tournament.tables.insert(code, OpenTable { table, watchers: Vec::new() });
        }
        tournament.state.roster.mark_all_away(now);
        tournament.tables_due =
            tournament.tables.values().filter_map(|open| open.table.next_deadline()).min();
        tournament.expected_until = (!saved.unattended).then_some(now + timing.reconnect);
        tournament.is_consistent().then_some(tournament)
    }

    /// What the rest of this module takes for granted.
    fn is_consistent(&self) -> bool {
        let members = self.state.roster.members();
        let seated =
            |code| members.iter().filter(|member| self.seat_of(member.id) == Some(code)).count();
        members.first().is_some_and(|first| first.id == ORGANISER)
            && members.is_sorted_by(|one, other| one.id < other.id)
            && self.state.roster.is_consistent()
            && self.tables.iter().all(|(&code, open)| open.table.people().count() == seated(code))
    }
}
