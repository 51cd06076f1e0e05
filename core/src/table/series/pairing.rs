//! A table inside a tournament: how it is opened and ended, and the two games of a pairing.

use std::time::Duration;

use super::Series;
use crate::{
    game::PileMove,
    protocol::{Digest, EndReason, Event, Person, Time},
    table::{Effect, MemberId, Phase, Step, Table, round::Outcome},
};

const BREAK: Duration = Duration::from_secs(3);

impl Table {
    /// Seats these people under the ids that they have in the tournament, and starts.
    pub fn start_with(
        &mut self,
        people: impl Iterator<Item = (MemberId, Person, Digest)>,
        step: &mut Step,
    ) {
        for (id, person, token) in people {
            self.roster.add_with_id(id, person, token);
        }
        self.phase = Phase::Open;
        self.start_round(step);
    }

    pub fn has_member(&self, id: MemberId) -> bool {
        self.roster.get(id).is_some()
    }

    pub(in crate::table) fn is_pairing(&self) -> bool {
        matches!(self.series, Series::Pairing)
    }

    /// Which of its two games this is.
    pub(in crate::table) fn pairing_game(&self) -> Option<u8> {
        self.is_pairing().then_some(self.rounds_begun as u8)
    }

    pub fn is_unfinished_pairing(&self) -> bool {
        (self.is_pairing() && self.running().is_some()) || self.is_between_games()
    }

    pub(in crate::table) fn is_between_games(&self) -> bool {
        self.is_pairing() && self.rounds_begun == 1 && self.running().is_none() && !self.is_closed()
    }

    pub(super) fn second_game_starts(&self) -> Option<Time> {
        self.is_between_games().then(|| self.waiting_since + BREAK)
    }

    /// Call it before the turn ends.
    pub(in crate::table) fn report_decision(&self, played: Option<PileMove>, step: &mut Step) {
        if self.is_pairing()
            && let Some(round) = self.running()
            && let Some(member) = self.chairs[usize::from(round.to_move())].holder
        {
            step.effects.push(Effect::Decided { member, position: round.position, played });
        }
    }

    pub(super) fn score_pairing(&mut self, outcome: Outcome, step: &mut Step) {
        self.waiting_since = step.now;
        for (seat, chair) in (0..).zip(&self.chairs) {
            if let Some(member) = chair.holder {
                step.effects.push(Effect::Scored { member, won: outcome.is_won_by(seat) });
            }
        }
    }

    /// It is started and ended, so that the opponent is shown both results.
    pub(super) fn forfeit_second_game(&mut self, id: MemberId, reason: EndReason, step: &mut Step) {
        if self.is_between_games() {
            self.start_round(step);
            if let Some(seat) = self.playing_seat(id) {
                self.forfeit(seat, reason, step);
            }
        }
    }

    /// Closes the table. A round that is running gets no result.
    pub fn cut_short(&mut self, step: &mut Step) {
        let reason = EndReason::CutShort;
        if self.running().is_some() {
            self.broadcast(Event::End { winners: Vec::new(), losers: Vec::new(), reason }, step);
        }
        self.close_unrecorded(reason, step);
    }
}
