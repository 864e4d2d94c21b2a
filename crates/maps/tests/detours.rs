//! Robots that follow the avoid volumes of Valve's own maps never give up. The maps are in `../shared/maps`.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::path::Path;

use navwise_core::tactics::{Bot, Goal, Progress, Turn};
use navwise_core::watch::{Event, Look, Robot};
use navwise_core::{BotId, Settings, Team, Vec3, World};
use navwise_maps::{Entity, GameDirs, Kind, Map, MapFiles};

/// A quarter of a second at the pace of the slowest giants, 100 units a second.
const STRIDE: f32 = 25.0;
const AVOID_MULTIPLIER: f32 = 25.0;

/// The areas' centres along the game's cheapest way, where each of `volumes` multiplies the cost.
fn way(world: &World, volumes: &[&Entity], from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
    let areas: Vec<_> = world.mesh().areas().collect();
    let [start, end] = [from, to].map(|at| world.mesh().nearest_area(at, 1000.0).unwrap().index());
    let mut came_from = vec![None; areas.len()];
    let mut frontier = BinaryHeap::from([Reverse((0, start, start))]);
    while let Some(Reverse((cost, here, before))) = frontier.pop() {
        if came_from[here].is_some() {
            continue;
        }
        came_from[here] = Some(before);
        for link in areas[here].links().filter(|link| world.settings().movement.allows(link.rise)) {
            let inside = volumes.iter().filter(|volume| volume.contains(link.to.center())).count();
            let step = link.length * AVOID_MULTIPLIER.powi(inside as i32);
            frontier.push(Reverse((cost + step as u64, link.to.index(), here)));
        }
    }
    came_from[end]?;
    let back = std::iter::successors(Some(end), |&area| came_from[area].filter(|_| area != start));
    let mut centers: Vec<_> = back.map(|area| areas[area].center()).collect();
    centers.reverse();
    Some(centers)
}

/// Where the bot is at each turn.
fn strides(way: &[Vec3]) -> Vec<Vec3> {
    let (mut at, mut ahead, mut places) = (way[0], &way[1..], Vec::new());
    while !ahead.is_empty() {
        let mut left = STRIDE;
        while let Some(&next) = ahead.first().filter(|next| next.distance(at) <= left) {
            (left, at, ahead) = (left - next.distance(at), next, &ahead[1..]);
        }
        at = ahead.first().map_or(at, |&next| at.move_towards(next, left));
        places.push(at);
    }
    places
}

/// A robot without a nest carries the bomb.
fn watched_gives_up(world: &mut World, nest: Option<usize>, places: &[Vec3]) -> Option<Vec3> {
    let mut robot = Robot::new(BotId::new(1).unwrap(), Team::Blue, Vec3::ZERO);
    (robot.nest, robot.carrier, robot.heading) = (nest, nest.is_none(), Vec3::X);
    let mut look = Look::default();
    look.top_speed = 4.0 * STRIDE;
    world.watch_spawned(robot.bot);
    places.iter().copied().find(|&place| {
        robot.position = place;
        world.set_time(world.time() + 0.25).unwrap();
        world.report_robot(Event::Turn, &robot).unwrap();
        world.report_look(robot.bot, &look).unwrap();
        world.report_robot(Event::Turn, &robot).unwrap().give_up.is_some()
    })
}

/// Under the rule for bots whose way we choose.
fn strict_gives_up(world: &mut World, goal: Vec3, places: &[Vec3]) -> bool {
    let id = BotId::new(2).unwrap();
    world.set_goal(id, Goal::at(goal)).unwrap();
    places.iter().any(|&place| {
        let progress = world.end_turn(&Bot::new(id, Team::Blue, place), &Turn::default());
        matches!(progress, Ok(Progress::GaveUp { .. }))
    })
}

fn no_robot_gives_up_on(name: &str) {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../../shared/maps/mvm/{name}/{name}.vmf"));
    let map = Map::load(&MapFiles::new(path), &GameDirs::default()).unwrap();
    let mut settings = Settings::default();
    settings.tactics.patience = settings.tactics.min_patience;
    let mut world = map.stored().world(&settings).unwrap();
    world.clear_blocked();
    let hatch = world.hatch().unwrap();
    let spawns =
        map.of_kind(Kind::SpawnPoint).filter(|point| point.team == Team::Blue as i32 && point.enabled);
    let spawn = spawns.map(|point| point.origin).find(|&at| way(&world, &[], at, hatch).is_some()).unwrap();

    // A map switches its volumes on by name, one group a wave.
    let groups: BTreeSet<_> = map.of_kind(Kind::NavAvoid).map(|volume| &volume.name).collect();
    let (mut walked, mut has_real_detour) = (BTreeSet::new(), false);
    for (number, group) in groups.into_iter().enumerate() {
        let volumes: Vec<_> = map.of_kind(Kind::NavAvoid).filter(|volume| volume.name == *group).collect();
        let nest = number % world.nests().len();
        let origin = world.nests()[nest].origin;
        // The last is far worse than any volume: the bot is sent round by a nest.
        let trips = [
            (None, vec![spawn, hatch]),
            (Some(nest), vec![spawn, origin]),
            (None, vec![spawn, origin, hatch]),
        ];
        for (errand, stops) in trips {
            let legs = stops.windows(2).map(|leg| way(&world, &volumes, leg[0], leg[1]).unwrap());
            let (places, goal) = (strides(&legs.flatten().collect::<Vec<_>>()), stops[stops.len() - 1]);
            if walked.insert(places.len()) {
                assert_eq!(watched_gives_up(&mut world, errand, &places), None, "{errand:?}, {group}");
                has_real_detour = has_real_detour || strict_gives_up(&mut world, goal, &places);
            }
        }
    }
    eprintln!("{name}: {} walks, {} turns", walked.len(), walked.iter().sum::<usize>());
    assert!(has_real_detour, "no walk would have made a stricter rule give up");
}

#[test]
#[ignore = "needs ../shared"]
fn no_robot_gives_up_on_mannhattan() {
    no_robot_gives_up_on("mvm_mannhattan");
}

#[test]
#[ignore = "needs ../shared"]
fn no_robot_gives_up_on_decoy() {
    no_robot_gives_up_on("mvm_decoy");
}
