//! Reply time against load, as an SVG.

use std::{fs, path::Path};

use crate::{
    load::Load,
    report::{DUELS, floor_for, interleave, median_reply, quartiles},
    subject::Subject,
    talk::Talk,
};

/// In thousands of moves a second.
const RATES: [u32; 9] = [5, 10, 20, 30, 40, 50, 60, 70, 80];
const COLORS: [&str; 4] = ["#777", "#c2255c", "#1971c2", "#2b8a3e"];

pub fn latency_against_load() {
    let mut ours = Load::new(Subject::laststick(Talk::Text, true), DUELS);
    let peers = [Subject::ngircd(), Subject::inspircd()].map(|peer| Load::new(peer, DUELS));
    let mut loads: Vec<Load> =
        [floor_for(&mut ours, "floor"), ours].into_iter().chain(peers).collect();
    let x = |thousands: u32| 60 + thousands * 7;
    let y = |micros: f64| 300.0 - 60.0 * (micros.clamp(10.0, 300_000.0).log10() - 1.0);

    let mut lines = vec![String::new(); loads.len()];
    for thousands in RATES {
        for (line, slices) in
            lines.iter_mut().zip(interleave(&mut loads, Some(thousands * 1000), 5))
        {
            *line += &format!(
                "{},{:.0} ",
                x(thousands),
                y(quartiles(slices.iter().map(median_reply))[1])
            );
        }
    }

    let text = |x: u32, y: f64, style: &str, words: &str| {
        format!(r#"<text x="{x}" y="{y}" {style}>{words}</text>"#)
    };
    let (middle, end) = (r#"text-anchor="middle""#, r#"text-anchor="end""#);
    let mut parts = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 345" font-family="sans-serif" font-size="12">"#.into(),
        r##"<rect width="640" height="345" fill="#fff"/>"##.into(),
        text(60, 18.0, r#"font-weight="bold""#, "Median time from a move being due to the opponent having it"),
        text(340, 336.0, middle, "thousands of moves a second"),
    ];
    for (micros, label) in
        [(1e1, "10 µs"), (1e2, "100 µs"), (1e3, "1 ms"), (1e4, "10 ms"), (1e5, "100 ms")]
    {
        parts.push(format!(r##"<path d="M60 {}H620" stroke="#ddd"/>"##, y(micros)));
        parts.push(text(54, y(micros) + 4.0, end, label));
    }
    parts.extend((0..=80).step_by(10).map(|rate| text(x(rate), 317.0, middle, &rate.to_string())));
    for (row, ((load, points), color)) in (0..).zip(loads.iter().zip(&lines).zip(COLORS)) {
        parts.push(format!(
            r#"<polyline points="{points}" fill="none" stroke="{color}" stroke-width="2"/>"#
        ));
        parts.push(text(
            480,
            252.0 + 14.0 * f64::from(row),
            &format!(r#"fill="{color}""#),
            &load.subject.label,
        ));
    }
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("latency.svg");
    fs::write(&file, parts.join("\n") + "\n</svg>\n").unwrap();
    println!("The plot is in {}", file.display());
}
