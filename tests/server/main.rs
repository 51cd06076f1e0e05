//! Black-box tests: the real binary on a loopback port, needing nothing but Rust.

mod coach;
mod command_line;
mod input;
mod limits;
mod lobby;
mod operations;
mod party;
mod resume;
#[path = "../support/mod.rs"]
mod support;
mod transcripts;
