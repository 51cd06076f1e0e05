//! Making typed text safe to show and easy to compare.

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};
use unicode_width::UnicodeWidthChar;

/// More combining marks than any script stacks on one letter.
const MAX_STACKED_MARKS: usize = 4;

/// Whether a character draws nothing, or acts on the terminal or on the text around it.
pub fn is_hidden(c: char) -> bool {
    use GeneralCategory::*;
    if c.is_ascii() {
        return c.is_ascii_control();
    }
    let category = c.general_category();
    matches!(category, Control | Format | LineSeparator | ParagraphSeparator | PrivateUse | Unassigned)
        // Letters and marks by category, but blank: fillers, variation selectors, empty braille.
        || matches!(c, '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180b}'..='\u{180f}' | '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}'
            | '\u{ffa0}' | '\u{e0100}'..='\u{e01ef}')
}

/// Composed text with single spaces between words and nothing hidden in it.
pub fn visible(text: &str) -> String {
    let mut clean = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        let mut stacked = 0;
        let mut letters = (word.chars().filter(|&c| !is_hidden(c)).nfc())
            .filter(|c| {
                stacked = if c.width() == Some(0) { stacked + 1 } else { 0 };
                stacked <= MAX_STACKED_MARKS
            })
            .peekable();
        if !clean.is_empty() && letters.peek().is_some() {
            clean.push(' ');
        }
        clean.extend(letters);
    }
    clean
}

/// [`visible`] text in lower case, with full-width forms narrowed. Other compatibility forms
/// stay as they are, so that `²` and `½` never pass for moves.
pub fn folded(text: &str) -> String {
    let narrow = |c| match c {
        '！'..='～' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
        'ё' => 'е',
        _ => c,
    };
    visible(text).chars().flat_map(char::to_lowercase).map(narrow).collect()
}

/// The start of something typed, short enough to quote back in an error.
pub fn excerpt(text: &str) -> String {
    const LIMIT: usize = 20;
    let mut short: String = text.chars().take(LIMIT).collect();
    if short.len() < text.len() {
        short.push_str("...");
    }
    short
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_hidden_survives() {
        assert_eq!(
            visible(" a\u{1b}[1m\u{9b}\u{202e}b\u{200b} \u{3164}\u{3000}c\u{feff} "),
            "a[1mb c"
        );
        assert_eq!(visible("\u{1112}\u{1161}\u{11ab} и\u{306}"), "한 й");
        assert_eq!(visible(&format!("x{}", "\u{300}".repeat(50))).chars().count(), 5);
    }
}
