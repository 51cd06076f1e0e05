//! Talking at a table, and muting or reporting someone.

use super::Session;
use crate::{
    lobby::TableRequest,
    protocol::{Event, Name, Refusal},
    table::Action,
};

impl Session {
    pub(super) async fn say(&mut self, text: String) -> Result<(), Refusal> {
        if !self.server.config().chat {
            return Err(Refusal::ChatOff);
        }
        let watching = self.table(|table| table.token.is_none()).ok_or(Refusal::NotAtTable)?;
        self.spend_chat()?;
        match watching {
            true => self.send(TableRequest::SpectatorChat(self.person.name.clone(), text)).await,
            false => self.act(Action::Say(text)).await,
        }
    }

    pub(super) async fn report(&mut self, name: Name) -> Result<(), Refusal> {
        self.table(|_| ()).ok_or(Refusal::NotAtTable)?;
        self.spend_report()?;
        self.send(TableRequest::Report { by: self.shown_person().name.clone(), name }).await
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
