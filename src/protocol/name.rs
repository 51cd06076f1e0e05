use std::{fmt, ops::Deref};

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

/// A name that is safe to show anywhere. What a player types gets here through `text::names`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Name(SmolStr);

impl Name {
    const BOT: &str = "Bot";

    pub fn trusted(text: &str) -> Self {
        Self(text.into())
    }

    /// `Bot` in a duel, `Bot1` and so on at a party.
    pub fn bot(number: Option<usize>) -> Self {
        match number {
            Some(number) => Self::trusted(&format!("{}{number}", Self::BOT)),
            None => Self::trusted(Self::BOT),
        }
    }

    /// The digits, if any, of a name made by [`Name::bot`]. No person may take such a name.
    pub fn bot_number(&self) -> Option<&str> {
        self.strip_prefix(Self::BOT).filter(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()))
    }

    /// Whether someone who types `other` means this name.
    pub fn matches(&self, other: &Self) -> bool {
        self.to_lowercase() == other.to_lowercase()
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}
