//! Totals, ratings and past games in words.

use super::{
    coach,
    page::{PageWriter, Tone, join},
    piles,
    round::{self, run, seat_name, title},
};
use crate::{
    game::{self, Position},
    protocol::{
        EndReason, Game, Leader, Name, PastGame, Rating, Replay, RoundView, SeatInfo, Stats,
    },
    text::template::Words,
};

fn rating(rating: Rating, out: &PageWriter) -> String {
    let Rating { value, deviation, pairs, provisional } = rating;
    let words = tr!(out, "rating", value = value, deviation = deviation, pairs = pairs);
    if provisional { tr!(out, "provisional", rating = words) } else { words }
}

pub fn stats(stats: &Stats, out: &mut PageWriter) {
    let total = tr!(out, "stats-total", played = stats.played, won = stats.won);
    out.say(Tone::Strong, &format!("{}: {total}", stats.name));
    let rows: Vec<_> = (stats.games.iter())
        .map(|game| {
            let total = tr!(out, "stats-total", played = game.played, won = game.won);
            let parts = [total].into_iter().chain(game.rating.map(|value| rating(value, out)));
            (game.game.name().to_owned(), join(parts, "; "))
        })
        .collect();
    out.columns(&rows);
}

pub fn top(game: Game, leaders: &[Leader], out: &mut PageWriter) {
    out.say(Tone::Strong, &tr!(out, "top", title = title(game, out)));
    if leaders.is_empty() {
        return out.say(Tone::Plain, &tr!(out, "top-none"));
    }
    let row = |(place, leader): (u8, &Leader)| {
        (format!("{place:2}. {}", leader.name), rating(leader.rating, out))
    };
    out.columns(&(1..).zip(leaders).map(row).collect::<Vec<_>>());
}

fn names(game: &PastGame, out: &PageWriter) -> Vec<Name> {
    let nameless = Name::trusted(&tr!(out, "nameless"));
    game.players.iter().map(|name| name.as_ref().unwrap_or(&nameless).clone()).collect()
}

fn day(game: &PastGame) -> &str {
    game.ended.split('T').next().unwrap_or_default()
}

pub fn history(games: &[PastGame], more: bool, out: &mut PageWriter) {
    let (Some(newest), Some(oldest)) = (games.first(), games.last()) else {
        return out.say(Tone::Plain, &tr!(out, "history-none"));
    };
    let row = |game: &PastGame| {
        let names = names(game, out);
        let others = (0..).zip(&names).filter(|&(seat, _)| game.you != Some(seat));
        let (names, title) = (out.names(others.map(|(_, name)| name)), title(game.game, out));
        let line = if game.you.is_some_and(|seat| game.winners.contains(&seat)) {
            tr!(out, "history-won", day = day(game), title = title, names = names)
        } else {
            tr!(out, "history-lost", day = day(game), title = title, names = names)
        };
        (game.id.to_string(), line)
    };
    out.columns(&games.iter().map(row).collect::<Vec<_>>());
    out.say(Tone::Faint, &tr!(out, "history-replay", id = newest.id));
    if more {
        out.say(Tone::Faint, &tr!(out, "history-more", id = oldest.id));
    }
}

pub fn replay(replay: &Replay, out: &mut PageWriter) {
    let Replay { summary, rules, moves, mistakes } = replay;
    let player = |name| SeatInfo { name, bot: false, away: false, program: false };
    let players = names(summary, out).into_iter().map(player).collect();
    let round = RoundView::new(summary.game, Position::start(*rules), players, summary.you);
    let title = title(summary.game, out);
    out.say(Tone::Strong, &tr!(out, "replay", id = summary.id, title = title, day = day(summary)));
    round::rules(summary.game, Some(*rules), out);
    let seats = 0..round.players.len() as u8;
    for ((number, played), seat) in
        (1..).zip(game::replay(*rules, moves)).zip(seats.clone().cycle())
    {
        let (name, take) = (seat_name(seat, &round, out), played.played.take);
        let line = match summary.game {
            _ if let Some(after) = played.after.piles() => {
                let words =
                    tr!(out, "takes-from", name = name, take = take, pile = played.played.pile);
                format!("{words} ({})", piles::sizes(after))
            }
            Game::Counting => {
                tr!(
                    out,
                    "says",
                    name = name,
                    numbers = run(played.before.taken(), take, ", ").text()
                )
            }
            _ => tr!(out, "replay-take", name = name, take = take, left = played.after.left()),
        };
        out.say(Tone::Plain, &format!("  {number}. {line}"));
    }
    let losers: Vec<u8> = seats.filter(|seat| !summary.winners.contains(seat)).collect();
    if let ([seat], true) = (&losers[..], summary.reason != EndReason::Last) {
        out.say(Tone::Plain, &round::forfeit(*seat, summary.reason, &round, out));
    }
    let (singled_out, id) = match (&summary.winners[..], &losers[..]) {
        (winners @ [_], _) => (winners, "wins"),
        (_, losers) => (losers, "loses"),
    };
    for &seat in singled_out {
        out.say(Tone::Strong, &tr!(out, id, name = seat_name(seat, &round, out)));
    }
    if let Some(mistakes) = mistakes {
        coach::review(mistakes, &round, out);
    }
}
