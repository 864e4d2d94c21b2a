use glam::Vec3;

use super::*;
use crate::tactics::test_support::*;
use crate::tactics::{Move, PathRequest};
use crate::testing::{cell, drawn, middle};
use crate::{Error, MeshBuilder, Quad, World};

const TICK: f64 = 0.015;
const RING: [&str; 3] = [".....", ".###.", "....."];

fn standing(position: Vec3) -> Motion {
    Motion { position, velocity: Vec3::ZERO, on_ground: true }
}

fn following(rows: &[&str], goal: AreaId) -> World {
    let mut world = world(&drawn(rows));
    world.follow(&red(middle(0, 0)), &Follow::to(goal)).unwrap();
    world
}

fn tick(world: &mut World, position: Vec3) -> Guidance {
    world.set_time(world.time() + TICK).unwrap();
    world.update_follower(id(1), &standing(position)).unwrap()
}

/// Moves a point as it is told, where `is_free` lets it, until it has the status or 20 seconds have passed.
fn walk_until(
    world: &mut World,
    position: &mut Vec3,
    status: FollowStatus,
    is_free: impl Fn(Vec3) -> bool,
) -> bool {
    (0..1333).any(|_| {
        let guidance = tick(world, *position);
        for step in [guidance.direction * Vec3::X, guidance.direction * Vec3::Y] {
            if is_free(*position + step * 4.0) {
                *position += step * 4.0;
            }
        }
        guidance.status == status
    })
}

fn goes_by_the_far_side(world: &World) -> bool {
    world.follower_waypoints(id(1)).iter().any(|waypoint| waypoint.position.y > 200.0)
}

#[test]
fn a_follower_tells_the_way_and_the_distance_and_arrives() {
    let (mut world, mut position) = (following(&RING, cell(4, 0)), middle(0, 0));
    let first = tick(&mut world, position);
    assert_eq!((first.status, first.direction, first.distance_left), (FollowStatus::Moving, Vec3::X, 400.0));
    assert!(first.look_at.x > first.move_to.x && first.look_at.z > 60.0 && !first.jump && !first.crouch);
    assert!(walk_until(&mut world, &mut position, FollowStatus::Arrived, |_| true));
    assert!(position.distance(middle(4, 0)) <= 24.0);
    assert!((0..400).all(|_| tick(&mut world, position).status == FollowStatus::Arrived));
}

#[test]
fn a_bot_that_turns_at_once_does_not_zigzag() {
    let mut world = following(&RING, cell(4, 0));
    let mut motion = Motion { velocity: Vec3::Y * 400.0, ..standing(middle(0, 0)) };
    for _ in 0..20 {
        motion.velocity = world.update_follower(id(1), &motion).unwrap().direction * 400.0;
        motion.position += motion.velocity * TICK as f32;
    }
    assert!(motion.velocity.y.abs() < 10.0, "{motion:?}");
}

#[test]
fn a_follower_steps_round_a_post_that_the_mesh_does_not_show() {
    let (mut world, mut position) = (following(&["....."], cell(4, 0)), middle(0, 0));
    let is_free = |point: Vec3| (point - middle(2, 0)).abs().max_element() > 20.0;
    assert!(walk_until(&mut world, &mut position, FollowStatus::Arrived, is_free));
    assert_eq!(stucks(&world, 2), 0);
}

#[test]
fn a_stuck_bot_and_its_teammates_go_another_way() {
    let (mut world, mut position) = (following(&RING, cell(4, 1)), middle(0, 0));
    let mate = Bot::new(id(2), Team::Red, middle(2, 0));
    let cost = |world: &mut World| world.find_path(&mate, &PathRequest::to(cell(3, 0))).unwrap().cost;
    let (before, is_free) =
        (cost(&mut world), |point: Vec3| point.y > 200.0 || !(290.0..310.0).contains(&point.x));
    assert!(walk_until(&mut world, &mut position, FollowStatus::Stuck, is_free));
    assert!(goes_by_the_far_side(&world));
    // The teammate starts on the area where the bot stands, so only the link can make its path cost more.
    assert_eq!(cost(&mut world), before + world.settings().penalties.stuck_cost);
    assert!(walk_until(&mut world, &mut position, FollowStatus::Arrived, is_free));
}

#[test]
fn a_wedged_chaser_gets_stuck_however_its_goal_is_renewed() {
    for anew in [false, true] {
        let mut world = following(&RING, cell(4, 0));
        let stuck = (0..300).any(|step| {
            let goal = middle(4, 0) + Vec3::Y * (step % 100) as f32 * 2.0;
            match anew {
                true => _ = world.follow(&red(middle(0, 0)), &Follow::to(goal)).unwrap(),
                false => assert!(world.move_follower_goal(id(1), goal).unwrap()),
            }
            tick(&mut world, middle(0, 0)).status == FollowStatus::Stuck
        });
        assert!(stuck);
    }
}

#[test]
fn a_follower_sets_out_again_when_its_goal_moves_away() {
    let (mut world, mut position) = (following(&RING, cell(1, 0)), middle(0, 0));
    for goal in [middle(1, 0), middle(1, 0) + Vec3::X * 40.0, middle(2, 2)] {
        world.move_follower_goal(id(1), goal).unwrap();
        assert!(walk_until(&mut world, &mut position, FollowStatus::Arrived, |_| true));
        assert!(position.distance(goal) <= 24.0, "{position} for {goal}");
    }
}

#[test]
fn a_follower_repaths_when_the_way_closes_and_waits_with_no_stuck_when_there_is_none() {
    let (mut world, mut position) = (following(&RING, cell(4, 0)), middle(0, 0));
    world.set_blocked(cell(3, 0), true).unwrap();
    assert!(tick(&mut world, position).repathed && goes_by_the_far_side(&world));
    world.set_blocked(cell(3, 2), true).unwrap();
    assert!(walk_until(&mut world, &mut position, FollowStatus::NoWay, |_| true));
    assert!((0..600).all(|_| tick(&mut world, position).status == FollowStatus::NoWay));
    assert_eq!(stucks(&world, 2), 0);
    world.set_blocked(cell(3, 0), false).unwrap();
    assert!(walk_until(&mut world, &mut position, FollowStatus::Arrived, |_| true));
}

#[test]
fn repaths_are_spread_over_ticks() {
    let mut world = world(&drawn(&RING));
    for bot in 0..32 {
        world.follow(&Bot::new(id(bot), Team::Red, middle(0, 0)), &Follow::to(cell(4, 0))).unwrap();
    }
    world.set_blocked(cell(2, 0), true).unwrap();
    for step in 1..=17 {
        world.set_time(f64::from(step) * TICK).unwrap();
        let repaths =
            (0..32).filter(|&bot| world.update_follower(id(bot), &standing(middle(0, 0))).unwrap().repathed);
        assert_eq!(repaths.count(), if step <= 16 { 2 } else { 0 });
    }
}

#[test]
fn a_teleport_gets_a_new_path_and_a_place_far_from_the_mesh_a_status() {
    let (mut world, mut position) = (following(&RING, cell(4, 0)), middle(3, 2));
    assert_eq!(tick(&mut world, position).status, FollowStatus::OffPath);
    assert!(walk_until(&mut world, &mut Vec3::splat(1e30), FollowStatus::OffMesh, |_| false));
    assert!(walk_until(&mut world, &mut position, FollowStatus::Arrived, |_| true));
}

#[test]
fn walking_back_onto_the_mesh_is_no_stuck() {
    let mut world = following(&RING, cell(4, 0));
    let mut position = middle(0, 0) - Vec3::X * 450.0;
    assert!(walk_until(&mut world, &mut position, FollowStatus::Arrived, |_| true));
    assert_eq!(stucks(&world, 0), 0);
}

#[test]
fn a_follower_jumps_for_a_ledge_lets_go_of_the_button_and_crouches_in_the_air() {
    let (mut world, mut position) = (following(&[".6"], cell(1, 0)), middle(0, 0));
    while !tick(&mut world, position).jump {
        position.x += 1.0;
        assert!(position.x < 84.0);
    }
    assert!(position.x > 68.0 && !tick(&mut world, position).jump);
    let in_air = Motion { on_ground: false, ..standing(position + Vec3::Z * 10.0) };
    assert!(world.update_follower(id(1), &in_air).unwrap().crouch);
}

#[test]
fn on_a_ladder_a_follower_faces_it_and_looks_up() {
    let mut builder = row(1);
    builder.add_area(AreaId(2), Quad::flat([100.0, 0.0], [200.0, 100.0], 300.0), 0).unwrap();
    let foot = Vec3::new(99.0, 50.0, 0.0);
    builder.add_ladder(AreaId(1), AreaId(2), foot, foot.with_z(300.0)).unwrap();
    let mut world = world(&builder);
    world.follow(&red(middle(0, 0)), &Follow::to(AreaId(2))).unwrap();
    // The box touches the ladder when its middle is half its width away.
    let guidance = tick(&mut world, foot - Vec3::X * 16.0);
    assert_eq!(world.follower_waypoints(id(1))[0].leave_by, Move::Climb);
    assert!(guidance.direction == Vec3::X && guidance.look_at.z > 200.0, "{guidance:?}");
}

#[test]
fn bad_numbers_are_refused_and_a_bot_with_no_goal_is_idle() {
    let mut world = following(&RING, cell(4, 0));
    assert!(matches!(world.update_follower(id(1), &standing(Vec3::NAN)), Err(Error::NotFinite(_))));
    assert!(world.move_follower_goal(id(1), Vec3::NAN).is_err());
    assert!(world.follow(&red(middle(0, 0)), &Follow { radius: 0.0, ..Follow::to(cell(1, 0)) }).is_err());
    assert!(world.follow(&Bot::at(middle(0, 0)), &Follow::to(cell(1, 0))).is_err());
    assert_eq!(tick(&mut world, middle(0, 0)).distance_left, 400.0);
    assert_eq!(world.update_follower(id(200), &standing(Vec3::ZERO)).unwrap().status, FollowStatus::Idle);

    let endings: [fn(&mut World); 4] = [
        |world| world.stop_follower(id(1)),
        |world| _ = world.bot_died(id(1), None),
        World::new_round,
        |world| world.new_map(MeshBuilder::build(&row(2)).unwrap()),
    ];
    for end in endings {
        let mut world = following(&RING, cell(4, 0));
        end(&mut world);
        assert_eq!(tick(&mut world, middle(0, 0)), Guidance::stand(FollowStatus::Idle, middle(0, 0)));
    }
}
