//! Questions for the store.

use std::{sync::Arc, time::Duration};

use tokio::time::timeout;

use super::Session;
use crate::{
    protocol::{Event, Game, Name, Refusal},
    store::{Store, StoreError},
};

/// How long a player is kept waiting for the store.
const PATIENCE: Duration = Duration::from_secs(4);

pub(super) async fn patiently<T>(
    work: impl Future<Output = Result<T, StoreError>>,
) -> Result<T, Refusal> {
    let answer = timeout(PATIENCE, work).await.map_err(|_| Refusal::StoreUnavailable)?;
    answer.map_err(|error| {
        tracing::debug!(%error, "the store did not answer");
        Refusal::StoreUnavailable
    })
}

impl Session {
    pub(super) fn store(&self) -> Result<Arc<Store>, Refusal> {
        self.lobby.store.clone().ok_or(Refusal::NoStore)
    }

    /// The store, once it holds the round that the player has just seen end.
    pub(super) async fn fresh_store(&self) -> Result<Arc<Store>, Refusal> {
        let store = self.store()?;
        match self.lobby.cluster() {
            Some(cluster) => cluster.catch_up().await,
            // Stale is better than nothing.
            None => _ = timeout(PATIENCE, self.lobby.ledger.catch_up()).await,
        }
        Ok(store)
    }

    pub(super) async fn show_tables(&self) -> Result<(), Refusal> {
        self.client.tell(match self.lobby.cluster() {
            Some(cluster) => patiently(cluster.listings()).await?,
            None => self.lobby.listings(),
        });
        Ok(())
    }

    pub(super) async fn show_stats(&self, of: Option<Name>) -> Result<(), Refusal> {
        let store = self.fresh_store().await?;
        let (player, name) = match of.filter(|name| !name.matches(&self.person.name)) {
            None => (self.person.player, self.person.name.clone()),
            Some(name) => match patiently(store.account_named(&name)).await? {
                Some(account) if !account.deleted => (account.credential.player, account.name),
                _ => return Err(Refusal::NoSuchAccount { name }),
            },
        };
        self.client.tell(Event::Stats(Box::new(patiently(store.stats(player, name)).await?)));
        Ok(())
    }

    pub(super) async fn show_top(&self, game: Game) -> Result<(), Refusal> {
        let players = patiently(self.fresh_store().await?.top(game)).await?;
        self.client.tell(Event::Top { game, players });
        Ok(())
    }

    pub(super) async fn show_history(&self, before: Option<i64>) -> Result<(), Refusal> {
        let store = self.fresh_store().await?;
        let page = store.history(self.person.player, before.unwrap_or(i64::MAX));
        let (games, more) = patiently(page).await?;
        self.client.tell(Event::History { games, more });
        Ok(())
    }

    pub(super) async fn show_replay(&self, id: i64) -> Result<(), Refusal> {
        let replay = patiently(self.fresh_store().await?.replay(id, self.person.player)).await?;
        self.client.tell(Event::Replay(Box::new(replay.ok_or(Refusal::NoSuchGame)?)));
        Ok(())
    }
}
