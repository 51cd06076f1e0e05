#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| laststick::fuzzing::check_codec(data));
