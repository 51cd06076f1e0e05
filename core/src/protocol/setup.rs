//! The games, and the options with which a table is opened or changed.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::game::{Level, Rules};

/// How a rule set is chosen and shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Game {
    /// Sticks on a table, counting down.
    #[default]
    #[serde(rename = "21")]
    Sticks,
    /// Baskin Robbins 31: counting up aloud.
    #[serde(rename = "31")]
    Counting,
    /// Sticks, under rules drawn afresh for each round.
    #[serde(rename = "mystery")]
    Mystery,
    /// Several piles, and a move takes from one.
    #[serde(rename = "nim")]
    Nim,
}

impl Game {
    pub const ALL: [Self; 4] = [Self::Sticks, Self::Counting, Self::Mystery, Self::Nim];

    pub fn name(self) -> &'static str {
        match self {
            Self::Sticks => "21",
            Self::Counting => "31",
            Self::Mystery => "mystery",
            Self::Nim => "nim",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.name() == name)
    }

    pub fn default_rules(self) -> Option<Rules> {
        match self {
            Self::Sticks => Some(Rules::STICKS_21),
            Self::Counting => Some(Rules::BASKIN_ROBBINS_31),
            Self::Mystery => None,
            Self::Nim => Some(Rules::usual_nim(&[1, 3, 5, 7])),
        }
    }
}

/// Who can be matched with each other. Programs are kept apart from people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MatchQueue {
    pub game: Game,
    pub is_for_programs: bool,
}

/// The seat asked for by whoever opens a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opening {
    First,
    Second,
}

/// A game with its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub game: Game,
    /// `None` draws a mystery for each round.
    pub rules: Option<Rules>,
    pub seats: u8,
    /// Seconds for a turn, 0 for no clock; `None` leaves it to the server.
    pub clock: Option<u32>,
    pub level: Level,
    pub opening: Option<Opening>,
    /// Up to ten may come, and each round has as many seats as players.
    pub is_party: bool,
}

impl Setup {
    pub const SEATS: RangeInclusive<u8> = 2..=10;
    pub const MAX_CLOCK_SECS: u32 = 86_400;

    pub fn new(game: Game) -> Self {
        Self {
            game,
            rules: game.default_rules(),
            seats: 2,
            clock: None,
            level: Level::default(),
            opening: None,
            is_party: false,
        }
    }

    pub fn party(self) -> Self {
        Self { is_party: true, ..self }
    }

    /// How many people the table takes.
    pub fn capacity(self) -> u8 {
        if self.is_party { *Self::SEATS.end() } else { self.seats }
    }
}

/// A host's change to the next round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    Game { setup: Setup, keeps_seats: bool },
    Seats(u8),
}
