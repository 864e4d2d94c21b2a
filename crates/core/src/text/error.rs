//! Places in a text, and errors that point at them.

use std::ops::Range;

/// A range of bytes in the decoded text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The first byte.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Span {
    /// Texts are limited to well under 4 GiB, so offsets always fit.
    pub(super) fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// The span as an index into the text.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The line and column of the start, from 1. It scans the text, so keep it for messages.
    pub fn line_and_column(self, text: &str) -> (u32, u32) {
        let (mut line, mut column, mut previous) = (1, 1, '\0');
        for c in text.get(..self.start as usize).unwrap_or(text).chars() {
            match c {
                '\n' if previous == '\r' => {}
                '\n' | '\r' => (line, column) = (line + 1, 1),
                _ => column += 1,
            }
            previous = c;
        }
        (line, column)
    }
}

/// Why a text cannot be read, and where. The caller adds the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct TextError {
    /// From 1.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
    /// The bytes at fault in the decoded text.
    pub span: Span,
    /// What is wrong, in words.
    pub cause: String,
}

impl TextError {
    /// An error about `span` of the decoded `text`.
    pub fn at(text: &str, span: Span, cause: impl Into<String>) -> Self {
        let (line, column) = span.line_and_column(text);
        Self { line, column, span, cause: cause.into() }
    }
}

/// Someone else's text made fit for a message: [`escaped`], and cut at 80 characters.
pub fn printable(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => escaped(&text[..end]) + "...",
        None => escaped(text),
    }
}

/// A name or a path on one line, with nothing left in it that a terminal would obey.
pub fn escaped(text: &(impl ToString + ?Sized)) -> String {
    let mut out = String::new();
    for c in text.to_string().chars() {
        if is_terminal_control(c) {
            out.extend(c.escape_default());
        } else {
            out.push(c);
        }
    }
    out
}

/// Whether a character is a control character, or a mark that reverses the direction of the text that follows.
pub fn is_terminal_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
