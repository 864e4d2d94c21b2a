//! The `.nav` file in every Source dialect.

mod annotations;
mod cursor;
mod edit;
mod header;
mod read;
#[cfg(test)]
mod test_support;
mod write;

pub use edit::{Edit, NavEditor, facing_side};

use crate::mesh::NavInfo;
pub use crate::mesh::StoredLadder;

const MAGIC: u32 = 0xFEED_FACE;
const POTENTIALLY_VISIBLE: u8 = 1;
const COMPLETELY_VISIBLE: u8 = 2;

#[cfg(test)]
#[path = "nav_test.rs"]
mod tests;
