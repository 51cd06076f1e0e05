//! Hints, reviews and lessons in words.

use super::{
    pen::{Pen, Tone, join},
    round::{run, seat_name},
    view::RoundView,
};
use crate::{
    game::{Hint, Mistake},
    protocol::Game,
    text::template::Words,
};

pub fn hint(hint: &Hint, round: &RoundView, pen: &mut Pen) {
    let counting = round.game == Game::Counting;
    let Some(best) = hint.winning.iter().next() else {
        return pen.say(Tone::Plain, &tr!(pen, "hint-lost"));
    };
    let left = round.left.saturating_sub(best.into());
    let advice = if counting {
        let stops = hint.winning.iter().map(|take| round.count(round.left) + u16::from(take));
        tr!(pen, "hint-stop", stops = pen.either(stops))
    } else {
        tr!(pen, "hint-take", takes = pen.either(hint.winning.iter()), best = best, left = left)
    };
    pen.say(Tone::Good, &advice);
    if counting && hint.winning.len() > 1 {
        pen.say(Tone::Plain, &tr!(pen, "hint-suppose", stop = round.count(left)));
    }
    if hint.answers.is_empty() {
        return pen.say(Tone::Plain, &tr!(pen, "hint-ends"));
    }
    pen.say(Tone::Plain, &tr!(pen, "hint-why"));
    let count = round.count(left);
    for &(reply, answer) in &hint.answers {
        let (reply, answer) = match counting {
            true => (
                run(count, reply, " ").text(),
                answer.map(|a| run(count + u16::from(reply), a, " ").text()),
            ),
            false => (reply.to_string(), answer.map(|take| take.to_string())),
        };
        let line = match answer {
            Some(answer) => tr!(pen, "hint-answer", reply = reply, answer = answer),
            None => tr!(pen, "hint-fatal-reply", reply = reply),
        };
        pen.say(Tone::Plain, &format!("  {line}"));
    }
    if hint.targets.len() > 1 {
        let targets = hint.targets.iter().copied();
        let line = match counting {
            true => {
                tr!(pen, "hint-stops", list = join(targets.map(|left| round.count(left)), ", "))
            }
            false => tr!(pen, "hint-piles", list = join(targets, ", ")),
        };
        pen.say(Tone::Plain, &line);
    }
}

pub fn review(mistakes: &[Mistake], round: &RoundView, pen: &mut Pen) {
    if mistakes.is_empty() {
        return pen.say(Tone::Plain, &tr!(pen, "review-clean"));
    }
    pen.say(Tone::Strong, &tr!(pen, "review-mistakes"));
    for &Mistake { ply, seat, left, take, winning } in mistakes {
        let name = seat_name(seat, round, pen);
        let name = if round.you == Some(seat) { tr!(pen, "player-you", name = name) } else { name };
        let what = if round.game == Game::Counting {
            let stop = |take: u8| round.count(left) + u16::from(take);
            let better = pen.either(winning.iter().map(stop));
            tr!(pen, "review-stopped", stop = stop(take), better = better)
        } else {
            tr!(pen, "review-took", left = left, take = take, better = pen.either(winning.iter()))
        };
        pen.say(Tone::Plain, &format!("  {}. {name}: {what}", ply + 1));
    }
}

pub fn lesson(number: u8, of: u8, retry: bool, pen: &mut Pen) {
    pen.gap();
    pen.say(Tone::Strong, &tr!(pen, "course-title", number = number, of = of));
    let id = format!("lesson-{number}{}", if retry { "-retry" } else { "" });
    pen.say(Tone::Plain, &tr!(pen, &id));
}
