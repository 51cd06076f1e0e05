//! Talking at a table, and muting or reporting someone. No key or token that still works is ever
//! passed on as chat.

use super::Session;
use crate::{
    backend::with_store_timeout,
    lobby::TableRequest,
    protocol::{Event, Key, Name, PlayerId, Refusal, Token, secrets_in},
    table::{Action, Entry},
};

impl Session {
    pub(super) async fn say(&mut self, text: String) -> Result<(), Refusal> {
        if !self.server.config().chat {
            return Err(Refusal::ChatOff);
        }
        let watching = self.table(|table| table.token.is_none()).ok_or(Refusal::NotAtTable)?;
        self.spend_chat()?;
        let (keys, tokens) = secrets_in(&text);
        if !(keys.is_empty() && tokens.is_empty()) && Box::pin(self.any_works(keys, tokens)).await {
            return Err(Refusal::ChatHasSecret);
        }
        if watching {
            self.send(TableRequest::SpectatorChat(self.person().name, text)).await
        } else {
            self.act(Action::Say(text)).await
        }
    }

    /// Whether any of these gives a seat, an account, a guest or a tournament's results. What cannot
    /// be checked just now is taken to work.
    async fn any_works(&self, keys: Vec<Key>, tokens: Vec<Token>) -> bool {
        let _turn = self.server.store_turn(self.source()).await;
        for token in &tokens {
            let check = TableRequest::Check(Entry::Resume { token: token.digest() });
            let answer = self.backend().send(&self.client, token.code(), check).await;
            if !matches!(answer, Err(Refusal::BadToken | Refusal::NoSuchTable)) {
                return true;
            }
        }
        let guests: Vec<_> = keys.iter().map(|&key| PlayerId::of_guest(key)).collect();
        if self.backend().clients.has_any_of(&guests) {
            return true;
        }
        match self.backend().flushed_store().await {
            Ok(store) => with_store_timeout(store.knows_any(&keys, &tokens)).await.unwrap_or(true),
            Err(_there_is_no_store) => false,
        }
    }

    pub(super) async fn report(&mut self, name: Name) -> Result<(), Refusal> {
        self.table(|_| ()).ok_or(Refusal::NotAtTable)?;
        self.spend_report()?;
        self.send(TableRequest::Report { by: self.shown_person().name, name }).await
    }

    pub(super) async fn mute(&mut self, name: Name, muted: bool) -> Result<(), Refusal> {
        if muted && name.matches(&self.shown_person().name) {
            return Err(Refusal::CannotMuteSelf);
        }
        self.client.lock().player.mutes.set(&name, muted)?;
        self.identify_at_table().await;
        self.client.tell(Event::Muted { name, muted });
        Ok(())
    }
}
