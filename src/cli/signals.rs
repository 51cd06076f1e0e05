//! The signals that a server acts on. Process 1 ignores each unless it asks for it.

use std::io;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Signal {
    Stop,
    Reload,
}

/// They are caught from now on.
#[cfg(unix)]
pub fn catch() -> io::Result<impl AsyncFnMut() -> Signal> {
    use tokio::signal::unix::{SignalKind, signal};
    // With SIGXFSZ caught, a write past the file-size limit fails as on a full disk.
    drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let mut hangup = signal(SignalKind::hangup())?;
    Ok(async move || {
        tokio::select! {
            _ = interrupt.recv() => Signal::Stop,
            _ = terminate.recv() => Signal::Stop,
            _ = hangup.recv() => Signal::Reload,
        }
    })
}

#[cfg(windows)]
pub fn catch() -> io::Result<impl AsyncFnMut() -> Signal> {
    use tokio::signal::windows::{ctrl_c, ctrl_close};
    let (mut interrupt, mut close) = (ctrl_c()?, ctrl_close()?);
    Ok(async move || {
        tokio::select! {
            _ = interrupt.recv() => Signal::Stop,
            _ = close.recv() => Signal::Stop,
        }
    })
}
