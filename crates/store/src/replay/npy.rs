//! The header of a one-dimensional `.npy` file with named fields.

use std::io::Read;

const MAGIC: &[u8] = b"\x93NUMPY";
/// Magic, version and the length of the text.
const PREAMBLE_BYTES: usize = MAGIC.len() + 4;
/// The format asks for the rows to start at a multiple of this.
const ALIGNMENT: usize = 64;
/// Room for any row count, so that the count can be rewritten in place.
const COUNT_WIDTH: usize = 20;
/// A disk writes a sector whole or not at all, so the count must lie within one.
const COUNT_ALIGNMENT: usize = 32;

/// The header of an empty file, and where in it the row count is.
pub(super) struct Header {
    pub(super) bytes: Vec<u8>,
    pub(super) count_offset: u64,
}

/// The text that goes at [`Header::count_offset`].
pub(super) fn count_text(rows: u64) -> String {
    format!("{rows:>COUNT_WIDTH$}")
}

fn text_before_count(fields: &[(String, &str)]) -> String {
    let fields: Vec<_> = fields.iter().map(|(name, kind)| format!("('{name}', '{kind}')")).collect();
    format!("{{'descr': [{}], 'fortran_order': False, 'shape': (", fields.join(", "))
}

pub(super) fn header(fields: &[(String, &str)]) -> Header {
    let mut bytes = [MAGIC, &[1, 0, 0, 0], text_before_count(fields).as_bytes()].concat();
    bytes.resize(bytes.len().next_multiple_of(COUNT_ALIGNMENT), b' ');
    let count_offset = bytes.len() as u64;
    bytes.extend(format!("{},), }}", count_text(0)).bytes());
    bytes.resize((bytes.len() + 1).next_multiple_of(ALIGNMENT) - 1, b' ');
    bytes.push(b'\n');
    let length = (bytes.len() - PREAMBLE_BYTES) as u16;
    bytes[PREAMBLE_BYTES - 2..PREAMBLE_BYTES].copy_from_slice(&length.to_le_bytes());
    Header { bytes, count_offset }
}

/// Reads a header that must have just these fields, ours or as numpy saves it. Gives its size and row count.
pub(super) fn read_header(input: &mut dyn Read, fields: &[(String, &str)]) -> Result<(u64, u64), String> {
    let cut = |error: std::io::Error| format!("the .npy header cannot be read in full: {error}");
    let mut preamble = [0; PREAMBLE_BYTES];
    input.read_exact(&mut preamble).map_err(cut)?;
    let Some(&[major, minor, low, high]) = preamble.strip_prefix(MAGIC) else {
        return Err("this is not an .npy file".into());
    };
    if major != 1 {
        return Err(format!("this is .npy version {major}.{minor}, and replays are version 1.0"));
    }
    let mut text = vec![0; usize::from(u16::from_le_bytes([low, high]))];
    input.read_exact(&mut text).map_err(cut)?;

    let squeeze = |text: &str| text.split_ascii_whitespace().collect::<String>();
    let found = squeeze(&String::from_utf8_lossy(&text));
    let rest = found
        .strip_prefix(&squeeze(&text_before_count(fields)))
        .ok_or("its fields are not those of the schema in the JSON file beside it")?;
    let rows = rest.strip_suffix(",),}").and_then(|count| count.parse().ok());
    Ok(((PREAMBLE_BYTES + text.len()) as u64, rows.ok_or("its header has no readable row count")?))
}
