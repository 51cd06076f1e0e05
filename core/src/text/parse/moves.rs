//! Moves as people say them. Every word must be understood: a line that merely contains a
//! number is never a move.

use super::{numbers, vocabulary};
use crate::protocol::{Move, Verb};

/// What may follow an amount, as a word of its own or joined to it. Longer forms come first.
const COUNTERS: [&str; 25] = [
    "sticks",
    "stick",
    "numbers",
    "number",
    "палочками",
    "палочку",
    "палочка",
    "палочки",
    "палочек",
    "спичку",
    "спичка",
    "спички",
    "спичек",
    "штуку",
    "штука",
    "штуки",
    "штук",
    "шт",
    "число",
    "числа",
    "чисел",
    "개비",
    "개를",
    "개만",
    "개",
];
/// Words that may stand before or after, adding nothing.
const FILLERS: [&str; 16] = [
    "i",
    "i'll",
    "ill",
    "and",
    "я",
    "и",
    "please",
    "pls",
    "lol",
    "ахах",
    "пожалуйста",
    "막대",
    "막대기",
    "막대를",
    "막대기를",
    "주세요",
];

/// `None` if the folded line does not even look like a move.
pub fn parse(line: &str) -> Option<Move> {
    if let Some((from, to)) = range(line) {
        return Some(Move::Count { from, to });
    }
    let words = split(line);
    let first = words.first().copied().unwrap_or(line);
    let near_number = first.contains(char::is_numeric) || numbers::leading(&[first]).is_some();
    understand(&words).or(near_number.then_some(Move::Garbled))
}

/// Such as `7-9`, `7~9` or `7 ... 9`.
fn range(line: &str) -> Option<(u16, u16)> {
    let line = line.trim_end_matches('!');
    let (from, to) = ["...", "..", "…", "-", "–", "—", "~", "∼", "〜"]
        .into_iter()
        .find_map(|dash| line.split_once(dash))?;
    let number = |word: &str| numbers::single(Some(word.trim()).filter(|word| !word.is_empty())?);
    number(from).zip(number(to)).filter(|(from, to)| from < to)
}

/// The last number of a folded line that counts on from `first` with no spaces, as `789` does.
pub fn end_of_run(line: &str, first: u16) -> Option<u16> {
    let ends = line.char_indices().map(|(at, c)| at + c.len_utf8()).take(numbers::LONGEST_WORD);
    ends.filter(|&end| numbers::single(&line[..end]) == Some(first)).find_map(|end| {
        match line[end..].trim_start_matches([' ', ',', '!']) {
            "" => Some(first),
            rest => end_of_run(rest, first + 1),
        }
    })
}

/// Whether a folded word has a part in some way of saying a move.
pub fn is_move_word(word: &str) -> bool {
    !word.contains(char::is_alphabetic)
        || understand(&[word, "1"]).or(understand(&[word])).is_some()
}

/// What follows `take`.
pub fn parse_amount(text: &str) -> Move {
    match understand(&split(text)) {
        Some(Move::Bare(amount) | Move::Take(amount)) => Move::Take(amount),
        _ => Move::Garbled,
    }
}

fn split(line: &str) -> Vec<&str> {
    let is_number = line.starts_with(|c: char| c.is_ascii_digit());
    // Laughter and tears may follow a number in digits.
    let line = line.trim_end_matches(|c| c == '!' || (is_number && "ㅋㅎㅠㅜ) ".contains(c)));
    // `,5` may be half of something.
    if line.starts_with(',') {
        return vec![line];
    }
    line.split([' ', ',', '、']).filter(|word| !word.is_empty()).collect()
}

fn understand(words: &[&str]) -> Option<Move> {
    let mut how_many = false;
    let mut bare = Vec::new();
    for &word in words {
        if FILLERS.contains(&word) {
            continue;
        }
        if vocabulary::verb(word) == Some(Verb::Take) {
            how_many = true;
            continue;
        }
        // The polite ending: 둘이요, 두 개요.
        let word = (word.strip_suffix("이요").or(word.strip_suffix('요')))
            .filter(|stem| !stem.is_empty())
            .unwrap_or(word);
        let stem = COUNTERS.iter().find_map(|counter| word.strip_suffix(counter));
        how_many |= stem.is_some();
        bare.extend(Some(stem.unwrap_or(word)).filter(|stem| !stem.is_empty()));
    }

    let mut said = Vec::new();
    let mut rest = &bare[..];
    while !rest.is_empty() {
        let (number, used) = numbers::leading(rest)?;
        said.push(number);
        rest = &rest[used..];
    }
    let consecutive = said.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    match said[..] {
        [amount] if how_many => Some(Move::Take(amount)),
        [number] => Some(Move::Bare(number)),
        [from, .., to] if consecutive && !how_many => Some(Move::Count { from, to }),
        _ => None,
    }
}
