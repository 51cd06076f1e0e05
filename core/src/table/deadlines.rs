//! What happens because time passed.

use super::{Kind, MemberId, Phase, Step, Table, seconds};
use crate::protocol::{EndReason, Event, Time};

/// When two fall on one instant they come in this order.
enum Due {
    Warning,
    HoldEnds(MemberId),
    TurnEnds,
    /// The wait for a stranger, or the break between two games, is over.
    RoundStarts,
    NoLongerExpected,
}

impl Table {
    /// When [`Table::settle`] next has something to do.
    pub fn next_deadline(&self) -> Option<Time> {
        self.next_due().map(|(time, _)| time)
    }

    fn next_due(&self) -> Option<(Time, Due)> {
        let is_open = self.phase == Phase::Open;
        let clock = self.running().and_then(|round| round.clock);
        let clock = clock.filter(|_| is_open && self.awaited_mover().is_none());
        let pair_break = self
            .pair
            .as_ref()
            .and_then(|pair| pair.break_ends)
            .or(self.second_game_starts())
            .filter(|_| is_open);
        let holds =
            (self.roster.iter()).filter_map(|m| Some((m.state.held_until?, Due::HoldEnds(m.id))));
        let is_expected = self.phase == Phase::Restored { is_expected: true };
        let waiting = is_open && self.kind == Kind::Match && self.round.is_none();
        (clock.and_then(|clock| clock.warning).map(|time| (time, Due::Warning)).into_iter())
            .chain(holds)
            .chain(clock.map(|clock| (clock.deadline, Due::TurnEnds)))
            .chain(
                waiting.then(|| self.fallback_time()).or(pair_break).map(|t| (t, Due::RoundStarts)),
            )
            .chain(
                is_expected.then(|| (self.opened + self.timing.reconnect, Due::NoLongerExpected)),
            )
            .min_by_key(|&(time, _)| time)
    }

    pub(super) fn fallback_time(&self) -> Time {
        self.opened + self.timing.bot_fallback
    }

    /// Acts on every deadline up to `step.now`, earliest first.
    pub fn settle(&mut self, step: &mut Step) {
        while let Some((_, due)) = self.next_due().filter(|&(time, _)| time <= step.now) {
            match due {
                Due::Warning => self.warn(step),
                // Nobody came back after a restart, so nobody has lost.
                Due::HoldEnds(_) if self.is_restored() => self.close(),
                Due::HoldEnds(id) => self.depart(id, EndReason::Abandon, None, step),
                Due::TurnEnds => self.time_out(step),
                Due::RoundStarts => self.start_round(step),
                Due::NoLongerExpected => self.phase = Phase::Restored { is_expected: false },
            }
        }
    }

    fn warn(&mut self, step: &mut Step) {
        let Some(round) = &mut self.round else { return };
        let seat = round.to_move();
        let Some(clock) = &mut round.clock else { return };
        clock.warning = None;
        let seconds = seconds(clock.deadline.saturating_sub(step.now));
        if let Some(id) = self.chairs[usize::from(seat)].holder.filter(|_| seconds > 0) {
            self.tell(id, Event::Hurry { seat, seconds }, step);
        }
    }

    fn time_out(&mut self, step: &mut Step) {
        self.report_decision(None, step);
        if let Some(round) = self.running() {
            self.forfeit(round.to_move(), EndReason::Timeout, step);
        }
    }

    /// Gives whoever the table is waiting for their whole time again.
    pub(super) fn restart_turn(&mut self, now: Time) {
        self.round.iter_mut().for_each(|round| round.restart_clock(now));
        self.pair.iter_mut().for_each(|pair| pair.restart_break(now));
    }

    /// Closes the table with no record and no rating, unless somebody has come back.
    pub fn evict(&mut self, step: &mut Step) {
        if self.is_unattended() {
            self.close_unrecorded(EndReason::Abandon, step);
        }
    }
}
