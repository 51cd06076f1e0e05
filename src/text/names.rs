//! Which names a player may choose.

use unicode_normalization::char::is_combining_mark;

use unicode_width::UnicodeWidthStr;

use super::{catalog, clean};
use crate::protocol::{Lang, Name, Refusal};

const MAX_COLUMNS: usize = 16;
const MAX_BYTES: usize = 128;

/// A name as it was typed: 1 to 16 columns of anything visible.
pub fn parse(typed: &str) -> Result<Name, Refusal> {
    let name = clean::visible(typed);
    let hides_something = typed.split_whitespace().any(|word| clean::without_strays(word) != word);
    let fits = (1..=MAX_COLUMNS).contains(&name.width()) && name.len() <= MAX_BYTES;
    if hides_something || !fits || name.starts_with(is_combining_mark) {
        return Err(Refusal::BadName);
    }
    Ok(Name::trusted(&name))
}

/// Whether the name could pass for a bot's in any language, or has the form of a new guest's.
pub fn is_reserved(name: &Name) -> bool {
    let stem =
        Name::trusted(name.normalized().trim_end_matches(|c: char| c.is_ascii_digit() || c == ' '));
    let bot = |lang| Name::trusted(&catalog::message(lang, "bot-name", &[("number", "".into())]));
    name.is_generated() || Lang::ALL.into_iter().any(|lang| bot(lang).looks_like(&stem))
}

/// Whether the name reads like a word for the reader, or holds a label that the server puts
/// beside names, in any language.
pub fn is_misleading(name: &Name) -> bool {
    const LABELS: [&str; 7] = [
        "player-you",
        "player-away",
        "player-easy",
        "player-medium",
        "player-perfect",
        "bot-for",
        "nameless",
    ];
    let squeezed = |text: &str| {
        Name::trusted(&text.replace(' ', "").replace(['[', '{'], "(").replace([']', '}'], ")"))
    };
    let name = squeezed(&name.normalized());
    Lang::ALL.into_iter().any(|lang| {
        let words = |id| catalog::message(lang, id, &[("name", "".into())]);
        let is_held =
            |label: Name| label.keys().any(|part| name.keys().any(|key| key.contains(&part)));
        words("pronouns").split(' ').any(|word| Name::trusted(word).looks_like(&name))
            || LABELS.into_iter().any(|id| is_held(squeezed(&words(id))))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clash(a: &str, b: &str) -> bool {
        parse(a).unwrap().looks_like(&parse(b).unwrap())
    }

    #[test]
    fn a_name_is_measured_in_columns_and_normalised() {
        for name in [
            "x",
            "ухяКМН이한글",
            "가나다라마바사아",
            "<b>Ann</b>",
            "Kim Min-su",
            "अनु",
            "ㅋㅋ",
            "ㅇㅠㅇ",
            "ㅠㅠ",
            "ทองคำ",
            "❤\u{fe0f}",
            "می\u{200c}نا",
        ] {
            assert_eq!(&*parse(name).unwrap(), name);
        }
        assert_eq!(&*parse(" Ａnn \u{a0} \u{1112}\u{1161}\u{11ab} ").unwrap(), "Ａnn 한");
        for name in [
            "",
            "가나다라마바사아x",
            "a\u{202e}b",
            "a\u{200b}",
            "\u{3164}",
            "a\u{9b}1m",
            "\u{301}a",
        ] {
            assert_eq!(parse(name), Err(Refusal::BadName), "{name:?}");
        }
    }

    #[test]
    fn case_and_look_alikes_do_not_make_a_new_name() {
        let same = [
            ("Anna", "aNNA"),
            ("Аня", "АНЯ"),
            ("Alice", "Аliсе"),
            ("Alice", "AIice"),
            ("bob", "ВОВ"),
            ("Bob", "B0b"),
            ("vera", "νera"),
            ("Tom", "Torn"),
            ("Straße", "STRASSE"),
            ("Ａnn", "Ann"),
            ("ㅇㅠㅇ", "유\u{110b}"),
            ("❤\u{fe0f}", "❤"),
        ];
        for (a, b) in same {
            assert!(clash(a, b), "{a} and {b}");
        }
        for (a, b) in [("Anna", "Anne"), ("Маша", "Миша"), ("민수", "민주"), ("Guest1", "Guest7")]
        {
            assert!(!clash(a, b), "{a} and {b}");
        }
    }

    #[test]
    fn nobody_may_pass_for_the_reader_or_wear_a_label() {
        for name in [
            "Bot (perfect)",
            "Ann (you)",
            "Ann[YOU]",
            "You",
            "y0u",
            "Вы",
            "Аня (вы)",
            "나",
            "봇(완벽)",
            "Ann's bot",
            "(deleted)",
        ] {
            assert!(is_misleading(&parse(name).unwrap()), "{name}");
        }
        for name in ["Young", "Ann (Oslo)", "Выдра", "나연", "Perfect", "Abbot"] {
            assert!(!is_misleading(&parse(name).unwrap()), "{name}");
        }
    }

    #[test]
    fn nobody_may_pass_for_a_bot_or_a_new_guest() {
        for name in ["Bot", "bot 2", "B0T", "Бот1", "봇", "Ｂｏｔ１", "guest123456", "otter-42"]
        {
            assert!(is_reserved(&parse(name).unwrap()), "{name}");
        }
        assert!(!is_reserved(&parse("Botan").unwrap()));
    }
}
