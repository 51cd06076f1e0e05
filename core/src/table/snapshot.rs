//! A table as it is stored. It holds no deadline and no connection: the clocks of a restored table
//! start in full when someone returns.
//!
//! The field names here, and in the types used here, are part of the storage format.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    Attendance, Chair, Kind, Pair, Phase, Roster, Round, Table, Timing, course::LESSONS,
    round::Outcome,
};
use crate::{
    game::{Moves, Rules},
    protocol::{Code, Setup, Time},
};

#[derive(Debug, Serialize, Deserialize)]
pub struct Snapshot {
    kind: Kind,
    setup: Setup,
    next_setup: Option<Box<Setup>>,
    #[serde(flatten)]
    roster: Roster<Attendance>,
    chairs: Vec<Chair>,
    round: Option<SavedRound>,
    rounds_begun: u32,
    pair: Option<Box<Pair>>,
    unattended: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedRound {
    rules: Rules,
    #[serde(flatten)]
    moves: Moves,
    turn_secs: u32,
    outcome: Option<Outcome>,
}

impl Table {
    /// `None` if there is nothing to come back to: nobody holds a token for this table.
    pub fn snapshot(&self) -> Option<Snapshot> {
        if self.roster.is_empty() || (self.kind == Kind::Match && self.round.is_none()) {
            return None;
        }
        Some(Snapshot {
            kind: self.kind,
            setup: self.setup,
            next_setup: self.next_setup.clone(),
            roster: self.roster.clone(),
            chairs: self.chairs.to_vec(),
            round: self.round.as_ref().map(|round| SavedRound {
                rules: round.position.rules(),
                moves: round.moves.clone(),
                turn_secs: round.clock.map_or(0, |clock| super::seconds(clock.per_turn)),
                outcome: round.outcome,
            }),
            rounds_begun: self.rounds_begun,
            pair: self.pair.clone(),
            unattended: self.is_unattended(),
        })
    }

    /// `None` if no table could have been in this state.
    pub fn restore(code: Code, saved: Snapshot, timing: Timing, now: Time) -> Option<Self> {
        let mut roster = saved.roster;
        roster.mark_all_away(now);
        for member in roster.members_mut() {
            member.state.held_until = Some(now + timing.hold.max(timing.reconnect));
        }
        let mut table = Self {
            roster,
            next_setup: saved.next_setup,
            chairs: saved.chairs.into(),
            rounds_begun: saved.rounds_begun,
            pair: saved.pair,
            phase: Phase::Restored { is_expected: !saved.unattended },
            ..Self::new(code, saved.kind, saved.setup, timing, now)
        };
        if let Some(saved) = saved.round {
            let per_turn = Duration::from_secs(saved.turn_secs.into());
            let mut round = Round::new(saved.rules, table.setup.seats.max(1), per_turn, now);
            for played in saved.moves.iter() {
                round.play(played, now).ok()?;
            }
            round.outcome = saved.outcome;
            table.pair.iter_mut().for_each(|pair| pair.break_ends = round.outcome.map(|_| now));
            table.round = Some(round);
        }
        table.is_consistent().then_some(table)
    }

    /// What the rest of this module takes for granted.
    fn is_consistent(&self) -> bool {
        let seats = self.setup.seats;
        let is_member = |id| self.roster.get(id).is_some();
        let is_filled = |chair: &Chair| chair.bot || chair.holder.is_some_and(is_member);
        let round_fits = self.round.as_ref().is_none_or(|round| {
            self.chairs.len() == usize::from(seats)
                && match round.outcome {
                    Some(outcome) => outcome.seat < seats,
                    None => !round.position.is_over() && self.chairs.iter().all(is_filled),
                }
        });
        let pair_fits = self.pair.as_ref().is_none_or(|pair| {
            let is_seated = |&(id, _): &_| is_member(id) && self.seat_of(id).is_some();
            self.is_duel() && pair.sides.iter().all(is_seated)
        });
        [seats, self.coming_setup().seats].iter().all(|seats| Setup::SEATS.contains(seats))
            && (1..=usize::from(self.coming_setup().capacity())).contains(&self.roster.len())
            && self.roster.is_consistent()
            && !matches!(self.kind, Kind::Course { lesson, .. } if usize::from(lesson) >= LESSONS.len())
            && round_fits
            && pair_fits
    }
}
