//! The name that a file has until it is whole.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// No user would choose this name. It is the same each time, so that crashes leave one such file at most.
pub(crate) fn draft_path(path: &Path) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(path.file_name().unwrap_or_default());
    name.push(".navwise-draft");
    path.with_file_name(name)
}
