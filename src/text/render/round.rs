//! A round in words, from its rules to the score.

use super::{
    Style,
    pen::{Pen, Tone, join, name_in},
    picture,
    view::{RoundView, View},
};
use crate::{
    game::{Last, Level, Rules},
    protocol::{EndReason, Game, Lang, Score, Seat, Start, Token, Turn},
    text::template::{Words, joined},
};

/// A longer run of numbers is shown by its ends.
const MAX_RUN: u16 = 5;

pub fn title(game: Game, pen: &Pen) -> String {
    match game {
        Game::Sticks => tr!(pen, "title-21"),
        Game::Counting => tr!(pen, "title-31"),
        Game::Mystery => tr!(pen, "title-mystery"),
    }
}

pub fn rules(game: Game, rules: Option<Rules>, pen: &mut Pen) {
    let Some(rules) = rules else { return pen.say(Tone::Plain, &tr!(pen, "rules-mystery")) };
    let (total, takes, most) =
        (rules.total(), pen.either(rules.takes().iter()), rules.takes().largest());
    let reaches_the_end = rules.takes().contains(1);
    let mut sentences = match game {
        Game::Counting => {
            vec![tr!(pen, "rules-counting", total = total, takes = takes, most = most)]
        }
        _ => vec![
            tr!(pen, "rules-sticks", total = total),
            tr!(pen, "rules-take", takes = takes, most = most),
        ],
    };
    if rules.norepeat() {
        sentences.push(tr!(pen, "rules-norepeat"));
    }
    sentences.push(match (game, rules.last()) {
        (_, Last::Loses) if !reaches_the_end => tr!(pen, "rules-last-move-loses"),
        (_, Last::Wins) if !reaches_the_end => tr!(pen, "rules-last-move-wins"),
        (Game::Counting, Last::Loses) => tr!(pen, "rules-saying-loses", total = total),
        (Game::Counting, Last::Wins) => tr!(pen, "rules-saying-wins", total = total),
        (_, Last::Loses) => tr!(pen, "rules-last-stick-loses"),
        (_, Last::Wins) => tr!(pen, "rules-last-stick-wins"),
    });
    pen.say(Tone::Plain, &sentences.join(" "));
}

pub fn token(token: Token, pen: &mut Pen) {
    pen.say(Tone::Faint, &tr!(pen, "token"));
    // Unwrapped, so that it is copied as one line.
    pen.row(Tone::Faint, &format!("resume {}", String::from(token)));
}

pub fn start(start: &Start, view: &View, pen: &mut Pen) {
    if pen.style == Style::Dialogue {
        if (start.game, start.rules) != (Game::Sticks, Rules::STICKS_21) {
            rules(start.game, Some(start.rules), pen);
        }
    } else if !view.lesson_introduced {
        introduce(start, view, pen);
    }
    if let Some(resume) = start.resume.filter(|_| pen.style == Style::Online) {
        if view.seated_at != Some(start.code) {
            token(resume, pen);
        }
        if start.you.is_none() {
            pen.say(Tone::Strong, &tr!(pen, "seated-next-round"));
        }
    }
    pen.gap();
    recap(start, pen);
}

fn introduce(start: &Start, view: &View, pen: &mut Pen) {
    let players = (0..).zip(&start.players).map(|(seat, player)| {
        let name = pen.name(&player.name);
        match start.level {
            _ if start.you == Some(seat) => tr!(pen, "player-you", name = name),
            _ if player.away => tr!(pen, "player-away", name = name),
            _ if !player.bot => name,
            Level::Easy => tr!(pen, "player-easy", name = name),
            Level::Medium => tr!(pen, "player-medium", name = name),
            Level::Perfect => tr!(pen, "player-perfect", name = name),
        }
    });
    let order = tr!(pen, "turn-order", players = join(players, ", "));
    pen.gap();
    pen.say(Tone::Strong, &title(start.game, pen));
    if !view.round().is_some_and(|last| last.code == Some(start.code) && last.rules == start.rules)
    {
        rules(start.game, Some(start.rules), pen);
        let opens_against_bot =
            start.you == Some(0) && matches!(&start.players[..], [_, other] if other.bot);
        // The command that it suggests gives only this game.
        let is_usual = (start.game, start.rules, start.level)
            == (Game::Counting, Rules::BASKIN_ROBBINS_31, Level::default());
        if is_usual && opens_against_bot && start.moves.is_empty() {
            pen.say(Tone::Faint, &tr!(pen, "who-starts"));
        }
    }
    pen.say(Tone::Plain, &order);
}

/// Where things stand: the moves since the reader's last, or the latest lap, and the pile.
fn recap(start: &Start, pen: &mut Pen) {
    let seats = start.players.len();
    let mut count = 0;
    let mut lines = Vec::new();
    for (ply, &take) in start.moves.iter().enumerate() {
        let name = pen.name(&start.players[ply % seats].name);
        if start.you.map(usize::from) == Some(ply % seats) {
            lines.clear();
        }
        if ply + seats >= start.moves.len() {
            lines.push(match start.game {
                Game::Counting => {
                    tr!(pen, "says", name = name, numbers = run(count, take, ", ").text())
                }
                _ => tr!(pen, "takes", name = name, take = take),
            });
        }
        count += u16::from(take);
    }
    lines.iter().for_each(|line| pen.say(Tone::Plain, line));
    match start.game {
        Game::Counting if start.moves.is_empty() => pen.say(Tone::Picture, &tr!(pen, "chant")),
        Game::Counting => {}
        _ => pen.say(Tone::Plain, &tr!(pen, "left", left = start.rules.total() - count)),
    }
}

/// The `take` numbers that follow `count`.
pub fn run(count: u16, take: u8, separator: &str) -> impl Words + Copy {
    let (first, last) = (count + 1, count + u16::from(take));
    move |out: &mut String| match u16::from(take) > MAX_RUN {
        true => joined([first, last].into_iter(), " ... ").write(out),
        false => joined(first..=last, separator).write(out),
    }
}

/// Bots answer at once, so the picture is drawn only where play stops.
pub fn turn(turn: Turn, round: &RoundView, pen: &mut Pen) {
    if pen.pictures && !round.is_bot(turn.seat) {
        match round.game {
            Game::Counting => picture::track(round.count(turn.left), round.rules.total(), pen),
            _ => picture::sticks(turn.left, round.rules.total(), pen),
        }
    }
}

pub fn seat_name(seat: Seat, round: &RoundView, pen: &Pen) -> String {
    name_at(seat, round, pen.lang).text()
}

pub fn name_at(seat: Seat, round: &RoundView, lang: Lang) -> impl Words {
    move |out: &mut String| {
        _ = round.player(seat).map(|player| name_in(lang, &player.name).write(out))
    }
}

pub fn moved(seat: Seat, take: u8, left: u16, round: &RoundView, pen: &mut Pen) {
    let (lang, mine) = (pen.lang, round.is_mine(seat));
    let name = |out: &mut String| match round.player(seat) {
        Some(player) if player.bot && player.name.bot_number().is_none() => {
            quick_tr!(lang, "bot-for", name = &*player.name).write(out)
        }
        _ => name_at(seat, round, lang).write(out),
    };
    if round.game == Game::Counting {
        let numbers = run(round.count(left + u16::from(take)), take, ", ");
        return match mine {
            true => pen.line(Tone::Plain, quick_tr!(lang, "you-say", numbers = numbers)),
            false => pen.line(Tone::Plain, quick_tr!(lang, "says", name = name, numbers = numbers)),
        };
    }
    match mine {
        true if pen.style == Style::Dialogue => {}
        true => pen.line(Tone::Plain, quick_tr!(lang, "you-take", take = take)),
        false if round.is_duel_with_bot() => {
            pen.line(Tone::Plain, quick_tr!(lang, "i-take", take = take))
        }
        false => pen.line(Tone::Plain, quick_tr!(lang, "takes", name = name, take = take)),
    }
    pen.line(Tone::Plain, quick_tr!(lang, "left", left = left));
}

pub fn forfeit(seat: Seat, reason: EndReason, round: &RoundView, pen: &Pen) -> String {
    let name = seat_name(seat, round, pen);
    match (reason, round.you == Some(seat)) {
        (EndReason::Timeout, true) => tr!(pen, "you-time-out"),
        (EndReason::Timeout, false) => tr!(pen, "times-out", name = name),
        (EndReason::Abandon, _) => tr!(pen, "abandons", name = name),
        (_, true) => tr!(pen, "you-resign"),
        (_, false) => tr!(pen, "resigns", name = name),
    }
}

pub fn stand_in(seat: Seat, reason: EndReason, round: &RoundView, pen: &mut Pen) {
    let line = format!("{} {}", forfeit(seat, reason, round, pen), tr!(pen, "stand-in"));
    pen.say(Tone::Strong, &line);
}

pub fn end(winners: &[Seat], losers: &[Seat], reason: EndReason, round: &RoundView, pen: &mut Pen) {
    let won = reason == EndReason::Last && round.rules.last() == Last::Wins;
    let Some(&seat) = (if won { winners } else { losers }).first() else { return };
    let (name, mine) = (seat_name(seat, round, pen), round.you == Some(seat));
    let treat = reason == EndReason::Last && round.game == Game::Counting && !won;
    if reason != EndReason::Last {
        pen.say(Tone::Plain, &forfeit(seat, reason, round, pen));
    } else if round.left > 0 {
        pen.say(Tone::Plain, &tr!(pen, "no-move-left"));
    }
    if treat {
        if pen.pictures {
            picture::ice_cream(pen);
        }
        let line = if mine { tr!(pen, "you-treat") } else { tr!(pen, "treats", name = &name) };
        pen.say(Tone::Plain, &line);
    }
    let goes_without_saying = mine || (round.is_duel() && round.you.is_some());
    if !goes_without_saying {
        let line = if won { tr!(pen, "wins", name = name) } else { tr!(pen, "loses", name = name) };
        pen.say(Tone::Strong, &line);
    }
    match round.you {
        Some(you) if winners.contains(&you) => pen.say(Tone::Good, &tr!(pen, "you-win")),
        Some(_) => pen.say(Tone::Bad, &tr!(pen, "you-lose")),
        None => {}
    }
}

pub fn score(scores: &[Score], round: &RoundView, pen: &mut Pen) {
    if pen.style == Style::Dialogue {
        return;
    }
    let by_losses = !round.is_duel() && round.rules.last() == Last::Loses;
    let tally = |score: &Score| if by_losses { score.losses } else { score.wins };
    let mut ranked: Vec<&Score> = scores.iter().collect();
    ranked.sort_by_key(|score| std::cmp::Reverse(tally(score)));
    let list = join(ranked.iter().map(|s| format!("{}: {}", pen.name(&s.name), tally(s))), ", ");
    let line = match by_losses {
        true => tr!(pen, "score-losses", list = list),
        false => tr!(pen, "score-wins", list = list),
    };
    pen.hang(Tone::Plain, &line, 2);
}
