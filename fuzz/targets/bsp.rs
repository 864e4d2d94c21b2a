//! `.bsp` bytes, with their LZMA lumps and packed files.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|data: &[u8]| -> Corpus {
    let _ = navwise_maps::read_map_bytes(data);
    // Text has a target of its own.
    if data.starts_with(b"VBSP") || data.starts_with(b"PSBV") || data.contains(&0) {
        Corpus::Keep
    } else {
        Corpus::Reject
    }
});
