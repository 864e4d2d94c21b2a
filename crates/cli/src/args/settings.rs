//! The settings, from a file, a mission and the command line.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use navwise_core::text::{MAX_TEXT_BYTES, parse_f32};
use navwise_core::{Metric, Policy, Settings, SettingsFile};
use navwise_maps::Mission;

use crate::output;

#[derive(clap::Args)]
#[command(next_help_heading = "Settings")]
pub(crate) struct SettingsArgs {
    /// A navwise.cfg, read as the server reads it for this map and mission
    #[arg(long, value_name = "FILE")]
    pub(super) config: Option<PathBuf>,
    /// A .pop mission. It picks a section of the settings, and may set the ranges and add to the map
    #[arg(long, value_name = "FILE")]
    pub(crate) mission: Option<PathBuf>,
    /// Any setting of navwise.cfg, such as teleport_ahead=off
    #[arg(long, value_name = "KEY=VALUE")]
    pub(super) set: Vec<String>,
}

impl SettingsArgs {
    /// The same options with another settings file.
    pub(crate) fn with_config(&self, path: &Path) -> Self {
        Self { config: Some(path.into()), mission: self.mission.clone(), set: self.set.clone() }
    }

    /// The files that these options name.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.config.iter().chain(&self.mission)
    }

    /// The server's own precedence, with the command line above it all.
    pub(crate) fn resolve(&self, map: &str, mission: Option<&Mission>, nests: &NestArgs) -> Result<Settings> {
        let file = match &self.config {
            Some(path) => read_config(path).with_context(|| path.display().to_string())?,
            None => SettingsFile::default(),
        };
        let ranges =
            mission.map_or(Vec::new(), |m| ranges([m.forward_range, m.backward_range, m.min_distance]));
        let input: Vec<_> = ranges.iter().map(|(key, value)| (*key, value.as_str())).collect();
        let mut base = Settings::default();
        base.nests.policy = nests.default_policy.unwrap_or(base.nests.policy);
        let mut settings =
            file.resolve_over(base, map, mission.map_or("", |mission| &mission.name), &input)?;
        for pair in &self.set {
            let (key, value) =
                pair.split_once('=').with_context(|| format!("--set {pair}: expected KEY=VALUE"))?;
            settings.set(key.trim(), value).context("--set")?;
        }
        nests.apply(&mut settings)?;
        Ok(settings)
    }
}

fn read_config(path: &Path) -> Result<SettingsFile> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_TEXT_BYTES as u64).read_to_end(&mut bytes)?;
    let file = SettingsFile::parse(&bytes)?;
    if file == SettingsFile::default() {
        output::note(format_args!("{} holds no settings, so the defaults apply", path.display()));
    }
    Ok(file)
}

/// The ranges that are given, as keys and values.
fn ranges(values: [Option<f32>; 3]) -> Vec<(&'static str, String)> {
    let pairs = ["forward_range", "backward_range", "min_distance"].into_iter().zip(values);
    pairs.filter_map(|(key, value)| Some((key, value?.to_string()))).collect()
}

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Nest choice")]
pub(crate) struct NestArgs {
    /// stock (the game's own rule), lists (falls back on a random nest) or nearest (the plugin's) [default: stock
    /// unless --config sets one; in simulate, nearest]
    #[arg(long)]
    pub(crate) policy: Option<Policy>,
    /// route (the true walk) or stock (the game's figure) [default: the policy's own]
    #[arg(long)]
    pub(crate) metric: Option<Metric>,
    /// How far ahead of the bomb the band of preferred nests begins [default: 0]
    #[arg(long, value_name = "UNITS", value_parser = parse_f32, allow_negative_numbers = true)]
    forward_range: Option<f32>,
    /// How far behind the bomb the band ends [default: 3000]
    #[arg(long, value_name = "UNITS", value_parser = parse_f32, allow_negative_numbers = true)]
    backward_range: Option<f32>,
    /// The least straight line from the bomb to an empty nest in the band [default: 1300]
    #[arg(long, value_name = "UNITS", value_parser = parse_f32, allow_negative_numbers = true)]
    min_distance: Option<f32>,
    /// The policy where neither the options nor the settings file set one; `None` for the library's.
    #[arg(skip)]
    default_policy: Option<Policy>,
}

impl NestArgs {
    /// For a command that describes the game as it is.
    pub(crate) fn or_stock(&self) -> Self {
        Self { default_policy: Some(Policy::Stock), ..self.clone() }
    }

    fn apply(&self, settings: &mut Settings) -> Result<()> {
        settings.nests.policy = self.policy.unwrap_or(settings.nests.policy);
        settings.nests.metric = self.metric.or(settings.nests.metric);
        let given = ranges([self.forward_range, self.backward_range, self.min_distance]);
        Ok(given.iter().try_for_each(|(key, value)| settings.set(key, value))?)
    }
}
