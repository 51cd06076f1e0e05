//! Everything that touches a socket. `driver` runs a connection; `telnet`, `web` and `ssh` adapt
//! their protocols to it.

mod admin;
mod admission;
mod driver;
pub mod line;
mod listener;
mod pace;
mod proxy;
#[cfg(feature = "ssh")]
pub mod ssh;
pub mod telnet;
#[cfg(feature = "web")]
pub mod web;

use std::time::Duration;

pub use self::{
    admin::serve_admin,
    admission::Admission,
    listener::{accept_loop, bind},
};

/// How long a closing connection waits for the other side to close too.
const LINGER: Duration = Duration::from_secs(1);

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
