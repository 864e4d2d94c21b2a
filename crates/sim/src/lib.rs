//! A seeded, headless match on a navigation mesh.
#![forbid(unsafe_code)]
