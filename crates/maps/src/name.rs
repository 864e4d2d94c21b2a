//! A map's name, from the name of one of its files.
//!
//! File names stay bytes while files are looked for, since a name need not be UTF-8.

use std::path::Path;

use navwise_core::text::{bare_name, decode};

/// The files that can hold a map's entities, best first.
pub(crate) const ENTITY_SUFFIXES: [&str; 5] = [".bsp", ".bsp.bz2", ".vmf", "_l_0.lmp", ".ent"];

/// The map's name as the game knows it: `mvm_decoy` for `workshop/mvm_decoy.ugc123.bsp.bz2`.
pub fn map_name(path: &Path) -> String {
    let name = bare_name(file_stem(path));
    // The server library reads the name that it is given in the same way.
    decode(name).unwrap_or_default().into_owned()
}

/// What the files of one map have in common: `mvm_decoy.ugc123` for `mvm_decoy.ugc123_l_0.lmp`.
pub(crate) fn file_stem(path: &Path) -> &[u8] {
    let file = path.file_name().unwrap_or_default().as_encoded_bytes();
    let file = strip_suffix(file, ".bz2").unwrap_or(file);
    let mut suffixes = ENTITY_SUFFIXES.iter().chain(&[".nav", ".lmp", ".txt", ".cfg"]);
    suffixes.find_map(|suffix| strip_suffix(file, suffix)).unwrap_or(file)
}

/// Whether the name of a file, packed as `.bz2` or not, ends in `suffix`.
pub(crate) fn has_suffix(path: &Path, suffix: &str) -> bool {
    let name = path.as_os_str().as_encoded_bytes();
    strip_suffix(strip_suffix(name, ".bz2").unwrap_or(name), suffix).is_some()
}

fn strip_suffix<'a>(name: &'a [u8], suffix: &str) -> Option<&'a [u8]> {
    let (stem, end) = name.split_at(name.len().checked_sub(suffix.len())?);
    end.eq_ignore_ascii_case(suffix.as_bytes()).then_some(stem)
}
