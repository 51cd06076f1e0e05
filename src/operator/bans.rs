//! The bans in force, as each server holds them.

use std::net::IpAddr;

use parking_lot::RwLock;

use crate::{
    protocol::{Name, PlayerId, unix_now},
    store::{Ban, BanTarget},
};

/// Each with the keys of its name, if it has one.
#[derive(Default)]
pub struct Bans(RwLock<Vec<(Ban, Vec<String>)>>);

impl Bans {
    pub(super) fn replace(&self, bans: Vec<Ban>) {
        let keys = |ban: &Ban| match &ban.target {
            BanTarget::Name(name, _) => name.keys().collect(),
            BanTarget::Network(_) => Vec::new(),
        };
        let bans = bans.into_iter().map(|ban| (ban.clone(), keys(&ban))).collect();
        *self.0.write() = bans;
    }

    pub fn on_address(&self, address: IpAddr) -> Option<Ban> {
        let address = address.to_canonical();
        self.find(
            |target, _| matches!(target, BanTarget::Network(network) if network.contains(&address)),
        )
    }

    pub fn on_player(&self, player: PlayerId) -> Option<Ban> {
        self.find(|target, _| matches!(target, BanTarget::Name(_, banned) if *banned == player))
    }

    pub fn on_name(&self, name: &Name) -> Option<Ban> {
        let own: Vec<String> = name.keys().collect();
        self.find(|_, keys| keys.iter().any(|key| own.contains(key)))
    }

    /// The one that lasts longest.
    fn find(&self, applies: impl Fn(&BanTarget, &[String]) -> bool) -> Option<Ban> {
        let bans = self.0.read();
        let (ban, _) = bans.iter().rfind(|(ban, keys)| applies(&ban.target, keys))?;
        (ban.until > unix_now()).then(|| ban.clone())
    }
}
