//! Turns a user's choice of wave, stage, inputs and edits into the states that a map is played in.

use std::collections::HashMap;

use navwise_core::text::printable;

use crate::error::{Result, refuse};
use crate::{Edits, Error, Map, Mission, Run, Stage, State};

/// The name of the stage in which none of the map's logic has run.
pub const STORED: &str = "stored";

/// An audit measures each stage in full.
const MAX_STAGES: usize = 500;

/// Which states of a map to play. The fields apply in this order. The default is every stage.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    /// Each as `CASE:NUMBER`: the branch that a random `logic_case` takes.
    pub branches: Vec<String>,
    /// The one wave of the mission, from 1. The earlier ones count as won.
    pub wave: Option<usize>,
    /// A stage's name, or [`STORED`].
    pub stage: Option<String>,
    /// Each as `NAME[:INPUT[:PARAMETER]]`. If one of them starts a wave, the usual start is left out.
    pub inputs: Vec<String>,
    /// Changes by hand.
    pub edits: Edits,
}

impl Choice {
    /// Whether it asks for one state, and not for every stage.
    pub fn is_one_state(&self) -> bool {
        self.stage.is_some() || !self.inputs.is_empty() || !self.edits.is_empty()
    }
}

/// The states of a map that a [`Choice`] asks for.
#[derive(Clone, Debug)]
pub struct Play {
    /// The map before any of its logic has run, with the edits and the inputs. The waves are played from it.
    pub start: State,
    /// The distinct states, in the order in which a match meets them; never empty.
    pub stages: Vec<Stage>,
    /// The mission's waves, or the one that was chosen.
    pub waves: Vec<WaveStages>,
}

/// The stages in which one wave starts.
#[derive(Clone, Debug)]
pub struct WaveStages {
    /// The wave's number, from 1.
    pub number: usize,
    /// Never empty. The first has no gate lost, and takes the first branch of each random case.
    pub stages: Vec<Stage>,
    /// The index of each in [`Play::stages`]. Empty if the choice is of one state.
    pub indices: Vec<usize>,
}

impl Map {
    /// The map with none of its logic run, and nothing blocked.
    pub fn stored(&self) -> State {
        Run::new(self).state()
    }

    /// Plays the map, which must have the entities of [`Mission::add_entities`] if there is a mission.
    pub fn play(&self, mission: Option<&Mission>, choice: &Choice) -> Result<Play> {
        let play = || {
            let mut start = self.unplayed(mission, choice)?;
            let chosen = choice.is_one_state().then(|| one_stage(&start, mission, choice)).transpose()?;
            // A name that only a later wave creates has been checked by now.
            start.edit_known(&choice.edits);
            let mut waves = wave_stages(&start, mission, choice.wave);
            let stages = match chosen {
                Some(stage) => vec![stage],
                None => distinct_stages(&start, &mut waves)?,
            };
            start.wave_inputs = choice.inputs.as_slice().into();
            Ok(Play { start: start.state(), stages, waves })
        };
        play().map_err(|error: Error| error.in_file(&self.name))
    }

    /// The first of the stages that [`Map::play`] gives, without playing the later waves.
    pub fn first_stage(&self, mission: Option<&Mission>, choice: &Choice) -> Result<Stage> {
        let start = self.unplayed(mission, choice);
        start.and_then(|start| one_stage(&start, mission, choice)).map_err(|error| error.in_file(&self.name))
    }

    fn unplayed(&self, mission: Option<&Mission>, choice: &Choice) -> Result<Run> {
        match (choice.wave, mission) {
            (Some(_), None) => refuse!("--wave needs a mission; name one with --mission"),
            (Some(wave), Some(mission)) => mission.check_wave_number(wave)?,
            (None, _) => {}
        }
        let mut run = Run::new(self);
        run.pin_branches(&choice.branches)?;
        Ok(run)
    }
}

fn wave_stages(start: &Run, mission: Option<&Mission>, only: Option<usize>) -> Vec<WaveStages> {
    let waves = mission.map_or(Vec::new(), |mission| mission.wave_stages(start, only));
    let numbered = (only.unwrap_or(1)..).zip(waves);
    numbered.map(|(number, stages)| WaveStages { number, stages, indices: Vec::new() }).collect()
}

/// Each state of the waves once, named after the first wave that has it. With no waves, the map's own stages.
fn distinct_stages(start: &Run, waves: &mut [WaveStages]) -> Result<Vec<Stage>> {
    if waves.is_empty() {
        return Ok(start.stages(|run| {
            run.start();
            run.start_wave();
        }));
    }
    let (mut stages, mut known) = (Vec::new(), HashMap::new());
    for wave in waves {
        for stage in &wave.stages {
            let index = *known.entry(stage.state.run().key()).or_insert(stages.len());
            wave.indices.push(index);
            if index == stages.len() {
                stages.push(Stage { name: format!("wave {}: {}", wave.number, stage.name), ..stage.clone() });
            }
        }
    }
    if stages.len() > MAX_STAGES {
        let what = "distinct stages in all waves";
        return Err(Error::new(navwise_core::Error::Limit { what, limit: MAX_STAGES }));
    }
    Ok(stages)
}

fn one_stage(start: &Run, mission: Option<&Mission>, choice: &Choice) -> Result<Stage> {
    let is_stored = choice.stage.as_ref().is_some_and(|name| name.trim().eq_ignore_ascii_case(STORED));
    if is_stored && choice.wave.is_some() {
        refuse!("the stage \"{STORED}\" comes before any wave, so it cannot go with --wave");
    }
    let starts_itself = choice.stage.is_none()
        && choice.wave.is_none()
        && choice.inputs.iter().any(|input| start.starts_a_wave(input));
    let stage = if is_stored || starts_itself {
        let name = if choice.inputs.is_empty() { STORED } else { "round start" };
        Stage { name: name.into(), gates: 0, state: start.state() }
    } else {
        let has_waves = mission.is_some_and(|mission| !mission.waves.is_empty());
        let only = choice.wave.or((has_waves && choice.stage.is_none()).then_some(1));
        let mut stages = distinct_stages(start, &mut wave_stages(start, mission, only))?;
        let index = choice.stage.as_ref().map_or(Ok(0), |name| find_stage(&stages, name))?;
        stages.swap_remove(index)
    };
    if choice.inputs.is_empty() && choice.edits.is_empty() {
        return Ok(stage);
    }
    let (mut name, mut run) = (stage.name, stage.state.run().clone());
    if !choice.inputs.is_empty() {
        run.start();
        run.fire_in_order(&choice.inputs)?;
        name += &format!(", then {}", printable(&choice.inputs.join(", ")));
    }
    if !choice.edits.is_empty() {
        run.edit(&choice.edits)?;
        name += ", edited";
    }
    Ok(Stage { name, gates: stage.gates, state: run.state() })
}

/// A name may leave out the wave before it and the branches after it, and then takes the first that fits.
fn find_stage(stages: &[Stage], name: &str) -> Result<usize> {
    let fits = |full: &str| {
        let short = full.split_once(": ").map_or(full, |(_, rest)| rest);
        let parts =
            [full, short].into_iter().flat_map(|text| [text, text.split(", ").next().unwrap_or(text)]);
        parts.into_iter().any(|part| part.eq_ignore_ascii_case(name.trim()))
    };
    let exact = stages.iter().position(|stage| stage.name.eq_ignore_ascii_case(name));
    exact.or_else(|| stages.iter().position(|stage| fits(&stage.name))).ok_or_else(|| {
        let names = stages.iter().map(|stage| stage.name.as_str()).chain([STORED]);
        let names: Vec<_> = names.map(|name| format!("\"{name}\"")).collect();
        Error::new(format_args!("it has no stage \"{}\"; it has {}", printable(name), names.join(", ")))
    })
}

#[cfg(test)]
#[path = "play_test.rs"]
mod tests;
