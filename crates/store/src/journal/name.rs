//! The file name of a map's journal.

use std::io;
use std::path::{Path, PathBuf};

use navwise_core::text::bare_name;
use percent_encoding::percent_decode_str;

use super::entry::NAME_BYTES;

const PREFIX: &str = "journal-";
const SUFFIX: &str = ".csv";

/// The name of the journal of a map, given by name or path. It is a plain file name on every system.
pub fn file_name(map: &str) -> String {
    let mut name = String::from(PREFIX);
    for byte in bare_name(map).bytes().take(NAME_BYTES).map(|byte| byte.to_ascii_lowercase()) {
        if byte.is_ascii_alphanumeric() || b"_-".contains(&byte) {
            name.push(byte.into());
        } else {
            name += &format!("%{byte:02x}");
        }
    }
    name + SUFFIX
}

/// The journals of a map in a folder, sorted.
///
/// There can be several, since release 0.1 kept the map's folders and extension in the name.
pub fn files_in(folder: &Path, map: &str) -> io::Result<Vec<PathBuf>> {
    let wanted = file_name(map);
    let mut found = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_ascii_lowercase();
        // A map's own dots are escaped, so a name with another dot is that of a file set aside.
        let encoded = name.strip_prefix(PREFIX).and_then(|rest| rest.strip_suffix(SUFFIX));
        let its_map =
            encoded.filter(|map| !map.contains('.')).map(|map| percent_decode_str(map).decode_utf8_lossy());
        if name == wanted || its_map.is_some_and(|map| file_name(&map) == wanted) {
            found.push(entry.path());
        }
    }
    found.sort();
    Ok(found)
}

#[cfg(test)]
#[path = "name_test.rs"]
mod tests;
