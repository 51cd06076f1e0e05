//! What players ask and what they are told, in no human language.

mod code;
mod command;
mod event;
mod name;
mod preferences;
mod refusal;
mod setup;

pub use code::{Code, Token};
pub use command::{Command, Move, Verb};
pub use event::*;
pub use name::Name;
pub use preferences::{Charset, Lang, Preference, Preferences};
pub use refusal::Refusal;
pub use setup::{Game, Opening, Setup};
