//! Hints, reviews and lessons in words.

use super::{
    page::{PageWriter, Tone, join},
    round::{run, seat_name},
};
use crate::{
    game::{Hint, Mistake, Position},
    player::RoundView,
    protocol::Game,
    text::template::Words,
};

pub fn hint(hint: &Hint, round: &RoundView, out: &mut PageWriter) {
    let counting = round.game == Game::Counting;
    let after = |take| round.position.after(take).ok();
    let Some((best, theirs)) = hint.winning.iter().find_map(|take| Some((take, after(take)?)))
    else {
        return out.say(Tone::Plain, &tr!(out, "hint-lost"));
    };
    let (left, count) = (theirs.left(), theirs.taken());
    let advice = if counting {
        let stops = hint.winning.iter().filter_map(after).map(Position::taken);
        tr!(out, "hint-stop", stops = out.either(stops))
    } else {
        tr!(out, "hint-take", takes = out.either(hint.winning.iter()), best = best, left = left)
    };
    out.say(Tone::Good, &advice);
    if counting && hint.winning.len() > 1 {
        out.say(Tone::Plain, &tr!(out, "hint-suppose", stop = count));
    }
    if hint.answers.is_empty() {
        return out.say(Tone::Plain, &tr!(out, "hint-ends"));
    }
    out.say(Tone::Plain, &tr!(out, "hint-why"));

    for &(reply, answer) in &hint.answers {
        let (reply, answer) = match counting {
            true => (
                run(count, reply, " ").text(),
                answer.map(|a| run(count + u16::from(reply), a, " ").text()),
            ),
            false => (reply.to_string(), answer.map(|take| take.to_string())),
        };
        let line = match answer {
            Some(answer) => tr!(out, "hint-answer", reply = reply, answer = answer),
            None => tr!(out, "hint-fatal-reply", reply = reply),
        };
        out.say(Tone::Plain, &format!("  {line}"));
    }
    if hint.targets.len() > 1 {
        let targets = hint.targets.iter().copied();
        let line = match counting {
            true => {
                tr!(
                    out,
                    "hint-stops",
                    list = join(targets.map(|left| round.rules().count_at(left)), ", ")
                )
            }
            false => tr!(out, "hint-piles", list = join(targets, ", ")),
        };
        out.say(Tone::Plain, &line);
    }
}

pub fn review(mistakes: &[Mistake], round: &RoundView, out: &mut PageWriter) {
    if mistakes.is_empty() {
        return out.say(Tone::Plain, &tr!(out, "review-clean"));
    }
    out.say(Tone::Strong, &tr!(out, "review-mistakes"));
    for &Mistake { ply, seat, left, take, winning } in mistakes {
        let name = seat_name(seat, round, out);
        let name = if round.you == Some(seat) { tr!(out, "player-you", name = name) } else { name };
        let what = if round.game == Game::Counting {
            let stop = |take: u8| round.rules().count_at(left) + u16::from(take);
            let better = out.either(winning.iter().map(stop));
            tr!(out, "review-stopped", stop = stop(take), better = better)
        } else {
            tr!(out, "review-took", left = left, take = take, better = out.either(winning.iter()))
        };
        out.say(Tone::Plain, &format!("  {}. {name}: {what}", ply + 1));
    }
}

pub fn lesson(number: u8, of: u8, retry: bool, out: &mut PageWriter) {
    out.gap();
    out.say(Tone::Strong, &tr!(out, "course-title", number = number, of = of));
    let id = format!("lesson-{number}{}", if retry { "-retry" } else { "" });
    out.say(Tone::Plain, &tr!(out, &id));
}
