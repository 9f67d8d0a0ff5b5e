#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| spume_fuzz::fuzz_raw_grid(bytes));
