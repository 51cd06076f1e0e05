//! The time that tables go by. It leaves out whatever the server has lost by being stopped, so that
//! no player is charged for it.

use std::{
    sync::atomic::{AtomicU64, Ordering::SeqCst},
    time::{Duration, SystemTime},
};

use parking_lot::Mutex;
use tokio::time::{Instant, sleep};

use crate::protocol::Time;

const TICK: Duration = Duration::from_millis(250);
/// A tick that is this late shows a stall.
const STALL: Duration = Duration::from_millis(500);

/// One reading of the clock, which all that one line causes goes by.
#[derive(Clone, Copy)]
pub struct Now {
    /// Without the stalls, for tables.
    pub time: Time,
    /// With them, for what players are shown.
    pub instant: Instant,
}

pub struct Clock {
    started: Instant,
    /// In nanoseconds since `started`.
    next_tick: AtomicU64,
    lost_nanos: AtomicU64,
    updating: Mutex<()>,
}

impl Clock {
    pub fn start() -> Self {
        Self {
            started: Instant::now(),
            next_tick: u64::MAX.into(),
            lost_nanos: 0.into(),
            updating: Mutex::default(),
        }
    }

    /// Whoever asks first after a stall accounts for it, so the order in which tasks wake is of no account.
    pub fn read(&self) -> Now {
        // Read before the time, so that a stall between the reads is noticed too.
        let (next_tick, lost) = (self.next_tick.load(SeqCst), self.lost_nanos.load(SeqCst));
        let instant = Instant::now();
        let elapsed = (instant - self.started).as_nanos() as u64;
        if elapsed > next_tick.saturating_add(STALL.as_nanos() as u64) {
            self.tick();
            return self.read();
        }
        Now { time: Duration::from_nanos(elapsed - lost), instant }
    }

    pub fn instant(&self, time: Time) -> Instant {
        self.started + Duration::from_nanos(self.lost_nanos.load(SeqCst)) + time
    }

    fn tick(&self) {
        let (_one_at_a_time, elapsed) = (self.updating.lock(), self.started.elapsed());
        let late = elapsed.saturating_sub(Duration::from_nanos(self.next_tick.load(SeqCst)));
        if late > STALL {
            self.lost_nanos.fetch_add(late.as_nanos() as u64, SeqCst);
            log_stall(late);
        }
        self.next_tick.store((elapsed + TICK).as_nanos() as u64, SeqCst);
    }

    /// Stalls are left out only once this runs. A replica must not run it, since its lease goes by
    /// real time; it pauses instead.
    pub async fn watch_for_stalls(&self) {
        loop {
            self.tick();
            let (wall, monotonic) = (SystemTime::now(), std::time::Instant::now());
            sleep(TICK).await;
            // While a laptop sleeps, the monotonic clock stands still by itself.
            let suspended = wall.elapsed().unwrap_or_default().saturating_sub(monotonic.elapsed());
            if suspended > 10 * STALL {
                log_stall(suspended);
            }
        }
    }
}

pub fn log_stall(lost: Duration) {
    let seconds = (lost.as_secs_f64() * 10.0).round() / 10.0;
    tracing::warn!(seconds, "the server stalled; no player is charged for that time");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_stall_is_left_out_whoever_looks_first() {
        let clock = Clock::start();
        tokio::select! { () = clock.watch_for_stalls() => {} () = sleep(8 * TICK) => {} }
        let before = clock.read().time;
        tokio::time::advance(Duration::from_secs(90)).await;
        assert_eq!(before, 8 * TICK);
        assert!(clock.read().time - before <= TICK);
        assert_eq!(clock.instant(clock.read().time), Instant::now());
    }
}
