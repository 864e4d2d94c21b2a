//! Keeps the folders of the author's disk out of a page, which is made to be sent to others.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

/// The folders that the inputs lie in, and those above them, longest first.
pub(super) struct Folders(Vec<String>);

impl Folders {
    pub(super) fn new(files: &[PathBuf], folders: &[PathBuf]) -> Self {
        let given = files.iter().filter_map(|file| file.parent()).chain(folders.iter().map(PathBuf::as_path));
        let spellings: Vec<_> =
            given.flat_map(|folder| [Some(folder.into()), folder.canonicalize().ok()]).flatten().collect();
        let all = spellings.iter().flat_map(|folder: &PathBuf| folder.ancestors());
        let named = all.filter(|folder| folder.file_name().is_some()).map(Path::to_string_lossy);
        let mut prefixes: Vec<_> =
            named.flat_map(|folder| [format!("{folder}/"), format!("{folder}\\")]).collect();
        prefixes.sort_by_key(|prefix| (Reverse(prefix.len()), prefix.clone()));
        prefixes.dedup();
        Self(prefixes)
    }

    pub(super) fn remove_from(&self, text: &str) -> String {
        self.0.iter().fold(text.into(), |text: String, prefix| text.replace(prefix, ""))
    }
}
