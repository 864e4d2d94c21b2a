//! The time that waypoints and followers take.

use std::hint::black_box;

use navwise_bench::{Random, race, samples};
use navwise_core::tactics::{Bot, Follow, Motion, PathEnd, PathRequest};
use navwise_core::{AreaId, BotId, Vec3, World};

/// Walks a follower to its goal with no walls, and returns what it was told of the body in each tick.
fn record_walk(world: &mut World, id: BotId, bot: &Bot, from: Vec3, to: AreaId) -> Vec<Motion> {
    world.follow(bot, &Follow::to(to)).expect("areas of the mesh");
    let (mesh, mut motions) = (world.mesh().clone(), Vec::new());
    let waypoints = world.follower_waypoints(id);
    let mut position = from;
    for waypoint in waypoints {
        while position != waypoint.position {
            let velocity = (waypoint.position - position).normalize_or_zero() * 300.0;
            position = position.move_towards(waypoint.position, 4.5);
            let floor =
                mesh.nearest_area(position, 200.0).map_or(position, |area| area.quad().floor_point(position));
            motions.push(Motion::new(position.with_z(floor.z), velocity, true));
        }
    }
    motions
}

/// Replays recorded walks, so that only the library is timed. Repaths on the way are included.
pub(crate) fn follower_updates() {
    println!("\nA path and a follower's update, in microseconds, with TF2's hull in the settings");
    println!("mesh               prepare ms  point path  hull path   update  update/path  allocations");
    for sample in samples() {
        let (mut plain, mut world) = (World::new(sample.mesh.clone()), World::new(sample.mesh.clone()));
        let mut settings = world.settings().clone();
        (settings.tactics.hull_width, settings.tactics.hull_height) = (Some(48.0), Some(82.0));
        world.set_settings(settings).expect("a hull within the limits");
        let mut settings = plain.settings().clone();
        (settings.tactics.hull_width, settings.tactics.hull_height) = (Some(0.0), Some(0.0));
        plain.set_settings(settings).expect("a hull within the limits");
        let [prepare] = race(1, [&mut || world.prepare_paths()]);
        let (areas, mut random, id) =
            (Vec::from_iter(sample.mesh.areas()), Random::new(1), BotId::new(1).expect("a number"));
        let mut walks = Vec::new();
        while walks.len() < 100 {
            let [from, to] = [(); 2].map(|()| areas[random.below(areas.len())]);
            let bot = Bot { id: Some(id), ..Bot::at(from.id()) };
            if world
                .find_path(&bot, &PathRequest::to(to.id()))
                .is_ok_and(|path| path.end == PathEnd::Complete)
            {
                walks.push((bot, to.id(), record_walk(&mut world, id, &bot, from.center(), to.id())));
            }
        }
        let paths = |world: &mut World| {
            walks.iter().for_each(|(bot, to, _)| _ = black_box(world.find_path(bot, &PathRequest::to(*to))));
        };
        let replay = |world: &mut World| {
            for (bot, to, motions) in &walks {
                world.new_round();
                world.follow(bot, &Follow::to(*to)).expect("areas of the mesh");
                for motion in motions {
                    world.set_time(world.time() + 0.015).expect("a later time");
                    black_box(world.update_follower(id, motion)).expect("a finite body");
                }
            }
        };
        let [point] = race(5, [&mut || paths(&mut plain)]);
        let [hull] = race(5, [&mut || paths(&mut world)]);
        let [whole] = race(5, [&mut || replay(&mut world)]);
        let allocations = allocation_counter::measure(|| replay(&mut world)).count_total;
        let update = (whole - hull) * 1e6 / walks.iter().map(|walk| walk.2.len()).sum::<usize>() as f64;
        let [point, hull] = [point, hull].map(|seconds| seconds * 1e6 / walks.len() as f64);
        println!(
            "{:<18} {:>10.1} {point:>11.1} {hull:>10.1} {update:>8.3} {:>12.3} {allocations:>12}",
            sample.name,
            prepare * 1e3,
            update / point,
        );
    }
}
