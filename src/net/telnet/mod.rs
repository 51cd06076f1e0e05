//! The telnet door, which is also nc's. `docs/clients.md` explains what each rule here is for.

mod charset;
mod codec;
mod connection;
mod editor;
mod negotiation;
mod opening;
mod wire;

pub use codec::{Codec, Frame};
pub use connection::serve;

#[cfg(test)]
mod tests;
