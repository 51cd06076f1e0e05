//! The pictures. They fit 40 columns, and all but the QR code are ASCII, which every charset has.

use super::page::{PageWriter, Tone};
use crate::text::template::Words;

/// More sticks than this are drawn in bundles.
const MAX_LOOSE: u16 = 60;
/// Room for the indent, the brackets and the total.
const TRACK_MARGIN: usize = 8;
const MAX_TRACK: usize = 31;

/// Sticks in fives, with dots for those that are gone.
pub fn sticks(left: u16, total: u16, out: &mut PageWriter) {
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
            for at in row.clone() {
                if at % 5 == 0 {
                    buffer.push(' ');
                }
                buffer.push(if at < loose { '|' } else { '.' });
            }
        });
        if row.end == places {
            return;
        }
        (first, bundles) = (row.end, &[]);
    }
}

/// How far the count has come towards the fatal number.
pub fn track(count: u16, total: u16, out: &mut PageWriter) {
    let length = usize::from(total).min(MAX_TRACK).min(out.width - TRACK_MARGIN);
    let filled = usize::from(count) * length / usize::from(total);
    out.draw(Tone::Picture, &|buffer: &mut String| {
        buffer.push_str("  [");
        buffer.extend((0..length).map(|at| if at < filled { 'o' } else { '.' }));
        buffer.push_str("] ");
        total.write(buffer);
    });
}

/// What the loser of Baskin Robbins 31 owes the table.
pub fn ice_cream(out: &mut PageWriter) {
    for row in ["   .-.", "  (   )", " (_____)", "   \\#/", "    V"] {
        out.row(Tone::Picture, row);
    }
}
