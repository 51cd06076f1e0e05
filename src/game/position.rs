use super::{Rules, Takes};

/// The move is not one of [`Position::legal_takes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that amount may not be taken here")]
#[non_exhaustive]
pub struct IllegalMove;

/// All that decides the rest of a game: the rules, the pile and the previous take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    rules: Rules,
    left: u16,
    previous: Option<u8>,
}

/// One move of a game, with the positions on either side of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlayedMove {
    pub before: Position,
    pub take: u8,
    pub after: Position,
}

/// Plays `moves` from the start, up to the first that is not legal.
pub(crate) fn replay(rules: Rules, moves: &[u8]) -> impl Iterator<Item = PlayedMove> {
    moves.iter().scan(Position::start(rules), |position, &take| {
        let before = std::mem::replace(position, position.after(take).ok()?);
        Some(PlayedMove { before, take, after: *position })
    })
}

impl Position {
    /// The position before the first move.
    pub fn start(rules: Rules) -> Self {
        Self::at(rules, rules.total(), None)
    }

    pub(crate) fn after_moves(rules: Rules, moves: &[u8]) -> Self {
        replay(rules, moves).last().map_or(Self::start(rules), |played| played.after)
    }

    pub(super) fn at(rules: Rules, left: u16, previous: Option<u8>) -> Self {
        Self { rules, left, previous }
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

    /// What the player to move may take. Empty once the game is over.
    pub fn legal_takes(self) -> Takes {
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
        self.left < u16::from(self.rules.takes().smallest())
    }

    /// The position after the player to move takes `take`.
    pub fn after(self, take: u8) -> Result<Self, IllegalMove> {
        if self.legal_takes().contains(take) {
            Ok(self.after_legal(take))
        } else {
            Err(IllegalMove)
        }
    }

    /// [`Position::after`], for a take that came from [`Position::legal_takes`].
    pub(super) fn after_legal(self, take: u8) -> Self {
        Self::at(self.rules, self.left - u16::from(take), Some(take))
    }
}
