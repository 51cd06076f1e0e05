//! The question above the prompt.

use std::time::Instant;

use super::{
    Style,
    pen::{Pen, Tone, either_in},
    round::{name_at, run},
    view::{RoundView, Scene, View},
};
use crate::{
    protocol::{Game, Lang, Question, Turn},
    text::template::{Words, joined},
};

/// A move of more numbers than this is offered as `take N`.
const MAX_SPELLED_OUT: u8 = 4;

pub fn ask(view: &View, now: Instant, pen: &mut Pen) {
    let question = match (view.question, &view.scene) {
        (Some(Question::MatchGame | Question::InviteGame), _) => tr!(pen, "ask-game"),
        (Some(Question::Code), _) => tr!(pen, "ask-code"),
        (Some(Question::Charset), _) => tr!(pen, "ask-charset"),
        (None, _) if view.is_paused => return pen.say(Tone::Faint, &tr!(pen, "paused")),
        (None, Scene::Menu) => tr!(pen, "ask-menu"),
        (None, Scene::Queue(_)) => return pen.say(Tone::Faint, &tr!(pen, "wait-match")),
        (None, Scene::Room { .. }) => return pen.say(Tone::Faint, &tr!(pen, "wait-room")),
        (None, Scene::Round(round)) => match round.turn {
            Some(turn) => return ask_turn(turn, round, now, pen),
            None if pen.style == Style::Dialogue => return,
            None if view.seated_at.is_none() => {
                return pen.say(Tone::Faint, &tr!(pen, "wait-round"));
            }
            None if round.is_duel() => tr!(pen, "ask-after-duel"),
            None => tr!(pen, "ask-after-party"),
        },
    };
    pen.say(Tone::Strong, &question);
}

fn ask_turn(turn: Turn, round: &RoundView, now: Instant, pen: &mut Pen) {
    let (mine, lang, style) = (round.is_mine(turn.seat), pen.lang, pen.style);
    let question = |out: &mut String| {
        match (mine, round.game) {
            (false, _) => {
                quick_tr!(lang, "wait-turn", name = name_at(turn.seat, round, lang)).write(out)
            }
            (true, Game::Counting) => {
                quick_tr!(lang, "ask-count", forms = forms(turn, round, lang)).write(out)
            }
            (true, _) => {
                quick_tr!(lang, "ask-take").write(out);
                if style == Style::Online {
                    out.push_str(" (");
                    either_in(lang, turn.legal.iter()).write(out);
                    out.push(')');
                }
            }
        }
        if let Some(deadline) = round.deadline {
            let left = deadline.saturating_duration_since(now);
            let seconds = left.as_secs() + u64::from(left.subsec_millis() >= 500);
            out.push(' ');
            quick_tr!(lang, "clock", seconds = seconds).write(out);
        }
    };
    match style {
        Style::Dialogue => pen.ask_inline(&question.text()),
        Style::Online => pen.line(if mine { Tone::Strong } else { Tone::Faint }, question),
    }
}

/// Each legal move of the counting game, in a form with only one reading.
pub fn forms(turn: Turn, round: &RoundView, lang: Lang) -> impl Words + use<> {
    let count = round.count(turn.left);
    let next_is_an_amount = u8::try_from(count + 1).is_ok_and(|n| n > 1 && turn.legal.contains(n));
    let form = move |take: u8| {
        move |out: &mut String| match take > MAX_SPELLED_OUT || (take == 1 && next_is_an_amount) {
            true => quick_tr!(lang, "take-form", take = take).write(out),
            false => run(count, take, " ").write(out),
        }
    };
    joined(turn.legal.iter().map(form), " / ")
}
