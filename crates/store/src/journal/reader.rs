//! Reading a journal, also after a crash or a trip through a spreadsheet.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use navwise_core::text;

use super::entry::{COLUMNS, fields};
use super::{Entry, FORMAT_VERSION, JournalError, MAX_BYTES};

const SIGNATURE: &str = "# navwise journal ";

/// The first two lines of a new journal.
pub(super) fn header() -> String {
    format!("{SIGNATURE}{FORMAT_VERSION}\n{COLUMNS}\n")
}

/// A map's journal.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Journal {
    /// Oldest first.
    pub entries: Vec<Entry>,
    /// The numbers, from 1, of the lines that were skipped. A crash in mid-write leaves one.
    pub damaged_lines: Vec<usize>,
}

impl Journal {
    /// Reads a file. An error names it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, JournalError> {
        let path = path.as_ref();
        let journal = File::open(path).map_err(JournalError::from).and_then(|file| Self::read(&file));
        journal.map_err(|error| error.in_file(path))
    }

    /// Reads a file from its cursor on.
    pub(super) fn read(file: &File) -> Result<Self, JournalError> {
        if file.metadata()?.len() > MAX_BYTES {
            return Err(JournalError::TooLarge);
        }
        let mut bytes = Vec::new();
        file.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// Reads a file's contents.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, JournalError> {
        if bytes.len() as u64 > MAX_BYTES {
            return Err(JournalError::TooLarge);
        }
        let mut journal = Self::default();
        // All that a crash during the first write leaves.
        let written = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        if header().as_bytes().starts_with(&bytes[..written]) {
            return Ok(journal);
        }

        let text = text::decode(bytes).map_err(|_| JournalError::Foreign)?;
        let line_end = if text.contains('\n') { '\n' } else { '\r' };
        let mut lines = (1..).zip(text.split(line_end)).filter(|(_, line)| !fields(line).all(str::is_empty));
        check_version(lines.next().map_or("", |(_, line)| line))?;
        let mut columns = fields(lines.next().map_or("", |(_, line)| line));
        if !fields(COLUMNS).all(|name| columns.next().is_some_and(|found| found.eq_ignore_ascii_case(name))) {
            return Err(JournalError::Columns(COLUMNS));
        }
        for (number, line) in lines {
            match Entry::parse(line) {
                Some(entry) => journal.entries.push(entry),
                // Each line of a file full of junk would cost more than its own size.
                None if journal.damaged_lines.len() >= 1 << 16 => {}
                None => journal.damaged_lines.push(number),
            }
        }
        Ok(journal)
    }
}

fn check_version(line: &str) -> Result<(), JournalError> {
    let split = fields(line).next().and_then(|field| field.split_at_checked(SIGNATURE.len()));
    let version = split.filter(|(start, _)| start.eq_ignore_ascii_case(SIGNATURE));
    match version.and_then(|(_, number)| number.parse().ok()) {
        Some(1..=FORMAT_VERSION) => Ok(()),
        Some(0) | None => Err(JournalError::Foreign),
        Some(newer) => Err(JournalError::Newer(newer)),
    }
}

#[cfg(test)]
#[path = "reader_test.rs"]
mod tests;
