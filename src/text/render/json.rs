//! JSON mode: the event as it is, plus words where a program could not make them itself.

use std::io;

use serde::Serialize;

use super::{Page, plain_words};
use crate::{game::Position, player::PlayerState, protocol::Event};

#[derive(Serialize)]
struct WithMessage<'a> {
    #[serde(flatten)]
    event: &'a Event,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<&'static str>,
    /// In `start`, for the browser page, which knows no rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    left: Option<u16>,
    message: String,
}

pub fn write(event: &Event, player: &PlayerState, is_browser: bool, page: &mut Page) {
    use Event::*;
    let about = |subject: &Event| {
        let message = plain_words(subject, player, player.preferences.lang);
        WithMessage { event, code: None, left: None, message }
    };
    let with_message = match event {
        Error(refusal) => Some(WithMessage { code: Some(refusal.code()), ..about(event) }),
        Hint(_)
        | Review { .. }
        | Lesson { .. }
        | Graduated
        | Tip
        | Help { .. }
        | Rules { .. }
        | Invitation(_)
        | Idle { .. }
        | Stopping { .. }
        | Saved { .. }
        | Paused
        | Registered { .. }
        | NewKey { .. }
        | Pair { .. }
        | PairBreak { .. }
        | PairEnd { .. }
        | Deleted { .. }
        | Bye { .. } => Some(about(event)),
        _ if !is_browser => None,
        Start(start) => Some(WithMessage {
            left: Some(Position::after_moves(start.rules, &start.moves).left()),
            ..about(&Rules { game: start.game, rules: Some(start.rules) })
        }),
        &Table { game, rules, .. } => Some(about(&Rules { game, rules })),
        _ => Some(about(event)),
    };
    let written = match with_message {
        Some(event) => serde_json::to_writer(Append(&mut page.text), &event),
        None => serde_json::to_writer(Append(&mut page.text), event),
    };
    written.expect("an event holds only what JSON can");
    page.text.push_str(page.line_end);
}

/// Lets serde write straight to the page. It never splits a character between two writes.
struct Append<'a>(&'a mut String);

impl io::Write for Append<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.push_str(str::from_utf8(bytes).map_err(io::Error::other)?);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
