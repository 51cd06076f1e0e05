//! `report`: telling the operator's log who said what at a table.

use super::State;
use crate::{
    lobby::{ClientId, Sink, chat_log::Speaker},
    protocol::{Event, Name, Person, Refusal},
};

impl State {
    /// The members who are here, the spectators, and then every member again for those who are away.
    fn speakers(&self) -> impl Iterator<Item = Speaker> {
        let speaker = |client, person: &Person| Speaker {
            client,
            name: person.name.clone(),
            address: person.address,
        };
        let present = self.members.iter().map(move |member| {
            speaker(Some(member.client), self.activity.person(member.handle.member))
        });
        let spectators = self.spectators.iter().flat_map(|spectators| spectators.speakers());
        present
            .chain(spectators)
            .chain(self.activity.people().into_iter().map(move |person| speaker(None, person)))
    }

    pub(super) fn log_chat(&mut self, from: ClientId, text: &str) {
        let speaker = self.speakers().find(|speaker| speaker.client == Some(from));
        if let Some(speaker) = speaker {
            self.chat_log.get_or_insert_default().add(speaker, text);
        }
    }

    pub(super) fn report(&self, by: &Name, name: Name, from: &Sink) -> Result<(), Refusal> {
        let log = self.chat_log.as_deref();
        let present = self.speakers().find(|speaker| speaker.name.matches(&name));
        let speaker = present.as_ref().or_else(|| log?.speaker_named(&name));
        let speaker = speaker.ok_or(Refusal::NoSuchPlayer { name })?;
        tracing::warn!(
            name = &*speaker.name,
            address = speaker.address.map(tracing::field::display),
            lines = ?log.map(|log| log.lines_of(speaker)).unwrap_or_default(),
            by = &**by,
            table = %self.activity.code(),
            "player reported"
        );
        from.send_event(&Event::Reported { name: speaker.name.clone() });
        Ok(())
    }
}
