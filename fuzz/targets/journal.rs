//! A journal's bytes.
#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = navwise_store::journal::Journal::from_bytes(data);
});
