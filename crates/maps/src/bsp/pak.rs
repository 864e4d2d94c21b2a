//! The mesh and the missions that a mapper packed into the map's ZIP lump.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use zip::ZipArchive;

use super::Bsp;
use crate::Error;
use crate::error::{Result, refuse};
use crate::files::{ReadSeek, read_up_to};
use crate::limits::{MAX_FILE_BYTES, MAX_INCLUDED_FILES, MAX_UNPACKED_BYTES, check_size};

const PAKFILE: usize = 40;

type Archive<'a> = ZipArchive<Box<dyn ReadSeek + 'a>>;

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
        self.archive()?.map_or(Ok(None), |archive| find_mesh(archive, map))
    }

    /// The name in lower case and the bytes of each `.pop` file in `scripts/population`, and of each script.
    pub(crate) fn packed_missions(&mut self) -> Result<Vec<(String, Vec<u8>)>> {
        let Some(mut archive) = self.archive()? else { return Ok(Vec::new()) };
        let is_mission = |(_, name): &(usize, String)| {
            (name.starts_with("scripts/population/") && name.ends_with(".pop"))
                || (name.starts_with("scripts/") && (name.ends_with(".nut") || name.ends_with(".lua")))
        };
        let (found, mut total): (Vec<_>, u64) = (names(&archive).filter(is_mission).collect(), 0);
        if found.len() > MAX_INCLUDED_FILES {
            refuse!("it has more packed missions and scripts than the limit of {MAX_INCLUDED_FILES}");
        }
        let missions = found.into_iter().map(|(index, name)| {
            total = total.saturating_add(archive.by_index_raw(index).map_err(damaged)?.size());
            check_size("the sum of its packed missions", total, MAX_FILE_BYTES)?;
            Ok((name, unpack(&mut archive, index, "mission")?))
        });
        missions.collect()
    }

    fn archive(&mut self) -> Result<Option<Archive<'_>>> {
        // The Xbox 360 packs its files in a format of its own.
        if self.lumps[PAKFILE].length == 0 || self.big_endian {
            return Ok(None);
        }
        let lump: Box<dyn ReadSeek> = if self.input.length.is_none() {
            Box::new(Cursor::new(self.stored_lump(PAKFILE, MAX_UNPACKED_BYTES)?))
        } else {
            let entry = self.seek_to(PAKFILE)?;
            Box::new(Window {
                file: &mut self.input.reader,
                start: entry.offset,
                length: entry.length,
                position: 0,
            })
        };
        Ok(Some(ZipArchive::new(lump).map_err(damaged)?))
    }
}

fn damaged(error: impl std::fmt::Display) -> Error {
    Error::new(format_args!("its packed files cannot be read ({error})"))
}

/// Each file's index, and its path in lower case with forward slashes.
fn names(archive: &Archive) -> impl Iterator<Item = (usize, String)> {
    let names = archive.file_names().enumerate();
    names.filter_map(|(index, name)| Some((index, name.ok()?.replace('\\', "/").to_ascii_lowercase())))
}

fn unpack(archive: &mut Archive, index: usize, what: &str) -> Result<Vec<u8>> {
    let length = archive.by_index_raw(index).map_err(damaged)?.size();
    check_size(&format!("its packed {what}"), length, MAX_FILE_BYTES)?;
    // One byte more, so that the reader meets the end and compares the checksum.
    let bytes = read_up_to(archive.by_index(index).map_err(damaged)?, length + 1).map_err(damaged)?;
    if bytes.len() as u64 != length {
        return Err(damaged(format_args!("the {what} is not of the size stated")));
    }
    Ok(bytes)
}

fn find_mesh(mut archive: Archive, map: &[u8]) -> Result<Option<PackedMesh>> {
    let own_name = format!("maps/{}.nav", String::from_utf8_lossy(map).to_ascii_lowercase());
    let wanted = [own_name, "maps/embed.nav".to_owned()];
    let meshes = names(&archive).filter_map(|(index, name)| {
        let rank = wanted.iter().position(|wanted| *wanted == name).unwrap_or(wanted.len());
        name.ends_with(".nav").then_some((rank, index, name))
    });
    let Some((rank, index, name)) = meshes.min() else { return Ok(None) };
    let bytes = unpack(&mut archive, index, "mesh")?;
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
