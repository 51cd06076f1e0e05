//! The last few lines of those who have spoken at a table, kept in memory in case of a report.

use std::net::IpAddr;

use super::ClientId;
use crate::protocol::{Name, hide_secrets};

const MAX_SPEAKERS: usize = 32;
const MAX_LINES: usize = 5;

pub struct Speaker {
    /// `None` for a member who is away.
    pub client: Option<ClientId>,
    pub name: Name,
    pub address: Option<IpAddr>,
}

/// The latest speaker is last.
#[derive(Default)]
pub struct ChatLog(Vec<(Speaker, Vec<String>)>);

impl ChatLog {
    pub fn add(&mut self, speaker: Speaker, text: &str) {
        let earlier = self.position(&speaker).map(|at| self.0.remove(at));
        let mut lines = earlier.map(|(_, lines)| lines).unwrap_or_default();
        lines.drain(..lines.len().saturating_sub(MAX_LINES - 1));
        lines.push(hide_secrets(text));
        self.0.drain(..self.0.len().saturating_sub(MAX_SPEAKERS - 1));
        self.0.push((speaker, lines));
    }

    /// Neither a new name nor a new connection makes a new speaker.
    fn position(&self, speaker: &Speaker) -> Option<usize> {
        self.0.iter().position(|(known, _)| {
            known.client == speaker.client
                || (&known.name, known.address) == (&speaker.name, speaker.address)
        })
    }

    pub fn lines_of(&self, speaker: &Speaker) -> &[String] {
        self.position(speaker).map_or(&[], |at| &self.0[at].1)
    }

    /// They may have left, or have another name by now.
    pub fn speaker_named(&self, name: &Name) -> Option<&Speaker> {
        self.0.iter().rev().map(|(speaker, _)| speaker).find(|speaker| speaker.name.matches(name))
    }
}
