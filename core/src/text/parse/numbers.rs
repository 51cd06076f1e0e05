//! Numbers up to 99 in English, Russian and Korean words.

/// The forms of 0, 1, 2 and so on. Russian has each in the cases a player might use.
const ENGLISH_AND_RUSSIAN: [&str; 20] = [
    "zero ноль нуль",
    "one один одна одну одно одной одного раз единица единицу",
    "two два две двух двое пару пара двойка двойку",
    "three три трех трое тройка тройку",
    "four четыре четырех",
    "five пять пяти",
    "six шесть шести",
    "seven семь семи",
    "eight восемь восьми",
    "nine девять девяти",
    "ten десять",
    "eleven одиннадцать",
    "twelve двенадцать",
    "thirteen тринадцать",
    "fourteen четырнадцать",
    "fifteen пятнадцать",
    "sixteen шестнадцать",
    "seventeen семнадцать",
    "eighteen восемнадцать",
    "nineteen девятнадцать",
];

/// From 20.
const TENS: [&str; 8] = [
    "twenty двадцать",
    "thirty тридцать",
    "forty сорок",
    "fifty пятьдесят",
    "sixty шестьдесят",
    "seventy семьдесят",
    "eighty восемьдесят",
    "ninety девяносто",
];

// From 1 and from 10. Native numbers have shorter forms before a counter.
const NATIVE_UNITS: [&str; 9] =
    ["하나 한", "둘 두", "셋 세 석", "넷 네 넉", "다섯", "여섯", "일곱", "여덟", "아홉"];
const NATIVE_TENS: [&str; 9] =
    ["열", "스물 스무", "서른", "마흔", "쉰", "예순", "일흔", "여든", "아흔"];
const SINO_UNITS: [&str; 9] = ["일", "이", "삼", "사", "오", "육", "칠", "팔", "구"];

/// In characters.
pub const LONGEST_WORD: usize = 13;

fn index(forms: &[&str], word: &str) -> Option<u16> {
    (0..).zip(forms).find(|(_, forms)| forms.split(' ').any(|form| form == word)).map(|(i, _)| i)
}

/// Reads a number from the front of `words`; returns it and how many words it took.
pub fn leading(words: &[&str]) -> Option<(u16, usize)> {
    let compound = words.first_chunk().and_then(|[tens, unit]| compound(tens, unit));
    match compound {
        Some(number) => Some((number, 2)),
        None => Some((single(words.first()?)?, 1)),
    }
}

fn compound(tens: &str, unit: &str) -> Option<u16> {
    let unit = index(&ENGLISH_AND_RUSSIAN[1..10], unit)? + 1;
    Some((index(&TENS, tens)? + 2) * 10 + unit)
}

pub fn single(word: &str) -> Option<u16> {
    if word.bytes().all(|byte| byte.is_ascii_digit()) {
        return word.parse().ok();
    }
    index(&ENGLISH_AND_RUSSIAN, word)
        .or_else(|| Some((index(&TENS, word)? + 2) * 10))
        .or_else(|| word.split_once('-').and_then(|(tens, unit)| compound(tens, unit)))
        .or_else(|| native_korean(word))
        .or_else(|| sino_korean(word))
}

fn native_korean(word: &str) -> Option<u16> {
    let part = |forms: &[&str], text: &str| match text {
        "" => Some(0),
        _ => Some(index(forms, text)? + 1),
    };
    let splits = word.char_indices().map(|(at, _)| at).chain([word.len()]);
    (splits.map(|at| word.split_at(at)))
        .find_map(|(tens, unit)| Some(part(&NATIVE_TENS, tens)? * 10 + part(&NATIVE_UNITS, unit)?))
}

fn sino_korean(word: &str) -> Option<u16> {
    let digit = |text: &str, if_empty| match text {
        "" => Some(if_empty),
        _ => Some(index(&SINO_UNITS, text)? + 1),
    };
    match word.split_once('십') {
        Some((tens, unit)) => Some(digit(tens, 1)? * 10 + digit(unit, 0)?),
        None if word == "영" => Some(0),
        None => digit(word, 0),
    }
}
