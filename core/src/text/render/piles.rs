//! What is said differently where there are several piles.

use super::{
    coach::Length,
    page::{PageWriter, Tone, join},
};
use crate::{
    game::{Hint, Last, Mistake, PileMove, Piles, Position, Rules},
    protocol::Refusal,
};

pub fn rules(rules: Rules, piles: Piles, out: &PageWriter) -> Vec<String> {
    let take = if rules.takes().is_empty() {
        tr!(out, "rules-nim-any")
    } else {
        tr!(out, "rules-nim-take", takes = out.either(rules.takes().iter()))
    };
    vec![tr!(out, "rules-nim", piles = sizes(piles)), take]
}

pub fn sizes(piles: Piles) -> String {
    join(piles.sizes(), ", ")
}

/// Such as "2 from pile 4".
pub fn amount(PileMove { pile, take }: PileMove, out: &PageWriter) -> String {
    tr!(out, "from-pile", take = take, pile = pile)
}

fn any_of(moves: &[PileMove], out: &PageWriter) -> String {
    let moves: Vec<String> = moves.iter().map(|&played| amount(played, out)).collect();
    out.either(moves.iter().map(String::as_str))
}

/// A legal move, as it is typed and in words. The two numbers differ if they can.
pub fn example(position: Position, out: &PageWriter) -> String {
    let played =
        position.moves().find(|played| played.pile != played.take).or(position.moves().next());
    let words = |PileMove { pile, take }| tr!(out, "example-move", pile = pile, take = take);
    played.map(words).unwrap_or_default()
}

pub fn illegal(refusal: &Refusal, position: Position, out: &PageWriter) -> String {
    let (takes, count) =
        (position.rules().takes(), position.piles().map_or(0, |piles| piles.sizes().len()));
    let why = match refusal {
        Refusal::NoSuchPile => tr!(out, "refusal-no-such-pile", count = count),
        Refusal::EmptyPile => tr!(out, "refusal-empty-pile"),
        Refusal::PileTooSmall => tr!(out, "refusal-pile-too-small"),
        Refusal::IllegalMove if !takes.is_empty() => {
            tr!(out, "rules-nim-take", takes = out.either(takes.iter()))
        }
        _ => tr!(out, "refusal-which-pile"),
    };
    format!("{why} {}", example(position, out))
}

pub fn hint(
    hint: &Hint,
    moves: &[PileMove],
    position: Position,
    length: Length,
    out: &mut PageWriter,
) {
    if moves.is_empty() {
        out.say(Tone::Plain, &tr!(out, "hint-lost"))
    } else {
        out.say(Tone::Good, &tr!(out, "hint-nim", moves = any_of(moves, out)))
    }
    let sizes = position.piles().map(Vec::from).unwrap_or_default();
    if position.rules().last() == Last::Loses && sizes.iter().filter(|&&size| size > 1).count() < 2
    {
        return out.say(Tone::Plain, &tr!(out, "hint-singles"));
    }
    out.say(
        Tone::Plain,
        &tr!(out, if sizes == hint.values { "hint-split" } else { "hint-split-values" }),
    );
    let parts = |value: u8| (0..7).rev().map(|bit| 1 << bit).filter(move |part| value & part != 0);
    let row = |(pile, (size, &value)): (u8, (&u8, &u8))| {
        let split =
            Some(join(parts(value), " + ")).filter(|split| !split.is_empty()).unwrap_or("0".into());
        (
            format!("{pile}:"),
            format!("{size:2} {} {split}", if *size == value { "=" } else { "->" }),
        )
    };
    let rows: Vec<_> = (1..).zip(sizes.iter().zip(&hint.values)).map(row).collect();
    match length {
        Length::Full => out.columns(&rows),
        Length::Brief => {
            for (_, split) in &rows {
                out.row(Tone::Plain, &format!("{};", split.trim_start()));
            }
        }
    }
    let verdict = match hint.values.iter().fold(0, |sum, value| sum ^ value) {
        0 => tr!(out, "hint-even"),
        odd => tr!(out, "hint-odd", list = join(parts(odd), ", ")),
    };
    out.say(Tone::Plain, &verdict);
}

/// `None` for a game of one pile.
pub fn mistake(mistake: &Mistake, out: &PageWriter) -> Option<String> {
    let took = amount(PileMove { pile: mistake.pile?, take: mistake.take }, out);
    let better = any_of(mistake.moves.as_ref()?, out);
    Some(tr!(out, "review-nim", piles = sizes(mistake.piles?), took = took, better = better))
}
