//! `daily`: the day's five games, one try at each.

use super::Series;
use crate::{
    game::daily,
    protocol::{DailyTry, Event, Game, Opening, Refusal},
    table::{Step, Table, round::Outcome},
};

pub fn introduction(so_far: DailyTry) -> Event {
    Event::Daily { date: so_far.date(), number: so_far.begun, of: daily::GAMES, so_far }
}

impl Table {
    pub(in crate::table) fn next_puzzle_game(
        &mut self,
        so_far: DailyTry,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        if !matches!(self.series, Series::Daily(_)) || self.running().is_some() {
            return Err(Refusal::RoundRunning);
        }
        self.series = Series::Daily(so_far);
        self.start_round(step);
        Ok(())
    }

    pub(super) fn prepare_puzzle(&mut self, so_far: DailyTry) {
        let rules = daily::rules(so_far.day, so_far.begun);
        let game = if rules.piles().is_some() { Game::Nim } else { Game::Sticks };
        self.set_up_against_perfect(game, rules, Opening::First);
    }

    /// The result, once the last game is over.
    pub(in crate::table) fn puzzle_result(&self) -> Option<Event> {
        let Series::Daily(so_far) = self.series else { return None };
        (so_far.is_finished() && self.running().is_none()).then(|| so_far.end())
    }

    pub(super) fn score_puzzle(&mut self, mut so_far: DailyTry, outcome: Outcome, step: &mut Step) {
        if self.human_won(outcome) {
            so_far.win();
        }
        self.series = Series::Daily(so_far);
        if let Some(result) = self.puzzle_result() {
            self.broadcast(result, step);
        }
    }
}
