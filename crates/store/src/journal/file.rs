//! Adding to a journal's file, and keeping it within its size.
//!
//! The file is open only while it is written, so that it can be moved or deleted at any time. Servers that
//! share a folder take turns. A file that holds anything but our own lines is never written over: it is first
//! copied whole, under a new name.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use navwise_core::watch::IncidentKind;

use super::reader::{header, is_torn_header, read_bytes};
use super::{Entry, Journal, JournalError};
use crate::draft::draft_path;
use crate::lock::lock_folder;

/// Adds `entries`, if the folder's lock can be had by `deadline`. A journal of a later version is left as it is.
pub(super) fn append(
    path: &Path,
    entries: &[Entry],
    limit_bytes: u64,
    deadline: Instant,
) -> Result<(), JournalError> {
    let _lock = lock_folder(path.parent().unwrap_or(path), deadline)?.ok_or(JournalError::Busy)?;
    if !append_in_place(path, entries, limit_bytes)? {
        rewrite(path, entries, limit_bytes)?;
    }
    Ok(())
}

/// False if the file is new, full, or saved by another program in a way that our lines would not match.
fn append_in_place(path: &Path, entries: &[Entry], limit_bytes: u64) -> io::Result<bool> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    let (header, size) = (header(), file.metadata()?.len());
    let lines: String = entries.iter().map(Entry::to_string).collect();
    let mut start = Vec::new();
    (&file).take(header.len() as u64).read_to_end(&mut start)?;
    if start != header.as_bytes() || size + lines.len() as u64 >= limit_bytes {
        return Ok(false);
    }
    let mut last = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    // A torn line must not swallow the next one.
    let lines = if last == *b"\n" { lines } else { format!("\n{lines}") };
    // Half a batch would be counted as lost and yet be read.
    file.write_all(lines.as_bytes()).inspect_err(|_| drop(file.set_len(size)))?;
    Ok(true)
}

/// Writes the file anew from the entries that can be read in it, and `entries`, trimmed to fit.
fn rewrite(path: &Path, entries: &[Entry], limit_bytes: u64) -> Result<(), JournalError> {
    let line = |entry: &Entry| (entry.incident.kind, entry.to_string());
    let text = |lines: &[(IncidentKind, String)]| lines.iter().fold(header(), |text, (_, line)| text + line);
    let (mut lines, is_all_ours) =
        match read_bytes(path).and_then(|bytes| Ok((Journal::from_bytes(&bytes)?, bytes))) {
            Ok((journal, bytes)) => {
                let lines: Vec<_> = journal.entries.iter().map(line).collect();
                let is_all_ours = is_torn_header(&bytes) || text(&lines).as_bytes() == bytes;
                (lines, is_all_ours)
            }
            Err(JournalError::Foreign | JournalError::Encoding(_) | JournalError::TooLarge) => {
                (Vec::new(), false)
            }
            Err(error) => return Err(error),
        };
    lines.extend(entries.iter().map(line));
    if text(&lines).len() as u64 >= limit_bytes / 4 * 3 {
        keep_newest(&mut lines, limit_bytes);
    }

    // The old file stays in place until the new one is whole on disk.
    let draft = draft_path(path);
    let replace = || {
        let mut file = File::create(&draft)?;
        file.write_all(text(&lines).as_bytes())?;
        file.sync_all()?;
        if !is_all_ours {
            let saved = save_copy(path)?;
            log::warn!(
                "{} held text that Navwise did not write, so it is kept whole as {}; the entries that could be \
                read are carried on",
                path.display(),
                saved.display()
            );
        }
        fs::rename(&draft, path)
    };
    Ok(replace().inspect_err(|_| drop(fs::remove_file(&draft)))?)
}

/// Copies a journal to the first free one of `journal-MAP.saved1.csv`, `journal-MAP.saved2.csv` and so on.
///
/// A rename would leave no journal at all if the server were killed before the new one took its place.
fn save_copy(path: &Path) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let saved = path.with_extension(format!("saved{number}.csv"));
        match File::create_new(&saved) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            created => {
                let mut copy = created?;
                let copied = File::open(path).and_then(|mut old| io::copy(&mut old, &mut copy));
                copied.and_then(|_| copy.sync_all()).inspect_err(|_| drop(fs::remove_file(&saved)))?;
                return Ok(saved);
            }
        }
    }
}

/// Each kind has its own share, or the many deaths would push out the few stucks.
fn keep_newest(lines: &mut Vec<(IncidentKind, String)>, limit_bytes: u64) {
    let share = |kind| limit_bytes / if kind == IncidentKind::Stall { 16 } else { 4 };
    let mut left = vec![0; IncidentKind::ALL.len()];
    for (kind, line) in lines.iter() {
        left[*kind as usize] += line.len() as u64;
    }
    lines.retain(|(kind, line)| {
        let fits = left[*kind as usize] <= share(*kind);
        left[*kind as usize] -= line.len() as u64;
        fits
    });
}

#[cfg(test)]
#[path = "file_test.rs"]
mod tests;
