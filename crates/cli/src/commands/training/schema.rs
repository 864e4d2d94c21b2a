//! `navwise schema`.

use anyhow::Result;
use navwise_core::observe::{Block, Column};
use navwise_maps::{GameDirs, Mission};
use navwise_store::replay::SchemaDescription;

use crate::args::{NestArgs, SettingsArgs};
use crate::output;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  navwise schema
  navwise schema --set observation_schema=1
  navwise schema --set opponent_slots=22 --json
  navwise schema --config navwise.cfg --map mvm_decoy")]
pub(crate) struct Args {
    /// The map whose section of the settings applies
    #[arg(long, value_name = "NAME", requires = "config")]
    map: Option<String>,
    /// Print one JSON object: the "schema" of a replay's description
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: SettingsArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let mission = self
            .settings
            .mission
            .as_ref()
            .map(|path| Mission::load(path, &GameDirs::default()))
            .transpose()?;
        let map = self.map.unwrap_or_default();
        let settings = self.settings.resolve(&map, mission.as_ref(), &NestArgs::default())?.observe;
        if self.json {
            return output::json(&SchemaDescription::new(&settings));
        }
        let schema = settings.schema();
        output::print(format_args!(
            "Schema version {}: {} columns, {}, others {}.\n\n{}\n\nDerived features, a second vector:\n\n{}",
            schema.version(),
            schema.width(),
            if settings.scale_observations { "each divided by its scale" } else { "raw values" },
            if settings.nearest_first { "nearest first" } else { "by ascending index" },
            table(schema.columns()),
            table(schema.columns_of(Block::Derived)),
        ))
    }
}

fn table(columns: impl Iterator<Item = Column>) -> String {
    let rows = columns.enumerate().map(|(index, column)| {
        [
            index.to_string(),
            column.name(),
            column.unit.into(),
            column.scale.to_string(),
            column.meaning.into(),
        ]
    });
    output::table(&[">index", "name", "unit", ">scale", "meaning"], rows)
}
