//! Adding to a journal's file, and keeping it within its size.
//!
//! The file is open only while it is written, so that it can be moved or deleted at any time. Servers that
//! share a folder take turns.

use std::fs::{self, File, TryLockError};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use navwise_core::watch::IncidentKind;

use super::reader::header;
use super::{Entry, Journal, JournalError};

/// How long to wait for another server. If that one hangs, this one must still be able to shut down.
const PATIENCE: Duration = Duration::from_secs(2);

/// Adds `entries`. A file that is no journal of a known version is left as it is.
pub(super) fn append(path: &Path, entries: Vec<Entry>, limit_bytes: u64) -> Result<(), JournalError> {
    let _turn = take_turn(path, PATIENCE)?;
    append_alone(path, entries, limit_bytes)
}

/// Makes the journal's folder and locks it, until the result is dropped or the process ends.
fn take_turn(journal: &Path, patience: Duration) -> Result<File, JournalError> {
    journal.parent().map(fs::create_dir_all).transpose()?;
    // Not the journal itself: trimming replaces that, and on Windows its lock would shut readers out.
    let lock =
        File::options().write(true).create(true).truncate(false).open(journal.with_file_name(".lock"))?;
    let start = Instant::now();
    // Any other failure means a file system without locks, which must still serve one server.
    while let Err(TryLockError::WouldBlock) = lock.try_lock() {
        if start.elapsed() >= patience {
            return Err(JournalError::Busy);
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    Ok(lock)
}

fn append_alone(path: &Path, entries: Vec<Entry>, limit_bytes: u64) -> Result<(), JournalError> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    let (header, size) = (header(), file.metadata()?.len());
    let lines: String = entries.iter().map(Entry::to_string).collect();

    let mut start = Vec::new();
    (&file).take(header.len() as u64).read_to_end(&mut start)?;
    if start == header.as_bytes() && size + (lines.len() as u64) < limit_bytes {
        let mut last = [0];
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
        // A torn line must not swallow the next one.
        let lines = if last == *b"\n" { lines } else { format!("\n{lines}") };
        return Ok(file.write_all(lines.as_bytes())?);
    }

    // The file is new, full, or saved by another program in a way that our lines would not match.
    file.rewind()?;
    let Journal { entries: mut all, damaged_lines } = Journal::read(&file)?;
    drop(file);
    if start != header.as_bytes() && all.len() + damaged_lines.len() > 0 {
        // Whoever saved it may have added notes, which we would not write back.
        fs::copy(path, path.with_extension("bak"))?;
    }
    all.extend(entries);
    let mut lines: Vec<_> = all.iter().map(|entry| (entry.incident.kind, entry.to_string())).collect();
    if lines.iter().map(|(_, line)| line.len() as u64).sum::<u64>() + header.len() as u64
        >= limit_bytes / 4 * 3
    {
        keep_newest(&mut lines, limit_bytes / 4);
    }
    replace(path, &lines.into_iter().fold(header, |text, (_, line)| text + &line))
}

/// Each kind has its own share, or the many deaths would push out the few stucks.
fn keep_newest(lines: &mut Vec<(IncidentKind, String)>, bytes_per_kind: u64) {
    let mut left = vec![0; IncidentKind::ALL.len()];
    for (kind, line) in lines.iter() {
        left[*kind as usize] += line.len() as u64;
    }
    lines.retain(|(kind, line)| {
        let fits = left[*kind as usize] <= bytes_per_kind;
        left[*kind as usize] -= line.len() as u64;
        fits
    });
}

/// After a crash the file is either the old one or the new one, whole.
fn replace(path: &Path, text: &str) -> Result<(), JournalError> {
    // One fixed name, so that crashes leave one such file at most.
    let draft = path.with_extension("tmp");
    let written = File::create(&draft).and_then(|mut file| {
        file.write_all(text.as_bytes())?;
        file.sync_all()
    });
    Ok(written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| drop(fs::remove_file(&draft)))?)
}

#[cfg(test)]
#[path = "file_test.rs"]
mod tests;
