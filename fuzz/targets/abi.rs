//! Random sequences of C ABI calls; `abi.cpp` makes them.
#![no_main]

use navwise as _;

unsafe extern "C" {
    fn run_calls(data: *const u8, length: usize);
}

// SAFETY: the driver reads `length` bytes and no more.
libfuzzer_sys::fuzz_target!(|data: &[u8]| unsafe { run_calls(data.as_ptr(), data.len()) });
