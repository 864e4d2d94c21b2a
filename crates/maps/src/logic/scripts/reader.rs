//! Reads what one script does to entities, as far as its text tells.
//!
//! This needs only tokens and the ends of statements. The one Rust parser for Squirrel, `sqparse`, is written for
//! another game's dialect, and refuses more than a quarter of the scripts that missions use.

use std::collections::BTreeSet;

use super::tokens::Token::{self, LineEnd, Mark, Text, Word};
use super::tokens::{Language, Tokens};

/// Functions that only show or load something.
const HARMLESS: [&str; 7] = [
    "print",
    "printl",
    "ClientPrint",
    "PrecacheModel",
    "PrecacheSound",
    "PrecacheScriptSound",
    "ShowMessage",
];
/// Keywords whose brackets are followed by a statement that belongs to them.
const HEADS: [&str; 7] = ["if", "for", "foreach", "while", "switch", "catch", "function"];
/// No entity has a longer name.
const MAX_WORD: usize = 128;

/// An `EntFire` whose arguments are all literals.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fire {
    /// A name or a class.
    pub(crate) target: String,
    /// Such as `Trigger`.
    pub(crate) input: String,
    /// May be empty.
    pub(crate) parameter: String,
    /// In seconds.
    pub(crate) delay: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Call {
    Fire(Fire),
    Include(String),
}

/// What was read from one piece of code.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Code {
    /// The calls that happen whenever the code runs, in order.
    pub(super) certain: Vec<Call>,
    /// Those inside a function or a condition.
    pub(super) possible: Vec<Call>,
    /// The names in the texts of all other statements, in lower case.
    pub(super) words: BTreeSet<String>,
    /// It has statements besides the certain calls and the harmless ones.
    pub(super) does_more: bool,
}

impl Code {
    pub(super) fn read(text: &str, language: Language) -> Self {
        let mut code = Self::default();
        let mut tokens = Tokens::new(text, language).peekable();
        if language == Language::Lua {
            code.does_more = true;
            let mut previous = LineEnd;
            for token in tokens {
                // sigsegv-mvm makes every input a method of its entity.
                if let (_, Text(word)) | (Mark(b':'), Word(word)) = (previous, token) {
                    code.add_words(word);
                }
                previous = token;
            }
            return code;
        }
        let (mut statement, mut may_have_returned) = (Vec::new(), false);
        while tokens.peek().is_some() {
            next_statement(&mut tokens, &mut statement);
            let plain = statement.strip_prefix(&[Mark(b':'); 2]).unwrap_or(&statement);
            match (plain, call(plain)) {
                ([], _) => {}
                (_, Some((call, length))) if length == plain.len() && !may_have_returned => {
                    code.certain.push(call)
                }
                ([Word(name), Mark(b'('), arguments @ ..], _)
                    if HARMLESS.contains(name) && !arguments.contains(&Mark(b'(')) => {}
                _ => code.add_unfollowed(plain),
            }
            let defines =
                [Word("function"), Word("class"), Mark(b'@')].iter().any(|each| plain.contains(each));
            may_have_returned |= plain.contains(&Word("return")) && !defines;
        }
        code
    }

    fn add_unfollowed(&mut self, mut tokens: &[Token]) {
        self.does_more = true;
        while let Some(token) = tokens.first() {
            let mut length = 1;
            if let Some((call, tokens)) = call(tokens) {
                self.possible.push(call);
                length = tokens;
            } else if let Text(text) = token {
                self.add_words(text);
            } else if *token == Word("self") {
                self.words.insert("!self".into());
            }
            tokens = &tokens[length..];
        }
    }

    /// A text may be a name, or hold some, as the parameter of `AddOutput` does.
    pub(super) fn add_words(&mut self, text: &str) {
        let parts = text.split(|c: char| !c.is_alphanumeric() && !"_*$-".contains(c));
        let words = parts.chain([text]).filter(|word| (1..=MAX_WORD).contains(&word.len()));
        self.words.extend(words.map(str::to_ascii_lowercase));
    }
}

/// Fills `statement` with the next one at the top level, less its line ends and its semicolon.
fn next_statement<'a>(tokens: &mut std::iter::Peekable<Tokens<'a>>, statement: &mut Vec<Token<'a>>) {
    statement.clear();
    // `in_head` holds from a keyword such as `if` to the end of its brackets.
    let (mut depth, mut in_head, mut can_end) = (0usize, false, false);
    while let Some(token) = tokens.next() {
        if token != LineEnd && (token != Mark(b';') || depth > 0) {
            statement.push(token);
        }
        match token {
            Mark(b'(' | b'[' | b'{') => depth += 1,
            Mark(b')' | b']' | b'}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > 0 {
            continue;
        }
        can_end = match token {
            LineEnd => can_end,
            Word(word) if HEADS.contains(&word) => {
                in_head = true;
                false
            }
            Word("else" | "do" | "try" | "local") => false,
            Mark(b')') => !std::mem::take(&mut in_head),
            Word(_) | Text(_) | Mark(b']' | b'}' | b';') => !in_head,
            Mark(_) => statement.ends_with(&[Mark(b'+'); 2]) || statement.ends_with(&[Mark(b'-'); 2]),
        };
        let goes_on = match tokens.peek() {
            Some(Word(word)) => ["else", "catch"].contains(word),
            Some(Mark(mark)) => *mark != b':' && token != Mark(b';'),
            Some(LineEnd) => true,
            _ => false,
        };
        if can_end && !goes_on && matches!(token, LineEnd | Mark(b';' | b'}')) {
            return;
        }
    }
}

/// The `EntFire` or `IncludeScript` that `tokens` start with, and how many tokens it has.
fn call(tokens: &[Token]) -> Option<(Call, usize)> {
    /// Bounds the search for the closing bracket.
    const MAX_TOKENS: usize = 64;
    let [Word(name @ ("EntFire" | "DoEntFire" | "IncludeScript" | "DoIncludeScript")), Mark(b'('), rest @ ..] =
        tokens
    else {
        return None;
    };
    let mut depth = 1;
    let end = rest.iter().take(MAX_TOKENS).position(|token| {
        depth += i32::from(*token == Mark(b'(')) - i32::from(*token == Mark(b')'));
        depth == 0
    })?;
    let mut arguments = rest[..end].split(|token| *token == Mark(b','));
    let mut literal = || match arguments.next() {
        None | Some([Word("null")]) => Some(String::new()),
        Some([Text(text)]) => Some(text.replace("\\\"", "\"")),
        Some([Word(number)]) if number.parse::<f32>().is_ok() => Some((*number).into()),
        Some([Mark(b'-'), Word(number)]) if number.parse::<f32>().is_ok() => Some(format!("-{number}")),
        _ => None,
    };
    let target = literal().filter(|target| !target.is_empty())?;
    let call = if name.ends_with("Script") {
        Call::Include(target)
    } else {
        let (input, parameter, delay) = (literal()?, literal()?, literal()?);
        Call::Fire(Fire { target, input, parameter, delay: crate::entities::keys::leading_number(&delay) })
    };
    Some((call, end + 3))
}
