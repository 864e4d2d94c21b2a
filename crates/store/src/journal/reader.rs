//! Reading a journal, also after a crash or a trip through a spreadsheet or pandas.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use csv::{ReaderBuilder, StringRecord};
use navwise_core::text;

use super::entry::COLUMNS;
use super::{Entry, FORMAT_VERSION, JournalError, MAX_BYTES};

const SIGNATURE: &str = "# navwise journal ";
/// The columns without which a line says nothing.
const NEEDED_COLUMNS: [&str; 3] = ["kind", "setpos", "team"];
/// Spreadsheets save with a semicolon where the comma is the decimal sign.
const DELIMITERS: [u8; 4] = *b",;\t|";
/// How far down the row of column names may stand, below titles and remarks.
const MAX_LINES_ABOVE: usize = 100;
/// Each line of a file full of junk would otherwise cost more memory than its own size.
const MAX_DAMAGED_LINES: usize = 1 << 16;

/// The first two lines of a new journal.
pub(super) fn header() -> String {
    format!("{SIGNATURE}{FORMAT_VERSION}\n{}\n", COLUMNS.join(","))
}

/// A map's journal.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Journal {
    /// In the file's order, which is oldest first.
    pub entries: Vec<Entry>,
    /// The numbers, from 1, of the lines that were skipped. A crash in mid-write leaves one.
    pub damaged_lines: Vec<usize>,
    /// What is wrong with the first of those lines.
    pub first_damage: Option<String>,
}

impl Journal {
    /// Reads a file. An error names it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, JournalError> {
        let path = path.as_ref();
        read_bytes(path).and_then(|bytes| Self::from_bytes(&bytes)).map_err(|error| error.in_file(path))
    }

    /// Reads a file's contents.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, JournalError> {
        if bytes.len() as u64 > MAX_BYTES {
            return Err(JournalError::TooLarge);
        }
        if is_torn_header(bytes) {
            return Ok(Self::default());
        }
        let text = text::decode(bytes).map_err(|error| JournalError::Encoding(error.cause))?;
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut rest = &text[..];
        for (number, line) in (1..=MAX_LINES_ABOVE).zip(text.split_inclusive('\n')) {
            rest = &rest[line.len()..];
            check_version(line)?;
            if let Some(layout) = DELIMITERS.into_iter().find_map(|delimiter| Layout::of(line, delimiter)) {
                return Ok(layout.read_rows(rest, number + 1));
            }
        }
        Err(JournalError::Foreign)
    }

    fn add_damage(&mut self, line: usize, cause: String) {
        self.first_damage.get_or_insert(cause);
        if self.damaged_lines.len() < MAX_DAMAGED_LINES {
            self.damaged_lines.push(line);
        }
    }
}

/// A whole file, unless it is past the limit.
pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, JournalError> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES {
        return Err(JournalError::TooLarge);
    }
    let mut bytes = Vec::new();
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whether this is all that a crash during the first write leaves: a part of the header, then perhaps zeros.
pub(super) fn is_torn_header(bytes: &[u8]) -> bool {
    let written = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    header().as_bytes().starts_with(&bytes[..written])
}

/// A file that has lost its first line, as pandas saves it, is taken for the current version.
fn check_version(line: &str) -> Result<(), JournalError> {
    let line = line.to_ascii_lowercase();
    match line.split_once(SIGNATURE).map(|(_, rest)| text::leading_i32(rest).unsigned_abs()) {
        Some(version) if version > FORMAT_VERSION => Err(JournalError::Newer(version)),
        _ => Ok(()),
    }
}

/// How one file arranges its fields.
struct Layout {
    delimiter: u8,
    /// The position of each of [`COLUMNS`] that the file has.
    positions: [Option<usize>; COLUMNS.len()],
}

impl Layout {
    /// `None` unless `line` is the row of column names.
    fn of(line: &str, delimiter: u8) -> Option<Self> {
        let names = rows(line, delimiter, true).into_records().next()?.ok()?;
        let position = |column: &str| names.iter().position(|name| trim(name).eq_ignore_ascii_case(column));
        let has_all = NEEDED_COLUMNS.into_iter().all(|column| position(column).is_some());
        has_all.then(|| Self { delimiter, positions: COLUMNS.map(position) })
    }

    /// `text` starts on the line `number`.
    fn read_rows(&self, text: &str, mut number: usize) -> Journal {
        let mut journal = Journal::default();
        let (mut reader, mut row, mut start) = (rows(text, self.delimiter, true), StringRecord::new(), 0);
        // Rows of any length from valid text in memory cannot fail.
        while reader.read_record(&mut row).unwrap_or(false) {
            let end = reader.position().byte() as usize;
            let with_blank_lines = &text[std::mem::replace(&mut start, end)..end];
            let lines = with_blank_lines.trim_start_matches('\n');
            number += with_blank_lines.len() - lines.len();
            let is_remark = row.get(0).is_some_and(|first| trim(first).starts_with('#'));
            match self.entry(&row) {
                Ok(entry) => journal.entries.push(entry),
                Err(_) if is_remark || row.iter().all(|field| trim(field).is_empty()) => {}
                Err(cause) => journal.add_damage(number, cause),
            }
            // A note may span lines, but so does a quote that is never closed, which swallows the entries below.
            if let Some((_, below)) = lines.split_once('\n').filter(|(_, below)| !below.is_empty()) {
                let swallowed = rows(below, self.delimiter, false).into_records().flatten();
                journal.entries.extend(swallowed.filter_map(|row| self.entry(&row).ok()));
            }
            number += lines.matches('\n').count();
        }
        journal
    }

    fn entry(&self, row: &StringRecord) -> Result<Entry, String> {
        let fields = self.positions.map(|position| position.map_or(Some(""), |at| row.get(at).map(trim)));
        let entry = Entry::from_fields(fields.map(Option::unwrap_or_default))?;
        if fields.contains(&None) { Err("the line is cut short".into()) } else { Ok(entry) }
    }
}

fn rows(text: &str, delimiter: u8, quoting: bool) -> csv::Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .quoting(quoting)
        .from_reader(text.as_bytes())
}

/// A crash can leave zeros where the data never reached the disk. A quote after a space is left in its field.
fn trim(field: &str) -> &str {
    field.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '"'))
}

#[cfg(test)]
#[path = "reader_test.rs"]
mod tests;
