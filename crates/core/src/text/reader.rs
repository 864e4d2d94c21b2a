//! KeyValues as a stream of events, with no recursion and no allocation.

use super::lexer::{Kind, Lexer, has_line_break};
use super::{Dialect, MAX_DEPTH, Span, TextError, Token, printable};

/// One step through a KeyValues text. `#base FILE` is an ordinary pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<'a> {
    /// `key value`.
    Pair {
        /// The key.
        key: Token<'a>,
        /// The value.
        value: Token<'a>,
        /// What stood in square brackets, such as `$SIGSEGV`.
        condition: Option<Token<'a>>,
    },
    /// `key {`. Every `Open` has its `Close`.
    Open {
        /// The block's name; empty in an entity lump.
        key: Token<'a>,
        /// What stood in square brackets.
        condition: Option<Token<'a>>,
    },
    /// `}`.
    Close,
}

/// Pulls [`Event`]s from a decoded text.
pub struct Reader<'a> {
    lexer: Lexer<'a>,
    /// The names of the open blocks.
    open: [Span; MAX_DEPTH],
    depth: usize,
    forgiven: Option<TextError>,
}

impl<'a> Reader<'a> {
    /// Starts at the top of a text that came from [`super::decode`].
    pub fn new(text: &'a str, dialect: Dialect) -> Self {
        let open = [Span::default(); MAX_DEPTH];
        Self { lexer: Lexer::new(text, dialect), open, depth: 0, forgiven: None }
    }

    /// The next event, or `None` at the end of the text.
    pub fn next_event(&mut self) -> Result<Option<Event<'a>>, TextError> {
        loop {
            let (kind, token) = self.lexer.next()?;
            match kind {
                Kind::Quoted | Kind::Bare => {
                    if let Some(event) = self.after_key(token)? {
                        return Ok(Some(event));
                    }
                }
                Kind::Open if self.lexer.dialect == Dialect::Map && self.depth == 0 => {
                    return self.open(nameless(token), None).map(Some);
                }
                Kind::Open => {
                    self.fault(token.span, |_| {
                        "this block has no name; a key or a value is missing before it".into()
                    })?;
                    return self.open(nameless(token), None).map(Some);
                }
                Kind::Close if self.depth == 0 => {
                    self.fault(token.span, |_| "this } closes no block".into())?
                }
                Kind::Close => return Ok(Some(self.close())),
                Kind::Condition => self.fault(token.span, |_| "this condition follows no key".into())?,
                Kind::End if self.depth == 0 => return Ok(None),
                Kind::End => {
                    self.fault(self.open[self.depth - 1], |name| {
                        let name = if name.is_empty() { String::new() } else { format!(" \"{name}\"") };
                        format!("the block{name} is never closed: a }} is missing, or the file is cut short")
                    })?;
                    return Ok(Some(self.close()));
                }
            }
        }
    }

    /// Passes over the rest of the innermost open block, its `Close` included.
    pub fn skip_block(&mut self) -> Result<(), TextError> {
        let depth = self.depth;
        while self.depth >= depth && self.next_event()?.is_some() {}
        Ok(())
    }

    /// The first fault that [`Dialect::Mission`] passed over.
    pub fn forgiven(&self) -> Option<&TextError> {
        self.forgiven.as_ref()
    }

    /// `None` when a fault was forgiven and left nothing to report.
    fn after_key(&mut self, key: Token<'a>) -> Result<Option<Event<'a>>, TextError> {
        let missing_quote = |_: &str| "this quote is not closed on its line".to_owned();
        if has_line_break(key.text) {
            self.fault(key.span, missing_quote)?;
        }
        let condition = self.condition()?;
        let (kind, mut value) = self.lexer.next()?;
        let no_value = |key: &str| format!("\"{key}\" has no value");
        match kind {
            Kind::Open => self.open(key, condition).map(Some),
            Kind::Quoted | Kind::Bare => {
                let between = &self.lexer.text[key.span.end as usize..value.span.start as usize];
                if self.lexer.dialect != Dialect::Mission && has_line_break(between) {
                    self.fault(key.span, no_value)?;
                }
                // A value may span lines, but a word right after it shows that its end was another's start.
                let after = self.lexer.text.as_bytes().get(value.span.end as usize + 1);
                if after.is_some_and(u8::is_ascii_alphanumeric) && has_line_break(value.text) {
                    self.fault(value.span, missing_quote)?;
                }
                if kind == Kind::Bare && self.lexer.dialect == Dialect::Map {
                    value = self.lexer.extend_over_line(value);
                }
                let condition = self.condition()?.or(condition);
                Ok(Some(Event::Pair { key, value, condition }))
            }
            Kind::Close | Kind::Condition | Kind::End => {
                self.fault(key.span, no_value)?;
                Ok((kind == Kind::Close && self.depth > 0).then(|| self.close()))
            }
        }
    }

    fn condition(&mut self) -> Result<Option<Token<'a>>, TextError> {
        let condition = self.lexer.condition()?;
        if let Some(spaced) = condition.filter(|condition| condition.text.contains([' ', '\t']))
            && self.lexer.dialect == Dialect::Mission
        {
            self.fault(spaced.span, |text| {
                format!("the game splits the condition [{text}] at its spaces; write it without them")
            })?;
        }
        Ok(condition)
    }

    fn open(&mut self, key: Token<'a>, condition: Option<Token<'a>>) -> Result<Event<'a>, TextError> {
        let Some(slot) = self.open.get_mut(self.depth) else {
            let cause = format!("blocks are nested deeper than the limit of {MAX_DEPTH}");
            return Err(TextError::at(self.lexer.text, key.span, cause));
        };
        *slot = key.span;
        self.depth += 1;
        Ok(Event::Open { key, condition })
    }

    fn close(&mut self) -> Event<'a> {
        self.depth -= 1;
        Event::Close
    }

    /// An error, except in a mission. `cause` is given the text at `span`.
    fn fault(&mut self, span: Span, cause: impl FnOnce(&str) -> String) -> Result<(), TextError> {
        if self.forgiven.is_some() {
            return Ok(());
        }
        let text = self.lexer.text;
        let error = TextError::at(text, span, cause(&printable(&text[span.range()])));
        if self.lexer.dialect != Dialect::Mission {
            return Err(error);
        }
        self.forgiven = Some(error);
        Ok(())
    }
}

fn nameless(brace: Token<'_>) -> Token<'_> {
    Token { text: "", span: Span { start: brace.span.start, end: brace.span.start } }
}

#[cfg(test)]
#[path = "reader_test.rs"]
mod tests;
