//! How followers share what they learn of a door that the mesh does not show, and how soon they use it again.

use navwise_core::tactics::{Bot, Follow, FollowStatus, PathEnd, PathRequest};
use navwise_core::{BotId, Team, Vec3, World};
use navwise_maps::Bounds;
use navwise_sim::{Body, Hull, Obstacles, TICK_SECONDS};

use crate::maps::WalledMap;
use crate::movers::Route;
use crate::routes::walkable_routes;

const DOORS_PER_MAP: usize = 2;
/// A teammate sets out along the route after every so many ticks.
const TICKS_BETWEEN_BOTS: u32 = 333;
/// The door is shut for five minutes, which takes the wait between two tries to its longest, and then open for as long.
const SHUT_TICKS: u32 = 20_000;

/// A wall across the link in the middle of a route, if the way round it is much longer.
fn door_on(world: &mut World, route: &Route) -> Option<Bounds> {
    let (mesh, bot) = (world.mesh().clone(), Bot::at(route.from));
    let areas = world.find_path(&bot, &PathRequest::to(route.to)).ok()?.areas.clone();
    let (first, second) = (mesh.area(*areas.get(areas.len() / 2)?).ok()?, *areas.get(areas.len() / 2 + 1)?);
    let link =
        first.links().find(|link| link.to.id() == second && link.rise.abs() < 18.0 && link.gap == 0.0)?;
    let [low, high] = first.quad().portal(link.side?, link.to.quad());
    let door = Bounds { min: low - Vec3::new(4.0, 4.0, 20.0), max: high + Vec3::new(4.0, 4.0, 200.0) };
    world.set_link_cost(first.id(), second, 1e6).ok()?;
    let round = world.find_path(&bot, &PathRequest::to(route.to)).ok()?;
    let is_detour = round.end == PathEnd::Complete && round.cost < 1e6 && round.length > route.length + 500.0;
    world.clear_costs();
    (is_detour && low.distance(high) >= 64.0).then_some(door)
}

/// Gives the trips and the stuck ones while the door is shut, and the seconds until a bot passes through it afterwards.
fn trial(map: &WalledMap, route: &Route, door: Bounds) -> (u32, u32, Option<f32>) {
    let mut world = World::new(map.mesh.clone());
    let mut walkers: Vec<(BotId, Body, bool)> = Vec::new();
    let (mut trips, mut stuck) = (0, 0);
    for tick in 0..2 * SHUT_TICKS {
        world.set_time(f64::from(tick) * f64::from(TICK_SECONDS)).expect("a later time");
        let is_shut = tick < SHUT_TICKS;
        if tick % TICKS_BETWEEN_BOTS == 0 {
            let id = BotId::new((tick / TICKS_BETWEEN_BOTS % 64).into()).expect("a bot's number");
            world.bot_spawned(id);
            world
                .follow(&Bot::new(id, Team::Blue, route.from), &Follow::to(route.to))
                .expect("areas of the mesh");
            walkers.retain(|walker| walker.0 != id);
            walkers.push((id, route.body, false));
            trips += u32::from(is_shut);
        }
        let boxes = [door];
        let obstacles = Obstacles { boxes: &boxes[..is_shut.into()], ..Obstacles::of(&map.terrain) };
        for (id, body, was_stuck) in &mut walkers {
            let guidance = world.update_follower(*id, &body.motion()).expect("a finite body");
            body.step(&obstacles, &body.following(&guidance), TICK_SECONDS);
            stuck += u32::from(guidance.status == FollowStatus::Stuck && !std::mem::replace(was_stuck, true));
            if !is_shut && body.position.clamp(door.min, door.max) == body.position {
                return (trips, stuck, Some((tick - SHUT_TICKS) as f32 * TICK_SECONDS));
            }
        }
        walkers.retain(|(_, body, _)| !route.is_done(body));
    }
    (trips, stuck, None)
}

pub(crate) fn trials(maps: &[WalledMap]) {
    println!("\nA door that is shut for five minutes, with a bot setting out every 5 s");
    println!("map                  doors  trips  stuck  seconds until it is used again");
    for map in maps {
        let mut world = World::new(map.mesh.clone());
        let (routes, _) = walkable_routes(map, Hull::TF2, 60);
        let doors =
            routes.iter().filter_map(|route| Some((route, door_on(&mut world, route)?))).take(DOORS_PER_MAP);
        let results = Vec::from_iter(doors.map(|(route, door)| trial(map, route, door)));
        let (trips, stuck) =
            results.iter().fold((0, 0), |sums, result| (sums.0 + result.0, sums.1 + result.1));
        let waits =
            results.iter().map(|result| result.2.map_or("never".into(), |seconds| format!("{seconds:.0}")));
        println!(
            "{:<20} {:>5} {trips:>6} {stuck:>6}  {}",
            map.name,
            results.len(),
            Vec::from_iter(waits).join(" ")
        );
    }
}
