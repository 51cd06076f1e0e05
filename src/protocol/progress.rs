//! How far a player has come in the courses and in the daily puzzle.

use serde::{Deserialize, Serialize};

use super::{UnixTime, rfc3339};
use crate::game::daily;

const DAY: UnixTime = 86_400;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Course {
    #[default]
    Sticks,
    Nim,
}

impl Course {
    pub const LESSONS: u8 = 8;
}

/// Which lesson `learn` asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LessonChoice {
    Latest,
    Number(u8),
    Next,
    Back,
}

/// One player's try at one day's puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct DailyTry {
    /// Counted from 1970, in UTC.
    pub day: u32,
    /// A game counts once it has begun.
    pub begun: u8,
    /// A bit for each game that was won.
    pub won: u8,
    /// The days in a row on which all five were played, if this one is.
    pub streak: u32,
}

impl DailyTry {
    /// The try that follows `latest`, or goes on with it.
    pub fn at(now: UnixTime, latest: Option<Self>) -> Self {
        let day = (now / DAY) as u32;
        match latest {
            Some(today) if today.day == day => today,
            _ => {
                let yesterday = latest.filter(|latest| {
                    latest.day.checked_add(1) == Some(day) && latest.is_finished()
                });
                Self {
                    day,
                    begun: 0,
                    won: 0,
                    streak: yesterday.map_or(0, |it| it.streak).saturating_add(1),
                }
            }
        }
    }

    pub fn is_finished(self) -> bool {
        self.begun >= daily::GAMES
    }

    /// Marks the latest game as won.
    pub fn win(&mut self) {
        self.won |= 1 << (self.begun.clamp(1, daily::GAMES) - 1);
    }

    pub fn date(self) -> String {
        rfc3339(UnixTime::from(self.day) * DAY)[..10].into()
    }

    pub fn end(self) -> super::Event {
        let solved = std::array::from_fn(|game| self.won >> game & 1 == 1);
        super::Event::DailyEnd { date: self.date(), solved, streak: self.streak }
    }
}

/// It is stored for an account, and kept by the page for a guest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// For each course, the lesson to go on with.
    pub lessons: [Option<u8>; 2],
    pub daily: Option<DailyTry>,
}

impl Progress {
    /// A try at the puzzle only ever goes forward.
    pub fn update(&mut self, later: Self) {
        self.lessons = [0, 1].map(|course| later.lessons[course].or(self.lessons[course]));
        self.daily = self.daily.max(later.daily);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streak_grows_only_from_one_finished_day_to_the_next() {
        let finished = DailyTry { day: 9, begun: 5, won: 0, streak: 3 };
        let streak = |day: UnixTime, latest| DailyTry::at(day * DAY + DAY - 1, Some(latest)).streak;
        assert_eq!([9, 10, 11].map(|day| streak(day, finished)), [3, 4, 1]);
        assert_eq!(streak(10, DailyTry { begun: 4, ..finished }), 1);
    }
}
