//! Text as people save it: decoding, KeyValues, numbers and names.
//!
//! Read a file with `decode`, then either walk a [`Document`] or, when most of a large file will be
//! skipped, pull [`Event`]s from a [`Reader`].

mod decode;
mod document;
mod error;
mod game;
mod lexer;
mod names;
mod number;
mod reader;

pub use decode::decode;
pub use document::{Document, Entries, Entry};
pub use error::{Span, TextError, escaped, is_terminal_control, printable};
pub use game::{condition_holds, leading_f32, leading_i32, leading_vec3};
pub use lexer::{Dialect, Token};
pub use names::{bare_name, did_you_mean, wildcard_match};
pub use number::{NumberError, parse_bool, parse_f32, parse_int, parse_vec3};
pub use reader::{Event, Reader};

/// The largest text that is read, in bytes.
pub const MAX_TEXT_BYTES: usize = 256 << 20;
/// The deepest nesting of blocks that is read.
pub const MAX_DEPTH: usize = 128;
/// The most entries in a [`Document`], which bounds its memory. A large mission has some ten thousand.
pub const MAX_ENTRIES: usize = 500_000;
