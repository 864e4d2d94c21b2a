//! The folder that receives replays: their names, and the space they take.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Description, ReplayError};

/// The longest stretch of a map's name that goes into a file name.
const MAP_NAME_CHARS: usize = 64;

/// What a folder holds.
#[derive(Default)]
pub(super) struct Survey {
    /// The size of its `.npy` and `.json` files, whoever wrote them.
    pub(super) bytes: u64,
    /// One more than the highest number that starts a file's name.
    pub(super) next_number: u64,
}

pub(super) fn survey(folder: &Path) -> Result<Survey, ReplayError> {
    let mut survey = Survey { bytes: 0, next_number: 1 };
    for entry in fs::read_dir(folder).map_err(ReplayError::io("list", folder))? {
        let entry = entry.map_err(ReplayError::io("list", folder))?;
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if !name.ends_with(".npy") && !name.ends_with(".json") {
            continue;
        }
        // A file may be moved away while we look. On Windows the listing's own size of an open file lags behind.
        survey.bytes =
            survey.bytes.saturating_add(entry.path().metadata().map_or(0, |metadata| metadata.len()));
        if let Some(number) = name.split_once('-').and_then(|(digits, _)| digits.parse::<u32>().ok()) {
            survey.next_number = survey.next_number.max(u64::from(number) + 1);
        }
    }
    Ok(survey)
}

/// Makes the folder, and fails now if files cannot be made in it.
pub(super) fn prepare(folder: &Path) -> Result<(), ReplayError> {
    fs::create_dir_all(folder).map_err(ReplayError::io("create the folder", folder))?;
    let probe = folder.join(".navwise-probe");
    fs::File::create(&probe).map_err(ReplayError::io("write in the folder", folder))?;
    // Another recorder may have removed it already.
    let _ = fs::remove_file(probe);
    Ok(())
}

/// The main file of replay `number`. Names sort in the order of recording and hold no clock time.
pub(super) fn main_path(folder: &Path, number: u64, description: &Description) -> PathBuf {
    let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '_' };
    let map: String = description.map.chars().take(MAP_NAME_CHARS).map(plain).collect();
    folder.join(format!("{number:06}-{map}-round{}.npy", description.round))
}
