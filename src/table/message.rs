//! What goes into a table and what comes out.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::protocol::{EndReason, Event, Game, Move, Name, Token};

/// One person at one table, for as long as they stay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemberId(pub(super) u32);

/// One connection's right to act for a member. Resuming raises the epoch, which voids the
/// passes of earlier connections.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pass {
    pub member: MemberId,
    pub(super) epoch: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Input {
    Join {
        name: Name,
        token: Token,
    },
    Resume {
        token: Token,
    },
    Act(Pass, Action),
    Watch,
    /// A spectator's chat.
    Heckle {
        name: Name,
        text: String,
    },
    SpectatorReview,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Action {
    Move(Move),
    Resign,
    Rematch,
    Hint,
    Review,
    Start,
    Lock(bool),
    Remove(Name),
    Say(String),
    Rename(Name),
    /// The line dropped: hold the seat.
    Disconnect,
    /// Leave for another table, unless that would lose a round.
    MoveOn,
    /// Leave, resigning if need be.
    Leave,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Tell(MemberId, Event),
    /// For every spectator.
    Show(Event),
    /// For the one spectator who sent the input.
    Answer(Event),
    Moved,
    Ended(Game, EndReason),
    Matched {
        waited: Duration,
        with_bot: bool,
    },
}
