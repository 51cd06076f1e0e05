//! Any bytes decode to the same telnet frames, however they are split into packets.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| laststick::fuzzing::check_codec(data));
