//! How often a connection, and its address, may do what others pay for. The connection's own limit
//! is the tighter one, so that it is stopped before it has spent what its neighbours need.

use std::net::IpAddr;

use super::Session;
use crate::{
    protocol::{Code, Refusal},
    rate::{Allowance, HOUR, Limiter, MINUTE, Rate},
};

#[derive(Default)]
pub struct AddressLimits {
    wrong_codes: Limiter,
    /// A wrong code counts once a minute, however many copy it.
    repeated_codes: Limiter<(IpAddr, Code)>,
    /// Tokens and keys.
    wrong_secrets: Limiter,
    registrations: Limiter,
    /// New keys and deletions.
    account_changes: Limiter,
    /// One address can fill a table with spectators, and each line reaches everyone there.
    spectator_chat: Limiter,
    reports: Limiter,
    /// A full one is as large in the store as a hundred tables.
    tournaments: Limiter,
}

#[derive(Default)]
pub struct ConnectionLimits {
    chat: Allowance,
    wrong_codes: Allowance,
    reports: Allowance,
}

impl Session {
    /// For this connection, and for its address.
    fn guess_rates(&self) -> (Rate, Rate) {
        let per_min = self.server.config().wrong_codes_per_min;
        (Rate::new(per_min.min(6), MINUTE, per_min.min(5)), Rate::new(per_min, MINUTE, per_min))
    }

    /// Past the limit even a right code is refused, or guessing could go on.
    pub(super) fn may_try_code(&self) -> Result<(), Refusal> {
        let ((own, shared), now) = (self.guess_rates(), self.server.now());
        let wait = self.server.limits.wrong_codes.wait(self.source(), shared, now);
        wait_for_guess(wait.max(self.limits.wrong_codes.wait(own, now)))
    }

    pub(super) fn count_wrong_code(&mut self, code: Code) {
        let ((own, shared), now, source) = (self.guess_rates(), self.server.now(), self.source());
        let limits = &self.server.limits;
        if !shared.is_off()
            && limits.repeated_codes.try_spend((source, code), 1, Rate::new(1, MINUTE, 1), now)
        {
            limits.wrong_codes.spend(source, 1, shared, now);
            self.limits.wrong_codes.spend(1, own, now);
        }
    }

    /// Only a wrong token or key gets here, so a right one is never refused.
    pub(super) fn wrong_secret(&self, refusal: Refusal) -> Refusal {
        let ((_, rate), now) = (self.guess_rates(), self.server.now());
        let limiter = &self.server.limits.wrong_secrets;
        let wait = limiter.wait(self.source(), rate, now);
        limiter.try_spend(self.source(), 1, rate, now);
        wait_for_guess(wait).err().unwrap_or(refusal)
    }

    pub(super) fn spend_registration(&self) -> Result<(), Refusal> {
        let per_hour = self.server.config().registrations_per_hour;
        self.spend(
            &self.server.limits.registrations,
            Rate::new(per_hour, HOUR, per_hour),
            Refusal::TooManyRegistrations,
        )
    }

    pub(super) fn spend_account_change(&self) -> Result<(), Refusal> {
        let rate = Rate::new(self.server.config().by_address(1000), HOUR, 300);
        self.spend(&self.server.limits.account_changes, rate, Refusal::TooManyRegistrations)
    }

    pub(super) fn spend_tournament(&self) -> Result<(), Refusal> {
        let rate = Rate::new(self.server.config().by_address(60), HOUR, 60);
        self.spend(&self.server.limits.tournaments, rate, Refusal::TooManyTournaments)
    }

    /// For chat, and for whatever else the table is told of, such as a new name.
    pub(super) fn spend_chat(&mut self) -> Result<(), Refusal> {
        let config = self.server.config();
        if !self
            .limits
            .chat
            .try_spend(Rate::new(config.chat_per_min, MINUTE, 10), self.server.now())
        {
            return Err(Refusal::ChatTooFast);
        }
        let per_min = if self.seated_at().is_some() {
            0
        } else {
            config.by_address(config.chat_per_min.saturating_mul(5))
        };
        self.spend(
            &self.server.limits.spectator_chat,
            Rate::new(per_min, MINUTE, 30),
            Refusal::ChatTooFast,
        )
    }

    pub(super) fn spend_report(&mut self) -> Result<(), Refusal> {
        if !self.limits.reports.try_spend(Rate::new(1, MINUTE, 3), self.server.now()) {
            return Err(Refusal::TooManyReports);
        }
        let rate = Rate::new(self.server.config().by_address(10), MINUTE, 10);
        self.spend(&self.server.limits.reports, rate, Refusal::TooManyReports)
    }

    fn spend(&self, limiter: &Limiter, rate: Rate, refusal: Refusal) -> Result<(), Refusal> {
        limiter.try_spend(self.source(), 1, rate, self.server.now()).then_some(()).ok_or(refusal)
    }
}

fn wait_for_guess(wait: std::time::Duration) -> Result<(), Refusal> {
    if wait.is_zero() {
        return Ok(());
    }
    Err(Refusal::TooManyGuesses { seconds: wait.as_secs_f32().ceil() as u32 })
}
