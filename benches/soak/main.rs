//! Bounded soaks on loopback: `cargo bench --bench soak [-- crowd greed]`.

mod crowd;
mod greed;
#[path = "../support/mod.rs"]
mod support;

fn main() {
    support::raise_descriptor_limit();
    let asked: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    for (name, run) in [("crowd", crowd::run as fn()), ("greed", greed::run)] {
        if asked.is_empty() || asked.iter().any(|word| word == name) {
            run();
        }
    }
}
