//! `navwise replay`.

use std::fmt::{Display, Write as _};
use std::fs::File;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use navwise_core::text::{escaped, printable};
use navwise_store::replay::{Description, Replay, Summary, field_names};
use serde_json::json;

use crate::{output, save};

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  navwise replay replays/000001-mvm_decoy-round1.npy
  navwise replay crashed.npy --repair whole.npy
  navwise replay whole.npy --csv whole.csv

Exit status: 0 the replay is sound or has been repaired, 1 it is damaged, 2 it cannot be read.")]
pub(crate) struct Args {
    /// A replay's .npy file, with its .json file beside it
    file: PathBuf,
    /// Copy every sound frame, also those past the last flush, into this new replay
    #[arg(long, value_name = "NEW.npy", conflicts_with = "csv")]
    repair: Option<PathBuf>,
    /// Write the sound frames, with all their slots, to this new file
    #[arg(long, value_name = "NEW.csv")]
    csv: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let replay = Replay::open(&self.file)?;
        let description = replay.description().clone();
        let summary = match (&self.repair, &self.csv) {
            (Some(path), _) => save::create_set(path, |draft| Ok(replay.repair(draft)?))?,
            (_, Some(path)) => save::create_with(path, |file| write_csv(replay, file))?,
            _ => replay.check()?,
        };
        if self.json {
            output::json(&as_json(&description, &summary))?;
        } else {
            output::print(self.as_text(&description, &summary))?;
        }
        let is_left_damaged = !summary.damage.is_empty() && self.repair.is_none();
        Ok(if is_left_damaged { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    fn as_text(&self, description: &Description, summary: &Summary) -> String {
        let Description { version, round, tick_rate, frame_rate, dropped, schema, .. } = description;
        let mut lines = Vec::new();
        let mut line = |label: &str, value: &dyn Display| lines.push(format!("{label:<10}{value}"));
        line("map", &printable(&description.map));
        if !description.mission.is_empty() {
            line("mission", &printable(&description.mission));
        }
        line("round", round);
        line("source", &if description.simulated { "a simulation, which is only a model" } else { "a game" });
        line("format", &format_args!("version {version}, schema version {}", schema.version));
        let values = if schema.scaled { "scaled" } else { "raw" };
        line("columns", &format_args!("{}, {values}", description.width()));
        line("rate", &format_args!("{frame_rate} frames a second, at {tick_rate:.1} ticks a second"));
        let Summary { frames, human_frames, .. } = summary;
        line("frames", &format_args!("{frames}, of which {human_frames} of people; {dropped} dropped"));
        line("players", &summary.bots.len());
        if let Some((first, last)) = summary.times {
            line("time", &format_args!("{first:.2} s to {last:.2} s"));
        }
        summary.damage.iter().for_each(|damage| line("damage", damage));
        if summary.damage.is_empty() {
            line("damage", &"none");
        } else if self.repair.is_none() {
            line("next", &"--repair NEW.npy saves every sound frame into a new replay");
        }
        if let Some(path) = self.repair.as_ref().or(self.csv.as_ref()) {
            line("wrote", &format_args!("{frames} frames to {}", escaped(&path.display())));
        }
        lines.join("\n")
    }
}

fn as_json(description: &Description, summary: &Summary) -> serde_json::Value {
    json!({
        "version": description.version,
        "simulated": description.simulated,
        "map": description.map,
        "mission": description.mission,
        "round": description.round,
        "width": description.width(),
        "frames": summary.frames,
        "human_frames": summary.human_frames,
        "dropped": description.dropped,
        "bots": summary.bots,
        "first_time": summary.times.map(|(first, _)| first),
        "last_time": summary.times.map(|(_, last)| last),
        "damage": summary.damage.iter().map(ToString::to_string).collect::<Vec<_>>(),
    })
}

/// The headings are plain names and all else is numbers, so a spreadsheet finds nothing to run.
fn write_csv(replay: Replay<'_>, file: &mut File) -> Result<Summary> {
    let mut table = csv::Writer::from_writer(file);
    table.write_record(field_names(&replay.description().schema.columns))?;
    let mut text = String::new();
    let summary = replay.check_each(|frame| -> Result<()> {
        let mut put = |value: &dyn Display| -> Result<()> {
            text.clear();
            write!(text, "{value}")?;
            Ok(table.write_field(&text)?)
        };
        put(&frame.time)?;
        put(&frame.bot)?;
        put(&u8::from(frame.human))?;
        frame.observation.iter().chain(&frame.controls.numbers()).try_for_each(|value| put(value))?;
        put(&frame.controls.buttons)?;
        Ok(table.write_record(None::<&[u8]>)?)
    })?;
    table.flush()?;
    Ok(summary)
}
