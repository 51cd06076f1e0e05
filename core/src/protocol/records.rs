//! What the store has to tell about finished games.

use serde::{Deserialize, Serialize};

use super::{EndReason, Game, Name, Seat};
use crate::game::{Mistake, Moves, Rules};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    pub name: Name,
    pub played: i64,
    pub won: i64,
    pub games: Vec<GameStats>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameStats {
    pub game: Game,
    pub played: i64,
    pub won: i64,
    pub rating: Option<Rating>,
}

/// A Glicko-2 rating, rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    pub value: i32,
    pub deviation: i32,
    pub pairs: i64,
    /// It rests on too few pairs, or on pairs played too long ago.
    pub provisional: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leader {
    pub name: Name,
    pub rating: Rating,
}

/// One finished round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PastGame {
    pub id: i64,
    /// In UTC, as RFC 3339.
    pub ended: String,
    pub game: Game,
    /// In turn order. A deleted account has no name.
    pub players: Vec<Option<Name>>,
    pub you: Option<Seat>,
    pub winners: Vec<Seat>,
    pub reason: EndReason,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replay {
    #[serde(flatten)]
    pub summary: PastGame,
    pub rules: Rules,
    #[serde(flatten)]
    pub moves: Moves,
    /// The coach's review, which only a duel has.
    pub mistakes: Option<Vec<Mistake>>,
}
