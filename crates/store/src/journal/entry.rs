//! One line of a journal, and the journal's file name.

use std::fmt::{self, Write};
use std::time::{Duration, UNIX_EPOCH};

use navwise_core::watch::Incident;
use navwise_core::{AreaId, Team, text};

/// The time comes last: no part of one reads as a time, so a line that was cut short is always noticed.
pub(super) const COLUMNS: &str = "kind,setpos,area,team,mission,time";
/// Spreadsheets save with a semicolon where the comma is the decimal sign.
const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// The most of a map's or mission's name that is kept.
const NAME_BYTES: usize = 64;
/// The end of the year 9999, which is as far as the time's format goes.
const LAST_SECOND: u64 = 253_402_300_799;

/// An incident with its circumstances. It holds no player's name.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// What happened where. The file keeps whole units.
    pub incident: Incident,
    /// The mission's name, or nothing. The file keeps letters and digits, and `_` for anything else.
    pub mission: String,
    /// Seconds since 1970, UTC.
    pub time: u64,
}

/// The name of a map's journal. It is a plain file name on every system, whatever `map` holds.
pub fn file_name(map: &str) -> String {
    let mut name = String::from("journal-");
    for byte in map.bytes().take(NAME_BYTES).map(|byte| byte.to_ascii_lowercase()) {
        if byte.is_ascii_alphanumeric() || b"_-".contains(&byte) {
            name.push(byte.into());
        } else {
            name += &format!("%{byte:02x}");
        }
    }
    name + ".csv"
}

/// No field holds a separator or a quote, so quotes are only ever a spreadsheet's decoration.
pub(super) fn fields(line: &str) -> impl Iterator<Item = &str> {
    // A crash can leave zeros where the data never reached the disk.
    line.split(SEPARATORS).map(|field| field.trim_matches(|c: char| c.is_whitespace() || "\"\0".contains(c)))
}

impl Entry {
    pub(super) fn parse(line: &str) -> Option<Self> {
        let mut fields = fields(line);
        let kind = fields.next()?.parse().ok()?;
        let (command, position) = fields.next()?.split_once(' ')?;
        let position = text::parse_vec3(position).ok().filter(|_| command.eq_ignore_ascii_case("setpos"))?;
        // pandas saves a column of whole numbers that has gaps as 12.0.
        let whole = |field: &str| field.strip_suffix(".0").unwrap_or(field).parse::<u32>().ok();
        let area = match fields.next()? {
            "" => None,
            id => Some(AreaId(whole(id)?)),
        };
        let team = Team::new(whole(fields.next()?)?.into()).ok()?;
        let mission = fields.next()?.to_owned();
        let time = fields.next().filter(|time| time.ends_with('Z'))?;
        let time = humantime::parse_rfc3339(time).ok()?.duration_since(UNIX_EPOCH).ok()?.as_secs();
        Some(Self { incident: Incident::new(kind, position, area, team), mission, time })
    }
}

/// The line, with its end.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Incident { kind, position, area, team, .. } = self.incident;
        // Rounding down would put the mapper's feet into the floor.
        let [x, y, z] = [position.x.round(), position.y.round(), position.z.ceil()].map(|part| part as i32);
        write!(f, "{kind},setpos {x} {y} {z},")?;
        if let Some(area) = area {
            write!(f, "{area}")?;
        }
        write!(f, ",{},", team as u8)?;
        // Nothing that a spreadsheet would run, and nothing that ends a field.
        for letter in self.mission.chars().take(NAME_BYTES) {
            f.write_char(if letter.is_ascii_alphanumeric() { letter } else { '_' })?;
        }
        let time = UNIX_EPOCH + Duration::from_secs(self.time.min(LAST_SECOND));
        writeln!(f, ",{}", humantime::format_rfc3339_seconds(time))
    }
}

#[cfg(test)]
#[path = "entry_test.rs"]
mod tests;
