//! A set of amounts that is small enough to copy: those that the rules allow, that are legal, or that win.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::RulesError;

/// A set of amounts, each from 1 to 99: any eight, or all up to some number.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Takes {
    /// Ascending, then padded with zeros. A zero and then `n` stand for all up to `n`, if that is more than eight.
    amounts: [u8; Self::MAX_COUNT],
}

impl Takes {
    pub(crate) const MAX_COUNT: usize = 8;
    pub(crate) const MAX_AMOUNT: u8 = 99;
    pub(super) const ONE_TO_THREE: Self = Self { amounts: [1, 2, 3, 0, 0, 0, 0, 0] };

    pub(super) fn new(amounts: &[u8]) -> Result<Self, RulesError> {
        let mut sorted = amounts.to_vec();
        sorted.sort_unstable();
        sorted.dedup();
        let in_range = |amount| (1..=Self::MAX_AMOUNT).contains(amount);
        if sorted.len() > Self::MAX_COUNT || !sorted.iter().all(in_range) {
            return Err(RulesError::Takes);
        }
        let mut takes = Self::default();
        takes.amounts[..sorted.len()].copy_from_slice(&sorted);
        Ok(takes)
    }

    pub(super) fn up_to(top: u8) -> Self {
        if usize::from(top) > Self::MAX_COUNT {
            Self { amounts: [0, top, 0, 0, 0, 0, 0, 0] }
        } else {
            Self {
                amounts: [1, 2, 3, 4, 5, 6, 7, 8]
                    .map(|amount| if amount <= top { amount } else { 0 }),
            }
        }
    }

    /// Zero unless the set is too large to list.
    fn top(self) -> u8 {
        if self.amounts[0] == 0 { self.amounts[1] } else { 0 }
    }

    /// The amounts, smallest first.
    pub fn iter(self) -> impl Iterator<Item = u8> + Clone {
        let is_listed = self.top() == 0;
        (0..self.len())
            .map(move |index| if is_listed { self.amounts[index] } else { index as u8 + 1 })
    }

    /// Whether `amount` is in the set.
    pub fn contains(self, amount: u8) -> bool {
        amount != 0 && (self.amounts.contains(&amount) || amount < self.top())
    }

    /// How many amounts the set holds.
    pub fn len(self) -> usize {
        if self.top() > 0 {
            return self.top().into();
        }
        self.amounts.iter().position(|&amount| amount == 0).unwrap_or(Self::MAX_COUNT)
    }

    /// Whether the set holds no amount.
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub(crate) fn smallest(self) -> u8 {
        self.amounts[0].max(self.top().min(1))
    }

    pub(crate) fn largest(self) -> u8 {
        self.amounts.into_iter().max().unwrap_or(0)
    }

    /// Only for a set of up to eight.
    pub(crate) fn filter(self, mut keep: impl FnMut(u8) -> bool) -> Self {
        let mut kept = Self::default();
        let amounts = self.iter().filter(|&amount| keep(amount));
        for (slot, amount) in kept.amounts.iter_mut().zip(amounts) {
            *slot = amount;
        }
        kept
    }

    /// This set, or `fallback` if this one is empty.
    pub(super) fn or(self, fallback: Self) -> Self {
        if self.is_empty() { fallback } else { self }
    }
}

impl fmt::Debug for Takes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl Serialize for Takes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Takes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let amounts = Vec::deserialize(deserializer)?;
        let all = Self::up_to(amounts.len().min(Self::MAX_AMOUNT.into()) as u8);
        if all.iter().eq(amounts.iter().copied()) {
            Ok(all)
        } else {
            Self::new(&amounts).map_err(de::Error::custom)
        }
    }
}
