//! `navwise distances`.

use std::path::PathBuf;

use anyhow::Result;
use navwise_core::Metric;
use serde::Serialize;

use crate::args::{MAP_HELP, NestArgs, SceneArgs, note_unfollowed};
use crate::output;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  navwise distances mvm_mannhattan.bsp
  navwise distances mvm_mannhattan.bsp --metric stock --json
  navwise distances mvm_decoy.nav --hatch -87,-1937,418")]
pub(crate) struct Args {
    #[arg(help = MAP_HELP)]
    map: PathBuf,
    /// route (the true walk) or stock (the game's figure, which is wrong around one-way drops) [default: the
    /// settings', which is route]
    #[arg(long)]
    metric: Option<Metric>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneArgs,
}

#[derive(Serialize)]
struct Distances {
    stage: String,
    metric: &'static str,
    hatch_area: u32,
    areas: Vec<AreaDistance>,
}

#[derive(Serialize)]
struct AreaDistance {
    id: u32,
    distance: Option<f32>,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let scene = self.scene.load(&self.map, &NestArgs::default())?;
        let hatch_area = scene.need_hatch()?.0;
        note_unfollowed([&scene.stage]);
        let metric = self.metric.unwrap_or(scene.world.settings().nests.metric_in_use());
        let mut areas = Vec::new();
        for area in scene.map.mesh.areas() {
            areas.push(AreaDistance { id: area.id().0, distance: scene.world.distance(area.id(), metric)? });
        }
        if self.json {
            return output::json(&Distances {
                stage: scene.stage.name,
                metric: metric.name(),
                hatch_area,
                areas,
            });
        }
        let rows = scene.map.mesh.areas().zip(&areas).map(|(area, row)| {
            [row.id.to_string(), output::units(row.distance), output::position(area.center())]
        });
        output::print(output::table(&[">Area", ">Distance", "Centre"], rows))?;
        let reached = || areas.iter().filter_map(|area| area.distance);
        output::print(format_args!(
            "\n{}: by the {} metric, {} of {} areas have a distance to the hatch (area {hatch_area}); the largest is {}.",
            scene.title(),
            metric,
            reached().count(),
            areas.len(),
            output::units(reached().reduce(f32::max)),
        ))
    }
}
