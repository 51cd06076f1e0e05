use std::{ops::Deref, sync::Arc};

use super::{fairness::Fairness, limits::AddressLimits, names::NameClaims};
use crate::{
    backend::Backend,
    config::{Config, LiveConfig},
    protocol::Time,
};

/// What all of a server's sessions share.
pub struct ServerContext {
    pub backend: Backend,
    pub names: NameClaims,
    pub(super) limits: AddressLimits,
    pub(super) fairness: Fairness,
}

impl ServerContext {
    pub fn new(backend: Backend) -> Arc<Self> {
        let (limits, fairness) = Default::default();
        Arc::new(Self { backend, names: NameClaims::new(), limits, fairness })
    }

    /// A server with no store.
    pub fn in_memory(config: Config, seed: u64) -> Arc<Self> {
        Self::new(Backend::new(LiveConfig::new(config), None, seed))
    }

    pub fn config(&self) -> impl Deref<Target = Arc<Config>> + use<> {
        self.backend.config.get()
    }

    pub fn now(&self) -> Time {
        self.backend.lobby.now()
    }
}
