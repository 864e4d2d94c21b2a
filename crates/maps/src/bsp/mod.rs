//! Compiled maps: the header, and the few lumps that bots care about.

mod entity_lump;
mod models;
mod pak;
mod world;

use std::io::{Read, Seek, SeekFrom};

use lzma_rust2::LzmaReader;

use crate::error::{Result, refuse};
use crate::files::{Input, read_up_to};
use crate::limits::{MAX_FILE_BYTES, MAX_UNPACKED_BYTES, check_size};
use crate::{Entities, Error};

use entity_lump::EntityLump;
pub(crate) use entity_lump::LumpFile;
pub(crate) use models::Models;

const HEADER_BYTES: usize = 8 + 64 * 16 + 4;
const ENTITIES: usize = 0;
/// In bytes. The engine's own limits keep each geometry lump under 4 MiB.
const MAX_GEOMETRY_BYTES: u64 = 32 << 20;

/// Bytes in the file's order: big-endian on the Xbox 360, else little-endian.
#[derive(Clone, Copy)]
struct Record<'a> {
    bytes: &'a [u8],
    big_endian: bool,
}

impl Record<'_> {
    fn unsigned(self, at: usize, width: usize) -> u32 {
        let bytes = self.bytes[at..at + width].iter();
        let push = |value: u32, byte: &u8| value << 8 | u32::from(*byte);
        if self.big_endian { bytes.fold(0, push) } else { bytes.rev().fold(0, push) }
    }

    fn u16(self, at: usize) -> u32 {
        self.unsigned(at, 2)
    }

    fn u32(self, at: usize) -> u32 {
        self.unsigned(at, 4)
    }
}

#[derive(Clone, Copy)]
struct LumpEntry {
    offset: u64,
    length: u64,
    version: u32,
}

/// An open `.bsp`.
pub(crate) struct Bsp<'a> {
    input: Input<'a>,
    big_endian: bool,
    lumps: Vec<LumpEntry>,
    /// Counts the mapper's saves. The game takes a `.lmp` only if it has the same.
    pub(crate) revision: u32,
}

impl<'a> Bsp<'a> {
    pub(crate) fn has_magic(start: &[u8]) -> bool {
        matches!(start, b"VBSP" | b"PSBV")
    }

    pub(crate) fn open(mut input: Input<'a>) -> Result<Self> {
        let bytes = read_up_to(&mut input.reader, HEADER_BYTES as u64)?;
        let magic = bytes.get(..4).unwrap_or_default();
        if !Self::has_magic(magic) {
            refuse!("this is not a Source map: {}", foreign(magic));
        }
        if bytes.len() < HEADER_BYTES {
            refuse!("the file is cut short inside its header");
        }
        let big_endian = magic == b"PSBV";
        let header = Record { bytes: &bytes, big_endian };
        let version = header.u32(4);
        if !(19..=25).contains(&version) {
            refuse!(".bsp version {version} is not supported; 19 to 25 are, and TF2's is 20");
        }
        // Left 4 Dead 2 puts each lump's version first. No lump can begin inside the header.
        let version_first = version == 21 && (header.u32(8) as usize) < HEADER_BYTES;
        let [offset, length, lump_version] = if version_first { [4, 8, 0] } else { [0, 4, 8] };
        let lumps = (0..64).map(|index| 8 + index * 16).map(|at| LumpEntry {
            offset: header.u32(at + offset).into(),
            length: header.u32(at + length).into(),
            version: header.u32(at + lump_version),
        });
        Ok(Self { input, big_endian, lumps: lumps.collect(), revision: header.u32(HEADER_BYTES - 4) })
    }

    /// The entity text, and the brushes that it refers to.
    pub(crate) fn entity_lumps(&mut self) -> Result<(EntityLump, Models)> {
        let mut order = [ENTITIES].into_iter().chain(models::LUMPS).collect::<Vec<_>>();
        // In file order, so that a .bz2 is unpacked once.
        order.sort_by_key(|&index| self.lumps[index].offset);
        let mut lumps = vec![Vec::new(); self.lumps.len()];
        for index in order {
            lumps[index] = match index {
                ENTITIES => self.present_bytes(index, MAX_FILE_BYTES)?,
                _ => self.lump(index, MAX_GEOMETRY_BYTES)?,
            };
        }
        let text = std::mem::take(&mut lumps[ENTITIES]);
        let missing = self.lumps[ENTITIES].length - text.len() as u64;
        Ok((EntityLump::new(text, missing)?, Models::new(lumps, &self.lumps, self.big_endian)))
    }

    pub(crate) fn entities(&mut self) -> Result<Entities> {
        let (text, models) = self.entity_lumps()?;
        if text.is_empty() {
            refuse!("the entity lump is empty; if the map comes with a .lmp file, put that beside it");
        }
        text.read(None, Some(&models)).map_err(|error| Error::new(format_args!("entity lump: {error}")))
    }

    /// Checks a lump's place against the file, and goes there.
    fn seek_to(&mut self, index: usize) -> Result<LumpEntry> {
        let entry = self.lumps[index];
        let end = entry.offset + entry.length;
        match self.input.length {
            // The entity text shows by itself whether it is whole.
            Some(length) if end > length && (index != ENTITIES || entry.offset >= length) => {
                refuse!("the file is cut short or damaged: lump {index} ends at byte {end} of {length}")
            }
            Some(_) => {}
            None => check_size("the unpacked map", end, MAX_UNPACKED_BYTES)?,
        }
        self.input.reader.seek(SeekFrom::Start(entry.offset))?;
        Ok(entry)
    }

    /// As much of a lump as the file holds.
    fn present_bytes(&mut self, index: usize, limit: u64) -> Result<Vec<u8>> {
        let entry = self.lumps[index];
        if entry.length == 0 {
            return Ok(Vec::new());
        }
        self.seek_to(index)?;
        check_size(&format!("lump {index}"), entry.length, limit)?;
        Ok(read_up_to(&mut self.input.reader, entry.length)?)
    }

    fn stored_lump(&mut self, index: usize, limit: u64) -> Result<Vec<u8>> {
        let bytes = self.present_bytes(index, limit)?;
        if (bytes.len() as u64) < self.lumps[index].length {
            refuse!("the file is cut short inside lump {index}");
        }
        Ok(bytes)
    }

    fn lump(&mut self, index: usize, limit: u64) -> Result<Vec<u8>> {
        let stored = self.stored_lump(index, limit)?;
        match unpack_lump(&stored, index, limit)? {
            None => Ok(stored),
            Some(Unpacked { bytes, missing: 0 }) => Ok(bytes),
            Some(_) => {
                refuse!("lump {index} is damaged: its LZMA data does not unpack to the size that it claims")
            }
        }
    }
}

/// What a compressed lump unpacks to.
struct Unpacked {
    bytes: Vec<u8>,
    /// How many bytes less that is than it claims.
    missing: u64,
}

/// `None` for a lump that is not compressed.
fn unpack_lump(stored: &[u8], index: usize, limit: u64) -> Result<Option<Unpacked>> {
    if !stored.starts_with(b"LZMA") || stored.len() < 17 {
        return Ok(None);
    }
    // This header is little-endian on every platform.
    let header = Record { bytes: stored, big_endian: false };
    let claimed = u64::from(header.u32(4));
    check_size(&format!("lump {index}, unpacked,"), claimed, limit)?;
    let unpack = |length: u64| {
        let mut bytes = Vec::new();
        let reader =
            LzmaReader::new_with_props(&stored[17..], length, stored[12], header.u32(13), None).ok()?;
        reader.take(length).read_to_end(&mut bytes).ok()?;
        (bytes.len() as u64 == length).then_some(Unpacked { bytes, missing: claimed - length })
    };
    // The stream has no end of its own, so a size that is one byte too large makes it fail.
    match unpack(claimed).or_else(|| unpack(claimed.checked_sub(1)?)) {
        Some(unpacked) => Ok(Some(unpacked)),
        None => {
            refuse!("lump {index} is damaged: its LZMA data does not unpack to the {claimed} bytes it claims")
        }
    }
}

fn foreign(magic: &[u8]) -> &'static str {
    match magic {
        b"IBSP" | b"RBSP" | b"FBSP" => "it is for Quake 2, Quake 3 or a game built on them",
        [29 | 30, 0, 0, 0] => "it is for Quake or GoldSrc",
        b"rBSP" => "it is for Titanfall or Apex Legends",
        b"PK\x03\x04" | b"Rar!" | [b'7', b'z', 0xbc, 0xaf] => "it is an archive; unpack it first",
        b"vers" => "it is text, perhaps a Git LFS pointer or a .vmf",
        [b'<', ..] => "it is a web page, perhaps from a failed download",
        _ => "it does not begin with VBSP",
    }
}
