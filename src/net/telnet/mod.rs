//! The telnet door, which is also nc's. `docs/clients.md` explains what each rule here is for.

pub(super) mod charset;
mod codec;
mod connection;
pub(super) mod editor;
mod negotiation;
mod opening;
mod outbox;
mod wire;

pub use codec::{Codec, Frame};
pub use connection::serve;
pub use outbox::Outboxes;

#[cfg(test)]
mod tests;
