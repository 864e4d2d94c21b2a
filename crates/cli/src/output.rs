//! Everything that reaches the terminal passes through here, so that a name from a map stays text and a
//! closed pipe is no error. Results go to standard output; notes and errors to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use comfy_table::{CellAlignment, ContentArrangement, Table, presets};
use navwise_core::Vec3;
use navwise_core::text::{escaped, is_terminal_control};

/// Prints a line or several. Pass a name or a path through [`escaped`] first, as it may hold a line break.
pub(crate) fn print(text: impl Display) -> Result<()> {
    write(&harmless(&text.to_string()), "\n")
}

/// Prints the command's one JSON object.
pub(crate) fn json(value: &impl serde::Serialize) -> Result<()> {
    write(&json_text(value)?, "\n")
}

/// JSON on one line, in which every character that a terminal would obey is written as an escape.
pub(crate) fn json_text(value: &impl serde::Serialize) -> Result<String> {
    // JSON itself asks for an escape only below U+0020. The others can stand only inside a string.
    let mut out = String::new();
    for c in serde_json::to_string(value)?.chars() {
        if is_terminal_control(c) {
            out += &format!("\\u{:04x}", u32::from(c));
        } else {
            out.push(c);
        }
    }
    Ok(out)
}

/// Prints a piece of the command's one JSON object, made with [`json_text`].
pub(crate) fn json_part(text: &str) -> Result<()> {
    write(text, "")
}

fn write(text: &str, end: &str) -> Result<()> {
    match write!(io::stdout().lock(), "{text}{end}") {
        // The reader, such as `head`, has all that it wants.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

/// Tells the user something that is no part of the result.
pub(crate) fn note(text: impl Display) {
    tell("note", text);
}

/// Reports an error with its causes.
pub(crate) fn error(error: &anyhow::Error) {
    tell("error", format_args!("{error:#}"));
}

fn tell(level: &str, text: impl Display) {
    // With standard error gone there is nobody left to tell.
    let _ = writeln!(io::stderr().lock(), "{level}: {}", escaped(&text));
}

/// Escapes the characters that a terminal would obey, but for line breaks and tabs.
fn harmless(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        if is_terminal_control(c) && !matches!(c, '\n' | '\t') {
            out.extend(c.escape_default());
        } else {
            out.push(c);
        }
    }
    out
}

/// A plain table that wraps to the terminal. A heading that starts with `>` makes a right-aligned column.
pub(crate) fn table<Row: IntoIterator<Item = String>>(
    headings: &[&str],
    rows: impl IntoIterator<Item = Row>,
) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic);
    table.set_header(headings.iter().map(|heading| heading.trim_start_matches('>')));
    table
        .add_rows(rows.into_iter().map(|row| row.into_iter().map(|cell| escaped(&cell)).collect::<Vec<_>>()));
    for (column, heading) in table.column_iter_mut().zip(headings) {
        column.set_padding((0, 2));
        if heading.starts_with('>') {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

/// A distance in whole units, or `-` for none.
pub(crate) fn units(distance: Option<f32>) -> String {
    distance.map_or("-".into(), |distance| format!("{distance:.0}"))
}

/// A position in whole units, in the form that the options take.
pub(crate) fn position(point: Vec3) -> String {
    let [x, y, z] = (point.round() + 0.0).to_array();
    format!("{x},{y},{z}")
}

/// Breaks prose at spaces, so that it fits a common terminal. A line break in the text is shown as an escape.
pub(crate) fn wrap(text: &str, indent: &str) -> String {
    const WIDTH: usize = 100;
    let mut lines = vec![indent.to_owned()];
    for word in escaped(text).split_inclusive(' ') {
        let last = lines.len() - 1;
        // GitHub Actions obeys a line of a log that starts with two colons.
        let may_start_line = lines[last] != indent && !word.starts_with("::");
        if lines[last].chars().count() + word.trim_end().chars().count() > WIDTH && may_start_line {
            lines.push(format!("{indent}{word}"));
        } else {
            lines[last].push_str(word);
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}
