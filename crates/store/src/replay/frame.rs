//! One row of a replay, and how its fields are shared out among the replay's files.

use std::collections::BTreeMap;

pub use navwise_core::Controls;
use navwise_core::Vec3;
use navwise_core::observe::{Block, Schema};

use super::ColumnDescription;

/// What one player saw at one moment, and the controls that followed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReplayFrame<'a> {
    /// Game time, in seconds.
    pub time: f64,
    /// The player's bot id.
    pub bot: u32,
    /// Whether a person was playing.
    pub human: bool,
    /// One value per column of the schema.
    pub observation: &'a [f32],
    /// The controls that followed.
    pub controls: Controls,
}

const KEYS: [(&str, &str); 3] = [("time", "<f8"), ("bot", "<u4"), ("human", "<u4")];
const KEY_BYTES: usize = 16;
const CONTROLS: [(&str, &str); 7] = [
    ("wish_forward", "<f4"),
    ("wish_side", "<f4"),
    ("wish_up", "<f4"),
    ("view_pitch", "<f4"),
    ("view_yaw", "<f4"),
    ("view_roll", "<f4"),
    ("buttons", "<u4"),
];

/// numpy refuses a header over 10,000 bytes, which the names of about 15 slots fill.
const SLOTS_PER_FILE: usize = 12;

/// The names of all fields of a frame: time, bot and human, the observation, and the controls.
pub fn field_names(columns: &[ColumnDescription]) -> impl Iterator<Item = &str> {
    let observed = columns.iter().map(|column| column.name.as_str());
    KEYS.map(|(name, _)| name).into_iter().chain(observed).chain(CONTROLS.map(|(name, _)| name))
}

/// The fields that one file holds. Every file starts its rows with time, bot and human.
#[derive(Clone)]
pub(super) struct Part {
    /// Indices into the observation.
    columns: Vec<usize>,
    is_main: bool,
}

impl Part {
    /// The main file, with the controls and at most the default slots, and then files for further slots.
    pub(super) fn all(schema: Schema) -> Vec<Self> {
        let (mut main, mut further) = (Vec::new(), Vec::new());
        for (index, column) in schema.columns().enumerate() {
            let in_main = column.slot.is_none() || column.slot < Schema::DEFAULT.slots(column.block);
            if in_main { &mut main } else { &mut further }.push(index);
        }
        let further = further.chunks(SLOTS_PER_FILE * Block::Teammate.width());
        std::iter::once(Self { columns: main, is_main: true })
            .chain(further.map(|columns| Self { columns: columns.to_vec(), is_main: false }))
            .collect()
    }

    /// The part that a stored file's header describes, or `None` if it is no part of this replay.
    ///
    /// `unplaced` holds, by name, the index of each column that no file has had so far.
    pub(super) fn stored(
        fields: &[(String, String)],
        is_main: bool,
        columns: &[ColumnDescription],
        unplaced: &mut BTreeMap<&str, usize>,
    ) -> Option<Self> {
        let end = fields.len().checked_sub(if is_main { CONTROLS.len() } else { 0 })?;
        let observed = fields.get(KEYS.len()..end).filter(|observed| !observed.is_empty())?;
        let indices = observed.iter().map(|(name, _)| unplaced.remove(name.as_str()));
        let part = Self { columns: indices.collect::<Option<_>>()?, is_main };
        part.fields(columns)
            .into_iter()
            .eq(fields.iter().map(|(name, kind)| (&**name, &**kind)))
            .then_some(part)
    }

    /// Each field's name and numpy type.
    pub(super) fn fields<'a>(&self, columns: &'a [ColumnDescription]) -> Vec<(&'a str, &'a str)> {
        let controls = if self.is_main { &CONTROLS[..] } else { &[] };
        let observed = self.columns.iter().map(|&index| (columns[index].name.as_str(), "<f4"));
        KEYS.into_iter().chain(observed).chain(controls.iter().copied()).collect()
    }

    pub(super) fn row_bytes(&self) -> usize {
        KEY_BYTES + 4 * (self.columns.len() + if self.is_main { CONTROLS.len() } else { 0 })
    }

    /// Appends this file's row for `frame`.
    pub(super) fn encode(&self, frame: &ReplayFrame<'_>, out: &mut Vec<u8>) {
        out.extend(frame.time.to_le_bytes());
        out.extend(frame.bot.to_le_bytes());
        out.extend(u32::from(frame.human).to_le_bytes());
        out.extend(self.columns.iter().flat_map(|&index| frame.observation[index].to_le_bytes()));
        if self.is_main {
            out.extend(frame.controls.numbers().into_iter().flat_map(f32::to_le_bytes));
            out.extend(frame.controls.buttons.to_le_bytes());
        }
    }

    /// Stores the columns of `row` in `observation`, and gives its other fields with no observation.
    pub(super) fn decode(&self, row: &[u8], observation: &mut [f32]) -> ReplayFrame<'static> {
        let mut words = row.as_chunks::<4>().0.iter().map(|word| u32::from_le_bytes(*word));
        let mut word = || words.next().unwrap_or(0);
        let time = f64::from_bits(u64::from(word()) | u64::from(word()) << 32);
        let (bot, human) = (word(), word() != 0);
        for &index in &self.columns {
            observation[index] = f32::from_bits(word());
        }
        let mut vector = || Vec3::from_array(std::array::from_fn(|_| f32::from_bits(word())));
        let controls = Controls { wish_velocity: vector(), view_angles: vector(), buttons: word() };
        ReplayFrame { time, bot, human, observation: &[], controls }
    }
}
