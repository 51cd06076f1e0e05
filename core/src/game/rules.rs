//! A rule set: the piles at the start, the amounts that a move may take, and what the last move means.
//! Every [`Rules`] has been checked, so it has a first move and the solver can solve it.

use serde::{Deserialize, Serialize};

use super::{Piles, Takes};

/// What making the last move means for the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Last {
    /// The last mover is the only loser.
    Loses,
    /// The last mover is the only winner.
    Wins,
}

/// Why a rule set cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The total is out of range.
    #[error("the total must be from 2 to 999")]
    Total,
    /// There are no amounts or too many, or one is out of range.
    #[error("there must be 1 to 8 amounts, each from 1 to 99")]
    Takes,
    /// Every amount is larger than the total.
    #[error("the first player has no move")]
    NoFirstMove,
    /// There are too few piles or too many, or one is out of range.
    #[error("there must be 2 to 8 piles, each from 1 to 99")]
    Piles,
    /// No theorem solves several piles with limited amounts when the last move loses.
    #[error("with several piles, limited amounts need the last move to win")]
    LimitedAndLastLoses,
}

/// A playable rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Rules {
    total: u16,
    takes: Takes,
    last: Last,
    norepeat: bool,
    #[serde(skip_serializing_if = "Piles::is_none")]
    piles: Piles,
}

impl Rules {
    /// 21 sticks: take one to three, and the last stick loses.
    pub const STICKS_21: Self = Self::classic(21);
    /// Baskin Robbins 31: say one to three numbers, and 31 loses.
    pub const BASKIN_ROBBINS_31: Self = Self::classic(31);

    /// Checks and builds a rule set. The order of `takes` and repeats in it do not matter.
    pub fn new(total: u16, takes: &[u8], last: Last) -> Result<Self, RulesError> {
        if !(2..=999).contains(&total) {
            return Err(RulesError::Total);
        }
        let takes = Takes::new(takes)?;
        if takes.is_empty() {
            return Err(RulesError::Takes);
        }
        if u16::from(takes.smallest()) > total {
            return Err(RulesError::NoFirstMove);
        }
        Ok(Self { total, takes, last, norepeat: false, piles: Piles::NONE })
    }

    /// Several piles. With no `takes`, any amount may be taken.
    pub(crate) fn nim(sizes: &[u8], takes: &[u8], last: Last) -> Result<Self, RulesError> {
        let (piles, takes) = (Piles::new(sizes)?, Takes::new(takes)?);
        if sizes.contains(&0) {
            return Err(RulesError::Piles);
        }
        if !takes.is_empty() && last == Last::Loses {
            return Err(RulesError::LimitedAndLastLoses);
        }
        if sizes.iter().all(|&size| size < takes.smallest()) {
            return Err(RulesError::NoFirstMove);
        }
        let total = sizes.iter().copied().map(u16::from).sum();
        Ok(Self { total, takes, last, norepeat: false, piles })
    }

    /// Nim as it is usually played: any amount, and the last stick loses.
    pub(crate) fn usual_nim(sizes: &[u8]) -> Self {
        Self::nim(sizes, &[], Last::Loses).expect("constant piles are valid")
    }

    /// `None` for a game of one pile.
    pub(crate) fn piles(self) -> Option<Piles> {
        Some(self.piles).filter(|piles| !piles.is_none())
    }

    /// The amounts that a pile of this size allows.
    pub(super) fn takes_from(self, size: u16) -> Takes {
        let size = u8::try_from(size).unwrap_or(u8::MAX);
        if self.takes.is_empty() {
            Takes::up_to(size)
        } else if size >= self.takes.largest() {
            self.takes
        } else {
            self.takes.filter(|take| take <= size)
        }
    }

    /// The least that a move may take.
    pub(crate) fn smallest_take(self) -> u8 {
        self.takes.smallest().max(1)
    }

    pub(crate) const fn classic(total: u16) -> Self {
        Self {
            total,
            takes: Takes::ONE_TO_THREE,
            last: Last::Loses,
            norepeat: false,
            piles: Piles::NONE,
        }
    }

    /// Sets whether a player is barred from taking as many as the player before.
    /// The bar lifts when nothing else is legal.
    #[must_use]
    pub fn with_norepeat(self, norepeat: bool) -> Self {
        Self { norepeat: norepeat && self.piles.is_none(), ..self }
    }

    /// The size of the pile at the start, or of all the piles together.
    pub fn total(self) -> u16 {
        self.total
    }

    /// The count, in Baskin Robbins 31, at which `left` remains.
    pub(crate) fn count_at(self, left: u16) -> u16 {
        self.total.saturating_sub(left)
    }

    /// The amounts a move may take. In Nim, empty means any.
    pub fn takes(self) -> Takes {
        self.takes
    }

    /// Whether the last move loses or wins.
    pub fn last(self) -> Last {
        self.last
    }

    /// See [`Rules::with_norepeat`].
    pub fn norepeat(self) -> bool {
        self.norepeat
    }
}

#[derive(Deserialize)]
struct Unchecked {
    total: u16,
    takes: Vec<u8>,
    last: Last,
    norepeat: bool,
    piles: Option<Vec<u8>>,
}

impl TryFrom<Unchecked> for Rules {
    type Error = RulesError;

    fn try_from(rules: Unchecked) -> Result<Self, RulesError> {
        match rules.piles {
            Some(piles) => Self::nim(&piles, &rules.takes, rules.last),
            None => {
                Ok(Self::new(rules.total, &rules.takes, rules.last)?.with_norepeat(rules.norepeat))
            }
        }
    }
}
