//! Which names a player may choose.

use std::{net::IpAddr, sync::LazyLock};

use ipnet::IpNet;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::{catalog, clean};
use crate::protocol::{Lang, Name, Refusal};

const MAX_COLUMNS: usize = 16;
const MAX_BYTES: usize = 128;
/// The messages that the server puts beside names.
const LABELS: [&str; 7] = [
    "player-you",
    "player-away",
    "player-easy",
    "player-medium",
    "player-perfect",
    "bot-for",
    "nameless",
];

/// The keys of the server's own words, in every language. Making them for each name would be half
/// of a whole game's cost.
struct OwnWords {
    staff: Vec<String>,
    bots: Vec<String>,
    pronouns: Vec<String>,
    labels: Vec<String>,
}

static OWN_WORDS: LazyLock<OwnWords> = LazyLock::new(|| {
    let messages = |id| {
        Lang::ALL
            .map(|lang| catalog::message(lang, id, &[("name", "".into()), ("number", "".into())]))
    };
    let keys = |id| {
        messages(id)
            .join(" ")
            .split_whitespace()
            .flat_map(|word| Name::trusted(word).keys())
            .collect()
    };
    let labels = LABELS.into_iter().flat_map(messages).flat_map(|label| squeezed(&label).keys());
    OwnWords {
        staff: keys("staff"),
        bots: keys("bot-name"),
        pronouns: keys("pronouns"),
        labels: labels.collect(),
    }
});

/// Without spaces, and with every kind of bracket made round.
fn squeezed(text: &str) -> Name {
    Name::trusted(&text.replace(' ', "").replace(['[', '{'], "(").replace([']', '}'], ")"))
}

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

/// Whether even the operator may give this name to someone.
pub fn check(name: &Name) -> Result<(), Refusal> {
    let plain = name.normalized();
    if is_reserved(name) {
        Err(Refusal::NameTaken)
    } else if is_misleading(name) {
        Err(Refusal::MisleadingName)
    } else if plain.parse::<IpAddr>().is_ok() || plain.parse::<IpNet>().is_ok() {
        Err(Refusal::NameLikeAddress)
    } else {
        Ok(())
    }
}

/// Whether a player may choose this name.
pub fn check_choice(name: &Name, blocked: &[String]) -> Result<(), Refusal> {
    check(name)?;
    if is_staff(name) {
        Err(Refusal::ReservedName)
    } else if contains_any(name, blocked) {
        Err(Refusal::BlockedName)
    } else {
        Ok(())
    }
}

/// Such as `Admin`, `[admin]` or `Admin 2`, in any language.
fn is_staff(name: &Name) -> bool {
    let stem = Name::trusted(name.normalized().trim_matches(|c: char| !c.is_alphabetic()));
    stem.keys().any(|key| OWN_WORDS.staff.contains(&key))
}

/// Compares whole letters, since a key is spelled in parts of them.
fn contains_any(name: &Name, words: &[String]) -> bool {
    let keys: Vec<String> = words.iter().flat_map(|word| Name::trusted(word).keys()).collect();
    let name = name.normalized();
    let letters: Vec<&str> = name.graphemes(true).collect();
    let mut parts = (1..=letters.len()).flat_map(|length| letters.windows(length));
    !keys.is_empty()
        && parts.any(|part| Name::trusted(&part.concat()).keys().any(|key| keys.contains(&key)))
}

/// Whether the name could pass for a bot's in any language, or has the form of a new guest's.
pub fn is_reserved(name: &Name) -> bool {
    let stem =
        Name::trusted(name.normalized().trim_end_matches(|c: char| c.is_ascii_digit() || c == ' '));
    name.is_generated() || stem.keys().any(|key| OWN_WORDS.bots.contains(&key))
}

/// Whether the name reads like a word for the reader, or holds a label that the server puts
/// beside names, in any language.
fn is_misleading(name: &Name) -> bool {
    let OwnWords { pronouns, labels, .. } = &*OWN_WORDS;
    squeezed(&name.normalized())
        .keys()
        .any(|key| pronouns.contains(&key) || labels.iter().any(|label| key.contains(label)))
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
    fn titles_blocked_words_and_addresses_are_no_names() {
        let blocked = ["spam".to_owned(), "바보".to_owned()];
        for (names, outcome) in [
            ("Admin|[ADMIN]|Аdmin 2|Модератор|Server|관리자|서버", Err(Refusal::ReservedName)),
            ("SPAM|xSрaмx|Sparn|나바보야", Err(Refusal::BlockedName)),
            ("10.0.0.1|::1|10.0.0.0/8|１.２.３.４", Err(Refusal::NameLikeAddress)),
            ("Badminton|Observer|Spa|바본|1.5", Ok(())),
        ] {
            for name in names.split('|') {
                assert_eq!(check_choice(&parse(name).unwrap(), &blocked), outcome, "{name}");
            }
        }
    }

    #[test]
    fn nobody_may_pass_for_a_bot_or_a_new_guest() {
        for name in ["Bot", "bot 2", "B0T", "Бот1", "봇", "Ｂｏｔ１", "otter-42"] {
            assert!(is_reserved(&parse(name).unwrap()), "{name}");
        }
        assert!(!is_reserved(&parse("Botan").unwrap()));
    }
}
