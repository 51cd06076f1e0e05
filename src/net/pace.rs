//! How fast and how slowly a connection may send lines. Every door uses this.

use std::time::Duration;

use crate::{
    client::{Client, Wire},
    config::Config,
    lobby::Lobby,
    protocol::{Event, Farewell, Time},
    rate::Allowance,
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

    /// How long the next line must wait for its turn.
    pub fn wait(&self, lobby: &Lobby, now: Time) -> Duration {
        self.lines.wait(lobby.line_rate, now)
    }

    /// Counts a line, and returns how long it must wait.
    pub fn count_line(&mut self, lobby: &Lobby, now: Time) -> Duration {
        let wait = self.wait(lobby, now);
        self.lines.spend(lobby.line_rate, now);
        (self.since, self.phase) = (now, Phase::Active);
        wait
    }

    /// When [`Pace::check`] next has something to do, if no line comes.
    pub fn deadline(&self, config: &Config) -> Time {
        let limit = if self.phase == Phase::Silent { config.first_input } else { config.idle };
        self.since
            + match self.phase {
                _ if limit.is_zero() => NEVER,
                Phase::Active => limit - warning(config),
                Phase::Silent | Phase::Warned => limit,
            }
    }

    /// Warns or dismisses a client whose time has come. Returns whether it was dismissed.
    pub fn check(
        &mut self,
        config: &Config,
        now: Time,
        client: &Client<impl Wire + ?Sized>,
    ) -> bool {
        if now < self.deadline(config) {
            return false;
        }
        if self.phase == Phase::Active {
            self.phase = Phase::Warned;
            client.tell(Event::Idle { seconds: warning(config).as_secs_f32().ceil() as u32 });
            return false;
        }
        client.dismiss(Farewell::Idle);
        true
    }
}

fn warning(config: &Config) -> Duration {
    IDLE_WARNING.min(config.idle / 2)
}
