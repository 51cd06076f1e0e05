use serde::{Deserialize, Serialize};

use super::{Name, Verb};

/// Why a line of input changed nothing. The renderer puts it into words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "reason", rename_all = "snake_case")]
pub enum Refusal {
    IllegalMove,
    /// When counting, a number that is both the next to say and a legal amount.
    AmbiguousMove {
        number: u16,
    },
    NotYourTurn,
    NoRound,
    /// A spectator, a latecomer or a player whom a bot replaced tried to play.
    NotPlaying,

    UnknownCommand {
        word: String,
        nearest: Option<Verb>,
    },
    Usage {
        command: Verb,
    },
    NotAChoice,
    BadEncoding,
    LineTooLong,

    BadTotal,
    BadTakes,
    NoFirstMove,
    BadLast,
    BadSeats,
    BadClock,
    UnknownOption {
        word: String,
    },
    MysteryHasOwnRules,
    MatchHasNoOptions,

    BadCode,
    NoSuchTable,
    TableFull,
    TableLocked,
    TooManySpectators,
    BadToken,
    AlreadyHere,
    NotAtTable,
    OnlyWatching,
    RoundRunning,
    NotStarted,
    NotHost,
    NoSuchPlayer {
        name: Name,
    },
    CannotRemove,
    HintAgainstHuman,
    CoachOnlyInDuels,
    NothingToReview,
    Offline,
    Stopping,
    /// No move can be kept just now, so none is taken.
    Paused,
    /// The table is on another replica, which did not answer.
    Unconfirmed,

    BadName,
    NameTaken,
    ChatTooLong,
    ChatTooFast,
    TooManyMuted,
    TooManyGuesses,

    NoStore,
    StoreUnavailable,
    NameFirst,
    AlreadyRegistered,
    TooManyRegistrations,
    BadLogin,
    NotLoggedIn,
    NoSshKey,
    NoLink,
    NoSuchAccount {
        name: Name,
    },
    /// Also for a private game of other people.
    NoSuchGame,
}

impl Refusal {
    /// The `code` of the JSON error: coarser than the variant, and fixed for good.
    pub fn code(&self) -> &'static str {
        use Refusal::*;
        match self {
            IllegalMove | AmbiguousMove { .. } => "illegal_move",
            NotYourTurn | NoRound | NotPlaying => "not_your_turn",
            UnknownCommand { .. } | Usage { .. } | NotAChoice | BadEncoding => "unknown_command",
            LineTooLong | ChatTooLong => "line_too_long",
            BadTotal | BadTakes | NoFirstMove | BadLast | BadSeats | BadClock => "bad_rules",
            UnknownOption { .. } | MysteryHasOwnRules | MatchHasNoOptions => "bad_rules",
            BadCode | NoSuchTable => "no_such_table",
            TableFull | TooManySpectators => "table_full",
            BadToken => "bad_token",
            BadName | NameFirst | NoSuchPlayer { .. } | NoSuchAccount { .. } => "bad_name",
            BadLogin => "bad_login",
            Paused | Unconfirmed | StoreUnavailable => "unavailable",
            NoSshKey | NoLink | NoStore | AlreadyRegistered | NotLoggedIn | NoSuchGame => {
                "not_allowed"
            }
            NameTaken => "name_taken",
            ChatTooFast | TooManyGuesses | TooManyRegistrations => "slow_down",
            TableLocked | AlreadyHere | NotAtTable | RoundRunning | NotStarted | NotHost
            | CannotRemove | HintAgainstHuman | CoachOnlyInDuels | NothingToReview | Offline
            | Stopping | TooManyMuted | OnlyWatching => "not_allowed",
        }
    }
}
