//! How fast and how slowly a connection may send lines. A line only postpones the idle limit, so it
//! does not touch the connection's timer. That fires early, finds nothing due, and is set again.

use std::time::Duration;

use tokio::time::Instant;

use crate::{
    client::{Client, Ending},
    config::Config,
    protocol::{Event, Farewell, Time},
    rate::{Allowance, Rate, SECOND},
    session::ServerContext,
};

const IDLE_WARNING: Duration = Duration::from_secs(60);
/// Stands in for a limit that is off.
const NEVER: Duration = Duration::from_secs(365 * 86_400);

pub struct Pace {
    lines: Allowance,
    /// When the connection opened, or sent its latest line.
    since: Time,
    phase: Phase,
    /// The second in which the connection's timer fires.
    alarm_secs: u32,
}

/// What the connection must do after a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    GoOn,
    /// The idle limit now comes before its timer would fire.
    SetAlarm,
    /// It is over its rate, and may read no line before then.
    WaitUntil(Time),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Silent,
    Active,
    Warned,
}

impl Pace {
    pub fn new(now: Time) -> Self {
        Self { lines: Allowance::default(), since: now, phase: Phase::Silent, alarm_secs: 0 }
    }

    /// Notes that the connection is not idle.
    pub fn note_input(&mut self, config: &Config, now: Time) -> Next {
        self.since = now;
        self.phase = Phase::Active;
        if self.deadline(config).as_secs() < self.alarm_secs.into() {
            Next::SetAlarm
        } else {
            Next::GoOn
        }
    }

    pub fn count_line(&mut self, config: &Config, now: Time) -> Next {
        let rate = Rate::new(config.lines_per_sec, SECOND, config.lines_per_sec.saturating_mul(10));
        self.lines.spend(1, rate, now);
        let next = self.note_input(config, now);
        let wait = self.lines.wait(rate, now);
        if wait.is_zero() { next } else { Next::WaitUntil(now + wait) }
    }

    /// Returns when the timer must fire, to call [`Pace::warn_or_close`].
    pub fn set_alarm(&mut self, server: &ServerContext) -> Instant {
        let deadline = self.deadline(&server.config());
        self.alarm_secs = deadline.as_secs() as u32;
        server.backend.lobby.instant(deadline)
    }

    fn deadline(&self, config: &Config) -> Time {
        let limit = if self.phase == Phase::Silent { config.first_input } else { config.idle };
        let allowed = match self.phase {
            _ if limit.is_zero() => NEVER,
            Phase::Active => limit - warning(config),
            Phase::Silent | Phase::Warned => limit,
        };
        self.since + allowed
    }

    pub fn warn_or_close(&mut self, server: &ServerContext, client: &Client) -> Option<Ending> {
        // A line, or a stall of the server, has moved the deadline.
        if server.now() < self.deadline(&server.config()) {
            return None;
        }
        if client.lock().player.is_on_a_clock() {
            self.note_input(&server.config(), server.now());
            return None;
        }
        if self.phase == Phase::Active {
            self.phase = Phase::Warned;
            client.tell(Event::Idle {
                seconds: warning(&server.config()).as_secs_f32().ceil() as u32,
            });
            return None;
        }
        client.close(Farewell::Idle);
        Some(Ending::Idle)
    }
}

fn warning(config: &Config) -> Duration {
    IDLE_WARNING.min(config.idle / 2)
}
