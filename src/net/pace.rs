//! How fast and how slowly a connection may send lines.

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
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Silent,
    Active,
    Warned,
}

impl Pace {
    pub fn new(now: Time) -> Self {
        Self { lines: Allowance::default(), since: now, phase: Phase::Silent }
    }

    /// Notes that the connection is not idle.
    pub fn note_input(&mut self, now: Time) {
        (self.since, self.phase) = (now, Phase::Active);
    }

    /// Counts a line. If the next would be over the rate, returns when it may be read.
    pub fn count_line(&mut self, server: &ServerContext) -> Option<Instant> {
        let (now, per_sec) = (server.now(), server.config().lines_per_sec);
        let rate = Rate::new(per_sec, SECOND, per_sec.saturating_mul(10));
        self.lines.spend(1, rate, now);
        self.note_input(now);
        let wait = self.lines.wait(rate, now);
        (!wait.is_zero()).then(|| server.backend.lobby.instant(now + wait))
    }

    /// When to call [`Pace::warn_or_close`], if no line comes.
    pub fn idle_deadline(&self, server: &ServerContext) -> Instant {
        let config = &server.config();
        let limit = if self.phase == Phase::Silent { config.first_input } else { config.idle };
        let allowed = match self.phase {
            _ if limit.is_zero() => NEVER,
            Phase::Active => limit - warning(config),
            Phase::Silent | Phase::Warned => limit,
        };
        server.backend.lobby.instant(self.since + allowed)
    }

    pub fn warn_or_close(&mut self, server: &ServerContext, client: &Client) -> Option<Ending> {
        // A stall of the server has moved the deadline.
        let lobby = &server.backend.lobby;
        if lobby.instant(lobby.now()) < self.idle_deadline(server) {
            return None;
        }
        if client.lock().player.is_on_a_clock() {
            self.note_input(server.now());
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
