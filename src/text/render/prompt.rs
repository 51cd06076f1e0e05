//! The question above the prompt.

use std::time::Instant;

use super::{
    page::{PageWriter, Tone, either_in},
    round::{name_at, run},
};
use crate::{
    player::{PlayerState, RoundView, Scene},
    protocol::{Event, Game, Lang, Question, Turn},
    text::template::{Words, joined},
};

/// A move of more numbers than this is offered as `take N`.
const MAX_SPELLED_OUT: u8 = 4;

pub fn is_changed_by(event: &Event) -> bool {
    use Event::*;
    matches!(
        event,
        Start(_)
            | Turn(_)
            | End { .. }
            | Table { .. }
            | Waiting { .. }
            | Dismissed { .. }
            | Host { .. }
    )
}

pub fn ask(player: &PlayerState, now: Instant, out: &mut PageWriter) {
    let question = match (player.question, player.table()) {
        (Some(Question::MatchGame | Question::InviteGame | Question::PartyGame), _) => {
            tr!(out, "ask-game")
        }
        (Some(Question::Code), _) => tr!(out, "ask-code"),
        (Some(Question::Charset), _) => tr!(out, "ask-charset"),
        (None, None) => tr!(out, "ask-menu"),
        (None, Some(table)) => match &table.scene {
            _ if table.is_paused => return out.say(Tone::Faint, &tr!(out, "paused")),
            Scene::Arriving => return,
            Scene::MatchQueue(_) => return out.say(Tone::Faint, &tr!(out, "wait-match")),
            Scene::WaitingRoom { is_party: true, .. } if table.is_host => {
                tr!(out, "ask-party-host")
            }
            Scene::WaitingRoom { .. } if table.is_host => {
                return out.say(Tone::Faint, &tr!(out, "wait-room-host"));
            }
            Scene::WaitingRoom { .. } => return out.say(Tone::Faint, &tr!(out, "wait-room")),
            Scene::Round(round) => match round.turn {
                Some(turn) => return ask_turn(turn, round, now, out),
                None if out.is_offline => return,
                None if table.token.is_none() => {
                    return out.say(Tone::Faint, &tr!(out, "wait-round"));
                }
                None if round.has_asked_rematch => return,
                None if round.is_duel() => tr!(out, "ask-after-duel"),
                None => tr!(out, "ask-after-party"),
            },
        },
    };
    out.say(Tone::Strong, &question);
}

fn ask_turn(turn: Turn, round: &RoundView, now: Instant, out: &mut PageWriter) {
    let (mine, lang, is_offline) = (round.is_mine(turn.seat), out.lang, out.is_offline);
    let question = |buffer: &mut String| {
        match (mine, round.game) {
            (false, _) => {
                quick_tr!(lang, "wait-turn", name = name_at(turn.seat, round, lang)).write(buffer)
            }
            (true, Game::Counting) => {
                quick_tr!(lang, "ask-count", forms = forms(turn, round, lang)).write(buffer)
            }
            (true, _) => {
                quick_tr!(lang, "ask-take").write(buffer);
                if !is_offline {
                    buffer.push_str(" (");
                    either_in(lang, turn.legal.iter()).write(buffer);
                    buffer.push(')');
                }
            }
        }
        if let Some(deadline) = round.deadline {
            let left = deadline.saturating_duration_since(now);
            let seconds = left.as_secs() + u64::from(left.subsec_millis() >= 500);
            buffer.push(' ');
            quick_tr!(lang, "clock", seconds = seconds).write(buffer);
        }
    };
    match is_offline {
        true => out.ask_inline(&question.text()),
        false => out.line(if mine { Tone::Strong } else { Tone::Faint }, question),
    }
}

/// Each legal move of the counting game, in a form with only one reading.
pub fn forms(turn: Turn, round: &RoundView, lang: Lang) -> impl Words + use<> {
    let count = round.position.taken();
    let next_is_an_amount = u8::try_from(count + 1).is_ok_and(|n| n > 1 && turn.legal.contains(n));
    let form = move |take: u8| {
        move |buffer: &mut String| match take > MAX_SPELLED_OUT || (take == 1 && next_is_an_amount)
        {
            true => quick_tr!(lang, "take-form", take = take).write(buffer),
            false => run(count, take, " ").write(buffer),
        }
    };
    joined(turn.legal.iter().map(form), " / ")
}
