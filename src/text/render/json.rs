//! JSON mode: the event as it is, plus words where a program could not make them itself.

use serde::Serialize;

use super::{Page, view::View, word};
use crate::protocol::{Event, Lang};

#[derive(Serialize)]
struct Worded<'a> {
    #[serde(flatten)]
    event: &'a Event,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<&'static str>,
    message: String,
}

pub fn write(event: &Event, view: &View, lang: Lang, narrates: bool, page: &mut Page) {
    use Event::*;
    let worded = |code, about: &Event| {
        serde_json::to_string(&Worded { event, code, message: word(about, view, lang) })
    };
    let line = match event {
        Error(refusal) => worded(Some(refusal.code()), event),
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
        | Bye { .. } => worded(None, event),
        Start(start) if narrates => {
            worded(None, &Rules { game: start.game, rules: Some(start.rules) })
        }
        &Table { game, rules, .. } if narrates => worded(None, &Rules { game, rules }),
        _ if narrates => worded(None, event),
        _ => serde_json::to_string(event),
    };
    page.text.push_str(&line.expect("an event holds only what JSON can"));
    page.text.push('\n');
}
