//! Replays and the journal on disk.
#![forbid(unsafe_code)]

pub mod journal;
pub mod replay;
