//! The code by which people find a table or a tournament.

use std::fmt;

use rand::{CryptoRng, RngExt};
use serde::{Deserialize, Serialize};

/// A table's eight digits, shown as `4821-0937`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Code(u32);

impl Code {
    const COUNT: u32 = 100_000_000;

    pub fn random(rng: &mut impl CryptoRng) -> Self {
        Self(rng.random_range(0..Self::COUNT))
    }

    pub fn from_number(number: impl TryInto<u32>) -> Option<Self> {
        number.try_into().ok().filter(|&number| number < Self::COUNT).map(Self)
    }

    pub fn number(self) -> u32 {
        self.0
    }

    /// Reads eight digits with a dash, a space or nothing in the middle.
    pub fn parse(text: &str) -> Option<Self> {
        let (head, rest) = text.split_at_checked(4)?;
        let rest = rest.trim_start();
        let tail = rest.strip_prefix(['-', '‐', '‑', '–', '—', '−']).unwrap_or(rest).trim_start();
        let four_digits = |half: &str| {
            let valid = half.len() == 4 && half.bytes().all(|byte| byte.is_ascii_digit());
            half.parse::<u32>().ok().filter(|_| valid)
        };
        Some(Self(four_digits(head)? * 10_000 + four_digits(tail)?))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:04}", self.0 / 10_000, self.0 % 10_000)
    }
}

impl From<Code> for String {
    fn from(code: Code) -> Self {
        code.to_string()
    }
}

impl TryFrom<String> for Code {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("not a table code")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_with_any_separator() {
        for text in ["0821-0937", "0821 0937", "08210937", "0821 - 0937", "0821–0937"] {
            assert_eq!(Code::parse(text).unwrap().to_string(), "0821-0937");
        }
        for text in ["", "821-0937", "0821-093", "0821--0937", "+821-0937", "082109370", "082я"] {
            assert_eq!(Code::parse(text), None, "{text}");
        }
    }
}
