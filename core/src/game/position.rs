use serde::{Deserialize, Serialize};

use super::{Moves, PileMove, Piles, Rules, Takes};

/// The move is not one of [`Position::legal_takes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that amount may not be taken here")]
#[non_exhaustive]
pub struct IllegalMove;

/// All that decides the rest of a game: the rules, the piles and the previous take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    rules: Rules,
    left: u16,
    previous: Option<u8>,
    /// What is left in each, if there are several.
    piles: Piles,
}

/// How a view carries a position. [`Position`] itself cannot be deserialised, since nothing checks it.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Position")]
pub(crate) struct PositionFields {
    rules: Rules,
    left: u16,
    previous: Option<u8>,
    #[serde(default, skip_serializing_if = "Piles::is_none")]
    piles: Piles,
}

/// One move of a game, with the positions on either side of it.
#[derive(Clone, Copy, Debug)]
pub struct PlayedMove {
    pub before: Position,
    pub played: PileMove,
    pub after: Position,
}

/// Plays `moves` from the start, up to the first that is not legal.
pub fn replay(rules: Rules, moves: &Moves) -> impl Iterator<Item = PlayedMove> {
    moves.iter().scan(Position::start(rules), |position, played| {
        let before = std::mem::replace(position, position.play(played).ok()?);
        Some(PlayedMove { before, played, after: *position })
    })
}

impl Position {
    /// The position before the first move.
    pub fn start(rules: Rules) -> Self {
        Self {
            rules,
            left: rules.total(),
            previous: None,
            piles: rules.piles().unwrap_or(Piles::NONE),
        }
    }

    pub(crate) fn after_moves(rules: Rules, moves: &Moves) -> Self {
        replay(rules, moves).last().map_or(Self::start(rules), |played| played.after)
    }

    /// In a game of one pile.
    pub(super) fn at(rules: Rules, left: u16, previous: Option<u8>) -> Self {
        Self { rules, left, previous, piles: Piles::NONE }
    }

    /// In a game of several.
    pub(super) fn with_piles(rules: Rules, piles: Piles) -> Self {
        Self {
            rules,
            left: piles.sizes().iter().copied().map(u16::from).sum(),
            previous: None,
            piles,
        }
    }

    /// `None` for a game of one pile.
    #[doc(hidden)]
    pub fn piles(self) -> Option<Piles> {
        Some(self.piles).filter(|piles| !piles.is_none())
    }

    /// The piles that a move may take from, with their sizes, in a game of several.
    pub(super) fn open_piles(self) -> impl Iterator<Item = (u8, u8)> + Clone {
        self.piles.iter().filter(move |&(_, size)| size >= self.rules.smallest_take())
    }

    /// The pile that an amount alone must mean.
    pub(crate) fn only_pile(self) -> Option<u8> {
        let mut left = self.piles.iter().filter(|&(_, size)| size > 0);
        match left.next() {
            _ if self.piles.is_none() => Some(1),
            first => first.map(|(pile, _)| pile).filter(|_| left.next().is_none()),
        }
    }

    /// Every legal move.
    pub(crate) fn moves(self) -> impl Iterator<Item = PileMove> + Clone {
        let one = self.piles.is_none().then(|| (1, self.legal_takes()));
        let several =
            self.open_piles().map(move |(pile, size)| (pile, self.rules.takes_from(size)));
        one.into_iter()
            .chain(several)
            .flat_map(|(pile, takes)| takes.iter().map(move |take| PileMove { pile, take }))
    }

    pub(crate) fn play(self, played: PileMove) -> Result<Self, IllegalMove> {
        let legal = match self.piles() {
            None if played.pile == 1 => self.legal_takes(),
            piles => self
                .rules
                .takes_from(piles.and_then(|piles| piles.size_of(played.pile)).ok_or(IllegalMove)?),
        };
        legal.contains(played.take).then(|| self.play_legal(played)).ok_or(IllegalMove)
    }

    /// [`Position::play`], for a move that came from [`Position::moves`].
    pub(super) fn play_legal(self, played: PileMove) -> Self {
        match self.piles() {
            Some(piles) => Self {
                left: self.left - u16::from(played.take),
                piles: piles.after(played),
                ..self
            },
            None => self.after_legal(played.take),
        }
    }

    /// The position that a table says a move has left.
    pub(crate) fn as_announced(self, take: u8, left: u16, piles: Option<Piles>) -> Self {
        match piles {
            Some(piles) => Self { left, piles, ..self },
            None => Self::at(self.rules, left, Some(take)),
        }
    }

    /// The rules in force.
    pub fn rules(self) -> Rules {
        self.rules
    }

    /// What remains of the total.
    pub fn left(self) -> u16 {
        self.left
    }

    /// How much of the total is gone: the count, in Baskin Robbins 31.
    pub(crate) fn taken(self) -> u16 {
        self.rules.count_at(self.left)
    }

    /// What the player to move may take, from some pile. Empty once the game is over.
    pub fn legal_takes(self) -> Takes {
        if let Some(&largest) = self.piles.sizes().iter().max() {
            return self.rules.takes_from(largest);
        }
        let fitting = self.rules.takes().filter(|take| u16::from(take) <= self.left);
        match self.previous {
            Some(previous) if self.rules.norepeat() => {
                fitting.filter(|take| take != previous).or(fitting)
            }
            _ => fitting,
        }
    }

    /// Whether no move is left. The pile need not be empty.
    pub fn is_over(self) -> bool {
        match self.piles.is_none() {
            true => self.left < u16::from(self.rules.smallest_take()),
            false => self.open_piles().next().is_none(),
        }
    }

    /// The position after the player to move takes `take`. Only one pile may be left.
    pub fn after(self, take: u8) -> Result<Self, IllegalMove> {
        self.play(PileMove { pile: self.only_pile().ok_or(IllegalMove)?, take })
    }

    /// [`Position::after`], for a legal take in a game of one pile.
    pub(super) fn after_legal(self, take: u8) -> Self {
        Self::at(self.rules, self.left - u16::from(take), Some(take))
    }
}
