//! Totals, ratings and past games in words.

use super::{
    coach,
    pen::{Pen, Tone, join},
    round::{self, run, seat_name, title},
    view::RoundView,
};
use crate::protocol::{EndReason, Game, Leader, Name, PastGame, Rating, Replay, SeatInfo, Stats};
use crate::text::template::Words;

fn rating(rating: Rating, pen: &Pen) -> String {
    tr!(pen, "rating", value = rating.value, deviation = rating.deviation, pairs = rating.pairs)
}

pub fn stats(stats: &Stats, pen: &mut Pen) {
    let total = tr!(pen, "stats-total", played = stats.played, won = stats.won);
    pen.say(Tone::Strong, &format!("{}: {total}", stats.name));
    let rows: Vec<_> = (stats.games.iter())
        .map(|game| {
            let total = tr!(pen, "stats-total", played = game.played, won = game.won);
            let parts = [total].into_iter().chain(game.rating.map(|value| rating(value, pen)));
            (game.game.name().to_owned(), join(parts, "; "))
        })
        .collect();
    pen.columns(&rows);
}

pub fn top(game: Game, leaders: &[Leader], pen: &mut Pen) {
    pen.say(Tone::Strong, &tr!(pen, "top", title = title(game, pen)));
    if leaders.is_empty() {
        return pen.say(Tone::Plain, &tr!(pen, "top-none"));
    }
    let row = |(place, leader): (u8, &Leader)| {
        (format!("{place:2}. {}", leader.name), rating(leader.rating, pen))
    };
    pen.columns(&(1..).zip(leaders).map(row).collect::<Vec<_>>());
}

fn names(game: &PastGame, pen: &Pen) -> Vec<Name> {
    let nameless = Name::trusted(&tr!(pen, "nameless"));
    game.players.iter().map(|name| name.as_ref().unwrap_or(&nameless).clone()).collect()
}

fn day(game: &PastGame) -> &str {
    game.ended.split('T').next().unwrap_or_default()
}

pub fn history(games: &[PastGame], more: bool, pen: &mut Pen) {
    let (Some(newest), Some(oldest)) = (games.first(), games.last()) else {
        return pen.say(Tone::Plain, &tr!(pen, "history-none"));
    };
    let row = |game: &PastGame| {
        let names = names(game, pen);
        let others = (0..).zip(&names).filter(|&(seat, _)| game.you != Some(seat));
        let (names, title) = (pen.names(others.map(|(_, name)| name)), title(game.game, pen));
        let line = match game.you.is_some_and(|seat| game.winners.contains(&seat)) {
            true => tr!(pen, "history-won", day = day(game), title = title, names = names),
            false => tr!(pen, "history-lost", day = day(game), title = title, names = names),
        };
        (game.id.to_string(), line)
    };
    pen.columns(&games.iter().map(row).collect::<Vec<_>>());
    pen.say(Tone::Faint, &tr!(pen, "history-replay", id = newest.id));
    if more {
        pen.say(Tone::Faint, &tr!(pen, "history-more", id = oldest.id));
    }
}

pub fn replay(replay: &Replay, pen: &mut Pen) {
    let Replay { summary, rules, moves, mistakes } = replay;
    let player = |name| SeatInfo { name, bot: false, away: false };
    let mut round = RoundView {
        game: summary.game,
        rules: *rules,
        code: None,
        players: names(summary, pen).into_iter().map(player).collect(),
        you: summary.you,
        left: rules.total(),
        turn: None,
        deadline: None,
    };
    let title = title(summary.game, pen);
    pen.say(Tone::Strong, &tr!(pen, "replay", id = summary.id, title = title, day = day(summary)));
    round::rules(summary.game, Some(*rules), pen);
    let seats = 0..round.players.len() as u8;
    for ((number, &take), seat) in (1..).zip(moves).zip(seats.clone().cycle()) {
        let (name, count) = (seat_name(seat, &round, pen), round.count(round.left));
        round.left = round.left.saturating_sub(take.into());
        let line = match summary.game {
            Game::Counting => {
                tr!(pen, "says", name = name, numbers = run(count, take, ", ").text())
            }
            _ => tr!(pen, "replay-take", name = name, take = take, left = round.left),
        };
        pen.say(Tone::Plain, &format!("  {number}. {line}"));
    }
    let losers: Vec<u8> = seats.filter(|seat| !summary.winners.contains(seat)).collect();
    if let ([seat], true) = (&losers[..], summary.reason != EndReason::Last) {
        pen.say(Tone::Plain, &round::forfeit(*seat, summary.reason, &round, pen));
    }
    let (singled_out, id) = match (&summary.winners[..], &losers[..]) {
        (winners @ [_], _) => (winners, "wins"),
        (_, losers) => (losers, "loses"),
    };
    for &seat in singled_out {
        pen.say(Tone::Strong, &tr!(pen, id, name = seat_name(seat, &round, pen)));
    }
    if let Some(mistakes) = mistakes {
        coach::review(mistakes, &round, pen);
    }
}
