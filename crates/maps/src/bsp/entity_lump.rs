//! The text of a map's entities, from lump 0 of a `.bsp` or from a `.lmp` file that replaces it.

use super::{ENTITIES, Models, Record, unpack_lump};
use crate::Entities;
use crate::entities::{self, Includes};
use crate::error::{Result, refuse};
use crate::limits::MAX_FILE_BYTES;

/// The text as far as the game reads it. Tools that edit entities often misstate its length.
pub(crate) struct EntityLump {
    text: Vec<u8>,
    /// How many more bytes the file claims for the text than it has.
    excess: u64,
}

impl EntityLump {
    /// `bytes` is what is there of a lump that claims to be `missing` bytes longer.
    pub(super) fn new(bytes: Vec<u8>, missing: u64) -> Result<Self> {
        let (mut text, missing) = match unpack_lump(&bytes, ENTITIES, MAX_FILE_BYTES)? {
            Some(unpacked) => (unpacked.bytes, unpacked.missing),
            None => (bytes, missing),
        };
        // The game stops at the closing NUL. A text that lacks only that byte is whole too.
        let end = text.iter().position(|&byte| byte == 0);
        let is_whole = end.is_some() || missing == 0 || missing == 1 && text.trim_ascii_end().ends_with(b"}");
        if !is_whole {
            refuse!("the file is cut short or damaged: the entity lump lacks its last {missing} bytes");
        }
        let rest = text.split_off(end.unwrap_or(text.len()));
        let stray = rest.iter().rposition(|&byte| byte != 0).unwrap_or(0);
        Ok(Self { text, excess: missing + stray as u64 })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub(crate) fn read(&self, includes: Option<Includes>, models: Option<&Models>) -> Result<Entities> {
        let mut entities = entities::read(&self.text, includes, models)?;
        if self.excess > 0 {
            entities.notes.push(format!(
                "the entity lump's stated length is {} byte(s) too long; it is read to the end of its text",
                self.excess
            ));
        }
        Ok(entities)
    }
}

/// A `.lmp` file that replaces a map's entities.
pub(crate) struct LumpFile {
    pub(crate) entities: EntityLump,
    pub(crate) revision: u32,
}

impl LumpFile {
    /// It has no magic, but begins with its header's size.
    pub(crate) const START: [u8; 4] = [20, 0, 0, 0];

    pub(crate) fn parse(bytes: &[u8]) -> Result<Self> {
        if bytes.len() < 20 || bytes[..4] != Self::START {
            refuse!("this is not a .lmp file: it lacks the 20-byte header");
        }
        let header = Record { bytes, big_endian: false };
        if header.u32(4) as usize != ENTITIES {
            refuse!("this .lmp file replaces lump {}, not the entities", header.u32(4));
        }
        let claimed = header.u32(12) as usize;
        let stored = bytes[20..].get(..claimed).unwrap_or(&bytes[20..]);
        let entities = EntityLump::new(stored.to_vec(), (claimed - stored.len()) as u64)?;
        Ok(Self { entities, revision: header.u32(16) })
    }
}
