//! Whether a player's box can walk our paths among the walls of real maps, and what waypoints and followers cost.
//!
//! Arguments: `--failures` lists where each failed walk ended, and `--seed=N` draws other routes.

mod cost;
mod movers;

use std::path::{Path, PathBuf};

use navwise_bench::Random;
use navwise_core::World;
use navwise_core::tactics::{Bot, PathEnd, PathRequest};
use navwise_maps::{GameDirs, Map, MapFiles, Solids};
use navwise_sim::{Body, Hull};

use movers::{Route, SPEED, Walk};

const ROUTES: usize = 500;
const MAPS: [&str; 5] = [
    "mvm_canyonpush_b1b/mvm_canyonpush_b1b.bsp.bz2",
    "mvm_example/mvm_example.bsp",
    "mvm_kelly_rc1b/mvm_kelly_rc1b.bsp",
    "mvm_outlands_rc2/mvm_outlands_rc2.bsp",
    "mvm_smog_b3/mvm_smog_b3.bsp",
];

type Mover = fn(&mut World, &Solids, &Route) -> Walk;
const MOVERS: [(&str, Mover); 3] = [
    ("point", movers::by_point_waypoints),
    ("hull", movers::by_hull_waypoints),
    ("follower", movers::by_follower),
];

/// Routes between the centres of random areas that the box can walk by heading for each area's centre in turn, and
/// how many connected pairs were drawn to find them.
fn walkable_routes(map: &Map, solids: &Solids, hull: Hull, seed: u64) -> (Vec<Route>, usize) {
    let (mut world, mut random) = (World::new(map.mesh.clone()), Random::new(seed));
    let areas: Vec<_> = map.mesh.areas().collect();
    let (mut routes, mut connected) = (Vec::new(), 0);
    while routes.len() < ROUTES {
        let [from, to] = [(); 2].map(|()| areas[random.below(areas.len())]);
        let path =
            world.find_path(&Bot::at(from.id()), &PathRequest::to(to.id())).expect("areas of the mesh");
        if path.end != PathEnd::Complete || from.id() == to.id() {
            continue;
        }
        connected += 1;
        let Some(body) = Body::place(solids, hull, SPEED, from.center()) else { continue };
        let route = Route { body, from: from.id(), to: to.id(), goal: to.center(), length: path.length };
        if movers::by_centers(&map.mesh, solids, &route, &path.areas).arrived {
            routes.push(route);
        }
    }
    (routes, connected)
}

/// Prints one row, and returns each mover's failures in percent.
fn trial(map: &Map, solids: &Solids, hull: Hull, seed: u64) -> [f64; 3] {
    let (routes, connected) = walkable_routes(map, solids, hull, seed);
    let mut world = World::new(map.mesh.clone());
    let mut row = format!("{:<20} {:>2}x{} {connected:>6}", map.name, hull.width, hull.height);
    let failures = MOVERS.map(|(name, mover)| {
        let walks: Vec<_> = routes.iter().map(|route| (route, mover(&mut world, solids, route))).collect();
        let (arrived, failed): (Vec<_>, Vec<_>) = walks.into_iter().partition(|(_, walk)| walk.arrived);
        if name != "point" && std::env::args().any(|argument| argument == "--failures") {
            for (route, walk) in &failed {
                println!("  {name}: from area {} to {} ended at {:.0}", route.from, route.to, walk.end);
            }
        }
        let seconds: f32 = arrived.iter().map(|(_, walk)| walk.seconds).sum();
        let ideal: f32 = arrived.iter().map(|(route, _)| route.length / SPEED).sum();
        let percent = 100.0 * failed.len() as f64 / ROUTES as f64;
        row += &format!(" {percent:>9.1}% {:>5.2}", seconds / ideal);
        percent
    });
    println!("{row}");
    failures
}

fn trials(folder: PathBuf, seed: u64) {
    println!(
        "\nRoutes that fail, of {ROUTES}, and the time taken over that of the shortest line at full speed"
    );
    println!("map                   hull  drawn      point  time       hull  time   follower  time");
    let maps = MAPS.map(|file| {
        let (files, game) = (MapFiles::new(folder.join(file)), GameDirs::default());
        let map = Map::load(&files, &game).expect("a real map");
        let solids =
            Solids::load(&files, &game).expect("a real map").expect("a .bsp").with_floors_of(&map.mesh);
        (map, solids)
    });
    for hull in [Hull::HL2, Hull::TF2] {
        let rows = maps.each_ref().map(|(map, solids)| trial(map, solids, hull, seed));
        let [point, waypoints, follower] =
            [0, 1, 2].map(|mover| rows.iter().map(|row| row[mover]).sum::<f64>() / MAPS.len() as f64);
        println!("{:<33} {point:>9.2}% {waypoints:>15.2}% {follower:>15.2}%", "mean");
    }
}

fn main() {
    cost::wide_bend();
    cost::follower_updates();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/maps/mvm");
    let seed = std::env::args().find_map(|argument| argument.strip_prefix("--seed=")?.parse().ok());
    if folder.is_dir() {
        trials(folder, seed.unwrap_or(1));
    } else {
        println!("\nNo real maps in ../shared: the walking trial is skipped.");
    }
}
