//! Replays and the journal on disk.
#![forbid(unsafe_code)]

mod draft;
pub mod journal;
mod lock;
pub mod replay;
