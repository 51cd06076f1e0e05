//! The question above the prompt.

use std::time::Instant;

use super::{
    Style,
    pen::{Pen, Tone, join},
    round::{run, seat_name},
    view::{RoundView, Scene, View},
};
use crate::protocol::{Game, Question, Turn};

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
    let mine = round.is_mine(turn.seat);
    let mut question = match (mine, round.game, pen.style) {
        (false, ..) => tr!(pen, "wait-turn", name = seat_name(turn.seat, round, pen)),
        (true, Game::Counting, _) => tr!(pen, "ask-count", forms = forms(turn, round, pen)),
        (true, _, Style::Dialogue) => tr!(pen, "ask-take"),
        (true, _, Style::Online) => {
            format!("{} ({})", tr!(pen, "ask-take"), pen.either(turn.legal.iter()))
        }
    };
    if let Some(deadline) = round.deadline {
        let seconds = deadline.saturating_duration_since(now).as_secs_f64().round();
        question = format!("{question} {}", tr!(pen, "clock", seconds = seconds));
    }
    match pen.style {
        Style::Dialogue => pen.ask_inline(&question),
        Style::Online => pen.say(if mine { Tone::Strong } else { Tone::Faint }, &question),
    }
}

/// Each legal move of the counting game, in a form with only one reading.
pub fn forms(turn: Turn, round: &RoundView, pen: &Pen) -> String {
    let count = round.count(turn.left);
    let next_is_an_amount = u8::try_from(count + 1).is_ok_and(|n| n > 1 && turn.legal.contains(n));
    let form = |take| match take {
        1 if next_is_an_amount => tr!(pen, "take-form", take = take),
        ..=MAX_SPELLED_OUT => run(count, take, " "),
        _ => tr!(pen, "take-form", take = take),
    };
    join(turn.legal.iter().map(form), " / ")
}
