use std::{sync::Arc, time::Duration};

use super::{limiter::AddressLimiter, names::NameClaims};
use crate::{backend::Backend, config::Config, protocol::Time, rate::Rate};

const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);

/// What all of a server's sessions share.
pub struct ServerContext {
    pub config: Config,
    pub backend: Backend,
    pub names: NameClaims,
    pub limits: Limits,
}

pub struct Limits {
    pub lines: Rate,
    pub(super) chat: Rate,
    /// Wrong codes, tokens and keys.
    pub(super) guesses: AddressLimiter,
    pub(super) registrations: AddressLimiter,
}

impl ServerContext {
    pub fn new(config: Config, backend: Backend) -> Arc<Self> {
        let Config {
            lines_per_sec: lines,
            wrong_codes_per_min: guesses,
            registrations_per_hour: accounts,
            ..
        } = config;
        let limits = Limits {
            lines: Rate::new(lines, SECOND, lines.saturating_mul(10)),
            chat: Rate::new(config.chat_per_min, MINUTE, 10),
            guesses: AddressLimiter::new(Rate::new(guesses, MINUTE, guesses)),
            registrations: AddressLimiter::new(Rate::new(accounts, 60 * MINUTE, accounts)),
        };
        Arc::new(Self { config, backend, names: NameClaims::new(), limits })
    }

    /// A server with no store.
    pub fn in_memory(config: Config, seed: u64) -> Arc<Self> {
        let backend = Backend::new(&config, None, seed);
        Self::new(config, backend)
    }

    pub fn now(&self) -> Time {
        self.backend.lobby.now()
    }
}
