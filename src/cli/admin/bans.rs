//! `laststick admin ban`, `unban` and `bans`. This works out whether the operator means a name or a
//! network, and asks if it could be either. The bans themselves are kept in the store, where every
//! server reads them.

use std::time::Duration;

use clap::Args;
use ipnet::IpNet;
use serde_json::json;

use super::{
    columns, operators_text,
    servers::{Result, Servers},
    typed_name,
};
use crate::{
    config::Config,
    protocol::{UnixTime, canonical_network, rfc3339, unix_now},
    store::{Ban, BanTarget, Order},
};

const LONGEST: Duration = Duration::from_secs(100 * 366 * 86_400);

#[derive(Args)]
pub struct Target {
    /// A player's name, an address, or a network such as 192.0.2.0/24
    #[arg(value_name = "NAME|ADDRESS|CIDR")]
    text: String,
    /// It is a name, although it looks like an address
    #[arg(long, conflicts_with = "address")]
    name: bool,
    /// It is an address, although a player has it as a name
    #[arg(long)]
    address: bool,
}

impl Target {
    fn network(&self) -> Option<IpNet> {
        BanTarget::parse_network(self.text.trim().trim_start_matches('[').trim_end_matches(']'))
    }

    /// `named` is the player who has the text as a name, if any does.
    fn resolve(&self, named: Option<BanTarget>) -> Result<BanTarget> {
        let text = &self.text;
        match (named.filter(|_| !self.address), self.network().filter(|_| !self.name)) {
            (Some(_), Some(_)) => {
                Err(format!("{text:?} is both a name and an address: add --name or --address")
                    .into())
            }
            (Some(name), None) => Ok(name),
            (None, Some(network)) => Ok(BanTarget::Network(network)),
            (None, None) if self.address || (!self.name && text.contains(['.', ':', '/'])) => {
                Err(format!("{text:?} is a malformed address or network, and no known name").into())
            }
            (None, None) => Err(format!("unknown name {text:?}").into()),
        }
    }
}

pub fn duration(text: &str) -> std::result::Result<Duration, &'static str> {
    let duration = humantime::parse_duration(text).ok();
    duration
        .filter(|time| (Duration::from_secs(1)..=LONGEST).contains(time))
        .ok_or("expected a duration from 1s to 100y, such as 30m, 12h or 7d")
}

pub async fn ban(
    servers: &Servers,
    config: &Config,
    target: &Target,
    time: Duration,
    reason: &str,
) -> Result<String> {
    let reason = operators_text(reason, 200)?.replace('\n', " ");
    let named = servers.find(&typed_name(&target.text)).await?;
    let target = target.resolve(named.map(|(name, player)| BanTarget::Name(name, player)))?;
    if let BanTarget::Network(network) = target
        && let Some(proxy) = config
            .trusted_proxies
            .iter()
            .map(|proxy| canonical_network(*proxy))
            .find(|proxy| network.contains(proxy) || proxy.contains(&network))
    {
        return Err(format!(
            "{target} would cover the trusted proxy {proxy}, and so everyone who comes through it"
        )
        .into());
    }
    let ban = Ban { target, reason, until: unix_now() + time.as_secs() as UnixTime };
    servers.store.ban(&ban).await?;
    let mut report = format!("banned {} until {}\n", ban.target, rfc3339(ban.until));
    for closed in servers.order(Order::Ban(ban)).await? {
        report += &format!("disconnected {} at {}\n", closed.name, closed.address);
    }
    Ok(report)
}

pub async fn unban(servers: &Servers, target: &Target) -> Result<String> {
    let (name, bans) = (typed_name(&target.text), servers.store.bans(unix_now()).await?);
    let current = servers.find(&name).await?;
    let is_theirs = |ban: &&Ban| match &ban.target {
        BanTarget::Name(banned, player) => {
            banned.looks_like(&name) || current.as_ref().is_some_and(|(_, own)| own == player)
        }
        BanTarget::Network(_) => false,
    };
    let banned = bans.iter().find(is_theirs).map(|ban| ban.target.clone());
    let target =
        target.resolve(banned.or(current.map(|(name, player)| BanTarget::Name(name, player))))?;
    if bans.iter().all(|ban| ban.target != target) {
        return Err(format!("{target} is not banned; `laststick admin bans` lists who is").into());
    }
    servers.store.unban(&target).await?;
    servers.order(Order::Unban(target.clone())).await?;
    Ok(format!("unbanned {target}\n"))
}

pub async fn list(servers: &Servers, as_json: bool) -> Result<String> {
    servers.require_all().await?;
    let rows = servers.store.bans(unix_now()).await?.into_iter().map(|ban| {
        let kind = if let BanTarget::Name(..) = ban.target { "name" } else { "address" };
        [json!(ban.target.to_string()), json!(kind), json!(rfc3339(ban.until)), json!(ban.reason)]
    });
    Ok(columns(["target", "kind", "until", "reason"], rows.collect(), as_json))
}
