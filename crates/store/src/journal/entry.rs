//! One line of a journal.

use std::fmt::{self, Write};

use chrono::{DateTime, NaiveDateTime, SecondsFormat};
use navwise_core::text::{bare_name, parse_vec3, printable};
use navwise_core::watch::Incident;
use navwise_core::{AreaId, Team};

/// The columns, in the order in which they are written.
pub(super) const COLUMNS: [&str; 6] = ["kind", "setpos", "area", "team", "mission", "time"];
/// The most of a map's or mission's name that is kept.
pub(super) const NAME_BYTES: usize = 64;
/// The end of the year 9999, which is as far as the time's format goes.
const LAST_SECOND: u64 = 253_402_300_799;

/// An incident with its circumstances. It holds no player's name.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// What happened where. The file keeps whole units.
    pub incident: Incident,
    /// The mission's name or path, or nothing. The file keeps the bare name, with `_` for all but letters and digits.
    pub mission: String,
    /// Seconds since 1970, UTC. `None` where a spreadsheet has left a date such as 1/2/24, which could be two days.
    pub time: Option<u64>,
}

impl Entry {
    /// Reads the values of [`COLUMNS`]. The error says which is wrong.
    pub(super) fn from_fields([kind, setpos, area, team, mission, time]: [&str; 6]) -> Result<Self, String> {
        let bad = |column: &str, value: &str| format!("\"{}\" is no {column}", printable(value));
        // A cause that a later release has added is left out, and the stall still counts.
        let (kind, cause) =
            kind.split_once(':').map_or((kind, None), |(kind, cause)| (kind, cause.parse().ok()));
        let kind = kind.parse().map_err(|_| bad("kind", kind))?;
        let words = setpos
            .split_once(char::is_whitespace)
            .filter(|(command, _)| command.eq_ignore_ascii_case("setpos"));
        let position = words.and_then(|(_, position)| parse_vec3(position).ok());
        let position = position.ok_or_else(|| bad("setpos command", setpos))?;
        // The position tells the place, so an id that a program has turned into `NA` costs nothing.
        let area = parse_whole(area);
        let team = parse_whole(team)
            .and_then(|team| Team::new(team.into()).ok())
            .ok_or_else(|| bad("team", team))?;
        let mut incident = Incident::new(kind, position, area.map(AreaId), team);
        incident.cause = cause;
        Ok(Self { incident, mission: mission.to_owned(), time: parse_time(time) })
    }
}

/// Also in the forms `12.0` and `1.2E+01`, which pandas and spreadsheets write.
fn parse_whole(text: &str) -> Option<u32> {
    let number: f64 = text.parse().ok()?;
    Some(number as u32).filter(|&whole| f64::from(whole) == number)
}

/// A time without an offset is UTC, as it was when it was written.
fn parse_time(text: &str) -> Option<u64> {
    let with_offset = text.parse::<DateTime<chrono::Utc>>().map(|time| time.naive_utc());
    let time = with_offset.or_else(|_| NaiveDateTime::parse_from_str(text, "%Y-%m-%d %H:%M:%S%.f")).ok()?;
    time.and_utc().timestamp().try_into().ok()
}

/// The line, with its end. No field needs quotes.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Incident { kind, position, area, team, cause, .. } = self.incident;
        write!(f, "{kind}")?;
        if let Some(cause) = cause {
            write!(f, ":{cause}")?;
        }
        write!(f, ",{},", navwise_core::setpos(position))?;
        if let Some(area) = area {
            write!(f, "{area}")?;
        }
        write!(f, ",{},", team as u8)?;
        // Nothing that a spreadsheet would run, and nothing that ends a field.
        for letter in bare_name(&self.mission).chars().take(NAME_BYTES) {
            f.write_char(if letter.is_ascii_alphanumeric() { letter } else { '_' })?;
        }
        let time = self.time.and_then(|time| DateTime::from_timestamp(time.min(LAST_SECOND) as i64, 0));
        writeln!(
            f,
            ",{}",
            time.map(|time| time.to_rfc3339_opts(SecondsFormat::Secs, true)).unwrap_or_default()
        )
    }
}

#[cfg(test)]
#[path = "entry_test.rs"]
mod tests;
