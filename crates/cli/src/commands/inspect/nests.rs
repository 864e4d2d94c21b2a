//! `navwise nests`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use navwise_core::text::escaped;
use navwise_core::{Bomb, Engineer, Front, NestState, NoNest, Vec3, World};
use navwise_maps::Kind;
use serde::Serialize;

use crate::args::{MAP_HELP, NestArgs, Scene, SceneArgs, position};
use crate::output;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  navwise nests mvm_decoy.vmf --bomb -87.5,-1937.5,418.3
  navwise nests mvm_decoy.bsp --bomb \"setpos -87 -1937 486;setang 0 90 0\"
  navwise nests mvm_mannhattan.bsp --policy nearest --bomb 0,0,0 --engineer walk --json

Finding no nest is an ordinary answer, with exit status 0.")]
pub(crate) struct Args {
    #[arg(help = MAP_HELP)]
    map: PathBuf,
    /// Where a bomb is: X,Y,Z, or the line that getpos prints. Give several for several [default: the map's own]
    #[arg(long, value_name = "POS", value_parser = position, allow_hyphen_values = true)]
    bomb: Vec<Vec3>,
    /// Whether the engineer that asks will teleport or walk
    #[arg(long, value_name = "KIND", default_value_t = Engineer::Teleport)]
    engineer: Engineer,
    /// Leave a dead engineer's buildings on the nests of this name, or on the nest #N
    #[arg(long, value_name = "NAME")]
    stale: Vec<String>,
    /// Put an engineer on the nests of this name, or on the nest #N
    #[arg(long, value_name = "NAME")]
    occupied: Vec<String>,
    /// Seeds the draw among equally good nests
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    nests: NestArgs,
    #[command(flatten)]
    scene: SceneArgs,
}

#[derive(Serialize)]
struct Answer {
    stage: String,
    policy: &'static str,
    metric: &'static str,
    front: f32,
    /// The index of the bomb that sets the front.
    bomb: Option<usize>,
    ignores_blocking: bool,
    nests: Vec<Row>,
    chosen: Option<usize>,
    /// Why none was chosen.
    reason: Option<&'static str>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    origin: [f32; 3],
    distance: Option<f32>,
    verdict: &'static str,
    list: Option<u8>,
    candidate: bool,
    explanation: String,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let mut scene = self.scene.load(&self.map, &self.nests.or_stock())?;
        scene.need_hatch()?;
        scene.note_on_nests();
        mark(&mut scene, &self.stale, |state| state.stale = true)?;
        mark(&mut scene, &self.occupied, |state| state.occupied = true)?;
        let title = scene.title();
        let world = &mut scene.world;
        self.place_bombs(world)?;
        world.set_seed(self.seed);
        let (front, pick) = (world.front()?, world.pick_nest(self.engineer)?);
        let answer = Answer {
            stage: scene.stage.name.clone(),
            policy: world.settings().nests.policy.name(),
            metric: world.settings().nests.metric_in_use().name(),
            front: front.distance,
            bomb: front.bomb,
            ignores_blocking: front.ignores_blocking,
            nests: rows(world, self.engineer)?,
            chosen: pick.ok(),
            reason: pick.err().map(NoNest::name),
        };
        if self.json {
            return output::json(&answer);
        }
        output::print(format_args!("{}: policy {}, metric {}", title, answer.policy, answer.metric))?;
        output::print(describe_front(world, front))?;
        if !answer.nests.is_empty() {
            output::print(format_args!("{}\n", answer.table()))?;
        }
        output::print(escaped(&answer.conclusion(pick, self.engineer)))
    }

    fn place_bombs(&self, world: &mut World) -> Result<()> {
        if self.bomb.is_empty() {
            return Ok(());
        }
        for &bomb in &self.bomb {
            world.set_bombs(&[Bomb::at(bomb)])?;
            if world.front()?.bomb.is_none() {
                let place = output::position(bomb);
                output::note(format_args!("the bomb at {place} is ignored: {}", why_ignored(world, bomb)?));
            }
        }
        Ok(world.set_bombs(&self.bomb.iter().copied().map(Bomb::at).collect::<Vec<_>>())?)
    }
}

fn why_ignored(world: &World, bomb: Vec3) -> Result<&'static str> {
    let settings = world.settings();
    let Some(area) = world.nearest_area(bomb, settings.movement.area_search_radius)? else {
        return Ok("it is off the mesh");
    };
    Ok(match world.distance(area, settings.nests.metric_in_use())? {
        None => "its area has no distance to the hatch",
        Some(_) => "the game counts a bomb only once it is nearer the hatch than the map's far end",
    })
}

fn mark(scene: &mut Scene, patterns: &[String], change: impl Fn(&mut NestState)) -> Result<()> {
    for pattern in patterns {
        let map = scene.stage.state.map();
        let named =
            map.named(pattern, "nest", |kind| kind == Kind::Nest).with_context(|| map.name.clone())?;
        let nests = map.entities.iter().enumerate().filter(|(_, entity)| entity.kind == Kind::Nest);
        for (nest, _) in nests.enumerate().filter(|(_, (entity, _))| named.contains(entity)) {
            let mut state = scene.world.nests()[nest].state;
            change(&mut state);
            scene.world.set_nest_state(nest, state)?;
        }
    }
    Ok(())
}

fn rows(world: &World, engineer: Engineer) -> Result<Vec<Row>> {
    let reports = world.nests().iter().zip(world.nest_reports(engineer)?).enumerate();
    let rows = reports.map(|(index, (nest, report))| {
        Ok(Row {
            name: nest.name.clone(),
            origin: nest.origin.into(),
            distance: report.distance,
            verdict: report.verdict.name(),
            list: report.verdict.list(),
            candidate: report.candidate,
            explanation: world.explain_nest(index, engineer)?,
        })
    });
    rows.collect()
}

fn describe_front(world: &World, front: Front) -> String {
    let (settings, distance) = (&world.settings().nests, front.distance);
    let lead = match front.bomb.map(|bomb| output::position(world.bombs()[bomb].position)) {
        Some(place) => format!("The bomb at {place} is {distance:.0} from the hatch."),
        None => format!("No bomb counts, so the front is the map's far end, {distance:.0} from the hatch."),
    };
    let blocking = if front.ignores_blocking {
        " Blocking cuts it off, so these distances ignore blocking."
    } else {
        ""
    };
    let (near, far) = (distance - settings.forward_range, distance + settings.backward_range);
    format!("{lead}{blocking}\nNests are preferred in the band from {near:.0} to {far:.0}.\n")
}

impl Answer {
    fn table(&self) -> String {
        let rows = self.nests.iter().enumerate().map(|(index, nest)| {
            let taken = if self.chosen == Some(index) {
                "; taken"
            } else if nest.candidate {
                "; lost the draw"
            } else {
                ""
            };
            [
                format!("{}{index}", if self.chosen == Some(index) { "* " } else { "" }),
                nest.label().into(),
                output::position(nest.origin.into()),
                output::units(nest.distance),
                nest.verdict.into(),
                format!("{}{taken}", nest.explanation),
            ]
        });
        output::table(&[">#", "Nest", "Origin", ">Distance", "Verdict", "Why"], rows)
    }

    fn conclusion(&self, pick: std::result::Result<usize, NoNest>, engineer: Engineer) -> String {
        let who = if engineer == Engineer::Walk { "A walking engineer" } else { "A teleporting engineer" };
        match pick {
            Err(reason) => format!("{who} gets no nest: {}.", reason.explain()),
            Ok(index) => {
                let equals = self.nests.iter().filter(|nest| nest.candidate).count();
                let draw =
                    if equals > 1 { format!(", drawn from {equals} equally good") } else { String::new() };
                format!(
                    "{who} takes {} (nest {index}){draw}: {}.",
                    self.nests[index].label(),
                    self.nests[index].explanation
                )
            }
        }
    }
}

impl Row {
    fn label(&self) -> &str {
        if self.name.is_empty() { "(unnamed)" } else { &self.name }
    }
}
