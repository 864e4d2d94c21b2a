//! Splits KeyValues text into words, braces and conditions.

use super::{Span, TextError};

/// What differs between the files that share the KeyValues syntax. None has escapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Strict: a quoted string ends on its line, and a value starts on its key's line.
    Settings,
    /// `.vmf` and entity lumps: a top-level block needs no name, and an unquoted value runs to the end
    /// of its line.
    Map,
    /// `.pop`, as forgiving as the game: the end of the file closes open blocks, and a spare `}` or a
    /// key with no value is passed over. [`super::Reader::forgiven`] tells.
    Mission,
}

/// A key, value or condition, without its quotes or brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    /// The text as written.
    pub text: &'a str,
    /// Where `text` is.
    pub span: Span,
}

impl Token<'_> {
    /// Compares without regard to ASCII case, as the game does.
    pub fn is(&self, name: &str) -> bool {
        self.text.eq_ignore_ascii_case(name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Quoted,
    Bare,
    Condition,
    Open,
    Close,
    End,
}

/// Spaces that web pages and joined files leave behind: the no-break space and the byte-order mark.
const ODD_SPACES: [&str; 2] = ["\u{a0}", "\u{feff}"];

pub(super) struct Lexer<'a> {
    pub(super) text: &'a str,
    pub(super) dialect: Dialect,
    at: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str, dialect: Dialect) -> Self {
        Self { text, dialect, at: 0 }
    }

    pub(super) fn next(&mut self) -> Result<(Kind, Token<'a>), TextError> {
        self.skip_blank()?;
        let start = self.at;
        let rest = &self.text[start..];
        let (kind, from, to, next) = match rest.as_bytes() {
            [] => (Kind::End, 0, 0, 0),
            [b'{', ..] => (Kind::Open, 0, 1, 1),
            [b'}', ..] => (Kind::Close, 0, 1, 1),
            [b'"', ..] => {
                let length = rest[1..]
                    .find('"')
                    .filter(|&n| self.dialect != Dialect::Settings || !has_line_break(&rest[1..=n]))
                    .ok_or_else(|| self.error(1, "this quote is never closed"))?;
                (Kind::Quoted, 1, 1 + length, 2 + length)
            }
            [b'[', b'$' | b'!', ..] => {
                let end = rest
                    .find([']', '\n', '\r'])
                    .filter(|&n| rest.as_bytes()[n] == b']')
                    .ok_or_else(|| self.error(1, "this condition has no closing ]"))?;
                (Kind::Condition, 1, end, end + 1)
            }
            [0xe2, 0x80, 0x9c..=0x9e, ..] => {
                return Err(self.error(3, "this is a curly quote, as word processors write; use a plain \""));
            }
            _ => {
                let length = self.word_end(start) - start;
                (Kind::Bare, 0, length, length)
            }
        };
        self.at = start + next;
        Ok((kind, self.token(start + from, start + to)))
    }

    /// Takes the next token only if it is a condition.
    pub(super) fn condition(&mut self) -> Result<Option<Token<'a>>, TextError> {
        self.skip_blank()?;
        match self.text.as_bytes()[self.at..] {
            [b'[', b'$' | b'!', ..] => Ok(Some(self.next()?.1)),
            _ => Ok(None),
        }
    }

    /// Grows the bare word just read over the bare words that follow on its line.
    pub(super) fn extend_over_line(&mut self, word: Token<'a>) -> Token<'a> {
        loop {
            let gap =
                self.text.as_bytes()[self.at..].iter().take_while(|b| matches!(b, b' ' | b'\t')).count();
            let end = self.word_end(self.at + gap);
            if end == self.at + gap {
                return self.token(word.span.start as usize, self.at);
            }
            self.at = end;
        }
    }

    fn word_end(&self, mut at: usize) -> usize {
        let bytes = self.text.as_bytes();
        loop {
            match bytes[at..] {
                [] | [0..=b' ' | b'"' | b'{' | b'}', ..] | [b'/', b'/', ..] | [b'[', b'$', ..] => return at,
                [0xc2 | 0xef, ..] if self.odd_space(at).is_some() => return at,
                _ => at += 1,
            }
        }
    }

    fn odd_space(&self, at: usize) -> Option<usize> {
        ODD_SPACES.iter().find(|space| self.text[at..].starts_with(**space)).map(|space| space.len())
    }

    fn skip_blank(&mut self) -> Result<(), TextError> {
        let bytes = self.text.as_bytes();
        loop {
            while self.at < bytes.len() && bytes[self.at] <= b' ' {
                self.at += 1;
            }
            self.at += match bytes[self.at..] {
                [b'/', b'/', ..] => self.rest_of_line(),
                // Not the game's syntax, but the habit of many other settings files.
                [b';', ..] | [b'#', 0..=b' ' | b'#', ..] if self.dialect != Dialect::Mission => {
                    self.rest_of_line()
                }
                [b'/', b'*', ..] if self.dialect != Dialect::Mission => {
                    let length = self.text[self.at + 2..].find("*/");
                    length.ok_or_else(|| self.error(2, "this comment is never closed"))? + 4
                }
                [0xc2 | 0xef, ..] => match self.odd_space(self.at) {
                    Some(length) => length,
                    None => return Ok(()),
                },
                _ => return Ok(()),
            };
        }
    }

    fn rest_of_line(&self) -> usize {
        self.text.as_bytes()[self.at..].iter().take_while(|b| !matches!(b, b'\n' | b'\r')).count()
    }

    fn token(&self, start: usize, end: usize) -> Token<'a> {
        Token { text: &self.text[start..end], span: Span::new(start, end) }
    }

    fn error(&self, length: usize, cause: &str) -> TextError {
        TextError::at(self.text, Span::new(self.at, self.at + length), cause)
    }
}

pub(super) fn has_line_break(text: &str) -> bool {
    text.bytes().any(|b| b == b'\n' || b == b'\r')
}
