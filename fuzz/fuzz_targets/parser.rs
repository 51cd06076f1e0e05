#![no_main]

libfuzzer_sys::fuzz_target!(|line: &str| laststick::fuzzing::check_parser(line));
