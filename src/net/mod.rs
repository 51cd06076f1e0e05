//! The doors: everything that touches a socket.

mod admin;
mod admission;
#[cfg(any(feature = "ssh", feature = "web"))]
mod conversation;
mod listener;
mod pace;
mod proxy;
#[cfg(feature = "ssh")]
pub mod ssh;
pub mod telnet;
#[cfg(feature = "web")]
pub mod web;

use std::sync::Arc;

pub use self::{
    admin::serve_admin,
    admission::Admission,
    listener::{accept_loop, bind},
};
use crate::lobby::Lobby;

/// One of the server's listeners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Door {
    /// For telnet, nc and programs.
    Telnet,
    /// The browser page and its WebSocket.
    Web,
    /// For `ssh`.
    Ssh,
    /// Health checks and metrics.
    Admin,
}

impl Door {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Telnet => "telnet",
            Self::Web => "web",
            Self::Ssh => "ssh",
            Self::Admin => "admin",
        }
    }

    /// Whether the door's Cargo feature is on.
    pub(crate) fn is_built(self) -> bool {
        (self != Self::Web || cfg!(feature = "web")) && (self != Self::Ssh || cfg!(feature = "ssh"))
    }
}

/// What stands behind every players' door.
pub struct House {
    pub lobby: Arc<Lobby>,
    pub admission: Admission,
    pub outboxes: Arc<telnet::Outboxes>,
}

impl House {
    pub fn new(lobby: Arc<Lobby>, admission: Admission) -> Arc<Self> {
        Arc::new(Self { lobby, admission, outboxes: telnet::Outboxes::new() })
    }
}

/// Why a connection ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The client closed it or the network lost it.
    Dropped,
    /// The server said goodbye.
    Dismissed,
    Idle,
    SlowReader,
    /// The client spoke some other protocol.
    Foreign,
}

impl Ending {
    /// Counts the ending, and logs it at `info` only for someone who played.
    fn record(self, lobby: &Lobby, is_player: bool) {
        let cause = match self {
            Self::Dropped => "dropped",
            Self::Dismissed => "goodbye",
            Self::Idle => "idle",
            Self::SlowReader => "slow_reader",
            Self::Foreign => "foreign_protocol",
        };
        lobby.metrics.closed.get_or_create(&[("cause", cause)]).inc();
        match is_player {
            true => tracing::info!(cause, "player left"),
            false => tracing::debug!(cause, "connection closed"),
        }
    }
}
