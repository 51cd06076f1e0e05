//! A rate limit by address, so that reconnecting does not get round it.

use std::{collections::HashMap, net::IpAddr};

use parking_lot::Mutex;

use crate::{
    protocol::Time,
    rate::{Allowance, Rate},
};

const MAX_ADDRESSES: usize = 65_536;

pub struct AddressLimiter {
    rate: Rate,
    spent: Mutex<HashMap<IpAddr, Allowance>>,
}

impl AddressLimiter {
    pub fn new(rate: Rate) -> Self {
        Self { rate, spent: Mutex::default() }
    }

    pub fn allows(&self, source: IpAddr, now: Time) -> bool {
        self.spent.lock().get(&source).is_none_or(|spent| spent.wait(self.rate, now).is_zero())
    }

    /// Counts one more. Returns whether it was within the limit.
    pub fn count(&self, source: IpAddr, now: Time) -> bool {
        let mut spent = self.spent.lock();
        if spent.len() == MAX_ADDRESSES {
            spent.retain(|_, allowance| !allowance.is_unspent(now));
            // Against so many addresses at once, counting by address is no defence anyway.
            if spent.len() > MAX_ADDRESSES / 2 {
                spent.clear();
            }
        }
        spent.entry(source).or_default().try_spend(self.rate, now)
    }
}
