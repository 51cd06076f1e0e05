//! The question above the prompt, and the advice that comes before it.

use std::time::Instant;

use super::{
    page::{PageWriter, Tone, either_in},
    round::{name_at, run},
    tournament,
};
use crate::{
    player::{PlayerState, RoundView, Scene},
    protocol::{Event, Game, Lang, Question, Turn},
    text::template::{Words, joined},
};

/// A move of more numbers than this is offered as `take N`.
const MAX_SPELLED_OUT: u8 = 4;

pub fn is_changed_by(event: &Event, player: &PlayerState) -> bool {
    use Event::*;
    if let Standings(standings) = event {
        return standings.is_final
            || player
                .tournament()
                .is_some_and(|before| (before.playing == 0) != standings.playing.is_empty());
    }
    matches!(
        event,
        Start(_)
            | Turn(_)
            | End { .. }
            | Table { .. }
            | Waiting { .. }
            | Dismissed { .. }
            | Host { .. }
            | Tournament(_)
            | Entered(_)
    )
}

pub fn ask(player: &PlayerState, now: Instant, out: &mut PageWriter) {
    let question = match (player.question, player.table()) {
        (
            Some(
                Question::MatchGame
                | Question::InviteGame
                | Question::PartyGame
                | Question::TournamentGame,
            ),
            _,
        ) => {
            tr!(out, "ask-game")
        }
        (Some(Question::Code), _) => tr!(out, "ask-code"),
        (Some(Question::Charset), _) => tr!(out, "ask-charset"),
        (Some(Question::HowMany), _) => {
            return player.round().into_iter().for_each(|round| ask_how_many(round, out));
        }
        (Some(Question::Quit), _) if player.leaving_forfeits() => tr!(out, "ask-quit-and-forfeit"),
        (Some(Question::Quit), _) => tr!(out, "ask-quit"),
        (Some(Question::Leave), _) if player.leaving_forfeits() => {
            tr!(out, "ask-leave-and-forfeit")
        }
        (Some(Question::Leave), _) => tr!(out, "ask-leave"),
        (Some(Question::Unregister), _) => tr!(out, "ask-unregister"),
        (None, None) => tr!(out, "ask-menu"),
        (None, Some(table)) => match &table.scene {
            _ if table.is_paused => return out.say(Tone::Faint, &tr!(out, "paused")),
            Scene::Arriving => return,
            Scene::Tournament(_) => tournament::question(table.tournament.unwrap_or_default(), out),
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
                None if round.pairing == Some(1) => {
                    return out.say(Tone::Faint, &tr!(out, "wait-second-game"));
                }
                None if let Some(tournament) =
                    table.tournament.filter(|_| round.pairing.is_some()) =>
                {
                    tournament::question(tournament, out)
                }
                None if table.token.is_none() => {
                    return out.say(Tone::Faint, &tr!(out, "wait-round"));
                }
                None if let Some(daily) = table.daily => {
                    tr!(out, if daily.is_finished() { "ask-after-daily" } else { "ask-next-daily" })
                }
                None if round.has_asked_rematch => return,
                None if !player.has_company()
                    && round
                        .players
                        .iter()
                        .filter(|seat| seat.name.bot_number().is_none())
                        .count()
                        > 1 =>
                {
                    tr!(out, "ask-after-alone")
                }
                None if round.is_duel() => tr!(out, "ask-after-duel"),
                None => tr!(out, "ask-after-party"),
            },
        },
    };
    out.say(Tone::Strong, &question);
}

fn ask_how_many(round: &RoundView, out: &mut PageWriter) {
    let choice = |take: u8| {
        (take.to_string(), format!("{}!", run(round.position.taken(), take, ", ").text()))
    };
    out.say(Tone::Strong, &tr!(out, "ask-how-many"));
    out.columns(&round.position.legal_takes().iter().map(choice).collect::<Vec<_>>());
}

/// Advice that a connection is given once, when it first applies.
#[derive(Debug, Default)]
pub struct Advice {
    name: bool,
    talk: bool,
    hosting: bool,
    piles: bool,
    lessons: bool,
}

impl Advice {
    pub fn give(&mut self, player: &PlayerState, out: &mut PageWriter) {
        let Some(table) = player.table() else { return };
        let is_new = |given: &mut bool, applies: bool| applies && !std::mem::replace(given, true);
        let (has_company, is_waiting) = (
            player.has_company(),
            matches!(table.scene, Scene::WaitingRoom { .. })
                || table.tournament.is_some_and(|it| !it.is_organiser),
        );
        if is_new(&mut self.name, has_company || is_waiting)
            && let Some(name) = player.name.as_ref().filter(|name| name.is_generated())
        {
            out.say(Tone::Plain, &tr!(out, "advice-name", name = &**name));
        }
        if is_new(
            &mut self.talk,
            has_company && !player.is_chat_off && table.tournament.is_none_or(|it| it.has_chat),
        ) {
            out.say(Tone::Plain, &tr!(out, "advice-talk"));
        }
        let my_piles =
            player.round().filter(|round| round.is_my_turn() && round.position.piles().is_some());
        if let Some(round) = my_piles.filter(|_| !std::mem::replace(&mut self.piles, true)) {
            out.say(Tone::Faint, &super::piles::example(round.position, out));
        }
        if is_new(&mut self.lessons, table.lesson.is_some_and(|(_, number)| number > 1)) {
            out.say(Tone::Faint, &tr!(out, "advice-lessons"));
        }
        let is_between_rounds = player.round().is_some_and(|round| round.turn.is_none());
        if is_new(&mut self.hosting, has_company && table.is_host && is_between_rounds) {
            out.say(Tone::Faint, &tr!(out, "advice-host"));
        }
    }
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
            (true, _) if turn.piles.is_some() => quick_tr!(lang, "ask-pile").write(buffer),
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
