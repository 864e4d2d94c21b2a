//! The JSON file beside a replay. It names no player.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use navwise_core::observe::{Block, Body, Column, ObserveSettings, Schema};
use navwise_core::{Vec3, text};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::frame::Part;
use super::{ColumnDescription, ReplayError, ReplayFrame, field_names};

/// Rises whenever a reader of the last version would misread a replay.
pub const FORMAT_VERSION: u32 = 1;
const FORMAT: &str = "navwise-replay";

/// Where and how a replay was recorded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Description {
    pub(super) format: String,
    /// The replay format's version.
    pub version: u32,
    /// Whether the frames come from Navwise's model of a match, not from a game.
    pub simulated: bool,
    /// The map's name.
    pub map: String,
    /// The mission's name, or nothing.
    pub mission: String,
    /// The wave or round number.
    pub round: u32,
    /// The game's ticks a second.
    pub tick_rate: f32,
    /// The frames a second that were asked for.
    pub frame_rate: f32,
    /// Frames lost to a slow or full disk, or with a removed file, while this replay was the latest.
    pub dropped: u64,
    /// How many files of further slots lie beside the main file.
    pub slot_files: usize,
    /// Every setting in force.
    pub settings: BTreeMap<String, Value>,
    /// The columns.
    pub schema: SchemaDescription,
}

/// A schema, as replays and `navwise schema` write it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SchemaDescription {
    /// The schema's version.
    pub version: u32,
    teammate_slots: usize,
    opponent_slots: usize,
    /// Whether others come by distance, not by bot id.
    pub nearest_first: bool,
    /// Whether each value has been divided by its column's scale.
    pub scaled: bool,
    /// The observation, by index.
    pub columns: Vec<ColumnDescription>,
    /// The derived features, which are never stored.
    pub derived: Vec<ColumnDescription>,
}

impl SchemaDescription {
    /// Describes the schema under these settings.
    pub fn new(settings: &ObserveSettings) -> Self {
        let schema = settings.schema();
        let describe = |column: Column| ColumnDescription {
            name: column.name(),
            unit: column.unit.into(),
            scale: column.scale,
        };
        Self {
            version: schema.version(),
            teammate_slots: schema.slots(Block::Teammate).unwrap_or(0),
            opponent_slots: schema.slots(Block::Opponent).unwrap_or(0),
            nearest_first: settings.nearest_first,
            scaled: settings.scale_observations,
            columns: schema.columns().map(describe).collect(),
            derived: schema.columns_of(Block::Derived).map(describe).collect(),
        }
    }
}

impl Description {
    /// The description of a replay of `round` that has lost no frame.
    pub(super) fn new(origin: &Origin) -> Self {
        let (settings, observe) = (&origin.settings, &origin.settings.observe);
        // Numbers go in as such, so that a script need not parse them.
        let typed = |text: String| text.parse().map_or(Value::String(text), Value::Number);
        let entry = |(key, _): (&str, _)| Some((key.to_owned(), typed(settings.get(key).ok()?)));
        Self {
            format: FORMAT.into(),
            version: FORMAT_VERSION,
            simulated: origin.simulated,
            map: text::bare_name(&origin.map).into(),
            mission: text::bare_name(&origin.mission).into(),
            round: origin.round,
            tick_rate: origin.tick_rate,
            frame_rate: origin.frame_rate,
            dropped: 0,
            slot_files: Part::all(observe.schema()).len() - 1,
            settings: settings.keys().filter_map(entry).collect(),
            schema: SchemaDescription::new(observe),
        }
    }

    /// The number of columns in an observation of this replay.
    pub fn width(&self) -> usize {
        self.schema.columns.len()
    }

    /// The value of a column in `frame`, with any scaling undone. `None` if this replay has no such column.
    pub fn raw_value(&self, frame: &ReplayFrame<'_>, name: &str) -> Option<f32> {
        let mut values = self.schema.columns.iter().zip(frame.observation);
        let (column, value) = values.find(|(column, _)| column.name == name)?;
        Some(if self.schema.scaled { value * column.scale } else { *value })
    }

    /// Where the player of `frame` stood, in map units.
    pub fn position(&self, frame: &ReplayFrame<'_>) -> Vec3 {
        let columns = ["self_position_x", "self_position_y", "self_position_z"];
        columns.map(|name| self.raw_value(frame, name).unwrap_or(0.0)).into()
    }

    /// A function that gives the derived features of this replay's frames, scaled if their columns are.
    pub fn deriver(&self) -> impl Fn(&ReplayFrame<'_>) -> [f32; Block::Derived.width()] {
        let (columns, scaled) = (&self.schema.columns, self.schema.scaled);
        let places = [
            "self_position_x",
            "self_position_y",
            "self_position_z",
            "self_rotation_yaw",
            "objective_position_x",
            "objective_position_y",
            "objective_position_z",
        ]
        .map(|name| columns.iter().position(|column| column.name == name));
        move |frame| {
            let raw = |at: usize| frame.observation[at] * if scaled { columns[at].scale } else { 1.0 };
            let [x, y, z, yaw, objective @ ..] = places.map(|place| place.map_or(0.0, raw));
            let body = Body { position: Vec3::new(x, y, z), rotation: Vec3::Y * yaw, ..Body::default() };
            // A frame with no objective has zeros in its place.
            body.derived_features(Some(Vec3::from(objective)).filter(|at| *at != Vec3::ZERO), scaled)
        }
    }

    /// The text of its JSON file.
    pub fn to_json(&self) -> String {
        // Only a map with keys that are no strings could fail.
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }

    /// Reads a description, also one that an editor has saved in another encoding.
    pub(super) fn from_json(bytes: &[u8], path: &Path) -> Result<Self, ReplayError> {
        let malformed = |cause: &dyn std::fmt::Display| {
            let cause = text::printable(&cause.to_string());
            ReplayError::malformed(path, format!("this does not describe a replay: {cause}"))
        };
        let json = text::decode(bytes).map_err(|error| malformed(&error))?;
        // A later version may have other fields, so the versions are read first.
        let loose: Value = serde_json::from_str(&json).map_err(|error| malformed(&error))?;
        if loose["format"] != FORMAT {
            return Err(malformed(&format_args!("its \"format\" is not \"{FORMAT}\"")));
        }
        for (what, version, known) in [
            ("replay format", &loose["version"], FORMAT_VERSION),
            ("schema", &loose["schema"]["version"], Schema::LATEST_VERSION),
        ] {
            if let Some(found) = version.as_u64().filter(|&found| found > known.into()) {
                return Err(ReplayError::Newer { path: path.to_owned(), what, found, known });
            }
        }
        let description: Self = serde_json::from_str(&json).map_err(|error| malformed(&error))?;
        // The names go into CSV headings and `.npy` headers, where anything else could be taken for code.
        let is_plain =
            |name: &str| !name.is_empty() && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_');
        let mut seen = BTreeSet::new();
        if let Some(name) =
            field_names(&description.schema.columns).find(|name| !is_plain(name) || !seen.insert(*name))
        {
            return Err(malformed(&format_args!("the column \"{name}\" is repeated or has no plain name")));
        }
        Ok(description)
    }
}

/// All that the frames of one replay share. The game's thread copies it, and the writer spells it out.
#[derive(Debug)]
pub(super) struct Origin {
    pub(super) simulated: bool,
    pub(super) map: String,
    pub(super) mission: String,
    pub(super) round: u32,
    pub(super) resets: u64,
    pub(super) tick_rate: f32,
    pub(super) frame_rate: f32,
    pub(super) settings: navwise_core::Settings,
}
