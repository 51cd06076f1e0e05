//! The commands that read the records.

use super::Session;
use crate::{
    backend::with_store_timeout,
    protocol::{Event, Game, Name, Refusal, unix_now},
};

impl Session {
    pub(super) async fn show_stats(&self, of: Option<Name>) -> Result<(), Refusal> {
        let store = self.backend().flushed_store().await?;
        let (player, name) = match of.filter(|name| !name.matches(&self.person().name)) {
            None => (self.person().player, self.person().name),
            Some(name) => match with_store_timeout(store.account_named(&name)).await? {
                Some(account) if !account.deleted => (account.credential.player, account.name),
                _ => return Err(Refusal::NoSuchAccount { name }),
            },
        };
        self.client.tell(Event::Stats(Box::new(
            with_store_timeout(store.stats(player, name, unix_now())).await?,
        )));
        Ok(())
    }

    pub(super) async fn show_top(&self, game: Game) -> Result<(), Refusal> {
        let players =
            with_store_timeout(self.backend().flushed_store().await?.top(game, unix_now())).await?;
        self.client.tell(Event::Top { game, players });
        Ok(())
    }

    pub(super) async fn show_history(&self, before: Option<i64>) -> Result<(), Refusal> {
        let store = self.backend().flushed_store().await?;
        let page = store.history(self.person().player, before.unwrap_or(i64::MAX));
        let (games, more) = with_store_timeout(page).await?;
        self.client.tell(Event::History { games, more });
        Ok(())
    }

    pub(super) async fn show_replay(&self, id: i64) -> Result<(), Refusal> {
        let replay = with_store_timeout(
            self.backend().flushed_store().await?.replay(id, self.person().player),
        )
        .await?;
        self.client.tell(Event::Replay(Box::new(replay.ok_or(Refusal::NoSuchGame)?)));
        Ok(())
    }
}
