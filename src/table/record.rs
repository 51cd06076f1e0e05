//! What a table hands over for the records.

use super::{Kind, Table, round::Outcome};
use crate::{
    game::Rules,
    protocol::{EndReason, Game, Name, PlayerId},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameResult {
    Game(GameRecord),
    Pair(PairRecord),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    pub game: Game,
    pub rules: Rules,
    /// Whether anyone may replay it.
    pub public: bool,
    pub seats: Vec<SeatRecord>,
    pub moves: Vec<u8>,
    pub reason: EndReason,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatRecord {
    /// `None` for a bot.
    pub player: Option<PlayerId>,
    pub name: Name,
    pub won: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PairRecord {
    pub game: Game,
    pub players: [PlayerId; 2],
    /// `None` is a draw.
    pub winner: Option<PlayerId>,
}

impl Table {
    /// Lessons are not recorded, and nobody is credited with what their stand-in won.
    pub(super) fn record(&self, outcome: Outcome) -> Option<GameResult> {
        let round = self.round.as_ref().filter(|_| !matches!(self.kind, Kind::Course { .. }))?;
        let seats = (0..).zip(&self.chairs).map(|(seat, chair)| SeatRecord {
            player: chair.player,
            name: chair.name.clone(),
            won: outcome.is_won_by(seat) && !(chair.bot && chair.player.is_some()),
        });
        Some(GameResult::Game(GameRecord {
            game: self.setup.game,
            rules: round.position.rules(),
            public: self.kind == Kind::Match,
            seats: seats.collect(),
            moves: round.moves.clone(),
            reason: outcome.reason,
        }))
    }
}
