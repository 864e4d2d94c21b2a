//! `navwise info`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use navwise_core::text::escaped;
use navwise_maps::Kind;
use serde::Serialize;

use crate::args::{MAP_HELP, NestArgs, Scene, SceneArgs};
use crate::output;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  navwise info mvm_decoy.bsp
  navwise info mvm_mannhattan.bsp --stage stored
  navwise info mvm_decoy --game-dir ~/tf2/tf --json")]
pub(crate) struct Args {
    #[arg(help = MAP_HELP)]
    map: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneArgs,
}

const COUNTED: [(&str, Kind); 10] = [
    ("nests", Kind::Nest),
    ("sentry_hints", Kind::SentryHint),
    ("teleporter_hints", Kind::TeleporterHint),
    ("bombs", Kind::Bomb),
    ("capture_zones", Kind::CaptureZone),
    ("spawn_rooms", Kind::SpawnRoom),
    ("spawn_points", Kind::SpawnPoint),
    ("avoid_volumes", Kind::NavAvoid),
    ("prefer_volumes", Kind::NavPrefer),
    ("blockers", Kind::NavBlocker),
];

#[derive(Serialize)]
struct Info<'a> {
    map: &'a str,
    stage: &'a str,
    mesh_file: &'a str,
    version: u32,
    subversion: Option<u32>,
    areas: usize,
    links: usize,
    ladders: usize,
    has_visibility: bool,
    entities_file: Option<&'a str>,
    entities: Option<BTreeMap<&'static str, usize>>,
    disabled: Option<BTreeMap<&'static str, usize>>,
    blocked_areas: usize,
    hatch: Option<[f32; 3]>,
    hatch_area: Option<u32>,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let Scene { stage, world, .. } = self.scene.load(&self.map, &NestArgs::default())?;
        let (state, map) = (&stage.state, stage.state.map());
        let disabled = |kind| state.of_kind(kind).filter(|(_, enabled)| !enabled).count();
        let nav = map.mesh.nav_info().cloned().unwrap_or_default();
        let entities_file = map.entities_source.as_deref().ok();
        let info = Info {
            map: &map.name,
            stage: &stage.name,
            mesh_file: &map.mesh_source,
            version: nav.version,
            subversion: nav.subversion,
            areas: map.mesh.area_count(),
            links: nav.links,
            ladders: nav.ladders,
            has_visibility: map.mesh.has_visibility(),
            entities_file,
            entities: entities_file
                .map(|_| COUNTED.map(|(key, kind)| (key, map.of_kind(kind).count())).into()),
            disabled: entities_file.map(|_| COUNTED.map(|(key, kind)| (key, disabled(kind))).into()),
            blocked_areas: map.mesh.areas().filter(|area| state.is_blocked(area.id())).count(),
            hatch: world.hatch().map(Into::into),
            hatch_area: world.hatch_area().map(|area| area.0),
        };
        if self.json {
            return output::json(&info);
        }
        let mut lines = info.mesh_lines();
        lines.push(line("entities", map.entities_source.as_ref().unwrap_or_else(|missing| missing)));
        if entities_file.is_some() || info.blocked_areas > 0 {
            lines.extend([line("  stage", info.stage), line("  blocked areas", info.blocked_areas)]);
        }
        if entities_file.is_some() {
            lines.extend(COUNTED.map(|(key, kind)| {
                let count = match (map.of_kind(kind).count(), disabled(kind)) {
                    (all, 0) => all.to_string(),
                    (all, disabled) => format!("{all} ({disabled} disabled)"),
                };
                line(&format!("  {}", key.replace('_', " ")), count)
            }));
            let place = info.hatch_area.map_or("off the mesh".into(), |area| format!("on area {area}"));
            lines.push(line(
                "  hatch",
                world.hatch().map_or("none".into(), |at| format!("{}, {place}", output::position(at))),
            ));
        }
        output::print(lines.join("\n"))
    }
}

impl Info<'_> {
    fn mesh_lines(&self) -> Vec<String> {
        let subversion = self.subversion.map_or(String::new(), |subversion| format!(".{subversion}"));
        vec![
            line("map", self.map),
            line("mesh", self.mesh_file),
            line("  version", format_args!("{}{subversion}", self.version)),
            line("  areas", self.areas),
            line("  links", self.links),
            line("  ladders", self.ladders),
            line("  visibility", if self.has_visibility { "stored" } else { "none; nav_analyze adds it" }),
        ]
    }
}

fn line(label: &str, value: impl std::fmt::Display) -> String {
    format!("{label:<20}{}", escaped(&value))
}
