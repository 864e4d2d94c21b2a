//! The mesh that a mapper packed into the map's ZIP lump.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use zip::ZipArchive;

use super::Bsp;
use crate::Error;
use crate::error::Result;
use crate::files::read_up_to;
use crate::limits::{MAX_FILE_BYTES, MAX_UNPACKED_BYTES, check_size};

const PAKFILE: usize = 40;

pub(crate) struct PackedMesh {
    /// Its path in the lump.
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
    /// False for a name left over from an earlier version of the map.
    pub(crate) game_finds_it: bool,
}

impl Bsp<'_> {
    /// `maps/MAP.nav`, else `maps/embed.nav`, else the first other mesh.
    pub(crate) fn packed_mesh(&mut self, map: &[u8]) -> Result<Option<PackedMesh>> {
        // The Xbox 360 packs its files in a format of its own.
        if self.lumps[PAKFILE].length == 0 || self.big_endian {
            return Ok(None);
        }
        if self.input.length.is_none() {
            return find_mesh(Cursor::new(self.stored_lump(PAKFILE, MAX_UNPACKED_BYTES)?), map);
        }
        let entry = self.seek_to(PAKFILE)?;
        find_mesh(
            Window { file: &mut self.input.reader, start: entry.offset, length: entry.length, position: 0 },
            map,
        )
    }
}

fn find_mesh(lump: impl Read + Seek, map: &[u8]) -> Result<Option<PackedMesh>> {
    fn damaged(error: impl std::fmt::Display) -> Error {
        Error::new(format_args!("its packed files cannot be read ({error})"))
    }
    let mut archive = ZipArchive::new(lump).map_err(damaged)?;
    let own_name = format!("maps/{}.nav", String::from_utf8_lossy(map).to_ascii_lowercase());
    let wanted = [own_name, "maps/embed.nav".to_owned()];
    let meshes = archive.file_names().enumerate().filter_map(|(index, name)| {
        let name = name.ok()?.replace('\\', "/").to_ascii_lowercase();
        let rank = wanted.iter().position(|wanted| *wanted == name).unwrap_or(wanted.len());
        name.ends_with(".nav").then_some((rank, index, name))
    });
    let Some((rank, index, name)) = meshes.min() else { return Ok(None) };
    let length = archive.by_index_raw(index).map_err(damaged)?.size();
    check_size("its packed mesh", length, MAX_FILE_BYTES)?;
    // One byte more, so that the reader meets the end and compares the checksum.
    let bytes = read_up_to(archive.by_index(index).map_err(damaged)?, length + 1).map_err(damaged)?;
    if bytes.len() as u64 != length {
        return Err(damaged("the mesh is not of the size stated"));
    }
    Ok(Some(PackedMesh { name, bytes, game_finds_it: rank < wanted.len() }))
}

/// A part of a file as a file, since the lump can be most of a gigabyte.
struct Window<R> {
    file: R,
    start: u64,
    length: u64,
    position: u64,
}

impl<R: Read> Read for Window<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.by_ref().take(self.length.saturating_sub(self.position)).read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl<R: Seek> Seek for Window<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let target = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.length.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = target.ok_or(io::ErrorKind::InvalidInput)?;
        self.file.seek(SeekFrom::Start(self.start + self.position.min(self.length)))?;
        Ok(self.position)
    }
}
