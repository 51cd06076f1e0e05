//! `daily`: the day's five games, one try at each.

use super::{Kind, Step, Table, round::Outcome};
use crate::{
    game::daily,
    protocol::{DailyTry, Event, Game, Opening, Refusal},
};

impl Table {
    pub(super) fn next_puzzle_game(
        &mut self,
        so_far: DailyTry,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        if !matches!(self.kind, Kind::Daily(_)) || self.running().is_some() {
            return Err(Refusal::RoundRunning);
        }
        self.kind = Kind::Daily(so_far);
        self.start_round(step);
        Ok(())
    }

    /// At the daily puzzle, sets the table for its next game.
    pub(super) fn prepare_daily(&mut self) {
        let Kind::Daily(so_far) = &mut self.kind else { return };
        so_far.begun += 1;
        let rules = daily::rules(so_far.day, so_far.begun);
        let game = if rules.piles().is_some() { Game::Nim } else { Game::Sticks };
        self.set_up_against_perfect(game, rules, Opening::First);
    }

    pub(super) fn daily_event(&self) -> Option<Event> {
        let Kind::Daily(so_far) = self.kind else { return None };
        Some(Event::Daily { date: so_far.date(), number: so_far.begun, of: daily::GAMES, so_far })
    }

    /// The result, once the last game is over.
    pub(super) fn daily_end(&self) -> Option<Event> {
        let Kind::Daily(so_far) = self.kind else { return None };
        (so_far.is_finished() && self.running().is_none()).then(|| so_far.end())
    }

    pub(super) fn score_daily(&mut self, outcome: Outcome, step: &mut Step) {
        if let (true, Kind::Daily(so_far)) = (self.human_won(outcome), &mut self.kind) {
            so_far.win();
        }
        self.daily_end().into_iter().for_each(|end| self.broadcast(end, step));
    }
}
