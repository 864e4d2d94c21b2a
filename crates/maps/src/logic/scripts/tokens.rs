//! Splits Squirrel or Lua into words, texts and marks. It refuses nothing, since no script is run.

/// The language of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
    /// The game's VScript.
    Squirrel,
    /// sigsegv-mvm's scripts.
    Lua,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    /// A name, a keyword or a number.
    Word(&'a str),
    /// What stands between quotes, with its escapes as written.
    Text(&'a str),
    /// One character of an operator, or a bracket.
    Mark(u8),
    LineEnd,
}

pub(super) struct Tokens<'a> {
    rest: &'a str,
    language: Language,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(code: &'a str, language: Language) -> Self {
        Self { rest: code, language }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// What lies between an opening of this length and `end`, or the end of the script.
    fn enclosed(&mut self, opening: usize, end: &str) -> &'a str {
        let (inside, rest) = self.rest[opening..].split_once(end).unwrap_or((&self.rest[opening..], ""));
        self.rest = rest;
        inside
    }

    /// A text that is not closed ends with its line.
    fn quoted(&mut self, quote: u8) -> &'a str {
        self.take(1);
        let mut is_escaped = false;
        let length = self.rest.bytes().position(|byte| {
            let ends = (byte == quote && !is_escaped) || byte == b'\n';
            is_escaped = byte == b'\\' && !is_escaped;
            ends
        });
        let text = self.take(length.unwrap_or(self.rest.len()));
        self.rest = self.rest.strip_prefix(char::from(quote)).unwrap_or(self.rest);
        text
    }

    fn run_of(&mut self, fits: impl Fn(u8) -> bool) -> &'a str {
        self.take(self.rest.bytes().position(|byte| !fits(byte)).unwrap_or(self.rest.len()))
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        use Language::{Lua, Squirrel};
        let in_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
        loop {
            match (self.language, self.rest.as_bytes()) {
                (_, []) => return None,
                (_, [b'\n' | b'\r', ..]) => {
                    self.run_of(|byte| byte <= b' ');
                    return Some(Token::LineEnd);
                }
                (_, [0..=b' ', ..]) => _ = self.take(1),
                (Squirrel, [b'/', b'*', ..]) => _ = self.enclosed(2, "*/"),
                (Lua, [b'-', b'-', b'[', b'[', ..]) => _ = self.enclosed(4, "]]"),
                (Squirrel, [b'/', b'/', ..] | [b'#', ..]) | (Lua, [b'-', b'-', ..]) => {
                    self.run_of(|byte| byte != b'\n' && byte != b'\r');
                }
                (Squirrel, [b'@', b'"', ..]) => return Some(Token::Text(self.enclosed(2, "\""))),
                (Lua, [b'[', b'[', ..]) => return Some(Token::Text(self.enclosed(2, "]]"))),
                (_, &[quote @ (b'"' | b'\''), ..]) => return Some(Token::Text(self.quoted(quote))),
                (_, [b'0'..=b'9', ..]) => {
                    return Some(Token::Word(self.run_of(|byte| in_word(byte) || byte == b'.')));
                }
                (_, &[byte, ..]) if in_word(byte) => return Some(Token::Word(self.run_of(in_word))),
                (_, &[mark, ..]) => {
                    self.take(1);
                    return Some(Token::Mark(mark));
                }
            }
        }
    }
}
