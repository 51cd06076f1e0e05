//! Which player has which name on this server. A session claims a name before it uses it, and
//! releases it afterwards. One player may have it on several connections, and two players may never
//! have names that look alike.

use std::{
    collections::{HashMap, hash_map::Entry},
    hash::{BuildHasher, RandomState},
    sync::atomic::{AtomicUsize, Ordering},
};

use parking_lot::Mutex;

use crate::protocol::{Name, Person, PlayerId};

pub struct NameClaims {
    /// By a keyed hash of each of the name's keys, which is smaller than the key.
    claims: Mutex<HashMap<u64, Claim>>,
    hasher: RandomState,
    guests: AtomicUsize,
}

struct Claim {
    player: PlayerId,
    connections: u32,
}

impl NameClaims {
    pub fn new() -> Self {
        // Replicas start at different animals.
        let guests = usize::from(rand::random::<u16>()).into();
        Self { claims: Mutex::default(), hasher: RandomState::new(), guests }
    }

    fn slots(&self, person: &Person) -> Vec<u64> {
        person.name.keys().map(|key| self.hasher.hash_one(key)).collect()
    }

    /// A new guest, with a name that no one else has.
    pub fn claim_guest(&self) -> Person {
        self.claim_guest_for(PlayerId::random())
    }

    pub fn claim_guest_for(&self, player: PlayerId) -> Person {
        // A crowded server gives longer numbers.
        let mut candidates = (0..).map(|tries: u32| {
            let name =
                Name::guest(self.guests.fetch_add(1, Ordering::Relaxed), 2 + (tries / 2).min(7));
            Person { player, ..Person::guest(name) }
        });
        candidates.find(|guest| self.claim(guest)).expect("the candidates never end")
    }

    /// Fails if another player has the name, unless this one has registered it.
    pub fn claim(&self, person: &Person) -> bool {
        let (slots, player) = (self.slots(person), person.player);
        let mut claims = self.claims.lock();
        let is_anothers =
            |slot| claims.get(slot).is_some_and(|claim: &Claim| claim.player != player);
        if !person.registered && slots.iter().any(is_anothers) {
            return false;
        }
        for slot in slots {
            let earlier = claims.get(&slot).filter(|claim| claim.player == player);
            let connections = earlier.map_or(0, |claim| claim.connections) + 1;
            claims.insert(slot, Claim { player, connections });
        }
        true
    }

    pub fn release(&self, person: &Person) {
        let slots = self.slots(person);
        let mut claims = self.claims.lock();
        for slot in slots {
            if let Entry::Occupied(mut claim) = claims.entry(slot)
                && claim.get().player == person.player
            {
                claim.get_mut().connections -= 1;
                if claim.get().connections == 0 {
                    claim.remove();
                }
            }
        }
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.claims.lock().is_empty()
    }
}
