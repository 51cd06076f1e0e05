//! Moves that name a pile: `4 2`, `take 2 from 4`, `две из четвёртой`, `4번에서 2개`.

use super::{moves, numbers};
use crate::protocol::Move;

/// The next number is the pile, unless that is known already.
const BEFORE_PILE: [&str; 15] = [
    "from",
    "pile",
    "row",
    "heap",
    "из",
    "с",
    "кучка",
    "кучки",
    "куча",
    "кучи",
    "ряд",
    "ряда",
    "더미",
    "더미에서",
    "줄에서",
];
/// What makes the number before it a pile. Longer forms come first.
const AFTER_PILE: [&str; 13] =
    ["번째에서", "번에서", "번째", "에서", "번", "st", "nd", "rd", "th", "-ой", "-го", "-й", ":"];
const ORDINALS: [&str; 8] = [
    "first первой первого 첫 첫번째",
    "second второй второго",
    "third третьей третьего",
    "fourth четвертой четвертого",
    "fifth пятой пятого",
    "sixth шестой шестого",
    "seventh седьмой седьмого",
    "eighth восьмой восьмого",
];

/// Nearly every move is typed so, and needs no folding.
pub fn two_numbers(line: &str) -> Option<Move> {
    let (pile, take) = line.split_once(' ')?;
    Some(Move::FromPile { pile: super::plain_number(pile)?, take: super::plain_number(take)? })
}

/// `None` unless every word of the folded line has a part in such a move.
pub fn parse(line: &str) -> Option<Move> {
    let line = line.replace(" 번째", "번째");
    let (mut pile, mut is_next, mut rest) = (None, false, Vec::new());
    for word in line.split([' ', ',']).filter(|word| !["", "the"].contains(word)) {
        let number =
            |text: &str| Some(text).filter(|text| !text.is_empty()).and_then(numbers::single);
        let ordinal = || {
            (1..)
                .zip(ORDINALS)
                .find(|(_, forms)| forms.split(' ').any(|form| form == word))
                .map(|(number, _)| number)
        };
        let marked =
            AFTER_PILE.iter().find_map(|mark| number(word.strip_suffix(mark)?)).or_else(ordinal);
        match marked.or(number(word).filter(|_| is_next)) {
            _ if BEFORE_PILE.contains(&word) => is_next = pile.is_none(),
            Some(found) if pile.is_none() => {
                pile = Some(found);
                is_next = false;
            }
            _ => rest.push(word),
        }
    }
    let (pile, amount) = match (pile, &rest[..]) {
        (Some(pile), amount) => (pile, amount),
        (None, [pile, amount @ ..]) => (numbers::single(pile)?, amount),
        (None, []) => return None,
    };
    let Move::Take(take) = moves::parse_amount(&amount.join(" ")) else { return None };
    Some(Move::FromPile { pile, take })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pile_is_named_in_many_ways_and_never_guessed() {
        for line in [
            "4 2",
            "4,2",
            "4: 2",
            "four two",
            "take 2 from 4",
            "2 from pile 4",
            "from 4 take 2",
            "take two sticks from the fourth pile",
            "2 from the 4th",
            "беру 2 из 4",
            "две из четвертой кучки",
            "из 4-й кучки взять 2",
            "4번에서 2개",
            "4번 더미에서 두 개",
            "네 번째 줄에서 2개 가져갈게요",
        ] {
            assert_eq!(parse(line), Some(Move::FromPile { pile: 4, take: 2 }), "{line}");
        }
        for line in [
            "2",
            "take 2",
            "two sticks",
            "take 4 2",
            "4 2 1",
            "4 -2",
            "4 +2",
            "from 4",
            "one sec",
            "2 from 4 from 3",
            "",
        ] {
            assert_eq!(parse(line), None, "{line}");
        }
    }
}
