//! The share of random routes that a lone body fails to walk.

use navwise_bench::Random;
use navwise_core::World;
use navwise_core::tactics::{Bot, PathEnd, PathRequest};
use navwise_sim::{Body, Hull, Terrain};

use crate::maps::{SPEED, WalledMap, argument, lists_failures, seed};
use crate::movers::{self, Route, Walk};

const ROUTES: usize = 500;

type Mover = fn(&mut World, &Terrain, &Route) -> Walk;
const MOVERS: [(&str, Mover); 4] = [
    ("waypoints", movers::by_waypoints),
    ("follower", |world, terrain, route| movers::by_follower(world, terrain, route, None)),
    ("0.2 s", |world, terrain, route| movers::by_follower(world, terrain, route, Some((13, 0.0)))),
    ("moving", |world, terrain, route| movers::by_follower(world, terrain, route, Some((13, 40.0)))),
];

/// Routes between the centres of random areas that the box can walk by heading for each area's centre in turn, and
/// how many connected pairs were drawn to find them.
pub(crate) fn walkable_routes(map: &WalledMap, hull: Hull, count: usize) -> (Vec<Route>, usize) {
    let (mut world, mut random) = (World::new(map.mesh.clone()), Random::new(seed()));
    let mut settings = world.settings().clone();
    (settings.tactics.hull_width, settings.tactics.hull_height) = (Some(0.0), Some(0.0));
    world.set_settings(settings).expect("a point");
    let areas: Vec<_> = map.mesh.areas().collect();
    let (mut routes, mut connected) = (Vec::new(), 0);
    while routes.len() < count {
        let [from, to] = [(); 2].map(|()| areas[random.below(areas.len())]);
        let path =
            world.find_path(&Bot::at(from.id()), &PathRequest::to(to.id())).expect("areas of the mesh");
        if path.end != PathEnd::Complete || from.id() == to.id() {
            continue;
        }
        connected += 1;
        let Some(body) = Body::place(&map.terrain, hull, SPEED, from.center()) else { continue };
        let route = Route { body, from: from.id(), to: to.id(), goal: to.center(), length: path.length };
        if movers::by_centers(&map.mesh, &map.terrain, &route, &path.areas).arrived {
            routes.push(route);
        }
    }
    (routes, connected)
}

/// Prints one row, and returns each mover's failures in percent.
fn trial(map: &WalledMap, hull: Hull) -> [f64; MOVERS.len()] {
    let (routes, connected) = walkable_routes(map, hull, ROUTES);
    let mut world = World::new(map.mesh.clone());
    let mut row = format!("{:<20} {:>2}x{} {connected:>6}", map.name, hull.width, hull.height);
    let failures = MOVERS.map(|(name, mover)| {
        let walks = routes.iter().map(|route| (route, mover(&mut world, &map.terrain, route)));
        let (arrived, failed): (Vec<_>, Vec<_>) = walks.partition(|(_, walk)| walk.arrived);
        for (route, walk) in failed.iter().filter(|_| name != "waypoints" && lists_failures()) {
            println!("  {name}: from area {} to {} ended at {:.0}", route.from, route.to, walk.end);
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

pub(crate) fn trials(maps: &[WalledMap]) {
    println!(
        "\nRoutes that fail, of {ROUTES}, and the time taken over that of the shortest line at full speed"
    );
    println!(
        "map                   hull  drawn{}",
        MOVERS.map(|(name, _)| format!(" {name:>10}  time")).concat()
    );
    for hull in [Hull::TF2, Hull::HL2]
        .into_iter()
        .filter(|hull| argument("hull").is_none_or(|width| width == hull.width.to_string()))
    {
        let rows = Vec::from_iter(maps.iter().map(|map| trial(map, hull)));
        let mean = |mover: usize| rows.iter().map(|row| row[mover]).sum::<f64>() / rows.len() as f64;
        println!(
            "{:<33}{}",
            "mean",
            String::from_iter((0..MOVERS.len()).map(|mover| format!(" {:>9.2}%      ", mean(mover))))
        );
    }
}
