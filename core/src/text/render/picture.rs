//! The pictures. They fit 40 columns. Where colour or UTF-8 is lacking they are plain ASCII.

use std::{fmt::Write, ops::Range};

use anstyle::{AnsiColor, Style};

use super::page::{PageWriter, Tone};
use crate::{
    game::Rules,
    protocol::{Game, RoundView, Seat},
    text::template::Words,
};

/// Each seat has a sign as well as a colour, since not everyone can tell colours apart.
const MARKS: [(char, AnsiColor); 10] = {
    use AnsiColor::*;
    [
        ('x', Cyan),
        ('o', Magenta),
        ('+', Green),
        ('#', Blue),
        ('*', Red),
        ('=', BrightCyan),
        ('%', BrightMagenta),
        ('&', BrightGreen),
        ('~', BrightBlue),
        ('^', BrightRed),
    ]
};
const HEAD: Style = AnsiColor::Red.on_default();
const WOOD: Style = AnsiColor::Yellow.on_default();
const FLAME: Style = AnsiColor::BrightRed.on_default().bold();
const FAINT: Style = Style::new().dimmed();
/// More sticks than this are drawn in bundles.
const MAX_LOOSE: u16 = 60;
/// A group of five places with a space before it, by how many of its sticks are left.
const FIVES: [&str; 6] = [" .....", " |....", " ||...", " |||..", " ||||.", " |||||"];
/// Room for the indent, the brackets and the total.
const TRACK_MARGIN: usize = 8;
const MAX_TRACK: usize = 31;
const TRACK_SAID: &str = "ooooooooooooooooooooooooooooooo";
const TRACK_TO_SAY: &str = "...............................";

fn paint(style: Style, text: impl std::fmt::Display, buffer: &mut String) {
    let _infallible = write!(buffer, "{style}{text}{style:#}");
}

/// What stands in the picture for whatever this seat took.
pub fn mark(seat: Seat) -> impl Words {
    let (sign, style) = look_of(seat);
    move |buffer: &mut String| paint(style, sign, buffer)
}

fn look_of(seat: Seat) -> (char, Style) {
    let (sign, color) = MARKS[usize::from(seat) % MARKS.len()];
    (sign, color.on_default().bold())
}

/// Whether each stick or number can be drawn, with the mark of who took it.
pub fn can_draw(rules: Rules) -> bool {
    rules.total() <= MAX_LOOSE && rules.piles().is_none()
}

pub fn position(round: &RoundView, out: &mut PageWriter) {
    if let Some(piles) = round.position.piles() {
        for (pile, size) in piles.iter() {
            pile_row(pile, size, out);
        }
        return;
    }
    let total = round.rules().total();
    match (round.game, out.is_rich() && can_draw(round.rules())) {
        (Game::Counting, true) => marked_track(round, out),
        (Game::Counting, false) => track(round.position.taken(), total, out),
        (_, true) => matchsticks(round, out),
        (_, false) => sticks(round.position.left(), total, out),
    }
}

/// A pile's number, its sticks in fives, and how many they are. Too many for a row go in bundles.
fn pile_row(pile: u8, size: u8, out: &mut PageWriter) {
    const MARGIN: usize = "  8: (99)".len();
    let fits = |sticks: u8, label: usize| {
        usize::from(sticks) * 6 / 5 + 1 + label + MARGIN <= out.width.min(40)
    };
    let (tens, loose) = if size < 10 || fits(size, 0) {
        (0, size)
    } else {
        (size / 10, if fits(9, " [10]x9".len()) { size % 10 } else { 0 })
    };
    let five = if out.is_rich() { "┃┃┃┃┃" } else { "|||||" };
    out.draw(Tone::Picture, &|buffer: &mut String| {
        buffer.push_str("  ");
        pile.write(buffer);
        buffer.push(':');
        if tens > 0 {
            buffer.push_str(" [10]x");
            tens.write(buffer);
        }
        for at in (0..loose).step_by(5) {
            buffer.push(' ');
            buffer.push_str(&five[..five.len() / 5 * usize::from(5.min(loose - at))]);
        }
        buffer.push_str(" (");
        size.write(buffer);
        buffer.push(')');
    });
}

/// Draws a row of places in fives, and then `tail`. Neighbours of one style share its escape codes.
fn fives(
    places: Range<u16>,
    tail: &str,
    out: &mut PageWriter,
    look: impl Fn(u16) -> (char, Style),
) {
    out.draw(Tone::Plain, &|buffer: &mut String| {
        let mut current = Style::new();
        buffer.push(' ');
        for at in places.clone() {
            let (sign, style) = look(at);
            if at % 5 == 0 {
                buffer.push(' ');
            }
            if style != current {
                let _infallible = write!(buffer, "{current:#}{style}");
                current = style;
            }
            buffer.push(sign);
        }
        let _infallible = write!(buffer, "{current:#}{tail}");
    });
}

fn rows(total: u16, width: usize) -> impl Iterator<Item = Range<u16>> {
    let each = 5 * ((width - 1) / 6).min(MAX_LOOSE.into());
    (0..total).step_by(each).map(move |first| first..total.min(first + each as u16))
}

/// Matches with their heads. They are taken from the right, and leave the mark of who took them.
fn matchsticks(round: &RoundView, out: &mut PageWriter) {
    let (left, total) = (round.position.left(), round.rules().total());
    let takers = takers(round);
    for row in rows(total, out.width) {
        if row.start < left {
            fives(row.start..row.end.min(left), "", out, |_| ('●', HEAD));
        }
        fives(row, "", out, |at| takers[usize::from(total - 1 - at)].map_or(('┃', WOOD), look_of));
    }
}

/// For each stick or number, in the order in which they go, the seat that took it.
fn takers(round: &RoundView) -> [Option<Seat>; MAX_LOOSE as usize] {
    let mut takers = [None; MAX_LOOSE as usize];
    for (place, seat) in takers.iter_mut().zip(round.takers()) {
        *place = Some(seat);
    }
    takers
}

/// A place for each number, with the mark of who said it.
fn marked_track(round: &RoundView, out: &mut PageWriter) {
    let (total, takers) = (round.rules().total(), takers(round));
    for mut row in rows(total, out.width - 2) {
        // The last place shows its number until someone has said it.
        let mut tail = String::new();
        if row.end == total && round.position.left() > 0 {
            row.end -= 1;
            if row.end % 5 == 0 {
                tail.push(' ');
            }
            paint(FLAME, total, &mut tail);
        }
        fives(row, &tail, out, |at| takers[usize::from(at)].map_or(('·', FAINT), look_of));
    }
}

/// Sticks in fives, with dots for those that are gone.
fn sticks(left: u16, total: u16, out: &mut PageWriter) {
    let in_bundles = total > MAX_LOOSE;
    let (loose, places) = if in_bundles { (left % 10, left % 10) } else { (left, total) };
    let bundles = [(" [100]x", left / 100), (" [10]x", left % 100 / 10)];
    let mut bundles = &bundles[..if in_bundles { 2 } else { 0 }];
    let mut first = 0;
    loop {
        let drawn = bundles.iter().filter(|(_, count)| *count > 0);
        let used = 1 + drawn.clone().map(|(label, _)| label.len() + 1).sum::<usize>();
        let fives = (out.width.saturating_sub(used) / 6).min(MAX_LOOSE.into()) as u16;
        let row = first..places.min(first + 5 * fives);
        out.draw(Tone::Picture, &|buffer: &mut String| {
            buffer.push(' ');
            for (label, count) in drawn.clone() {
                buffer.push_str(label);
                count.write(buffer);
            }
            for at in row.clone().step_by(5) {
                let (standing, places) = (loose.saturating_sub(at).min(5), (row.end - at).min(5));
                buffer.push_str(&FIVES[usize::from(standing)][..=usize::from(places)]);
            }
        });
        if row.end == places {
            return;
        }
        first = row.end;
        bundles = &[];
    }
}

/// How far the count has come towards the fatal number.
fn track(count: u16, total: u16, out: &mut PageWriter) {
    let length = usize::from(total).min(MAX_TRACK).min(out.width - TRACK_MARGIN);
    let filled = usize::from(count) * length / usize::from(total);
    out.draw(Tone::Picture, &|buffer: &mut String| {
        buffer.push_str("  [");
        buffer.push_str(&TRACK_SAID[..filled]);
        buffer.push_str(&TRACK_TO_SAY[filled..length]);
        buffer.push_str("] ");
        total.write(buffer);
    });
}

/// What the loser of Baskin Robbins 31 owes the table.
pub fn ice_cream(out: &mut PageWriter) {
    scene(&["   .-.", "  (   )", " (_____)"], AnsiColor::BrightMagenta.on_default(), out);
    scene(&["   \\#/", "    V"], WOOD, out);
}

/// The last stick, burning down.
pub fn flame(out: &mut PageWriter) {
    scene(&["    (", "   ) )", "  ( @ )"], FLAME, out);
    scene(&["    |", "    |"], WOOD, out);
}

fn scene(rows: &[&str], style: Style, out: &mut PageWriter) {
    let style = if out.color { style } else { Style::new() };
    for row in rows {
        out.draw(Tone::Plain, &|buffer: &mut String| paint(style, row, buffer));
    }
}
