//! Who is kept out, why, and until when.

use std::fmt;

use ipnet::IpNet;
use serde::{Deserialize, Serialize};

use super::{Result, Store, StoreError};
use crate::protocol::{Name, PlayerId, UnixTime};

/// Every server holds them all in memory.
const MAX_BANS: i64 = 10_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ban {
    pub target: BanTarget,
    pub reason: String,
    pub until: UnixTime,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BanTarget {
    Network(IpNet),
    /// The name, and whoever had it under any other.
    Name(Name, PlayerId),
}

impl fmt::Display for BanTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Network(one) if one.prefix_len() == one.max_prefix_len() => one.addr().fmt(f),
            Self::Network(network) => network.fmt(f),
            Self::Name(name, _) => name.fmt(f),
        }
    }
}

impl BanTarget {
    fn player(&self) -> Option<i64> {
        if let Self::Name(_, player) = self { Some(player.0) } else { None }
    }
}

impl Store {
    /// Those in force, the first to expire first.
    pub async fn bans(&self, now: UnixTime) -> Result<Vec<Ban>> {
        let sql = "SELECT target, player, reason, until FROM bans WHERE until > $1 ORDER BY until";
        let rows = self.pool.connect().await?.rows(sql, params![now]).await?;
        let ban = |(target, player, reason, until): (String, Option<i64>, _, _)| {
            let target = match player {
                Some(player) => BanTarget::Name(Name::trusted(&target), PlayerId(player)),
                None => BanTarget::Network(
                    target
                        .parse()
                        .or_else(|_| target.parse::<std::net::IpAddr>().map(IpNet::from))
                        .ok()?,
                ),
            };
            Some(Ban { target, reason, until })
        };
        Ok(rows.into_iter().filter_map(ban).collect())
    }

    /// It replaces any ban of the same target.
    pub async fn ban(&self, ban: &Ban) -> Result<()> {
        let mut db = self.pool.begin().await?;
        if db.number("SELECT count(*) FROM bans", params![]).await? >= MAX_BANS {
            return Err(StoreError(format!("there are {MAX_BANS} bans already: lift some first")));
        }
        let sql = "INSERT INTO bans (target, is_address, player, reason, until) VALUES ($1, $2, $3, $4, $5) \
                   ON CONFLICT (target, is_address) DO UPDATE SET player = $3, reason = $4, until = $5";
        let (target, player) = (ban.target.to_string(), ban.target.player());
        db.execute(sql, params![target, player.is_none(), player, &*ban.reason, ban.until]).await?;
        db.commit().await
    }

    pub async fn unban(&self, target: &BanTarget) -> Result<()> {
        let mut db = self.pool.begin().await?;
        let sql = "DELETE FROM bans WHERE target = $1 AND is_address = $2";
        db.execute(sql, params![target.to_string(), target.player().is_none()]).await?;
        db.commit().await
    }
}
