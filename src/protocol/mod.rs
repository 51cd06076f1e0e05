//! What players ask and what they are told, in no human language.

mod code;
mod command;
mod event;
mod mutes;
mod name;
mod person;
mod preferences;
mod records;
mod refusal;
mod secret;
mod setup;
mod time;

pub use code::Code;
pub use command::{Command, MAX_LINE, Move, Verb};
pub use event::*;
pub use mutes::Mutes;
pub use name::Name;
pub use person::{Person, PlayerId};
pub use preferences::{Charset, Lang, Preference, Preferences};
pub use records::*;
pub use refusal::Refusal;
pub use secret::{Digest, Key, Token};
pub use setup::{Change, Game, Opening, Setup};
pub use time::{Time, UnixTime, unix_now};
