//! `report`: telling the operator's log who said what at a table.

use super::State;
use crate::{
    lobby::{ClientId, Sink, chat_log::Speaker},
    protocol::{Event, Name, Person, Refusal},
};

impl State {
    /// The members, and then the spectators.
    fn speakers(&self) -> impl Iterator<Item = Speaker> {
        let client_of = |person: &Person| {
            let is_theirs = |id| self.table.person(id).player == person.player;
            Some(self.members.iter().find(|member| is_theirs(member.handle.member))?.sink.id())
        };
        let members = self.table.people().map(move |person| Speaker {
            client: client_of(person),
            name: person.name.clone(),
            address: person.address,
        });
        members.chain(self.spectators.iter().flat_map(|spectators| spectators.speakers()))
    }

    pub(super) fn log_chat(&mut self, from: ClientId, text: &str) {
        let speaker = self.speakers().find(|speaker| speaker.client == Some(from));
        speaker
            .into_iter()
            .for_each(|speaker| self.chat_log.get_or_insert_default().add(speaker, text));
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
            table = %self.table.code,
            "player reported"
        );
        from.send_events(&mut [Event::Reported { name: speaker.name.clone() }].iter());
        Ok(())
    }
}
