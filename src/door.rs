//! The server's listeners, which the docs call doors.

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
