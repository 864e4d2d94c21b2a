//! From a file's bytes to text.

use std::borrow::Cow;

use encoding_rs::{UTF_8, WINDOWS_1252};

use super::{MAX_TEXT_BYTES, Span, TextError};

/// Decodes by the byte-order mark. A text without one is UTF-8, or Windows-1252 if it is not valid UTF-8.
///
/// Valid UTF-8 is borrowed. Fails on a text past [`MAX_TEXT_BYTES`], and on bytes that are no such text.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, TextError> {
    let refuse = |cause: &str| Err(TextError::at("", Span::default(), cause));
    if bytes.len() > MAX_TEXT_BYTES {
        return refuse("the text is larger than the limit of 256 MiB");
    }
    let (text, ..) = str::from_utf8(bytes).map_or(WINDOWS_1252, |_| UTF_8).decode(bytes);
    // The readers take a NUL for a space, so they would split every word of such a file into letters.
    if text.trim_end_matches('\0').chars().take(4).any(|c| c == '\0') {
        return refuse(
            "this is not text, or it is UTF-32, or UTF-16 with no byte-order mark; save it as UTF-8",
        );
    }
    Ok(text)
}

#[cfg(test)]
#[path = "decode_test.rs"]
mod tests;
