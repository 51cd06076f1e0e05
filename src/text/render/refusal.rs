//! Refusals in words.

use super::{
    Style,
    pen::{Pen, Tone},
    prompt,
    round::{run, seat_name},
    view::{RoundView, View},
};
use crate::protocol::{Game, Refusal, Verb};
use crate::text::template::Words;

pub fn explain(refusal: &Refusal, view: &View, pen: &mut Pen) {
    let round = view.round();
    let line = match refusal {
        Refusal::IllegalMove => round.map_or_else(String::new, |round| legal_moves(round, pen)),
        Refusal::AmbiguousMove { number } => {
            let as_amount =
                run(number.saturating_sub(1), u8::try_from(*number).unwrap_or(1), " ").text();
            tr!(pen, "ambiguous", number = *number, numbers = as_amount)
        }
        Refusal::NotYourTurn => {
            let name = round.and_then(|round| Some(seat_name(round.turn?.seat, round, pen)));
            tr!(pen, "not-your-turn", name = name.unwrap_or_default())
        }
        Refusal::NoRound => tr!(pen, "no-round"),
        Refusal::NotPlaying => tr!(pen, "not-playing"),
        Refusal::UnknownCommand { word, nearest } => unknown(word, *nearest, round, pen),
        Refusal::Usage { command } => {
            tr!(pen, "wrong-usage", usage = tr!(pen, &format!("usage-{}", command.name())))
        }
        Refusal::NotAChoice => tr!(pen, "not-a-choice"),
        Refusal::BadEncoding => tr!(pen, "bad-encoding"),
        Refusal::LineTooLong => tr!(pen, "line-too-long"),
        Refusal::BadTotal => tr!(pen, "bad-total"),
        Refusal::BadTakes => tr!(pen, "bad-takes"),
        Refusal::NoFirstMove => tr!(pen, "no-first-move"),
        Refusal::BadLast => tr!(pen, "bad-last"),
        Refusal::BadSeats => tr!(pen, "bad-seats"),
        Refusal::BadClock => tr!(pen, "bad-clock"),
        Refusal::UnknownOption { word } => tr!(pen, "unknown-option", word = word),
        Refusal::MysteryHasOwnRules => tr!(pen, "mystery-has-own-rules"),
        Refusal::MatchHasNoOptions => tr!(pen, "match-has-no-options"),
        Refusal::BadCode => tr!(pen, "bad-code"),
        Refusal::NoSuchTable => tr!(pen, "no-such-table"),
        Refusal::TableFull => tr!(pen, "table-full"),
        Refusal::TableLocked => tr!(pen, "table-locked"),
        Refusal::TooManySpectators => tr!(pen, "too-many-spectators"),
        Refusal::BadToken => tr!(pen, "bad-token"),
        Refusal::AlreadyHere => tr!(pen, "already-here"),
        Refusal::NotAtTable => tr!(pen, "not-at-table"),
        Refusal::OnlyWatching => tr!(pen, "only-watching"),
        Refusal::RoundRunning => tr!(pen, "round-running"),
        Refusal::NotStarted => tr!(pen, "not-started"),
        Refusal::NotHost => tr!(pen, "not-host"),
        Refusal::NoSuchPlayer { name } => tr!(pen, "no-such-player", name = &**name),
        Refusal::CannotRemove => tr!(pen, "cannot-remove"),
        Refusal::HintAgainstHuman => tr!(pen, "hint-against-human"),
        Refusal::CoachOnlyInDuels => tr!(pen, "coach-only-in-duels"),
        Refusal::NothingToReview => tr!(pen, "nothing-to-review"),
        Refusal::Offline => tr!(pen, "offline"),
        Refusal::Stopping => tr!(pen, "no-new-rounds"),
        Refusal::Paused => tr!(pen, "paused-refusal"),
        Refusal::Unconfirmed => tr!(pen, "unconfirmed"),
        Refusal::NoStore => tr!(pen, "no-store"),
        Refusal::StoreUnavailable => tr!(pen, "store-unavailable"),
        Refusal::NameFirst => tr!(pen, "name-first"),
        Refusal::AlreadyRegistered => tr!(pen, "already-registered"),
        Refusal::TooManyRegistrations => tr!(pen, "too-many-registrations"),
        Refusal::BadLogin => tr!(pen, "bad-login"),
        Refusal::NotLoggedIn => tr!(pen, "not-logged-in"),
        Refusal::NoSuchAccount { name } => tr!(pen, "no-such-account", name = &**name),
        Refusal::NoSshKey => tr!(pen, "no-ssh-key"),
        Refusal::NoLink => tr!(pen, "no-link"),
        Refusal::NoSuchGame => tr!(pen, "no-such-game"),
        Refusal::BadName => tr!(pen, "bad-name"),
        Refusal::NameTaken => tr!(pen, "name-taken"),
        Refusal::ChatTooLong => tr!(pen, "chat-too-long"),
        Refusal::ChatTooFast => tr!(pen, "chat-too-fast"),
        Refusal::TooManyMuted => tr!(pen, "too-many-muted"),
        Refusal::TooManyGuesses => tr!(pen, "too-many-guesses"),
    };
    pen.say(Tone::Bad, &line);
}

fn legal_moves(round: &RoundView, pen: &Pen) -> String {
    let Some(turn) = round.turn else { return tr!(pen, "no-round") };
    match round.game {
        Game::Counting => {
            let count = round.count(turn.left);
            tr!(
                pen,
                "illegal-count",
                count = count,
                forms = prompt::forms(turn, round, pen.lang).text()
            )
        }
        _ => tr!(
            pen,
            "illegal-take",
            takes = pen.either(turn.legal.iter()),
            most = turn.legal.largest()
        ),
    }
}

fn unknown(word: &str, nearest: Option<Verb>, round: Option<&RoundView>, pen: &Pen) -> String {
    let to_move = round.filter(|round| round.is_my_turn());
    match (nearest, to_move) {
        (None, Some(round)) if pen.style == Style::Dialogue => legal_moves(round, pen),
        (None, Some(round)) => {
            format!("{} {}", tr!(pen, "unknown-move", word = word), legal_moves(round, pen))
        }
        (None, None) => tr!(pen, "unknown-command", word = word),
        (Some(verb), _) => {
            // Someone who typed Latin letters is reaching for the English word.
            let own_words = tr!(pen, &format!("verb-{}", verb.name()));
            let own_word = own_words.split(' ').next().filter(|_| !word.is_ascii());
            tr!(pen, "unknown-near", word = word, nearest = own_word.unwrap_or(verb.name()))
        }
    }
}
