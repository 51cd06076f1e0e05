//! Refusals in words.

use super::{
    page::{PageWriter, Tone},
    prompt,
    round::{run, seat_name},
};
use crate::{
    player::{PlayerState, RoundView},
    protocol::{Game, Refusal, Verb},
    text::template::Words,
};

pub fn explain(refusal: &Refusal, player: &PlayerState, out: &mut PageWriter) {
    let round = player.round();
    let line = match refusal {
        Refusal::IllegalMove => round.map_or_else(String::new, |round| legal_moves(round, out)),
        Refusal::AmbiguousMove { number } => {
            let as_amount =
                run(number.saturating_sub(1), u8::try_from(*number).unwrap_or(1), " ").text();
            tr!(out, "ambiguous", number = *number, numbers = as_amount)
        }
        Refusal::NotYourTurn => {
            let name = round.and_then(|round| Some(seat_name(round.turn?.seat, round, out)));
            tr!(out, "not-your-turn", name = name.unwrap_or_default())
        }
        Refusal::NoRound => tr!(out, "no-round"),
        Refusal::NotPlaying => tr!(out, "not-playing"),
        Refusal::UnknownCommand { word, nearest } => unknown(word, *nearest, round, out),
        Refusal::Usage { command } => {
            tr!(out, "wrong-usage", usage = tr!(out, &format!("usage-{}", command.name())))
        }
        Refusal::NotAChoice => tr!(out, "not-a-choice"),
        Refusal::BadEncoding => tr!(out, "bad-encoding"),
        Refusal::LineTooLong => tr!(out, "line-too-long"),
        Refusal::BadTotal => tr!(out, "bad-total"),
        Refusal::BadTakes => tr!(out, "bad-takes"),
        Refusal::NoFirstMove => tr!(out, "no-first-move"),
        Refusal::BadLast => tr!(out, "bad-last"),
        Refusal::BadSeats => tr!(out, "bad-seats"),
        Refusal::BadClock => tr!(out, "bad-clock"),
        Refusal::UnknownOption { word } => tr!(out, "unknown-option", word = word),
        Refusal::MysteryHasOwnRules => tr!(out, "mystery-has-own-rules"),
        Refusal::MatchHasNoOptions => tr!(out, "match-has-no-options"),
        Refusal::BadCode => tr!(out, "bad-code"),
        Refusal::NoSuchTable => tr!(out, "no-such-table"),
        Refusal::TableFull => tr!(out, "table-full"),
        Refusal::TableLocked => tr!(out, "table-locked"),
        Refusal::TooManySpectators => tr!(out, "too-many-spectators"),
        Refusal::BadToken => tr!(out, "bad-token"),
        Refusal::AlreadyHere => tr!(out, "already-here"),
        Refusal::NotAtTable => tr!(out, "not-at-table"),
        Refusal::OnlyWatching => tr!(out, "only-watching"),
        Refusal::RoundRunning => tr!(out, "round-running"),
        Refusal::NotStarted => tr!(out, "not-started"),
        Refusal::NotHost => tr!(out, "not-host"),
        Refusal::NoSuchPlayer { name } => tr!(out, "no-such-player", name = &**name),
        Refusal::CannotRemove => tr!(out, "cannot-remove"),
        Refusal::HintAgainstHuman => tr!(out, "hint-against-human"),
        Refusal::CoachOnlyInDuels => tr!(out, "coach-only-in-duels"),
        Refusal::NothingToReview => tr!(out, "nothing-to-review"),
        Refusal::Offline => tr!(out, "offline"),
        Refusal::Stopping => tr!(out, "no-new-rounds"),
        Refusal::Paused => tr!(out, "paused-refusal"),
        Refusal::Unconfirmed => tr!(out, "unconfirmed"),
        Refusal::NoStore => tr!(out, "no-store"),
        Refusal::StoreUnavailable => tr!(out, "store-unavailable"),
        Refusal::NameFirst => tr!(out, "name-first"),
        Refusal::AlreadyRegistered => tr!(out, "already-registered"),
        Refusal::TooManyRegistrations => tr!(out, "too-many-registrations"),
        Refusal::BadLogin => tr!(out, "bad-login"),
        Refusal::NotLoggedIn => tr!(out, "not-logged-in"),
        Refusal::NoSuchAccount { name } => tr!(out, "no-such-account", name = &**name),
        Refusal::NoSshKey => tr!(out, "no-ssh-key"),
        Refusal::NoLink => tr!(out, "no-link"),
        Refusal::NoSuchGame => tr!(out, "no-such-game"),
        Refusal::BadName => tr!(out, "bad-name"),
        Refusal::NameTaken => tr!(out, "name-taken"),
        Refusal::ChatTooLong => tr!(out, "chat-too-long"),
        Refusal::ChatTooFast => tr!(out, "chat-too-fast"),
        Refusal::TooManyMuted => tr!(out, "too-many-muted"),
        Refusal::TooManyGuesses => tr!(out, "too-many-guesses"),
    };
    out.say(Tone::Bad, &line);
}

fn legal_moves(round: &RoundView, out: &PageWriter) -> String {
    let Some(turn) = round.turn else { return tr!(out, "no-round") };
    match round.game {
        Game::Counting => {
            let count = round.position.taken();
            tr!(
                out,
                "illegal-count",
                count = count,
                forms = prompt::forms(turn, round, out.lang).text()
            )
        }
        _ => tr!(
            out,
            "illegal-take",
            takes = out.either(turn.legal.iter()),
            most = turn.legal.largest()
        ),
    }
}

fn unknown(
    word: &str,
    nearest: Option<Verb>,
    round: Option<&RoundView>,
    out: &PageWriter,
) -> String {
    let to_move = round.filter(|round| round.is_my_turn());
    match (nearest, to_move) {
        (None, Some(round)) if out.is_offline => legal_moves(round, out),
        (None, Some(round)) => {
            format!("{} {}", tr!(out, "unknown-move", word = word), legal_moves(round, out))
        }
        (None, None) => tr!(out, "unknown-command", word = word),
        (Some(verb), _) => {
            // Someone who typed Latin letters is reaching for the English word.
            let own_words = tr!(out, &format!("verb-{}", verb.name()));
            let own_word = own_words.split(' ').next().filter(|_| !word.is_ascii());
            tr!(out, "unknown-near", word = word, nearest = own_word.unwrap_or(verb.name()))
        }
    }
}
