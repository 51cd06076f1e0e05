//! Which keys a word was typed with, so that the wrong layout still gives the right command.

/// The keys of `а` to `я` on the standard Russian layout.
const RUSSIAN: &[u8; 32] = b"f,dult;pbqrkvyjghcnea[wxio]sm'.z";

// The standard two-set Korean layout, in Unicode's order. Shift is ignored, like letter case.
const INITIALS: [&str; 19] =
    ["r", "r", "s", "e", "e", "f", "a", "q", "q", "t", "t", "d", "w", "w", "c", "z", "x", "v", "g"];
const VOWELS: [&str; 21] = [
    "k", "o", "i", "o", "j", "p", "u", "p", "h", "hk", "ho", "hl", "y", "n", "nj", "np", "nl", "b",
    "m", "ml", "l",
];
const FINALS: [&str; 28] = [
    "", "r", "r", "rt", "s", "sw", "sg", "e", "f", "fr", "fa", "fq", "ft", "fx", "fv", "fg", "a",
    "q", "qt", "t", "t", "d", "w", "c", "z", "x", "v", "g",
];
const LONE_CONSONANTS: [&str; 30] = [
    "r", "r", "rt", "s", "sw", "sg", "e", "e", "f", "fr", "fa", "fq", "ft", "fx", "fv", "fg", "a",
    "q", "q", "qt", "t", "t", "d", "w", "w", "c", "z", "x", "v", "g",
];

/// The lower-case word as those same keys would type it on a US keyboard.
pub fn keystrokes(word: &str) -> String {
    let mut keys = String::with_capacity(word.len());
    for c in word.chars() {
        let from = |first: char| c as usize - first as usize;
        match c {
            '가'..='힣' => {
                let (initial, rest) = (from('가') / (21 * 28), from('가') % (21 * 28));
                keys.extend([INITIALS[initial], VOWELS[rest / 28], FINALS[rest % 28]]);
            }
            'ㄱ'..='ㅎ' => keys.push_str(LONE_CONSONANTS[from('ㄱ')]),
            'ㅏ'..='ㅣ' => keys.push_str(VOWELS[from('ㅏ')]),
            'а'..='я' => keys.push(RUSSIAN[from('а')].into()),
            _ => keys.push(c),
        }
    }
    keys
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_russian_rows_lie_over_the_us_rows() {
        let rows = keystrokes("йцукенгшщзхъ фывапролджэ ячсмитьбю");
        assert_eq!(rows, "qwertyuiop[] asdfghjkl;' zxcvbnm,.");
    }
}
