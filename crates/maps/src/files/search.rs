//! Looking for a file as Windows would, and remembering where.

use std::fmt;
use std::path::{Path, PathBuf};

use super::Source;

/// The places tried so far. It prints as "at A, B or C".
#[derive(Default)]
pub(crate) struct Search {
    places: Vec<String>,
}

impl Search {
    pub(crate) fn record(&mut self, place: impl fmt::Display) {
        let place = place.to_string();
        if !self.places.contains(&place) {
            self.places.push(place);
        }
    }

    pub(crate) fn in_folder(&mut self, folder: &Path, relative: impl AsRef<[u8]>) -> Option<Source> {
        let relative = relative.as_ref();
        // No real name is this long, and the list of places must stay readable.
        if relative.len() > 1024 {
            self.record("any path, as the name is too long");
            return None;
        }
        self.record(folder.join(String::from_utf8_lossy(relative).replace('\\', "/")).display());
        resolve(folder, relative).filter(|path| path.is_file()).map(Source::Loose)
    }

    pub(crate) fn beside(&mut self, file: &Source, relative: impl AsRef<[u8]>) -> Option<Source> {
        let Source::Loose(path) = file else { return None };
        self.in_folder(path.parent()?, relative)
    }

    /// The compiler's second choice for an instance: the enclosing `maps` or `mapsrc` folder.
    pub(crate) fn in_maps_folder_above(&mut self, file: &Source, relative: &str) -> Option<Source> {
        let path = file.path().canonicalize().ok()?;
        let is_maps =
            |name: &std::ffi::OsStr| name.eq_ignore_ascii_case("maps") || name.eq_ignore_ascii_case("mapsrc");
        let mut folders = path.ancestors().skip(2).filter(|folder| folder.file_name().is_some_and(is_maps));
        folders.find_map(|folder| self.in_folder(folder, relative))
    }
}

impl fmt::Display for Search {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.places.split_last() {
            None => f.write_str("anywhere"),
            Some((only, [])) => write!(f, "at {only}"),
            Some((last, others)) => write!(f, "at {} or {last}", others.join(", ")),
        }
    }
}

/// Follows `relative` with either slash and in any case: maps are made on Windows and served from Linux.
///
/// `relative` is bytes because a file's name need not be UTF-8.
pub(super) fn resolve(folder: &Path, relative: impl AsRef<[u8]>) -> Option<PathBuf> {
    let mut path = folder.to_owned();
    for part in relative.as_ref().split(|byte| matches!(byte, b'/' | b'\\')).filter(|part| !part.is_empty()) {
        let exact = str::from_utf8(part).ok().map(|part| path.join(part)).filter(|exact| exact.exists());
        let is_part = |child: &PathBuf| {
            child.file_name().is_some_and(|name| name.as_encoded_bytes().eq_ignore_ascii_case(part))
        };
        path = exact.or_else(|| children(&path).into_iter().find(is_part))?;
    }
    Some(path)
}

/// Sorted, so that no answer depends on the file system's order.
pub(super) fn children(folder: &Path) -> Vec<PathBuf> {
    let listing = if folder.as_os_str().is_empty() { Path::new(".") } else { folder }.read_dir();
    let mut paths: Vec<_> =
        listing.into_iter().flatten().flatten().map(|entry| folder.join(entry.file_name())).collect();
    paths.sort();
    paths
}
