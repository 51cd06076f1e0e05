//! Bounded soaks on loopback: `cargo bench --bench soak [-- PART… --seconds=N]`. A part is `crowd`,
//! `greed`, or one of the greedy loads in `loads.rs`. Each of those lasts 20 seconds, or `--seconds`.

mod crowd;
mod greed;
mod loads;
mod ssh;
#[path = "../support/mod.rs"]
mod support;

use std::time::Duration;

use loads::{LOADS, Load};

fn main() {
    support::raise_descriptor_limit();
    let (mut parts, mut spell) = (Vec::new(), Duration::from_secs(20));
    let mut known = vec!["crowd", "greed"];
    known.extend(LOADS.iter().map(|load| load.part));
    for word in std::env::args().skip(1) {
        if let Some(seconds) = word.strip_prefix("--seconds=") {
            spell = Duration::from_secs(seconds.parse().expect("a number of seconds"));
        } else if word != "--bench" {
            assert!(known.contains(&word.as_str()), "{word} is not one of {known:?}");
            parts.push(word);
        }
    }
    let is_asked = |part: &str| parts.is_empty() || parts.iter().any(|word| word == part);
    if is_asked("crowd") {
        crowd::run();
    }
    let loads: Vec<&Load> =
        LOADS.iter().filter(|load| is_asked("greed") || is_asked(load.part)).collect();
    if !loads.is_empty() {
        greed::run(&loads, spell);
    }
}
