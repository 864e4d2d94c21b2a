//! The `.nav` file in every Source dialect.

mod annotations;
mod cursor;
mod header;
mod read;
mod write;

use crate::mesh::NavInfo;

const MAGIC: u32 = 0xFEED_FACE;
const POTENTIALLY_VISIBLE: u8 = 1;
const COMPLETELY_VISIBLE: u8 = 2;

#[cfg(test)]
#[path = "nav_test.rs"]
mod tests;
