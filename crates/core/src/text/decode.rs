//! From a file's bytes to text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{MAX_TEXT_BYTES, Span, TextError};

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark, and anything else as Windows-1252.
///
/// Valid UTF-8 is borrowed. Fails only on a text past [`MAX_TEXT_BYTES`] and on UTF-32.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, TextError> {
    let refuse = |cause: &str| Err(TextError::at("", Span::default(), cause));
    if bytes.len() > MAX_TEXT_BYTES {
        return refuse("the text is larger than the limit of 256 MiB");
    }
    if bytes.starts_with(b"\xff\xfe\0\0") || bytes.starts_with(b"\0\0\xfe\xff") {
        return refuse("the text is saved as UTF-32; save it as UTF-8");
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let body = &bytes[mark..];
    if encoding != UTF_8 {
        return Ok(encoding.decode_without_bom_handling(body).0);
    }
    Ok(match std::str::from_utf8(body) {
        Ok(text) => Cow::Borrowed(text),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(body).0,
    })
}

/// KeyValues is mostly ASCII, so in UTF-16 every other byte is mostly zero.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let pairs = bytes.chunks_exact(2).take(512);
    let total = pairs.len();
    let little = pairs.clone().filter(|pair| pair[0] != 0 && pair[1] == 0).count();
    let big = pairs.filter(|pair| pair[0] == 0 && pair[1] != 0).count();
    if little.max(big) < 2 || little.max(big) * 4 < total {
        UTF_8
    } else if little > big {
        UTF_16LE
    } else {
        UTF_16BE
    }
}

#[cfg(test)]
#[path = "decode_test.rs"]
mod tests;
