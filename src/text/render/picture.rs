//! The pictures. They fit 40 columns, and all but the QR code are ASCII, which every charset has.

use super::pen::{Pen, Tone};

/// More sticks than this are drawn in bundles.
const MAX_LOOSE: u16 = 60;
/// Room for the indent, the brackets and the total.
const TRACK_MARGIN: usize = 8;
const MAX_TRACK: usize = 31;

/// Sticks in fives, with dots for those that are gone.
pub fn sticks(left: u16, total: u16, pen: &mut Pen) {
    let mut row = String::from(" ");
    let (mut loose, mut places) = (left, total);
    if total > MAX_LOOSE {
        for size in [100, 10] {
            if loose >= size {
                row.push_str(&format!(" [{size}]x{}", loose / size));
                loose %= size;
            }
        }
        places = loose;
    }
    for first in (0..places).step_by(5) {
        if row.len() + 6 > pen.width {
            pen.row(Tone::Picture, &row);
            row.truncate(1);
        }
        row.push(' ');
        row.extend((first..places.min(first + 5)).map(|at| if at < loose { '|' } else { '.' }));
    }
    pen.row(Tone::Picture, &row);
}

/// How far the count has come towards the fatal number.
pub fn track(count: u16, total: u16, pen: &mut Pen) {
    let length = usize::from(total).min(MAX_TRACK).min(pen.width - TRACK_MARGIN);
    let filled = usize::from(count) * length / usize::from(total);
    let (said, ahead) = ("o".repeat(filled), ".".repeat(length - filled));
    pen.row(Tone::Picture, &format!("  [{said}{ahead}] {total}"));
}

/// What the loser of Baskin Robbins 31 owes the table.
pub fn ice_cream(pen: &mut Pen) {
    for row in ["   .-.", "  (   )", " (_____)", "   \\#/", "    V"] {
        pen.row(Tone::Picture, row);
    }
}

/// Two rows of the code to a row of text. The light squares are drawn, inside a light margin.
pub fn qr(rows: &[String], pen: &mut Pen) {
    const MARGIN: usize = 2;
    let size = rows.len() + 2 * MARGIN;
    let is_light = |x: usize, y: usize| {
        let square = || rows.get(y.checked_sub(MARGIN)?)?.as_bytes().get(x.checked_sub(MARGIN)?);
        y < size && square() != Some(&b'1')
    };
    if size > pen.width {
        return;
    }
    for y in (0..size).step_by(2) {
        let block = |x| match (is_light(x, y), is_light(x, y + 1)) {
            (true, true) => '█',
            (true, false) => '▀',
            (false, true) => '▄',
            (false, false) => ' ',
        };
        pen.row(Tone::Code, &(0..size).map(block).collect::<String>());
    }
}
