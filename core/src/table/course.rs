//! `learn`: duels against the perfect bot, each winnable only by seeing one step further.

use super::{Kind, Step, Table, round::Outcome};
use crate::{
    game::{Level, Rules},
    protocol::{
        Course, EndReason, Event, Game,
        Opening::{self, First, Second},
        Setup,
    },
};

/// The piles of each lesson, the first course and then the second. The texts `lesson-1` and
/// `lesson-nim-1` and on in the translations go with these.
pub(super) const LESSONS: [(Game, &[u8], Opening); 2 * Course::LESSONS as usize] = [
    (Game::Sticks, &[2], First),
    (Game::Sticks, &[4], First),
    (Game::Sticks, &[6], First),
    (Game::Sticks, &[8], First),
    (Game::Sticks, &[11], First),
    (Game::Sticks, &[16], First),
    (Game::Sticks, &[21], Second),
    (Game::Counting, &[31], First),
    (Game::Nim, &[2, 2], Second),
    (Game::Nim, &[3, 6], First),
    (Game::Nim, &[1, 1, 4], First),
    (Game::Nim, &[1, 2, 3], Second),
    (Game::Nim, &[1, 4, 7], First),
    (Game::Nim, &[2, 4, 7], First),
    (Game::Nim, &[3, 6, 7], First),
    (Game::Nim, &[1, 3, 5, 7], Second),
];

/// After this many failures the first move comes with a hint, and after more every move does.
const FAILURES_BEFORE_HINT: u8 = 2;

impl Kind {
    /// A course that begins with this lesson, counted from 1.
    pub fn course(course: Course, number: u8) -> Option<Self> {
        let index = number.checked_sub(1).filter(|&index| index < Course::LESSONS)?;
        Some(Self::Course { lesson: course as u8 * Course::LESSONS + index, failures: 0 })
    }
}

fn course_of(lesson: u8) -> Course {
    if lesson < Course::LESSONS { Course::Sticks } else { Course::Nim }
}

impl Table {
    /// At a course, sets the table for the current lesson.
    pub(super) fn prepare_lesson(&mut self) {
        let Kind::Course { lesson, .. } = self.kind else { return };
        let (game, piles, opening) = LESSONS[usize::from(lesson)];
        let rules = if let [total] = *piles {
            Rules::classic(total.into())
        } else {
            Rules::usual_nim(piles)
        };
        self.set_up_against_perfect(game, rules, opening);
    }

    pub(super) fn set_up_against_perfect(&mut self, game: Game, rules: Rules, opening: Opening) {
        self.setup = Setup {
            rules: Some(rules),
            level: Level::Perfect,
            opening: Some(opening),
            ..Setup::new(game)
        };
        self.chairs.clear();
    }

    pub(super) fn lesson_event(&self) -> Option<Event> {
        let Kind::Course { lesson, failures } = self.kind else { return None };
        let (number, of) = (lesson % Course::LESSONS + 1, Course::LESSONS);
        Some(Event::Lesson { number, of, retry: failures > 0, course: course_of(lesson), failures })
    }

    /// Call it when it has become the pupil's turn.
    pub(super) fn help_pupil(&self, step: &mut Step) {
        let (Kind::Course { failures, .. }, Some(round)) = (self.kind, self.running()) else {
            return;
        };
        if failures > FAILURES_BEFORE_HINT || (failures == FAILURES_BEFORE_HINT && round.ply() < 2)
        {
            let pupil = self.roster.members()[0].id;
            self.hint(pupil).into_iter().for_each(|hint| self.tell(pupil, hint, step));
        }
    }

    /// Starts the next lesson after a win, or the same one after a loss. Returns whether it did.
    pub(super) fn continue_course(&mut self, outcome: Outcome, step: &mut Step) -> bool {
        let Kind::Course { lesson, failures } = self.kind else { return false };
        self.kind = match self.human_won(outcome) {
            true if (lesson + 1).is_multiple_of(Course::LESSONS) => {
                self.broadcast(Event::Graduated { course: course_of(lesson) }, step);
                Kind::Solo
            }
            true => Kind::Course { lesson: lesson + 1, failures: 0 },
            false => Kind::Course { lesson, failures: failures.saturating_add(1) },
        };
        let goes_on = self.kind != Kind::Solo && outcome.reason == EndReason::Last;
        if goes_on {
            self.start_round(step);
        }
        goes_on
    }

    pub(super) fn human_won(&self, outcome: Outcome) -> bool {
        (0..).zip(&self.chairs).any(|(seat, chair)| !chair.bot && outcome.is_won_by(seat))
    }
}
