//! What replicas say to each other, a line of JSON each. All the replicas of a store are of one
//! storage format, so a change to these messages needs a new format.

use serde::{Deserialize, Serialize};

use crate::{
    lobby::{Answer, TableRequest},
    protocol::{Code, Event, Presence},
    table::{Action, Entry},
};

/// A client's id, made unique among the replicas.
pub type RemoteId = u64;
pub type CallId = u64;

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
    },
    Returned {
        to: RemoteId,
        code: Code,
        answer: Answer,
    },
    /// The owner has dropped all of this replica's players, and holds their seats.
    Reset,

    // To every other replica.
    Presence(Presence),
    /// The sender has stopped, and its tables are free.
    Leaving,
}
