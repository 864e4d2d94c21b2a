//! What `navwise simulate` prints.

use std::path::Path;

use navwise_core::text::escaped;
use navwise_sim::{DRAWS, Estimate, Experiment, Figure, Mode, Unit};
use navwise_store::replay::RecordingStatus;
use serde_json::{Value, json};

use crate::output;

const CAVEAT: &str =
    "Every figure comes from a model, not from a game: its bodies, weapons and snags are invented.";

pub(super) struct Comparison<'a> {
    pub(super) map: &'a str,
    pub(super) stage: &'a str,
    pub(super) mode: Mode,
    pub(super) walls: bool,
    pub(super) experiment: Experiment,
    pub(super) figures: Vec<Figure>,
    pub(super) recording: Option<(&'a Path, RecordingStatus)>,
}

impl Comparison<'_> {
    /// Each setting on which the arms differ, with its value in one of them.
    fn differences(&self, arm: usize) -> Vec<(&'static str, String)> {
        let [own, other] = [arm, 1 - arm].map(|arm| &self.experiment.arms[arm].settings);
        let differing = own.keys().filter(|(key, _)| own.get(key) != other.get(key));
        differing.filter_map(|(key, _)| Some((key, own.get(key).ok()?))).collect()
    }

    fn describe(&self, arm: usize) -> String {
        let pairs: Vec<_> =
            self.differences(arm).iter().map(|(key, value)| format!("{key}={value}")).collect();
        match (self.experiment.arms[0].baseline, arm) {
            (true, 0) => {
                "the published baseline: one penalty for stucks and deaths, which no round clears".into()
            }
            (true, _) => "Navwise: stucks last a round, and deaths never change a cover pick".into(),
            _ if pairs.is_empty() => "the same settings as the other".into(),
            _ => pairs.join(", "),
        }
    }

    pub(super) fn json(&self) -> Value {
        let estimate =
            |estimate: &Estimate| json!({ "value": estimate.value, "interval": estimate.interval });
        let figures = self.figures.iter().map(|figure| {
            json!({
                "name": figure.name,
                "round": figure.round,
                "unit": match figure.unit {
                    Unit::Share => "share",
                    Unit::PerTenBotMinutes => "per_10_bot_minutes",
                    Unit::Seconds => "seconds",
                },
                "model": true,
                "a": estimate(&figure.arms[0]),
                "b": estimate(&figure.arms[1]),
                "difference": estimate(&figure.difference),
            })
        });
        let arm = |arm: usize| {
            let settings: Value = self.differences(arm).into_iter().collect();
            json!({ "baseline": self.experiment.arms[arm].baseline, "settings": settings })
        };
        let Experiment { bots, rounds, runs, seed, .. } = self.experiment;
        json!({
            "model": true,
            "caveat": CAVEAT,
            "map": self.map,
            "stage": self.stage,
            "objective": self.objective(),
            "walls": self.walls,
            "bots": bots,
            "rounds": rounds,
            "runs": runs,
            "seed": seed,
            "bootstrap_draws": DRAWS,
            "a": arm(0),
            "b": arm(1),
            "figures": figures.collect::<Value>(),
            "recorded": self.recording.as_ref().map(|(_, status)| {
                json!({ "replays": status.replays, "frames": status.written })
            }),
        })
    }

    fn objective(&self) -> &'static str {
        if self.mode == Mode::Bomb { "bomb" } else { "flag" }
    }

    pub(super) fn text(&self) -> String {
        let Experiment { bots, rounds, runs, seed, .. } = self.experiment;
        let counted = self.figures.iter().filter(|figure| figure.arms.iter().any(|arm| arm.value.is_some()));
        let mut lines = vec![
            format!(
                "Model matches for the {} on {}, in the stage \"{}\". Bots: {bots}. Rounds: {rounds}. Paired runs: {runs}. Seed: {seed}.",
                self.objective(),
                escaped(self.map),
                self.stage
            ),
            format!("A: {}\nB: {}\n", self.describe(0), self.describe(1)),
            output::table(&["Model figure", "A", "B", "B - A"], counted.map(row)),
            format!("\n{CAVEAT}"),
            match runs {
                1 => "One run gives no intervals; ask for more with --runs.".into(),
                _ => {
                    format!("In brackets: 95% bootstrap intervals, from {DRAWS} draws of whole paired runs.")
                }
            },
        ];
        if (2..10).contains(&runs) {
            lines.push("With so few runs the intervals are too narrow.".into());
        }
        lines.extend(self.recording.as_ref().map(|(folder, RecordingStatus { replays, written, .. })| {
            format!("Recorded B in {}. Replays: {replays}. Frames: {written}.", escaped(&folder.display()))
        }));
        lines.join("\n")
    }
}

fn row(figure: &Figure) -> [String; 4] {
    let (scale, unit) = match figure.unit {
        Unit::Share => (100.0, "%"),
        Unit::PerTenBotMinutes => (1.0, "per 10 bot-minutes"),
        Unit::Seconds => (1.0, "s"),
    };
    // Adding zero keeps a rounded -0.04 from showing as -0.0.
    let number = |value: f64| format!("{:.1}", (value * scale * 10.0).round() / 10.0 + 0.0);
    let cell = |estimate: &Estimate| match (estimate.value, estimate.interval) {
        (Some(value), Some([low, high])) => format!("{} [{}, {}]", number(value), number(low), number(high)),
        (value, _) => value.map_or("-".into(), number),
    };
    let label =
        figure.round.map_or(format!("{}, {unit}", figure.label), |round| format!("  in round {round}"));
    [label, cell(&figure.arms[0]), cell(&figure.arms[1]), cell(&figure.difference)]
}
