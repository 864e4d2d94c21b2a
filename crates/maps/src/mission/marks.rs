//! Comments that mark a finding as meant: `// navwise: allow RULE, RULE`.

use super::Place;
use super::bases::MissionFile;

/// One such comment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    /// The line on which its block starts: the `WaveSpawn`, `Mission` or `Wave` that it stands in or above.
    pub block: Place,
    /// The line on which the next such block starts, or [`u32::MAX`].
    pub end: u32,
    /// The names of the rules; none stands for all.
    pub rules: Vec<String>,
}

impl Mark {
    /// Whether it accepts a finding of this rule at this place.
    pub fn covers(&self, rule: &str, place: &Place) -> bool {
        place.file == self.block.file
            && (self.block.line..self.end).contains(&place.line)
            && (self.rules.is_empty() || self.rules.iter().any(|name| name == rule))
    }
}

/// `blocks` are sorted.
pub(super) fn read(file: &MissionFile, blocks: &[&Place]) -> Vec<Mark> {
    const MAX_MARKS: usize = 5000;
    let mut comments = file.text.split("//").skip(1).map(|comment| comment.trim_start().get(..8));
    if !comments.any(|start| start.is_some_and(|start| start.eq_ignore_ascii_case("navwise:"))) {
        return Vec::new();
    }
    let name = file.source.to_string();
    let starts: Vec<_> = blocks.iter().filter(|place| *place.file == name).map(|place| place.line).collect();
    let text = file.text.replace("\r\n", "\n").to_ascii_lowercase();
    let marks = (1..).zip(text.split(['\n', '\r'])).filter_map(|(line, text)| {
        let (code, comment) = text.split_once("//")?;
        let rules = comment.split_once("navwise:")?.1.trim_start().strip_prefix("allow")?;
        // A reason may follow the names, in brackets or after a dash.
        let rules =
            rules.split(['(', '-', ':']).next()?.split([',', ' ', '\t']).filter(|name| !name.is_empty());
        let line = line + u32::from(code.trim().is_empty() && starts.binary_search(&(line + 1)).is_ok());
        let next = starts.partition_point(|&start| start <= line);
        Some(Mark {
            block: Place {
                file: name.as_str().into(),
                line: next.checked_sub(1).map_or(1, |own| starts[own]),
            },
            end: starts.get(next).copied().unwrap_or(u32::MAX),
            rules: rules.map(String::from).collect(),
        })
    });
    marks.take(MAX_MARKS).collect()
}
