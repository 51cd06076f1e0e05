//! The two ways to a table: a code admits anyone, and a token returns one player to their seat.

use std::fmt;

use data_encoding::BASE32_DNSSEC;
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

/// The secret that comes with a seat: 128 random bits, then the table's code, so that a token
/// finds its table with no index.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Token {
    secret: [u8; 16],
    code: Code,
}

impl Token {
    pub fn random(code: Code, rng: &mut impl CryptoRng) -> Self {
        Self { secret: rng.random(), code }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let bytes = BASE32_DNSSEC.decode(text.as_bytes()).ok()?;
        let (secret, code) = bytes.split_first_chunk()?;
        let code = u32::from_be_bytes(code.try_into().ok()?);
        (code < Code::COUNT).then_some(Self { secret: *secret, code: Code(code) })
    }

    pub fn code(self) -> Code {
        self.code
    }
}

impl PartialEq for Token {
    /// Compares the secrets as one word, so the time taken says nothing about a prefix.
    fn eq(&self, other: &Self) -> bool {
        u128::from_ne_bytes(self.secret) == u128::from_ne_bytes(other.secret)
            && self.code == other.code
    }
}

impl Eq for Token {}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

impl From<Token> for String {
    fn from(token: Token) -> Self {
        BASE32_DNSSEC.encode(&[&token.secret[..], &token.code.0.to_be_bytes()].concat())
    }
}

impl TryFrom<String> for Token {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::parse(&text).ok_or("not a resume token")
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

    #[test]
    fn a_token_survives_being_typed_in_capitals_and_never_prints_in_debug() {
        let token = Token::random(Code(48_210_937), &mut rand::rng());
        let text = String::from(token);
        assert_eq!(text.len(), 32);
        assert_eq!(Token::parse(&text.to_uppercase()), Some(token));
        assert_eq!(format!("{token:?}"), "Token(..)");
    }
}
