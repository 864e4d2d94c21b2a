//! A file that exists, loose or in a VPK.

use std::fmt;
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use super::bz2::Unpacked;
use super::read::read_up_to;
use super::vpk::Member;
use crate::error::{Result, refuse};
use crate::limits::{MAX_FILE_BYTES, check_size};

pub(crate) trait ReadSeek: Read + Seek {}
impl<T: Read + Seek> ReadSeek for T {}

/// An open file, unpacked on the way if it is a `.bz2`.
pub(crate) struct Input<'a> {
    pub(crate) reader: Box<dyn ReadSeek + 'a>,
    /// In bytes. `None` for a `.bz2`, where seeking backward is slow too.
    pub(crate) length: Option<u64>,
}

impl<'a> Input<'a> {
    pub(crate) fn from_bytes(bytes: impl AsRef<[u8]> + 'a) -> Result<Self> {
        let length = bytes.as_ref().len() as u64;
        Self { reader: Box::new(Cursor::new(bytes)), length: Some(length) }.unpacked()
    }

    fn unpacked(mut self) -> Result<Self> {
        if matches!(self.start()?[..], [b'B', b'Z', b'h', b'1'..=b'9']) {
            return Ok(Self { reader: Box::new(Unpacked::new(self.reader)), length: None });
        }
        Ok(self)
    }

    /// The first four bytes, or fewer in a shorter file.
    pub(crate) fn start(&mut self) -> Result<Vec<u8>> {
        let start = read_up_to(&mut self.reader, 4)?;
        self.reader.rewind()?;
        Ok(start)
    }

    /// All of a mesh or a text.
    pub(crate) fn read_all(mut self) -> Result<Vec<u8>> {
        // A .bz2 is measured before it is kept, so that a bomb costs no memory.
        let length = match self.length {
            Some(length) => length,
            None => std::io::copy(&mut self.reader.by_ref().take(MAX_FILE_BYTES + 1), &mut std::io::sink())?,
        };
        check_size("the file", length, MAX_FILE_BYTES)?;
        self.reader.rewind()?;
        let mut bytes = Vec::with_capacity(length as usize);
        self.reader.take(length).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    Loose(PathBuf),
    Packed(Member),
}

impl Source {
    pub(crate) fn open(&self) -> Result<Input<'static>> {
        let input = match self {
            Self::Loose(path) => open_loose(path),
            Self::Packed(member) => member.read().and_then(Input::from_bytes),
        };
        input.map_err(|error| error.in_file(self))
    }

    pub(crate) fn read(&self) -> Result<Vec<u8>> {
        self.open()?.read_all().map_err(|error| error.in_file(self))
    }

    /// The path on disk or inside the VPK.
    pub(crate) fn path(&self) -> &Path {
        match self {
            Self::Loose(path) => path,
            Self::Packed(member) => Path::new(&member.name),
        }
    }

    /// One spelling for each file, so that a cycle is seen whichever way it is written.
    pub(crate) fn canonical(self) -> Self {
        match self {
            Self::Loose(path) => Self::Loose(path.canonicalize().unwrap_or(path)),
            packed => packed,
        }
    }
}

fn open_loose(path: &Path) -> Result<Input<'static>> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        refuse!("this is {}, not a file", if metadata.is_dir() { "a folder" } else { "a pipe or a device" });
    }
    if metadata.len() == 0 {
        refuse!("the file is empty");
    }
    Input { reader: Box::new(BufReader::new(File::open(path)?)), length: Some(metadata.len()) }.unpacked()
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Loose(path) => path.display().fmt(f),
            Self::Packed(member) => write!(f, "{} in {}", member.name, member.index.display()),
        }
    }
}
