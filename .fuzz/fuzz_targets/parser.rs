//! Any line is understood or refused, and what it would show to others is safe.

#![no_main]

libfuzzer_sys::fuzz_target!(|line: &str| laststick::fuzzing::check_parser(line));
