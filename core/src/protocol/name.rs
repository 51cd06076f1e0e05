//! The names of players and bots, and when two of them count as the same.

use std::{fmt, ops::Deref, sync::OnceLock};

use rand::RngExt;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use unicode_normalization::UnicodeNormalization;

use super::PlayerId;

const ANIMALS: [&str; 48] = [
    "Otter", "Fox", "Panda", "Crab", "Llama", "Bee", "Tiger", "Duck", "Koala", "Wolf", "Gecko",
    "Moose", "Seal", "Yak", "Raven", "Hippo", "Zebra", "Newt", "Eagle", "Cat", "Bison", "Frog",
    "Lynx", "Puffin", "Shark", "Owl", "Dingo", "Mole", "Camel", "Hare", "Turtle", "Gull", "Robin",
    "Elk", "Kiwi", "Walrus", "Finch", "Bear", "Puma", "Squid", "Lemur", "Dove", "Tapir", "Crane",
    "Mouse", "Heron", "Orca", "Wombat",
];

/// A name that is safe to show anywhere. What a player types gets here through `text::names`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Name(SmolStr);

impl Name {
    const BOT: &str = "Bot";

    pub fn trusted(text: &str) -> Self {
        Self(text.into())
    }

    /// Such as `Otter-42`. Guests with close values of `serial` get different animals.
    pub fn guest(serial: usize, digits: u32) -> Self {
        let number = rand::rng().random_range(10_u64.pow(digits - 1)..10_u64.pow(digits));
        Self::trusted(&format!("{}-{number}", ANIMALS[serial % ANIMALS.len()]))
    }

    /// The same each time.
    pub fn usual_guest(player: PlayerId) -> Self {
        let (rest, number) = (player.0.unsigned_abs() / 90, 10 + player.0.unsigned_abs() % 90);
        Self::trusted(&format!("{}-{number}", ANIMALS[(rest % ANIMALS.len() as u64) as usize]))
    }

    /// Whether it has the form of a new guest's name.
    pub fn is_generated(&self) -> bool {
        let Some((word, digits)) = self.split_once('-') else { return false };
        digits.len() >= 2
            && digits.bytes().all(|byte| byte.is_ascii_digit())
            && ANIMALS.iter().any(|animal| animal.eq_ignore_ascii_case(word))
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

    /// In compatibility form, with no joiners, emoji selectors or tags.
    pub fn normalized(&self) -> String {
        let joins = |c: &char| {
            matches!(
                c,
                '\u{200c}' | '\u{200d}' | '\u{fe0e}' | '\u{fe0f}' | '\u{e0020}'..='\u{e007f}'
            )
        };
        self.chars().filter(|c| !joins(c)).nfkc().collect()
    }

    /// Whether someone who types `other` means this name.
    pub fn matches(&self, other: &Self) -> bool {
        self.normalized().to_lowercase() == other.normalized().to_lowercase()
    }

    /// One or two uniqueness keys. Names that share one differ only by case or by look-alike
    /// letters. The store keeps them, so they are part of its format.
    pub fn keys(&self) -> impl Iterator<Item = String> + use<> {
        // In capitals `в` looks like `b`; as written, `ν` looks like `v`.
        let name = self.normalized();
        let by_case = fold(&name);
        let by_shape = fold(&skeleton(&name));
        let second = (by_shape != by_case).then_some(by_shape);
        [by_case].into_iter().chain(second)
    }

    pub fn looks_like(&self, other: &Self) -> bool {
        self.keys().any(|key| other.keys().any(|theirs| theirs == key))
    }
}

fn fold(name: &str) -> String {
    skeleton(&skeleton(&name.to_uppercase()).to_lowercase())
}

/// The text with one spelling for all letters that look alike. Every guest's name is ASCII, and
/// keeping the answers for those letters saves 5% of a whole game.
fn skeleton(text: &str) -> String {
    let look_up = |text: &str| unicode_security::skeleton(text).collect::<String>();
    static ASCII: OnceLock<Vec<String>> = OnceLock::new();
    let ascii = ASCII.get_or_init(|| ('\0'..='\x7f').map(|c| look_up(&c.to_string())).collect());
    if text.is_ascii() {
        text.bytes().map(|byte| &*ascii[usize::from(byte)]).collect()
    } else {
        look_up(text)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_ascii_letters_skeleton_depends_on_its_neighbour() {
        let ascii = || '\0'..='\x7f';
        for pair in ascii().flat_map(|one| ascii().map(move |other| format!("{one}{other}"))) {
            assert_eq!(skeleton(&pair), String::from_iter(unicode_security::skeleton(&pair)));
        }
    }
}
