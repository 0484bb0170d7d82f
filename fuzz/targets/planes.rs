#![no_main]

libfuzzer_sys::fuzz_target!(init: strew_fuzz::unwind_on_panic(), |bytes: &[u8]| strew_fuzz::properties::planes(bytes));
