//! Replays and the journal on disk.
#![forbid(unsafe_code)]
