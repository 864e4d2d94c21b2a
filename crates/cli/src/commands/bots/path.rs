//! `navwise path`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use navwise_core::tactics::{Bot, Path, PathEnd, PathRequest};
use navwise_core::{AreaId, Side, Team, Vec3};

use crate::args::{MAP_HELP, NestArgs, SceneArgs, note_unfollowed, position};
use crate::output;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  navwise path mvm_decoy.nav --from -87,-1937,418 --to 0,1500,400
  navwise path mvm_decoy.bsp --from -87,-1937,418 --to 0,1500,400 --team blue --stuck 405 --json

With no way through, the path ends as near the goal as it can. The exit status is still 0.")]
pub(crate) struct Args {
    #[arg(help = MAP_HELP)]
    map: PathBuf,
    /// Where the bot stands: X,Y,Z, or in quotes the line that getpos prints
    #[arg(long, value_name = "POS", value_parser = position, allow_hyphen_values = true)]
    from: Vec3,
    /// Where it wants to be
    #[arg(long, value_name = "POS", value_parser = position, allow_hyphen_values = true)]
    to: Vec3,
    /// Keep out of the other team's spawn rooms
    #[arg(long, ignore_case = true)]
    team: Option<TeamName>,
    /// Record a stuck in this area first; name it twice for two
    #[arg(long, value_name = "AREA", value_delimiter = ',')]
    stuck: Vec<u32>,
    /// Record a death in this area first
    #[arg(long, value_name = "AREA", value_delimiter = ',')]
    death: Vec<u32>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TeamName {
    #[value(alias = "2")]
    Red,
    #[value(alias = "blu", alias = "3")]
    Blue,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let mut scene = self.scene.load(&self.map, &NestArgs::default())?;
        note_unfollowed([&scene.stage]);
        let title = scene.title();
        let world = &mut scene.world;
        self.stuck.iter().try_for_each(|&area| world.record_stuck(AreaId(area))).context("--stuck")?;
        self.death.iter().try_for_each(|&area| world.record_death(AreaId(area))).context("--death")?;
        let radius = world.settings().movement.area_search_radius;
        let off_mesh = |flag, point| {
            let (point, map) = (output::position(point), &scene.map.name);
            format!("{flag} {point} is off the mesh: {map} has no open area within {radius} units of it")
        };
        ensure!(world.nearest_area(self.from, radius)?.is_some(), off_mesh("--from", self.from));
        if world.nearest_area(self.to, radius)?.is_none() {
            output::note(off_mesh("--to", self.to));
        }
        let team = self.team.map(|team| if matches!(team, TeamName::Red) { Team::Red } else { Team::Blue });
        let path = world.find_path(&Bot { team, ..Bot::at(self.from) }, &PathRequest::to(self.to))?;
        if self.json {
            return print_json(path, &scene.stage.name);
        }
        output::print(title)?;
        print_text(path, self.to)
    }
}

fn print_json(path: &Path, stage: &str) -> Result<()> {
    #[derive(serde::Serialize)]
    struct Waypoint {
        position: [f32; 3],
        area: u32,
        leave_by: &'static str,
        over_gap: bool,
        crouch: bool,
        facing: Option<&'static str>,
    }
    #[derive(serde::Serialize)]
    struct Answer<'a> {
        stage: &'a str,
        complete: bool,
        end: &'static str,
        cost: f32,
        length: f32,
        areas: Vec<u32>,
        waypoints: Vec<Waypoint>,
    }
    let waypoints = path.waypoints.iter().map(|waypoint| Waypoint {
        position: waypoint.position.to_array(),
        area: waypoint.area.0,
        leave_by: waypoint.leave_by.name(),
        over_gap: waypoint.over_gap,
        crouch: waypoint.crouch,
        facing: waypoint.facing.map(Side::name),
    });
    output::json(&Answer {
        stage,
        complete: path.end == PathEnd::Complete,
        end: path.end.name(),
        cost: path.cost,
        length: path.length,
        areas: path.areas.iter().map(|area| area.0).collect(),
        waypoints: waypoints.collect(),
    })
}

fn print_text(path: &Path, goal: Vec3) -> Result<()> {
    let (mut walked, mut end) = (0.0, None::<Vec3>);
    let rows = path.waypoints.iter().enumerate().map(|(index, waypoint)| {
        walked += end.replace(waypoint.position).map_or(0.0, |last| last.distance(waypoint.position));
        let then = if index + 1 == path.waypoints.len() { "stop" } else { waypoint.leave_by.name() };
        [
            output::units(Some(walked)),
            output::position(waypoint.position),
            waypoint.area.to_string(),
            if waypoint.crouch { format!("{then}, crouched") } else { then.into() },
        ]
    });
    output::print(output::table(&[">Walked", "Waypoint", ">Area", "Then"], rows))?;
    let short = output::units(end.map(|end| end.distance(goal)));
    let verdict = match path.end {
        PathEnd::Complete => "The path is complete".into(),
        PathEnd::BudgetSpent => {
            format!("The search_budget ran out, so the path ends {short} units from the goal")
        }
        _ => format!("There is no way through, so the path ends {short} units from the goal"),
    };
    let areas: Vec<_> = path.areas.iter().map(AreaId::to_string).collect();
    output::print(format_args!(
        "\nAreas ({}): {}\n\n{verdict}. It is {:.0} units long, and costs {:.0} from centre to centre with its penalties.",
        areas.len(),
        areas.join(" "),
        path.length,
        path.cost,
    ))
}
