//! Which connection has which name.

use std::{
    collections::HashMap,
    hash::{BuildHasher, RandomState},
};

use parking_lot::Mutex;

use crate::{client::ClientId, protocol::Name, text::names};

#[derive(Default)]
pub struct Names {
    /// By a keyed hash of each of the name's keys, which is smaller than the key.
    owners: Mutex<HashMap<u64, ClientId>>,
    hasher: RandomState,
}

impl Names {
    fn slots(&self, name: &Name) -> Vec<u64> {
        names::keys(name).map(|key| self.hasher.hash_one(key)).collect()
    }

    /// Gives `owner` a name that no one else has.
    pub fn claim_guest(&self, owner: ClientId) -> Name {
        loop {
            let name = names::random_guest();
            if self.exchange(owner, None, &name, None) {
                return name;
            }
        }
    }

    /// Gives `owner` the name `new` in place of `old`, unless somebody other than `donor` has it.
    pub fn exchange(
        &self,
        owner: ClientId,
        old: Option<&Name>,
        new: &Name,
        donor: Option<ClientId>,
    ) -> bool {
        let (old, new) = (old.map(|old| self.slots(old)).unwrap_or_default(), self.slots(new));
        let mut owners = self.owners.lock();
        let is_available = |slot| owners.get(slot).is_none_or(|&o| o == owner || Some(o) == donor);
        if !new.iter().all(is_available) {
            return false;
        }
        vacate(&mut owners, owner, &old);
        owners.extend(new.into_iter().map(|slot| (slot, owner)));
        true
    }

    pub fn release(&self, owner: ClientId, name: &Name) {
        let slots = self.slots(name);
        vacate(&mut self.owners.lock(), owner, &slots);
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.owners.lock().is_empty()
    }
}

/// A slot that has passed to another connection stays theirs.
fn vacate(owners: &mut HashMap<u64, ClientId>, owner: ClientId, slots: &[u64]) {
    for slot in slots {
        if owners.get(slot) == Some(&owner) {
            owners.remove(slot);
        }
    }
}
