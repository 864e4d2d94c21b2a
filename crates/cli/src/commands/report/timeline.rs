//! A mission's waves at each kill speed that the page offers.

use anyhow::Result;
use navwise_audit::waves::{SpanState, Timeline};
use navwise_core::Settings;
use navwise_maps::{Mission, Play, Players};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::Value;

use super::paths::Folders;
use crate::commands::missions::timeline_json;

#[derive(Serialize)]
pub(super) struct Timelines {
    /// The players that the options give, then ever slower kills.
    speeds: Vec<Speed>,
    /// The index of the one that the page opens with.
    first_speed: usize,
    /// Each state of a WaveSpawn by its name, in words.
    states: Vec<(&'static str, &'static str)>,
}

#[derive(Serialize)]
struct Speed {
    label: String,
    waves: Value,
}

impl Timelines {
    /// `None` for a mission with no waves.
    pub(super) fn new(
        mission: &Mission,
        map: Option<(&Play, &Settings)>,
        (players, only): (Players, Option<usize>),
        folders: &Folders,
    ) -> Result<Option<Self>> {
        if mission.waves.is_empty() {
            return Ok(None);
        }
        let mut all: Vec<_> = Timeline::KILL_TIMES.map(Players::KillTime).into();
        let first_speed = match players {
            Players::KillTime(seconds) => Timeline::KILL_TIMES.partition_point(|&other| other < seconds),
            Players::Damage(_) => 0,
        };
        if all.get(first_speed) != Some(&players) {
            all.insert(first_speed, players);
        }
        let speeds = all.into_par_iter().map(|players| {
            let mut timeline = Timeline::new(mission, map, players)?;
            timeline.waves.retain(|wave| only.is_none_or(|only| only == wave.wave));
            for sentence in timeline.waves.iter_mut().flat_map(|wave| &mut wave.assumed) {
                *sentence = folders.remove_from(sentence);
            }
            let mut waves = timeline_json(&timeline)["waves"].take();
            round_times(&mut waves);
            Ok(Speed { label: players.to_string(), waves })
        });
        let states = SpanState::ALL.map(|state| (state.name(), state.label())).into();
        Ok(Some(Self { speeds: speeds.collect::<Result<_>>()?, first_speed, states }))
    }
}

/// A tenth of a second is finer than the chart, and keeps the page small.
fn round_times(value: &mut Value) {
    match value {
        Value::Number(number) if number.is_f64() => {
            *value = number.as_f64().map(|time| (time * 10.0).round() / 10.0).into()
        }
        Value::Array(items) => items.iter_mut().for_each(round_times),
        Value::Object(fields) => fields.values_mut().for_each(round_times),
        _ => {}
    }
}
