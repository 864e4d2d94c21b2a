//! Every decision Navwise makes, with no engine, clock, global or unsafe code.
#![forbid(unsafe_code)]

pub use glam::Vec3;

#[doc(hidden)]
pub mod text;
