//! `navwise tune`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use navwise_audit::{NewNest, Range, Ranges, Shares, Tuner, counted, percent, point_template, setpos, vmf};
use navwise_core::text::printable;
use navwise_core::{Metric, Policy};
use serde_json::{Value, json};

use crate::args::{MAP_HELP, NestArgs, Scene, SceneArgs, note_unfollowed};
use crate::output::wrap;
use crate::{output, save};

/// In the order of [`Range::ALL`].
pub(crate) const CVARS: [&str; 3] = [
    "tf_bot_engineer_mvm_sentry_hint_bomb_forward_range",
    "tf_bot_engineer_mvm_sentry_hint_bomb_backward_range",
    "tf_bot_engineer_mvm_hint_min_distance_from_bomb",
];
pub(crate) const SIGSEGV_KEYS: [&str; 3] =
    ["SentryHintBombForwardRange", "SentryHintBombBackwardRange", "SentryHintMinDistanceFromBomb"];

/// The scope and the name of the section of navwise.cfg that takes new ranges.
///
/// A mission's own SentryHint keys outrank a map's section, so with a mission the section is the mission's.
pub(crate) fn config_section(scene: &Scene) -> (&'static str, String) {
    let (scope, name) = scene.mission.as_ref().map_or(("maps", &scene.map.name), |m| ("missions", &m.name));
    // In a section's name `?` matches any one character, so it can stand for those that are not safe there.
    let safe = |c: char| if c.is_alphanumeric() || "_-. ".contains(c) { c } else { '?' };
    (scope, name.chars().map(safe).collect())
}

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  navwise tune mvm_decoy.bsp
  navwise tune mvm_decoy.bsp --keep forward_range,min_distance --nests 5
  navwise tune mvm_mannhattan.bsp --vmf nests.vmf --template nests.pop

All stages are tuned together. Every figure is the starved share of the bomb's route in the worst
stage, as `navwise audit` gives it after the change.")]
pub(crate) struct Args {
    #[arg(help = MAP_HELP)]
    map: PathBuf,
    /// Suggest places for up to this many more nests
    #[arg(long = "nests", value_name = "N", default_value_t = 3)]
    count: usize,
    /// Leave these ranges as they are
    #[arg(long, value_name = "RANGE", value_delimiter = ',', value_parser = Range::ALL.map(Range::key))]
    keep: Vec<String>,
    /// Write the nests and their hints as a new .vmf to paste into the map; audit it with --add
    #[arg(long, value_name = "FILE")]
    vmf: Option<PathBuf>,
    /// Write them as a new .pop with a sigsegv-mvm PointTemplate; audit it with --mission
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    nests: NestArgs,
    #[command(flatten)]
    scene: SceneArgs,
}

struct Advice {
    stages: Vec<String>,
    present: Ranges,
    best: Ranges,
    /// What fewer of the ranges achieve, where that is something else.
    alternatives: Vec<Ranges>,
    nests: Vec<NewNest>,
    /// How many nests were asked for.
    count: usize,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let is_stock = self.nests.policy.is_none_or(|policy| policy == Policy::Stock)
            && self.nests.metric.is_none_or(|metric| metric == Metric::Stock);
        ensure!(is_stock, "tune works on the game's own rule, so --policy and --metric can only be stock");
        let scene = self.scene.load(&self.map, &self.nests)?;
        scene.need_hatch()?;
        let stages = scene.play()?.stages;
        scene.note_on_mission();
        note_unfollowed(&stages);
        if scene.world.settings().nests.metric == Some(Metric::Route) {
            output::note("the settings' metric is left out, as the game has only its own");
        }
        let tuner = Tuner::new(&stages, scene.world.settings())?;
        let tuner = tuner.with_context(|| {
            format!("{}: no area outside the spawn rooms has a route to the hatch", scene.map.name)
        })?;
        let advice = self.advise(&tuner)?;
        self.write(&advice.nests)?;
        if self.json { output::json(&advice.json(&scene)) } else { output::print(advice.text(&scene)) }
    }

    /// A map or a mission has the same extension as these, so no file is ever replaced.
    fn write(&self, nests: &[NewNest]) -> Result<()> {
        let files = [(&self.vmf, vmf(nests)), (&self.template, point_template(nests))];
        save::create_all(files.iter().filter_map(|(path, text)| Some((path.as_deref()?, text.as_bytes()))))
    }

    fn advise(&self, tuner: &Tuner) -> Result<Advice> {
        let best_of = |ranges: &[Range]| {
            let is_free = |range: &Range| !self.keep.iter().any(|key| key == range.key());
            tuner.ranges(&ranges.iter().copied().filter(is_free).collect::<Vec<_>>())
        };
        let (present, best) = (tuner.present()?, best_of(&Range::ALL)?);
        let mut alternatives = Vec::new();
        let [forward, backward, min] = Range::ALL;
        for ranges in [&[forward, backward][..], &[backward, min], &[forward], &[backward], &[min]] {
            let other = best_of(ranges)?;
            if ![&present, &best].contains(&&other) && !alternatives.contains(&other) {
                alternatives.push(other);
            }
        }
        alternatives.sort_by(|a, b| a.starved.worst().total_cmp(&b.starved.worst()));
        Ok(Advice {
            stages: tuner.stage_names().map(String::from).collect(),
            present,
            best,
            alternatives,
            nests: tuner.nests(self.count)?,
            count: self.count,
        })
    }
}

impl Advice {
    fn json(&self, scene: &Scene) -> Value {
        let stages = |starved: &Shares| {
            let stages = self.stages.iter().zip(&starved.0);
            stages.map(|(name, share)| json!({"name": name, "starved_share": share})).collect::<Value>()
        };
        let ranges = |ranges: &Ranges| {
            let values =
                Range::ALL.map(|range| (range.key(), f64::from(ranges.values[range as usize]).into()));
            let figures =
                [("starved_share", ranges.starved.worst().into()), ("stages", stages(&ranges.starved))];
            values.into_iter().chain(figures).collect::<Value>()
        };
        let nests = self.nests.iter().map(|nest| {
            json!({
                "name": nest.name,
                "origin": nest.origin.to_array(),
                "sentry": nest.sentry.to_array(),
                "teleporter": nest.teleporter.to_array(),
                "area": nest.area.0,
                "gain": nest.gain,
                "starved_share": nest.starved.worst(),
                "stages": stages(&nest.starved),
            })
        });
        json!({
            "map": scene.map.name,
            "present": ranges(&self.present),
            "best": ranges(&self.best),
            "alternatives": self.alternatives.iter().map(ranges).collect::<Value>(),
            "config": self.config(scene),
            "nests": nests.collect::<Value>(),
        })
    }

    fn text(&self, scene: &Scene) -> String {
        let mut parts = vec![self.answer(&printable(&scene.map.name))];
        if self.stages.len() > 1 && self.present.starved.worst() > 0.0 {
            parts.push(self.stages_table());
        }
        if self.best != self.present {
            parts.extend([
                self.ranges_table(),
                format!("// For navwise.cfg\n{}", self.config(scene)),
                format!(
                    "// As stock cvars. They are cheats: set them with sv_cheats 1 or sm_cvar\n{}",
                    self.lines(CVARS, "")
                ),
                format!(
                    "// For a sigsegv-mvm mission, inside WaveSchedule\n{}",
                    self.lines(SIGSEGV_KEYS, "")
                ),
            ]);
        }
        if !self.nests.is_empty() {
            parts.push(self.nests_table());
        }
        parts.join("\n\n")
    }

    fn answer(&self, name: &str) -> String {
        if self.present.starved.worst() == 0.0 {
            return format!(
                "{name}: under the game's rule none of the bomb's route is starved. Change nothing."
            );
        }
        let now = percent(self.present.starved.worst());
        let ranges = match self.best == self.present {
            true => "No change to the ranges helps.".into(),
            false => format!("Other ranges bring that to {}.", percent(self.best.starved.worst())),
        };
        let nests = self.nests.last().map_or(String::new(), |last| {
            let added = counted(self.nests.len(), "more nest");
            format!(
                "\nWith the ranges as they are, {added} would bring it to {}.",
                percent(last.starved.worst())
            )
        });
        let left = self.nests.last().map_or(self.present.starved.worst(), |last| last.starved.worst());
        let limit = match self.nests.len() < self.count && left > 0.0 {
            true => {
                "\nNo further nest helps: for the rest, no place lies in the band and far enough from the bomb."
            }
            false => "",
        };
        let when = match self.stages.len() {
            1 => String::new(),
            count => format!(" in the worst of {count} stages"),
        };
        format!(
            "{name}: under the game's rule {now} of the bomb's route is starved{when}.\n{ranges}{nests}{limit}"
        )
    }

    fn stages_table(&self) -> String {
        let with_nests = self.nests.last().map_or(&self.present.starved, |last| &last.starved);
        let rows = self.stages.iter().enumerate().map(|(at, name)| {
            let shares =
                [&self.present.starved, &self.best.starved, with_nests].map(|shares| percent(shares.0[at]));
            std::iter::once(name.clone()).chain(shares)
        });
        output::table(&["Stage", ">Starved now", ">With the best ranges", ">With the nests"], rows)
    }

    fn ranges_table(&self) -> String {
        let labelled = [("now", &self.present), ("best", &self.best)];
        let rows = labelled.into_iter().chain(self.alternatives.iter().map(|ranges| ("or", ranges)));
        let rows = rows.map(|(label, ranges)| {
            let [forward, backward, min] = ranges.values.map(|value| value.to_string());
            [label.into(), forward, backward, min, percent(ranges.starved.worst())]
        });
        let headings = ["", ">forward_range", ">backward_range", ">min_distance", ">Starved"];
        let mut lines = vec![output::table(&headings, rows)];
        let [forward, _, min] = self.best.values;
        let mut warn = |range: Range, effect: String| {
            if self.best.values[range as usize] != self.present.values[range as usize] {
                lines.push(wrap(&format!("{effect}; --keep {} rules that out.", range.key()), ""));
            }
        };
        warn(Range::Forward, format!("Engineers will teleport up to {forward} ahead of the bomb"));
        warn(Range::MinDistance, format!("Engineers will teleport as near as {min} to the bomb"));
        lines.join("\n")
    }

    fn config(&self, scene: &Scene) -> String {
        let (scope, name) = config_section(scene);
        let values = self.lines(Range::ALL.map(Range::key), "\t\t");
        format!("{scope}\n{{\n\t\"{name}\"\n\t{{\n{values}\n\t}}\n}}")
    }

    fn lines(&self, keys: [&str; 3], indent: &str) -> String {
        let lines = keys.iter().zip(self.best.values).map(|(key, value)| format!("{indent}{key} {value}"));
        lines.collect::<Vec<_>>().join("\n")
    }

    fn nests_table(&self) -> String {
        let rows = self.nests.iter().map(|nest| {
            let [x, y, z] = nest.origin.to_array();
            let mean = (self.stages.len() > 1).then(|| nest.starved.mean());
            let shares = [nest.gain, nest.starved.worst()].into_iter().chain(mean).map(percent);
            [format!("{x} {y} {z}"), nest.area.to_string()]
                .into_iter()
                .chain(shares)
                .chain([setpos(nest.origin)])
        });
        let headings: &[_] = match self.stages.len() {
            1 => &["Origin", ">Area", ">Gain", ">Starved then", "To look"],
            _ => &["Origin", ">Area", ">Gain", ">Worst stage then", ">Mean", "To look"],
        };
        format!(
            "More nests, with the ranges as they are\n{}\n{}",
            output::table(headings, rows),
            "--vmf and --template write them with their hints. The places go by distance alone: check their cover."
        )
    }
}
