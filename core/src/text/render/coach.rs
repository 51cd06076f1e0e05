//! Hints, reviews and lessons in words.

use super::{
    page::{PageWriter, Tone, join},
    piles,
    round::{run, seat_name},
};
use crate::{
    game::{Hint, Mistake, Position},
    protocol::{Course, Game, RoundView},
    text::template::Words,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Length {
    Full,
    /// For the web page, which has room for no lists.
    Brief,
}

pub fn hint(hint: &Hint, round: &RoundView, length: Length, out: &mut PageWriter) {
    if let Some(moves) = &hint.moves {
        return piles::hint(hint, moves, round.position, length, out);
    }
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
    if length == Length::Full {
        answers(hint, counting.then_some(count), out);
    }
    if hint.targets.len() > 1 {
        let targets = hint.targets.iter().copied();
        let line = if counting {
            tr!(
                out,
                "hint-stops",
                list = join(targets.map(|left| round.rules().count_at(left)), ", ")
            )
        } else {
            tr!(out, "hint-piles", list = join(targets, ", "))
        };
        out.say(Tone::Plain, &line);
    }
}

/// The answer to each reply. `count` is that of the counting game, after the hinted move.
fn answers(hint: &Hint, count: Option<u16>, out: &mut PageWriter) {
    let in_words = |take: u8, earlier: u8| match count {
        Some(count) => run(count + u16::from(earlier), take, " ").text(),
        None => take.to_string(),
    };
    out.say(Tone::Plain, &tr!(out, "hint-why"));
    for &(reply, answer) in &hint.answers {
        let line = match answer {
            Some(answer) => tr!(
                out,
                "hint-answer",
                reply = in_words(reply, 0),
                answer = in_words(answer, reply)
            ),
            None => tr!(out, "hint-fatal-reply", reply = in_words(reply, 0)),
        };
        out.say(Tone::Plain, &format!("  {line}"));
    }
}

pub fn review(mistakes: &[Mistake], round: &RoundView, out: &mut PageWriter) {
    if mistakes.is_empty() {
        return out.say(Tone::Plain, &tr!(out, "review-clean"));
    }
    out.say(Tone::Strong, &tr!(out, "review-mistakes"));
    for mistake @ &Mistake { ply, seat, left, take, winning, .. } in mistakes {
        let name = seat_name(seat, round, out);
        let name = if round.you == Some(seat) { tr!(out, "player-you", name = name) } else { name };
        let what = if let Some(words) = piles::mistake(mistake, out) {
            words
        } else if round.game == Game::Counting {
            let stop = |take: u8| round.rules().count_at(left) + u16::from(take);
            let better = out.either(winning.iter().map(stop));
            tr!(out, "review-stopped", stop = stop(take), better = better)
        } else {
            tr!(out, "review-took", left = left, take = take, better = out.either(winning.iter()))
        };
        out.say(Tone::Plain, &format!("  {}. {name}: {what}", ply + 1));
    }
}

pub fn lesson(course: Course, number: u8, failures: u8, out: &mut PageWriter) {
    out.gap();
    out.say(Tone::Strong, &tr!(out, "course-title", number = number, of = Course::LESSONS));
    lesson_text(course, number, failures, out);
}

pub fn lesson_text(course: Course, number: u8, failures: u8, out: &mut PageWriter) {
    let (course, retry) =
        (if course == Course::Nim { "nim-" } else { "" }, if failures > 0 { "-retry" } else { "" });
    out.say(Tone::Plain, &tr!(out, &format!("lesson-{course}{number}{retry}")));
    match failures {
        0 | 1 => {}
        2 => out.say(Tone::Plain, &tr!(out, "course-help-first")),
        _ => out.say(Tone::Plain, &tr!(out, "course-help-all")),
    }
}

/// The last two lines are for pasting, and give no move away.
pub fn daily_end(date: &str, solved: &[bool], streak: u32, out: &mut PageWriter) {
    let marks = if out.unicode { ["⬜", "🟩"] } else { ["[ ]", "[x]"] };
    let count = solved.iter().filter(|&&won| won).count();
    out.gap();
    out.say(Tone::Strong, &tr!(out, "daily-end", streak = streak));
    out.row(Tone::Good, &format!("laststick {date} {count}/{}", solved.len()));
    out.row(Tone::Good, &join(solved.iter().map(|&won| marks[usize::from(won)]), ""));
}
