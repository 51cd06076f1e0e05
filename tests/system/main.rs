//! Tests that need real clients and tools: `cargo test --test system`. `.ci/run` installs them.
//! A missing tool is a failure.

mod clients;
mod container;
mod crashes;
mod deployment;
mod screens;
#[path = "../support/mod.rs"]
mod support;
mod tools;
mod witness;
