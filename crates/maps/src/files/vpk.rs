//! Valve's VPK archives, versions 1 and 2: an index in `NAME_dir.vpk`, data there or in `NAME_000.vpk`.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::read::read_up_to;
use crate::Error;
use crate::error::{Result, refuse};
use crate::limits::{MAX_UNPACKED_BYTES, check_size};

pub(crate) const MAGIC: u32 = 0x55aa_1234;
/// The archive number of data that follows the index in its own file.
const IN_INDEX_FILE: u16 = 0x7fff;
/// In bytes. TF2's largest index is a few MiB.
const MAX_INDEX_BYTES: u64 = 64 << 20;

/// One archive's index.
pub(super) struct Vpk {
    path: PathBuf,
    tree: Vec<u8>,
    data_start: u64,
}

/// A file in an archive.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Member {
    pub(super) index: PathBuf,
    pub(super) name: String,
    /// Its first bytes, which the index holds.
    preload: Vec<u8>,
    data_file: PathBuf,
    offset: u64,
    length: u64,
    crc: u32,
}

fn word(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |value, byte| value << 8 | u32::from(*byte))
}

impl Vpk {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let mut file = File::open(path)?;
        let mut header = [0; 12];
        file.read_exact(&mut header)?;
        let data_start = match (word(&header[..4]), word(&header[4..8])) {
            (MAGIC, 1) => 12,
            (MAGIC, 2) => 28,
            (MAGIC, version) => refuse!("VPK version {version} is not supported; 1 and 2 are"),
            _ => refuse!("this is not a VPK index"),
        };
        let length = u64::from(word(&header[8..]));
        check_size("the VPK's index", length, MAX_INDEX_BYTES)?;
        file.seek(SeekFrom::Start(data_start))?;
        let vpk =
            Self { path: path.to_owned(), tree: read_up_to(file, length)?, data_start: data_start + length };
        if vpk.scan("", "", |_| false).is_none() {
            refuse!("the VPK's index is cut short or damaged");
        }
        Ok(vpk)
    }

    /// `name` is like `maps/mvm_decoy.nav`, in any case.
    pub(super) fn find(&self, name: &str) -> Option<Member> {
        let (folder, file) = name.rsplit_once('/').unwrap_or((" ", name));
        let (stem, extension) = file.rsplit_once('.').unwrap_or((file, " "));
        let found = self.scan(folder, extension, |found| found.eq_ignore_ascii_case(stem.as_bytes()))??;
        Some(self.member(name, found.0, found.1))
    }

    /// The names, less the extension, of the files in one folder.
    pub(super) fn list(&self, folder: &str, extension: &str) -> Vec<String> {
        let mut stems = Vec::new();
        self.scan(folder, extension, |stem| {
            stems.push(String::from_utf8_lossy(stem).into_owned());
            false
        });
        stems
    }

    /// The entry and the preloaded bytes of the first file that is wanted. `None` when the index is damaged.
    ///
    /// The index groups files by extension, then by folder.
    fn scan(
        &self,
        wanted_folder: &str,
        wanted_extension: &str,
        mut is_wanted: impl FnMut(&[u8]) -> bool,
    ) -> Option<Option<(&[u8], &[u8])>> {
        let is = |found: &[u8], wanted: &str| found.eq_ignore_ascii_case(wanted.as_bytes());
        let mut rest = &self.tree[..];
        while let extension @ [_, ..] = take_string(&mut rest)? {
            while let folder @ [_, ..] = take_string(&mut rest)? {
                while let stem @ [_, ..] = take_string(&mut rest)? {
                    let entry = rest.split_off(..18)?;
                    let preload = rest.split_off(..word(&entry[4..6]) as usize)?;
                    if is(extension, wanted_extension) && is(folder, wanted_folder) && is_wanted(stem) {
                        return Some(Some((entry, preload)));
                    }
                }
            }
        }
        Some(None)
    }

    fn member(&self, name: &str, entry: &[u8], preload: &[u8]) -> Member {
        let (data_file, start) = match word(&entry[6..8]) as u16 {
            IN_INDEX_FILE => (self.path.clone(), self.data_start),
            number => {
                let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
                let stem = stem.rsplit_once('_').map_or(&*stem, |(stem, _dir)| stem);
                (self.path.with_file_name(format!("{stem}_{number:03}.vpk")), 0)
            }
        };
        Member {
            index: self.path.clone(),
            name: name.to_ascii_lowercase(),
            preload: preload.to_vec(),
            data_file,
            offset: start + u64::from(word(&entry[8..12])),
            length: word(&entry[12..16]).into(),
            crc: word(&entry[..4]),
        }
    }
}

fn take_string<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = rest.iter().position(|byte| *byte == 0)?;
    Some(&rest.split_off(..=length)?[..length])
}

impl Member {
    /// A file that is already unpacked from another kind of archive.
    pub(super) fn unpacked(archive: &Path, name: String, bytes: Vec<u8>) -> Self {
        let crc = crc32fast::hash(&bytes);
        Self {
            index: archive.into(),
            name,
            preload: bytes,
            data_file: PathBuf::new(),
            offset: 0,
            length: 0,
            crc,
        }
    }

    pub(super) fn read(&self) -> Result<Vec<u8>> {
        check_size("the file", self.length, MAX_UNPACKED_BYTES)?;
        let mut bytes = self.preload.clone();
        if self.length > 0 {
            let in_data_file = |error| Error::from(error).in_file(self.data_file.display());
            let mut file = File::open(&self.data_file).map_err(in_data_file)?;
            file.seek(SeekFrom::Start(self.offset))?;
            file.take(self.length).read_to_end(&mut bytes)?;
        }
        if crc32fast::hash(&bytes) != self.crc {
            refuse!("the VPK is cut short or damaged: this file fails its checksum");
        }
        Ok(bytes)
    }
}
