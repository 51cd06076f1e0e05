//! What must hold for any line. A property test and a fuzz target share this check.

use super::parse;
use crate::{
    protocol::{Command, Lang, Refusal},
    text::{clean, describe_refusal, names},
};

/// Any line is understood or refused, and what it would show to others is safe and stable.
pub fn check_parser(line: &str) {
    let shown = match parse(line) {
        Ok(Command::Say(text)) => text,
        Ok(Command::Name(Some(name)) | Command::Remove(name) | Command::Mute(name, _)) => {
            assert_eq!(names::parse(&name).as_ref(), Ok(&name));
            name.to_string()
        }
        Err(refusal @ (Refusal::UnknownCommand { .. } | Refusal::UnknownOption { .. })) => {
            describe_refusal(refusal, Lang::Ko)
        }
        _ => return,
    };
    assert!(shown.chars().all(clean::may_echo), "{shown:?}");
}
