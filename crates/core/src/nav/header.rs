//! The start of a `.nav` file, and which game's layout may follow it.

use super::cursor::Cursor;
use super::{MAGIC, NavInfo};
use crate::error::{Error, Result};

/// The game reads no more of a place name than this.
const PLACE_NAME_BYTES: usize = 255;
const NEWEST_VERSION: u32 = 16;
const FIRST_SOURCE_2_VERSION: u32 = 30;

/// The data that a game adds to the common layout.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Plain,
    CounterStrike,
    TeamFortress,
    LeftForDead,
}

impl Dialect {
    pub(super) const ALL: [Self; 4] =
        [Self::Plain, Self::TeamFortress, Self::CounterStrike, Self::LeftForDead];

    /// The likely one. The file does not name its game, and a mod may reuse another game's subversion.
    pub(super) fn of(info: &NavInfo) -> Option<Self> {
        match info.subversion {
            None | Some(0) => Some(Self::Plain),
            // Before version 15 every game stores approaches, in the common part.
            Some(1) if info.version < 15 => Some(Self::Plain),
            Some(1) => Some(Self::CounterStrike),
            Some(2) => Some(Self::TeamFortress),
            Some(13 | 14) => Some(Self::LeftForDead),
            Some(_) => None,
        }
    }

    /// Whether some game that we know writes this pair of version and subversion.
    pub(super) fn is_known(info: &NavInfo) -> bool {
        matches!(
            (info.version, info.subversion),
            (_, None | Some(0 | 1)) | (16, Some(2 | 14)) | (15, Some(13))
        )
    }

    /// Left 4 Dead stored visibility one version before the other games did.
    pub(super) fn has_visibility(self, version: u32) -> bool {
        version >= if self == Self::LeftForDead { 15 } else { 16 }
    }
}

fn foreign(bytes: &[u8]) -> Error {
    let guess = match bytes {
        [] => "it is empty",
        [b'V', b'B', b'S', b'P', ..] => "it is a .bsp map",
        [b'B', b'Z', b'h', ..] => "it is compressed with bzip2, so unpack it first",
        [b'L', b'Z', b'M', b'A', ..] | [0xFE, 0xED, 0xFA, 0xCE, ..] => "it was made for a console",
        _ if bytes.starts_with(b"version https://git-lfs") => "it is a Git LFS pointer",
        _ => "it does not start with 0xFEEDFACE",
    };
    Error::BadMesh(format!("not a navigation mesh: {guess}"))
}

/// Reads up to the first field that differs between games. The list holds the place names.
pub(super) fn read(bytes: &[u8]) -> Result<(NavInfo, Vec<String>, Cursor<'_>)> {
    const HEADER: &str = "the header";
    if !bytes.starts_with(&MAGIC.to_le_bytes()) {
        return Err(foreign(bytes));
    }
    let mut at = Cursor::new(bytes);
    at.skip(4, HEADER)?;
    let version = at.u32(HEADER)?;
    if !(1..=NEWEST_VERSION).contains(&version) {
        let kind = match version {
            FIRST_SOURCE_2_VERSION..100 => "a Source 2 mesh (CS2, Half-Life: Alyx)",
            _ => "not a known mesh format",
        };
        return Err(Error::Unsupported(format!(
            "version {version} is {kind}; Navwise reads Source meshes of versions 1 to {NEWEST_VERSION}"
        )));
    }
    let subversion = (version >= 10).then(|| at.u32(HEADER)).transpose()?;
    if version >= 4 {
        // The size of the .bsp, which repacking changes, so it proves nothing.
        at.skip(4, HEADER)?;
    }
    let analyzed = (version >= 14).then(|| at.u8(HEADER)).transpose()?.map(|flag| flag != 0);
    let mut places = Vec::new();
    if version >= 5 {
        for _ in 0..at.u16("the place names")? {
            let length = at.u16("a place name")?;
            let stored = at.records(length.into(), 1, "a place name")?;
            let name = stored.split(|&byte| byte == 0).next().unwrap_or_default();
            places.push(String::from_utf8_lossy(&name[..name.len().min(PLACE_NAME_BYTES)]).into_owned());
        }
    }
    if version >= 12 {
        at.skip(1, HEADER)?;
    }
    Ok((NavInfo { version, subversion, analyzed, ..NavInfo::default() }, places, at))
}
