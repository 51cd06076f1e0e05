//! The telnet door, which is also nc's. `docs/clients.md` explains what each rule here is for.

pub(super) mod charset;
mod codec;
mod connection;
pub(super) mod editor;
mod negotiation;
mod opening;
mod wire;

pub use codec::{Codec, Frame};
pub use connection::serve;

#[cfg(test)]
mod tests;
