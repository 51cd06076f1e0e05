//! What ties one round at a table to the next.
//!
//! Every table has one [`Series`]. The rest of the table plays a single round, and calls this module
//! before the round starts, when it ends and when somebody leaves. Each function here only picks the
//! series; the work of each is in its own file.

mod course;
mod daily;
mod pairing;
mod rated_pair;

pub use self::{course::Lesson, rated_pair::RatedPair};
use super::{MemberId, Step, Table, round::Outcome};
use crate::{
    game::{Bot, PileMove, Position},
    protocol::{DailyTry, EndReason, Event, Refusal, Time},
};

#[derive(Debug)]
pub enum Series {
    /// Another round starts when everyone has asked for it.
    Rematch,
    RatedPair(Box<RatedPair>),
    /// A tournament's two games between the same two, with the seats swapped.
    Pairing,
    Course(Lesson),
    Daily(DailyTry),
}

impl Series {
    pub fn is_recorded(&self) -> bool {
        !matches!(self, Self::Course(_) | Self::Daily(_))
    }

    pub fn allow_hint(&self) -> Result<(), Refusal> {
        match self {
            Self::Pairing => Err(Refusal::NoHintInTournament),
            Self::Daily(_) => Err(Refusal::NoHintInDaily),
            _ => Ok(()),
        }
    }

    pub fn bot_move(&self, bot: &Bot, position: Position, step: &mut Step) -> Option<PileMove> {
        match self {
            Self::Daily(_) => crate::game::daily::reply(bot, position),
            _ => bot.choose(position, &mut step.rng),
        }
    }

    /// What comes before the `start` of a lesson or a puzzle.
    pub fn introduction(&self) -> Option<Event> {
        match *self {
            Self::Course(lesson) => Some(lesson.event()),
            Self::Daily(so_far) => Some(daily::introduction(so_far)),
            _ => None,
        }
    }
}

impl Table {
    /// Call it before the seats and the rules of a new round are settled.
    pub(super) fn prepare_round(&mut self) {
        match &mut self.series {
            Series::Rematch => self.begin_rated_pair(),
            Series::RatedPair(pair) => pair.break_ends = None,
            Series::Pairing => {}
            &mut Series::Course(lesson) => self.prepare_lesson(lesson),
            Series::Daily(so_far) => {
                so_far.begun += 1;
                let so_far = *so_far;
                self.prepare_puzzle(so_far);
            }
        }
    }

    /// Call it once a round's end has been announced. A course goes straight on to its next round.
    pub(super) fn follow_round(&mut self, outcome: Outcome, step: &mut Step) {
        if let Series::Course(lesson) = self.series
            && self.score_lesson(lesson, outcome, step)
        {
            return self.start_round(step);
        }
        self.broadcast(self.score(), step);
        match self.series {
            Series::Rematch | Series::Course(_) => {}
            Series::RatedPair(_) => self.score_rated_pair(outcome, step),
            Series::Pairing => self.score_pairing(outcome, step),
            Series::Daily(so_far) => self.score_puzzle(so_far, outcome, step),
        }
        self.introduce_latecomers(step);
        self.send_views(step);
    }

    /// Where a rated pair stands, or the result of a puzzle that is over.
    pub(super) fn series_event(&self, now: Time) -> Option<Event> {
        match &self.series {
            Series::RatedPair(pair) => Some(pair.event(now)),
            _ => self.puzzle_result(),
        }
    }

    /// When the next round starts without being asked for.
    pub(super) fn break_ends(&self) -> Option<Time> {
        match &self.series {
            Series::RatedPair(pair) => pair.break_ends,
            _ => self.second_game_starts(),
        }
    }

    /// Someone who leaves loses the round that they are playing, and any that they still owe.
    pub(super) fn forfeit_series(&mut self, id: MemberId, reason: EndReason, step: &mut Step) {
        // Taken first, or the round's end would settle it as a pair played out.
        let rated_pair = self.take_rated_pair();
        if let Some(seat) = self.playing_seat(id) {
            self.forfeit(seat, reason, step);
        }
        self.forfeit_second_game(id, reason, step);
        if let Some(pair) = rated_pair {
            self.forfeit_rated_pair(&pair, id, step);
        }
    }

    /// At a table of one person and the bot.
    fn human_won(&self, outcome: Outcome) -> bool {
        (0..).zip(&self.chairs).any(|(seat, chair)| !chair.bot && outcome.is_won_by(seat))
    }
}
