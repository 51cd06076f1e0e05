//! `laststick admin`: the operator's commands. They reach the running servers through the store.

mod bans;
mod servers;

use std::{sync::Arc, time::Duration};

use clap::Subcommand;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use self::{
    bans::Target,
    servers::{Result, Servers},
};
use super::{
    Outcome, Settings,
    health::{self, Health},
    print,
};
use crate::{
    config::Config,
    protocol::{Key, Lang, Name},
    store::{Order, Store},
    text::{self, clean, names},
};

#[derive(Subcommand)]
pub enum Action {
    /// List the connections: name, address, door and table
    Who {
        /// As a JSON array
        #[arg(long)]
        json: bool,
    },
    /// Disconnect a player, who gives up their seat
    Kick { name: String },
    /// Disconnect a player or an address, and keep them out
    Ban {
        #[command(flatten)]
        target: Target,
        /// How long, such as 30m, 12h or 7d
        #[arg(long = "for", value_name = "DURATION", default_value = "7d", value_parser = bans::duration)]
        duration: Duration,
        /// What they are told
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
    },
    /// Lift a ban
    Unban(Target),
    /// List the bans in force
    Bans {
        /// As a JSON array
        #[arg(long)]
        json: bool,
    },
    /// Show a message to everyone who is connected
    Announce {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Give an account or a connected guest another name
    Rename { name: String, new: String },
    /// Give an account a new key, end its sessions, and print the line that logs in
    ResetKey { name: String },
}

pub fn run(action: Action, settings: Settings) -> Outcome {
    let config = settings.load_and_warn()?;
    let report: Result<String> = tokio::runtime::Runtime::new()?.block_on(async {
        let servers = Servers { store: Arc::new(Store::attach(&config.store).await?) };
        let report = act(action, &servers, &config).await;
        servers.store.close().await;
        report
    });
    match report {
        Ok(report) => print(&report),
        // Commands and their answers go through the store, so this is the likely cause.
        Err(error) if matches!(health::ask(&config), Ok(Health::NotSaving)) => {
            Err(format!("{error}. The cause: {}", health::NOT_SAVING).into())
        }
        Err(error) => Err(error),
    }
}

async fn act(action: Action, servers: &Servers, config: &Config) -> Result<String> {
    match action {
        Action::Who { json } => who(servers, json).await,
        Action::Kick { name } => kick(servers, typed_name(&name)).await,
        Action::Ban { target, duration, reason } => {
            bans::ban(servers, config, &target, duration, &reason.unwrap_or_default()).await
        }
        Action::Unban(target) => bans::unban(servers, &target).await,
        Action::Bans { json } => bans::list(servers, json).await,
        Action::Announce { text } => announce(servers, &text.join(" ")).await,
        Action::Rename { name, new } => rename(servers, &typed_name(&name), &new).await,
        Action::ResetKey { name } => reset_key(servers, &typed_name(&name)).await,
    }
}

async fn who(servers: &Servers, as_json: bool) -> Result<String> {
    let mut all = servers.order(Order::Who).await?;
    all.sort_by_key(|connection| (connection.address, connection.name.to_string()));
    let rows = all
        .into_iter()
        .map(|it| [json!(it.name), json!(it.address), json!(it.door), json!(it.table)]);
    Ok(columns(["name", "address", "door", "table"], rows.collect(), as_json))
}

async fn kick(servers: &Servers, name: Name) -> Result<String> {
    if servers.order(Order::Find(name.clone())).await?.is_empty() {
        return Err(format!("unknown name {:?}: nobody is connected under it", &*name).into());
    }
    let kicked = servers.order(Order::Kick(name)).await?.into_iter();
    Ok(kicked
        .map(|closed| format!("disconnected {} at {}\n", closed.name, closed.address))
        .collect())
}

async fn announce(servers: &Servers, text: &str) -> Result<String> {
    let text = Some(operators_text(text, 2000)?)
        .filter(|text| !text.is_empty())
        .ok_or("the text is empty")?;
    servers.require_all().await?;
    servers.order(Order::Announce(text)).await.map(|_| "announced\n".into())
}

async fn rename(servers: &Servers, name: &Name, new: &str) -> Result<String> {
    let to = names::parse(new).and_then(|to| names::check(&to).map(|()| to));
    let to = to.map_err(|why| text::describe_refusal(why, Lang::En))?;
    let (from, player) =
        servers.find(name).await?.ok_or_else(|| format!("unknown name {:?}", &**name))?;
    let is_free = servers.find(&to).await?.is_none_or(|(_, other)| other == player)
        && match servers.store.account(player).await? {
            Some(account) => servers.store.rename(&account, &to).await?,
            None => true,
        };
    if !is_free {
        return Err(format!("the name {to} is taken").into());
    }
    let report = format!("renamed {from} to {to}\n");
    servers.order(Order::Rename { player, from, to }).await.map(|_| report)
}

async fn reset_key(servers: &Servers, name: &Name) -> Result<String> {
    servers.require_all().await?;
    let account = servers.store.account_named(name).await?;
    let account =
        account.ok_or_else(|| format!("unknown name {:?}: no account has it", &**name))?;
    let (player, name, key) = (account.credential.player, account.name, Key::random());
    servers.store.reset_key(player, key.digest()).await?;
    // At once, since the key is in force whether or not the servers answer.
    print(&format!("login {}\n", String::from(key)))?;
    servers.order(Order::ResetKey { player, name }).await.map(|_| String::new())
}

fn typed_name(text: &str) -> Name {
    Name::trusted(&clean::visible(text))
}

fn operators_text(text: &str, max_characters: usize) -> Result<String> {
    let text =
        Some(clean::visible_lines(text)).filter(|text| text.chars().count() <= max_characters);
    Ok(text.ok_or(format!("the text is over {max_characters} characters"))?)
}

/// A table with a heading, or a JSON array of objects.
fn columns<const N: usize>(heading: [&str; N], rows: Vec<[Value; N]>, as_json: bool) -> String {
    if as_json {
        let object = |row: [Value; N]| heading.into_iter().zip(row).collect::<Value>();
        return format!("{}\n", rows.into_iter().map(object).collect::<Value>());
    }
    let cells = rows.iter().map(|row| row.each_ref().map(|cell| cell.as_str().unwrap_or("-")));
    let cells: Vec<_> = [heading].into_iter().chain(cells).collect();
    let widths: [usize; N] =
        std::array::from_fn(|at| cells.iter().fold(0, |widest, row| row[at].width().max(widest)));
    let line = |row: &[&str; N]| {
        let padded = row
            .iter()
            .zip(widths)
            .map(|(cell, width)| format!("{cell}{}  ", " ".repeat(width - cell.width())));
        padded.collect::<String>().trim_end().to_owned() + "\n"
    };
    cells.iter().map(line).collect()
}
