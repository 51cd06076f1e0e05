//! What replicas say to each other, a line of JSON each. Releases meet during an upgrade, so these
//! and the types in them may be added to, but not changed.

use serde::{Deserialize, Serialize};

use crate::{
    lobby::{Answer, TableRequest},
    protocol::{Code, Event, Presence},
    table::{Action, Entry},
};

/// A client's id, made unique among the replicas.
pub type RemoteId = u64;
pub type CallId = u64;
pub const NO_CALL: CallId = CallId::MAX;

#[derive(Debug, Serialize, Deserialize)]
pub enum Message {
    // To a table's owner.
    Ask {
        call: CallId,
        from: RemoteId,
        code: Code,
        request: TableRequest,
    },
    Return {
        from: RemoteId,
        code: Code,
        entry: Entry,
    },
    #[serde(rename = "WalkOut")]
    Detach {
        from: RemoteId,
        code: Code,
        how: Action,
    },
    /// To be answered once every record so far is stored.
    Flush {
        call: CallId,
    },

    // From a table's owner.
    Tell {
        to: RemoteId,
        code: Code,
        events: Vec<Event>,
    },
    Answer {
        call: CallId,
        answer: Answer,
        /// Sent unasked, under `NO_CALL`, which the first release ignores. So a replica that sends
        /// it is of a later one.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        presence: Option<Presence>,
    },
    Returned {
        to: RemoteId,
        code: Code,
        answer: Answer,
    },
    /// The owner has dropped all of this replica's players, and holds their seats.
    Reset,

    /// The sender has stopped, and its tables are free.
    Leaving,
}
