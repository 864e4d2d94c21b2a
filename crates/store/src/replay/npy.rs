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

/// Three times what numpy loads. The same fields, written again with our spacing, still fit the format.
const MAX_TEXT_BYTES: usize = 32 << 10;

/// The header of an empty file, and where in it the row count is.
pub(super) struct Header {
    pub(super) bytes: Vec<u8>,
    pub(super) count_offset: u64,
}

/// The text that goes at [`Header::count_offset`].
pub(super) fn count_text(rows: u64) -> String {
    format!("{rows:>COUNT_WIDTH$}")
}

fn text_before_count(fields: &[(&str, &str)]) -> String {
    let fields: Vec<_> = fields.iter().map(|(name, kind)| format!("('{name}', '{kind}')")).collect();
    format!("{{'descr': [{}], 'fortran_order': False, 'shape': (", fields.join(", "))
}

pub(super) fn header(fields: &[(&str, &str)]) -> Header {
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

/// What the header of an existing file says.
pub(super) struct StoredHeader {
    /// Each field's name and numpy type.
    pub(super) fields: Vec<(String, String)>,
    pub(super) rows: u64,
    /// The header's own size.
    pub(super) bytes: u64,
}

/// Reads a header, ours or as numpy saves it.
pub(super) fn read_header(input: &mut dyn Read) -> Result<StoredHeader, String> {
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
    if text.len() > MAX_TEXT_BYTES {
        return Err("its header is longer than the limit of 32 KiB".into());
    }
    input.read_exact(&mut text).map_err(cut)?;

    let squeezed: String = String::from_utf8_lossy(&text).split_ascii_whitespace().collect();
    let no_table = "it is not a table with named fields";
    let rest = squeezed.strip_prefix("{'descr':[('").ok_or(no_table)?;
    let (fields, shape) = rest.split_once("')],'fortran_order':False,'shape':(").ok_or(no_table)?;
    let field = |text: &str| text.split_once("','").map(|(name, kind)| (name.to_owned(), kind.to_owned()));
    let rows = shape.strip_suffix(",),}").and_then(|count| count.parse().ok());
    Ok(StoredHeader {
        fields: fields.split("'),('").map(field).collect::<Option<_>>().ok_or(no_table)?,
        rows: rows.ok_or("its header has no readable row count")?,
        bytes: (PREAMBLE_BYTES + text.len()) as u64,
    })
}
