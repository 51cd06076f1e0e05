//! The tables with nobody connected, whose seats are held for their players. There is a limit on
//! them in all, and one for each address. Past the limit in all, the address with the most gives up
//! its oldest, so one address cannot push out the others' tables.

use std::{
    cmp::Reverse,
    collections::{BTreeSet, HashMap},
    net::IpAddr,
};

use super::Activity;
use crate::protocol::{Code, Time, source_of};

/// Whom a held table counts against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Holder {
    Address(IpAddr),
    /// Its members came from several addresses, and none of them may cost the others the table.
    Shared(Code),
}

impl Holder {
    pub fn of(activity: &Activity) -> Self {
        let mut sources = activity.owners().into_iter().map(|person| person.address.map(source_of));
        let first =
            sources.next().flatten().filter(|&first| sources.all(|other| other == Some(first)));
        first.map_or(Self::Shared(activity.code()), Self::Address)
    }
}

#[derive(Default)]
pub struct HeldTables {
    by_holder: HashMap<Holder, BTreeSet<(Time, Code)>>,
    by_code: HashMap<Code, (Holder, Time)>,
    /// Each holder's count and oldest table. The last is the first to lose one.
    ranking: BTreeSet<(usize, Reverse<(Time, Code)>)>,
}

impl HeldTables {
    pub fn insert(&mut self, code: Code, holder: Holder, now: Time) {
        self.by_code.insert(code, (holder, now));
        self.change(holder, |tables| tables.insert((now, code)));
    }

    pub fn remove(&mut self, code: Code) {
        if let Some((holder, since)) = self.by_code.remove(&code) {
            self.change(holder, |tables| tables.remove(&(since, code)));
        }
    }

    fn change(&mut self, holder: Holder, change: impl FnOnce(&mut BTreeSet<(Time, Code)>) -> bool) {
        let rank = |tables: &BTreeSet<_>| Some((tables.len(), Reverse(*tables.first()?)));
        let tables = self.by_holder.entry(holder).or_default();
        if let Some(old) = rank(tables) {
            self.ranking.remove(&old);
        }
        change(tables);
        if let Some(new) = rank(tables) {
            self.ranking.insert(new);
        } else {
            self.by_holder.remove(&holder);
        }
    }

    /// The oldest table of whoever holds the most, if a limit is passed. A zero `each` is no limit.
    pub fn take_surplus(&mut self, in_all: usize, each: usize) -> Option<Code> {
        let &(count, Reverse((_, code))) = self.ranking.last()?;
        let is_surplus = self.by_code.len() > in_all || (each > 0 && count > each);
        if !is_surplus {
            return None;
        }
        self.remove(code);
        Some(code)
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.by_holder.is_empty() && self.by_code.is_empty() && self.ranking.is_empty()
    }
}
