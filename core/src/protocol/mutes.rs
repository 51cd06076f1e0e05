//! Whose chat a player does not want to see.

use serde::{Deserialize, Serialize};

use super::{Name, Refusal};

const MAX_MUTED: usize = 32;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mutes(Box<[Mute]>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Mute {
    /// Renames are hidden too, so this may be the only name that the player knows.
    typed: Name,
    current: Name,
}

impl Mutes {
    pub fn contains(&self, name: &Name) -> bool {
        self.0.iter().any(|mute| mute.current.matches(name))
    }

    pub fn set(&mut self, name: &Name, muted: bool) -> Result<(), Refusal> {
        if muted && self.0.len() >= MAX_MUTED {
            return Err(Refusal::TooManyMuted);
        }
        let stays =
            |mute: &&Mute| !mute.current.matches(name) && (muted || !mute.typed.matches(name));
        let added = muted.then(|| Mute { typed: name.clone(), current: name.clone() });
        self.0 = self.0.iter().filter(stays).cloned().chain(added).collect();
        Ok(())
    }

    /// Adds as many as there is room for.
    pub fn merge(&mut self, other: &Self) {
        let new = other.0.iter().filter(|mute| !self.contains(&mute.current));
        self.0 = self.0.iter().chain(new).take(MAX_MUTED).cloned().collect();
    }

    pub fn follow_rename(&mut self, from: &Name, to: &Name) {
        for mute in self.0.iter_mut().filter(|mute| mute.current.matches(from)) {
            mute.current = to.clone();
        }
    }
}
