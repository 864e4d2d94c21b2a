//! Plays each wave of a mission in every stage of its map, and reports what keeps it from ending.
//!
//! `play` records what happens. `stalls`, `waits`, `engineers`, `tanks` and `names` turn that into findings.

mod engineers;
mod files;
mod names;
mod nests;
mod obstacles;
mod play;
mod rules;
mod stalls;
mod switches;
mod tanks;
mod waits;
mod wrong_map;

use navwise_core::Settings;
use navwise_core::text::printable;
use navwise_maps::{Mission, Place, Play, WaveSpawn};

use crate::words::listed;
use crate::{Finding, Result};

pub use nests::PluginEffect;
use play::{MissionPlay, WavePlay};

pub(crate) const RULES: &[&[crate::Rule]] = &[rules::RULES];

/// Whether a wave ends, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    /// Nothing was found that holds it up.
    Ends,
    /// It ends, but without some of the robots that it counts.
    Early,
    /// It ends only if a gate, the bomb or a script does something.
    Conditional,
    /// It cannot end.
    Never,
}

impl Ending {
    /// The name used in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ends => "ends",
            Self::Early => "early",
            Self::Conditional => "conditional",
            Self::Never => "never",
        }
    }
}

/// The result for one wave.
#[derive(Clone, Debug, PartialEq)]
pub struct WaveAudit {
    /// Its number, from 1.
    pub number: usize,
    /// Where its block starts.
    pub place: Place,
    /// Whether it ends under the stock game's rules.
    pub ending: Ending,
    /// What the plugin changes at its start; `None` for a wave with no teleporting engineer.
    pub plugin: Option<PluginEffect>,
    /// The name of each stage that it is played in, and that stage's index in [`Audit::stages`](crate::Audit::stages).
    /// Empty if the map was given in one state.
    pub stages: Vec<(String, usize)>,
}

/// All that the waves of a mission add to an audit.
pub(crate) struct MissionAudit {
    pub(crate) waves: Vec<WaveAudit>,
    pub(crate) findings: Vec<Finding>,
}

impl MissionAudit {
    /// Checks the waves that were played.
    pub(crate) fn new(played: &Play, settings: &Settings, mission: &Mission) -> Result<Self> {
        // With a mesh alone, every name would be unknown.
        if played.start.map().entities_source.is_err() {
            let mut findings = Vec::new();
            files::check(mission, &mut findings);
            return Ok(Self { waves: Vec::new(), findings });
        }
        let play = MissionPlay::new(played, settings, mission)?;
        let (mut waves, mut findings) = (Vec::new(), Vec::new());
        for (wave, stages) in play.waves.iter().zip(&played.waves) {
            let ending = [
                waits::check(&play, wave, &mut findings),
                stalls::check(&play, wave, &mut findings),
                tanks::check_loops(wave, &mut findings),
            ];
            let ending = ending.into_iter().fold(Ending::Ends, Ending::max);
            waves.push(WaveAudit {
                number: wave.number,
                place: wave.wave.place.clone(),
                ending,
                plugin: wave.plugin,
                stages: stages
                    .stages
                    .iter()
                    .map(|stage| stage.name.clone())
                    .zip(stages.indices.iter().copied())
                    .collect(),
            });
        }
        stalls::check_populators(&play, &mut findings);
        engineers::check(&play, &mut findings);
        tanks::check_starts(&play, &mut findings);
        names::check(&play, &mut findings);
        wrong_map::check(&play, &waves, &mut findings);
        files::check(mission, &mut findings);
        Ok(Self { waves, findings })
    }
}

impl Finding {
    fn written_at(self, place: &Place) -> Self {
        Self { place: Some(place.clone()), ..self }
    }

    fn in_wave(self, number: usize) -> Self {
        Self { wave: Some(number), ..self }
    }

    fn of_spawn(self, wave: &WavePlay, spawn: &WaveSpawn) -> Self {
        Self { wave_spawn: Some(spawn.name.clone()), ..self.in_wave(wave.number).written_at(&spawn.place) }
    }

    fn naming(self, name: &str) -> Self {
        Self { entity: Some(name.into()), ..self }
    }
}

/// Such as `WaveSpawn "giants" (a.pop line 12)`.
fn spawn_label(spawn: &WaveSpawn) -> String {
    match spawn.name.as_str() {
        "" => format!("the WaveSpawn at {}", spawn.place),
        name => format!("WaveSpawn {} ({})", quoted(name), spawn.place),
    }
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", printable(name))
}

/// Such as `wave 2`, `waves 2, 5` or `waves 2 to 5`. The numbers are sorted, and may repeat.
fn wave_list(numbers: impl IntoIterator<Item = usize>) -> String {
    let mut numbers: Vec<_> = numbers.into_iter().collect();
    numbers.dedup();
    let plural = if numbers.len() == 1 { "" } else { "s" };
    match numbers[..] {
        [first, _, .., last] if last - first + 1 == numbers.len() => format!("waves {first} to {last}"),
        _ => format!("wave{plural} {}", listed(numbers.iter().map(usize::to_string))),
    }
}
