//! A replay: its description, then its `.npy` files, with `NEXTFILE` between them.
#![no_main]

use navwise_store::replay::Replay;

const BETWEEN: &[u8] = b"NEXTFILE";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (mut files, mut rest) = (Vec::new(), data);
    while let Some(at) = rest.windows(BETWEEN.len()).position(|window| window == BETWEEN) {
        files.push(&rest[..at]);
        rest = &rest[at + BETWEEN.len()..];
    }
    files.push(rest);
    if let Ok(replay) = Replay::from_bytes(files[0], &files[1..]) {
        let _ = { replay }.check();
    }
});
