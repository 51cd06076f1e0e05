//! JSON mode: the event as it is, plus words where a program could not make them itself.

use serde::Serialize;

use super::{Page, view::View, word};
use crate::{
    protocol::{Event, Lang},
    text::template::{Words, joined},
};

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
    if !narrates && write_quickly(event, &mut page.text) {
        return page.text.push_str(page.line_end);
    }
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
    page.text.push_str(page.line_end);
}

/// The two events of every move, as serde would write them, at a fraction of the cost.
fn write_quickly(event: &Event, out: &mut String) -> bool {
    let mut field = |before: &str, value: &dyn Words| {
        out.push_str(before);
        value.write(out);
    };
    match event {
        Event::Move { ply, seat, take, left } => {
            field(r#"{"type":"move","ply":"#, ply);
            field(r#","seat":"#, seat);
            field(r#","take":"#, take);
            field(r#","left":"#, left);
        }
        Event::Turn(turn) => {
            field(r#"{"type":"turn","ply":"#, &turn.ply);
            field(r#","seat":"#, &turn.seat);
            field(r#","left":"#, &turn.left);
            field(r#","legal":["#, &joined(turn.legal.iter(), ","));
            match &turn.clock {
                Some(seconds) => field(r#"],"clock":"#, seconds),
                None => out.push(']'),
            }
        }
        _ => return false,
    }
    out.push('}');
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{game::Rules, protocol::Turn};

    #[test]
    fn the_quick_events_are_written_as_serde_writes_them() {
        let legal = Rules::STICKS_21.takes();
        let turn = |clock| Event::Turn(Turn { ply: 998, seat: 9, left: 1, legal, clock });
        for event in
            [Event::Move { ply: 0, seat: 1, take: 99, left: 900 }, turn(None), turn(Some(60))]
        {
            let mut line = String::new();
            assert!(write_quickly(&event, &mut line));
            assert_eq!(line, serde_json::to_string(&event).unwrap());
        }
    }
}
