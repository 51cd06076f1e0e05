//! `learn`: duels against the perfect bot, each winnable only by seeing one step further.

use super::{Kind, Step, Table, round::Outcome};
use crate::{
    game::{Level, Rules},
    protocol::{EndReason, Event, Game, Opening, Setup},
};

/// The texts `lesson-1` and on in the translations go with these.
pub(super) const LESSONS: [(Game, u16, Opening); 8] = [
    (Game::Sticks, 2, Opening::First),
    (Game::Sticks, 4, Opening::First),
    (Game::Sticks, 6, Opening::First),
    (Game::Sticks, 8, Opening::First),
    (Game::Sticks, 11, Opening::First),
    (Game::Sticks, 16, Opening::First),
    (Game::Sticks, 21, Opening::Second),
    (Game::Counting, 31, Opening::First),
];

impl Kind {
    /// A course that begins with this lesson, counted from 1.
    pub fn course(number: u8) -> Option<Self> {
        number
            .checked_sub(1)
            .filter(|&lesson| usize::from(lesson) < LESSONS.len())
            .map(|lesson| Self::Course { lesson })
    }
}

impl Table {
    /// At a course, sets the table for the current lesson and introduces it.
    pub(super) fn prepare_lesson(&mut self, step: &mut Step) {
        let Kind::Course { lesson } = self.kind else { return };
        let (game, total, opening) = LESSONS[usize::from(lesson)];
        let rules = Some(Rules::classic(total));
        let retry = self.round.is_some() && self.setup.rules == rules;
        let (level, opening) = (Level::Perfect, Some(opening));
        self.setup = Setup { rules, level, opening, ..Setup::new(game) };
        self.chairs.clear();
        self.broadcast(Event::Lesson { number: lesson + 1, of: LESSONS.len() as u8, retry }, step);
    }

    /// Starts the next lesson after a win, or the same one after a loss. Returns whether it did.
    pub(super) fn continue_course(&mut self, outcome: Outcome, step: &mut Step) -> bool {
        let Kind::Course { lesson } = self.kind else { return false };
        if outcome.reason != EndReason::Last {
            return false;
        }
        let passed = (0..).zip(&self.chairs).any(|(seat, c)| !c.bot && outcome.is_won_by(seat));
        if passed && usize::from(lesson) + 1 == LESSONS.len() {
            self.kind = Kind::Solo;
            self.broadcast(Event::Graduated, step);
            return false;
        }
        self.kind = Kind::Course { lesson: lesson + u8::from(passed) };
        self.start_round(step);
        true
    }
}
