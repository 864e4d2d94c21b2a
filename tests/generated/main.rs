//! Checks that each generated file is up to date. `scripts/generate` runs the same tests to rewrite the files.

mod columns;
mod limits;
mod natives;
mod settings;

use std::fs;
use std::path::Path;

/// Compares a committed file with what `generate` makes of it, or rewrites it under `scripts/generate`.
fn check(path: &str, generate: impl FnOnce(&str) -> String) {
    let full = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    let committed = fs::read_to_string(&full).unwrap_or_default().replace("\r\n", "\n");
    let generated = generate(&committed);
    if committed != generated {
        assert!(
            std::env::var_os("NAVWISE_GENERATE").is_some(),
            "{path} is out of date: run scripts/generate"
        );
        fs::write(full, generated).unwrap();
    }
}

#[test]
fn the_header_follows_the_source() {
    check("include/navwise.h", |_| {
        include_str!(concat!(env!("OUT_DIR"), "/navwise.h")).replace("\r\n", "\n")
    });
}
