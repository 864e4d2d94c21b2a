//! `navwise demo`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use navwise_core::{Area, Bomb, Engineer, Metric, Policy, Settings, World};
use navwise_maps::MapBuilder;
use serde::Serialize;

use crate::{output, save};

const NAME: &str = "mvm_demo";
const POLICIES: [Policy; 3] = [Policy::Stock, Policy::Lists, Policy::Nearest];
/// The table shows the bomb at every third area of its walk.
const STRIDE: usize = 3;

const PICTURE: &str = "\
A synthetic map. Robots carry the bomb (B) up four lanes to the hatch (H), past seven engineer nests (n).

    . H . . . . . n . . . . . . .
                              ^ ^     ^  a ramp up
    . . n . . . . . . . . . n . .
    ^ ^                   v           v  a balcony: one can drop from it, but not climb to it
    . . . n . . . . . n . . . . .
                              ^ ^
    B . . . n . . . . . . . n . .

Where does an engineer teleport in? Each policy's pick, and how far behind (+) or ahead (-) of the bomb it is:
";

const MORAL: &str = "
stock is the game. It measures outward from the hatch, over the balcony, so its distance is wrong below it,
and it refuses the engineer when no nest is in range. lists uses the true distance and falls back on any nest.
nearest, the plugin's default, falls back on the nest nearest the range.";

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  navwise demo
  navwise demo --write demo && navwise report demo/mvm_demo.vmf")]
pub(crate) struct Args {
    /// Also write the map into this folder, as mvm_demo.nav and mvm_demo.vmf
    #[arg(long, value_name = "DIR")]
    write: Option<PathBuf>,
    /// Seeds the draws among equally good nests
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Walk {
    steps: Vec<Step>,
}

#[derive(Serialize)]
struct Step {
    bomb: [f32; 3],
    route: Option<f32>,
    stock: Option<f32>,
    /// By policy.
    picks: BTreeMap<&'static str, Option<Pick>>,
}

#[derive(Serialize)]
struct Pick {
    name: String,
    /// By route; negative ahead of the bomb.
    behind: f32,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let builder = navwise_maps::demo();
        if let Some(folder) = &self.write {
            write_map(&builder, folder)?;
        }
        let mut world = builder.build(NAME)?.stored().world(&Settings::default())?;
        world.set_seed(self.seed);
        let steps = walk(&mut world)?;
        if self.json {
            return output::json(&Walk { steps });
        }
        let picks = |step: &Step| {
            POLICIES.map(|policy| match &step.picks[policy.name()] {
                Some(pick) => format!("{:<12} {:>+6.0}", pick.name, pick.behind),
                None => "NO NEST".into(),
            })
        };
        let rows = steps
            .iter()
            .map(|step| [step.route, step.stock].map(output::units).into_iter().chain(picks(step)));
        let starved = POLICIES.map(|policy| {
            format!(
                "{} of {}",
                steps.iter().filter(|step| step.picks[policy.name()].is_none()).count(),
                steps.len()
            )
        });
        let total = ["refused".into(), String::new()].into_iter().chain(starved);
        let table =
            output::table(&[">To hatch", ">Game says", "stock", "lists", "nearest"], rows.chain([total]));
        output::print(format_args!("{PICTURE}\n{table}\n{MORAL}"))
    }
}

/// Files that an earlier run left are kept, so that the command can be run again.
fn write_map(builder: &MapBuilder, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let path = |extension| folder.join(NAME).with_extension(extension);
    let mut missing = Vec::new();
    for (path, bytes) in [(path("nav"), builder.to_nav()?), (path("vmf"), builder.to_vmf().into_bytes())] {
        match fs::read(&path) {
            Ok(there) if there == bytes => {}
            Ok(_) => bail!(
                "{} exists and differs from the demo's; move it, or name another folder",
                path.display()
            ),
            Err(_) => missing.push((path, bytes)),
        }
    }
    missing.iter().try_for_each(|(path, bytes)| save::create(path, bytes))?;
    output::note(format_args!("wrote {} and its .nav", path("vmf").display()));
    Ok(())
}

fn walk(world: &mut World) -> Result<Vec<Step>> {
    let mesh = world.mesh().clone();
    let mut at = world.bombs().first().and_then(|bomb| mesh.nearest_area(bomb.position, 100.0)).map(Area::id);
    let mut route = Vec::new();
    while let Some(area) = at {
        route.push(mesh.area(area)?);
        at = world.next_toward_hatch(area)?;
    }
    route.into_iter().step_by(STRIDE).map(|area| step(world, area)).collect()
}

fn step(world: &mut World, area: Area) -> Result<Step> {
    world.set_bombs(&[Bomb::at(area.center())])?;
    let route = world.distance(area.id(), Metric::Route)?;
    let mut picks = BTreeMap::new();
    for policy in POLICIES {
        let mut settings = Settings::default();
        settings.nests.policy = policy;
        world.set_settings(settings)?;
        let pick = world.pick_nest(Engineer::Teleport)?.ok().and_then(|nest| {
            let nest_area = world.nest_reports(Engineer::Teleport).ok()?.nth(nest)?.area?;
            let behind = world.distance(nest_area, Metric::Route).ok()?? - route?;
            Some(Pick { name: world.nests()[nest].name.clone(), behind })
        });
        picks.insert(policy.name(), pick);
    }
    Ok(Step { bomb: area.center().into(), route, stock: world.distance(area.id(), Metric::Stock)?, picks })
}
