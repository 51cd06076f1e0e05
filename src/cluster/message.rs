//! What replicas say to each other, a line of JSON each. Releases meet during an upgrade, so these
//! and the types in them may be added to, but not changed.

use serde::{Deserialize, Serialize};

use crate::{
    lobby::{Answer, Request},
    protocol::{Code, Event},
    table::{Action, Entry},
};

/// A client's id, made unique among the replicas.
pub type VisitorId = u64;
pub type CallId = u64;

#[derive(Debug, Serialize, Deserialize)]
pub enum Message {
    // To a host.
    Ask {
        call: CallId,
        from: VisitorId,
        code: Code,
        request: Request,
    },
    Return {
        from: VisitorId,
        code: Code,
        entry: Entry,
    },
    WalkOut {
        from: VisitorId,
        code: Code,
        how: Action,
    },
    /// To be answered once every record so far is stored.
    Flush {
        call: CallId,
    },

    // From a host.
    Tell {
        to: VisitorId,
        code: Code,
        events: Vec<Event>,
    },
    Answer {
        call: CallId,
        answer: Answer,
    },
    Returned {
        to: VisitorId,
        code: Code,
        answer: Answer,
    },
    /// The host has let all of this replica's players go.
    Reset,

    /// The sender has stopped, and its tables are free.
    Leaving,
}
