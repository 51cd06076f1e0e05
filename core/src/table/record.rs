//! What a table hands over for the records.

use super::{Access, Table, round::Outcome};
use crate::{
    game::{Moves, Rules},
    protocol::{Digest, EndReason, Game, Name, PlayerId, TournamentResults},
};
use std::net::IpAddr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameResult {
    Game(GameRecord),
    Pair(PairRecord),
    Tournament(TournamentRecord),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TournamentRecord {
    pub organiser: PlayerId,
    /// The organiser's.
    pub tokens: Vec<Digest>,
    pub results: TournamentResults,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    pub game: Game,
    pub rules: Rules,
    /// Whether anyone may replay it.
    pub public: bool,
    pub seats: Vec<SeatRecord>,
    pub moves: Moves,
    pub reason: EndReason,
    /// The only human was a guest, so this is the first record to go if any must.
    pub is_guest_against_bots: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatRecord {
    /// `None` for a bot.
    pub player: Option<PlayerId>,
    pub name: Name,
    pub won: bool,
    /// For the limit on records. It is not stored.
    pub address: Option<IpAddr>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PairRecord {
    pub game: Game,
    pub players: [PlayerId; 2],
    /// `None` is a draw.
    pub winner: Option<PlayerId>,
}

impl GameRecord {
    /// How many ordinary records it is as large as in the store.
    pub fn weight(&self) -> u32 {
        let seats: usize = self
            .seats
            .iter()
            .map(|seat| seat.name.len() + if seat.player.is_some() { 100 } else { 15 })
            .sum();
        (100 + seats + 4 * self.moves.len()).div_ceil(500) as u32
    }
}

impl Table {
    /// Lessons and puzzles are not recorded, nor is a round against bots in which the human never moved.
    /// Nobody is credited with what their stand-in won.
    pub(super) fn record(&self, outcome: Outcome) -> Option<GameResult> {
        let round = self.round.as_ref().filter(|_| self.series.is_recorded())?;
        let humans: Vec<_> =
            self.chairs.iter().enumerate().filter(|(_, chair)| chair.player.is_some()).collect();
        let alone = if let [(seat, _)] = humans[..] { Some(seat) } else { None };
        if alone.is_some_and(|seat| round.moves.len() <= seat) {
            return None;
        }
        let seats = (0..).zip(&self.chairs).map(|(seat, chair)| SeatRecord {
            player: chair.player,
            name: chair.name.clone(),
            address: chair.address,
            won: outcome.is_won_by(seat) && !(chair.bot && chair.player.is_some()),
        });
        Some(GameResult::Game(GameRecord {
            game: self.setup.game,
            rules: round.position.rules(),
            public: self.access == Access::Match,
            seats: seats.collect(),
            moves: round.moves.clone(),
            reason: outcome.reason,
            is_guest_against_bots: alone.is_some()
                && !self.people().any(|person| person.registered),
        }))
    }
}
