//! Reads Source map and mission files.
#![forbid(unsafe_code)]
