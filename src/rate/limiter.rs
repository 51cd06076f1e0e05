//! An allowance for each address, or other key, so that reconnecting does not get round a limit.

use std::{collections::HashMap, hash::Hash, net::IpAddr, time::Duration};

use parking_lot::Mutex;

use super::{Allowance, Rate};
use crate::protocol::Time;

const MAX_KEYS: usize = 65_536;

pub struct Limiter<K = IpAddr>(Mutex<HashMap<K, Allowance>>);

impl<K> Default for Limiter<K> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq> Limiter<K> {
    /// See [`Allowance::wait`].
    pub fn wait(&self, key: K, rate: Rate, now: Time) -> Duration {
        let spent = if rate.is_off() { None } else { self.0.lock().get(&key).copied() };
        spent.unwrap_or_default().wait(rate, now)
    }

    /// See [`Allowance::spend`].
    pub fn spend(&self, key: K, count: u32, rate: Rate, now: Time) {
        if rate.is_off() {
            return;
        }
        let mut spent = self.0.lock();
        if spent.len() == spent.capacity() {
            spent.retain(|_, allowance| !allowance.is_unspent(now));
            // Against so many addresses at once, counting by address is no defence anyway.
            if spent.len() > MAX_KEYS {
                spent.clear();
            }
            let room = spent.len();
            spent.reserve(room);
        }
        spent.entry(key).or_default().spend(count, rate, now);
    }

    /// Spends unless the key is already past the rate.
    pub fn try_spend(&self, key: K, count: u32, rate: Rate, now: Time) -> bool
    where
        K: Copy,
    {
        let allowed = self.wait(key, rate, now).is_zero();
        if allowed {
            self.spend(key, count, rate, now);
        }
        allowed
    }
}
