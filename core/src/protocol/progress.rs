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
    /// The date where the player is, counted from 1970.
    pub day: u32,
    /// A game counts once it has begun.
    pub begun: u8,
    /// A bit for each game that was won.
    pub won: u8,
    /// The days in a row on which all five were played, if this one is.
    pub streak: u32,
}

impl DailyTry {
    /// The try to play on this day. One that was begun the day before is finished first, so that
    /// midnight costs nobody their try.
    pub fn on(today: u32, latest: Option<Self>) -> Self {
        let new = Self { day: today, begun: 0, won: 0, streak: 1 };
        match latest {
            Some(latest) if latest.day >= today => latest,
            Some(latest) if latest.day + 1 == today && !latest.is_finished() => latest,
            Some(latest) => latest.merge(new),
            None => new,
        }
    }

    /// All that two connections of one player know between them, in either order.
    fn merge(self, other: Self) -> Self {
        let (earlier, mut later) = (self.min(other), self.max(other));
        if earlier.day == later.day {
            later.won |= earlier.won;
            later.streak = later.streak.max(earlier.streak);
        } else if earlier.day + 1 == later.day && earlier.is_finished() {
            later.streak = later.streak.max(earlier.streak.saturating_add(1));
        }
        later
    }

    /// The day that a date such as `2026-01-31` is.
    pub fn day_of(date: &str) -> Option<u32> {
        let midnight = humantime::parse_rfc3339(&format!("{date}T00:00:00Z")).ok()?;
        let seconds = midnight.duration_since(std::time::UNIX_EPOCH).ok()?.as_secs();
        u32::try_from(seconds / DAY as u64).ok()
    }

    /// Whether it is this day somewhere on Earth, or may be.
    pub fn is_today_somewhere(day: u32, now: UnixTime) -> bool {
        (UnixTime::from(day) - now / DAY).abs() <= 1
    }

    pub fn is_in_the_future(self, now: UnixTime) -> bool {
        UnixTime::from(self.day) > now / DAY + 1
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
        self.daily = match (self.daily, later.daily) {
            (Some(one), Some(other)) => Some(one.merge(other)),
            (one, other) => one.or(other),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streak_grows_only_from_one_finished_day_to_the_next() {
        let finished = DailyTry { day: 9, begun: 5, won: 0, streak: 3 };
        let streak = |day, latest| DailyTry::on(day, Some(latest)).streak;
        assert_eq!([8, 9, 10, 11].map(|day| streak(day, finished)), [3, 3, 4, 1]);
        assert_eq!(streak(11, DailyTry { begun: 4, ..finished }), 1);
    }

    #[test]
    fn a_try_goes_on_past_midnight() {
        let under_way = DailyTry { day: 9, begun: 2, won: 1, streak: 3 };
        assert_eq!(DailyTry::on(10, Some(under_way)), under_way);
    }

    #[test]
    fn what_an_old_connection_knows_takes_nothing_away() {
        let try_at = |day, begun, won, streak| DailyTry { day, begun, won, streak };
        for (one, other, merged) in [
            (try_at(9, 5, 31, 7), try_at(10, 1, 0, 1), try_at(10, 1, 0, 8)),
            (try_at(9, 5, 31, 7), try_at(7, 5, 0, 5), try_at(9, 5, 31, 7)),
            (try_at(9, 2, 0b10, 7), try_at(9, 3, 0b101, 1), try_at(9, 3, 0b111, 7)),
        ] {
            assert_eq!([one.merge(other), other.merge(one)], [merged; 2]);
        }
    }
}
