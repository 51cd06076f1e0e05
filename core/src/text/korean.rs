//! Korean particles, whose form follows the last sound of the word before.

/// `word` and one half of `pair`, which is written consonant form first: `이/가`, `을/를`.
pub fn with_particle(word: &str, pair: &str) -> String {
    let mut text = word.to_owned();
    add_particle(&mut text, pair);
    text
}

pub fn add_particle(text: &mut String, pair: &str) {
    let (after_consonant, after_vowel) = pair.split_once('/').unwrap_or((pair, pair));
    match text.chars().next_back().and_then(ends_in_consonant) {
        Some(true) => text.push_str(after_consonant),
        Some(false) => text.push_str(after_vowel),
        // How a foreign name sounds is unknown, but the honorific ends in a consonant.
        None => text.extend([" 님", after_consonant]),
    }
}

fn ends_in_consonant(last: char) -> Option<bool> {
    match last {
        '가'..='힣' => Some(!(last as u32 - '가' as u32).is_multiple_of(28)),
        // 이, 사, 오, 구. The other digits, and 십, 백 and 천, end in consonants.
        '2' | '4' | '5' | '9' => Some(false),
        '0'..='9' => Some(true),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::with_particle;

    #[test]
    fn the_particle_follows_the_last_sound() {
        assert_eq!(with_particle("민수", "이/가"), "민수가");
        assert_eq!(with_particle("지훈", "이/가"), "지훈이");
        assert_eq!(with_particle("31", "을/를"), "31을");
        assert_eq!(with_particle("22", "을/를"), "22를");
        assert_eq!(with_particle("20", "은/는"), "20은");
        assert_eq!(with_particle("Аня", "이/가"), "Аня 님이");
    }
}
