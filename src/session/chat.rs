//! Talking at a table, and not hearing someone.

use super::Session;
use crate::{
    lobby::TableRequest,
    protocol::{Event, Name, Refusal},
    table::Action,
};

impl Session {
    pub(super) async fn say(&mut self, text: String) -> Result<(), Refusal> {
        let watching = self.table(|table| table.token.is_none()).ok_or(Refusal::NotAtTable)?;
        self.spend_chat()?;
        match watching {
            true => self.send(TableRequest::SpectatorChat(self.person.name.clone(), text)).await,
            false => self.act(Action::Say(text)).await,
        }
    }

    pub(super) fn spend_chat(&mut self) -> Result<(), Refusal> {
        let allowed = self.chat.try_spend(self.server.limits.chat, self.server.now());
        allowed.then_some(()).ok_or(Refusal::ChatTooFast)
    }

    pub(super) async fn mute(&mut self, name: Name, muted: bool) -> Result<(), Refusal> {
        if muted && name.matches(&self.person.name) {
            return Err(Refusal::CannotMuteSelf);
        }
        self.client.lock().player.mutes.set(&name, muted)?;
        self.identify_at_table().await;
        self.client.tell(Event::Muted { name, muted });
        Ok(())
    }
}
