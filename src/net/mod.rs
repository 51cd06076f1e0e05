//! Everything that touches a socket. `driver` runs a connection; `telnet`, `web` and `ssh` adapt
//! their protocols to it.

mod admin;
mod admission;
mod driver;
pub mod line;
mod listener;
mod pace;
mod proxy;
mod read;
#[cfg(feature = "ssh")]
pub mod ssh;
pub mod telnet;
#[cfg(feature = "web")]
pub mod web;

use std::time::Duration;

pub use self::{
    admin::{RunningServer, serve_admin},
    admission::Admission,
    listener::{accept_loop, bind},
};

pub use crate::door::Door;

/// How long a closing connection waits for the other side to close too.
const LINGER: Duration = Duration::from_secs(1);
