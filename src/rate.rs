//! Rate limits, by the generic cell rate algorithm: one timestamp for each thing limited.

use std::time::Duration;

use crate::protocol::Time;

/// Half the size of a [`Duration`], and enough for centuries.
type Nanos = u64;

fn nanos(time: Duration) -> Nanos {
    time.as_nanos() as Nanos
}

#[derive(Clone, Copy, Debug)]
pub struct Rate {
    interval: Nanos,
    /// How far ahead of the steady rate a burst may run.
    slack: Nanos,
}

impl Rate {
    /// `count` in each `period`, after a `burst` at once. A zero count is no limit.
    pub fn new(count: u32, period: Duration, burst: u32) -> Self {
        let interval = period.checked_div(count).unwrap_or_default();
        Self { interval: nanos(interval), slack: nanos(interval * burst.saturating_sub(1)) }
    }
}

/// When everything spent so far will have been earned.
#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance(Nanos);

impl Allowance {
    /// How long until one more is within the rate.
    pub fn wait(self, rate: Rate, now: Time) -> Duration {
        Duration::from_nanos(self.0.saturating_sub(nanos(now) + rate.slack))
    }

    pub fn spend(&mut self, rate: Rate, now: Time) {
        self.0 = self.0.max(nanos(now)) + rate.interval;
    }

    /// Spends one unless that would exceed the rate.
    pub fn try_spend(&mut self, rate: Rate, now: Time) -> bool {
        let allowed = self.wait(rate, now).is_zero();
        if allowed {
            self.spend(rate, now);
        }
        allowed
    }

    pub fn is_unspent(self, now: Time) -> bool {
        self.0 <= nanos(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_passes_and_the_rest_keeps_the_rate() {
        let (rate, second) = (Rate::new(2, Duration::from_secs(1), 5), Duration::from_secs(1));
        let mut allowance = Allowance::default();
        let mut passed = |now| (0..100).filter(|_| allowance.try_spend(rate, now)).count();
        assert_eq!([passed(second), passed(second * 2), passed(second * 60)], [5, 2, 5]);
        assert_eq!(allowance.wait(rate, second * 60), second / 2);
    }

    #[test]
    fn zero_is_no_limit() {
        let (rate, mut allowance) = (Rate::new(0, Duration::from_secs(1), 0), Allowance::default());
        assert!((0..1000).all(|_| allowance.try_spend(rate, Time::ZERO)));
    }
}
