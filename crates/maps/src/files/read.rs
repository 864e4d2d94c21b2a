//! Reading a part of a file whose length the file itself states.

use std::io::Read;

/// Memory grows with what arrives, never with a count that a file claims.
pub(crate) fn read_up_to(reader: impl Read, bytes: u64) -> std::io::Result<Vec<u8>> {
    let mut out = Vec::new();
    reader.take(bytes).read_to_end(&mut out)?;
    Ok(out)
}
