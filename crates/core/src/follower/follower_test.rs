use glam::Vec3;

use super::*;
use crate::tactics::test_support::*;
use crate::tactics::{Hazard, Move, PathRequest};
use crate::testing::{cell, drawn, middle, set};
use crate::{Error, MeshBuilder, Quad, Side, World};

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

#[test]
fn repeating_a_goal_changes_nothing() {
    let walk = |repeats: bool| {
        let (mut world, mut position) = (following(&RING, cell(4, 2)), middle(0, 0));
        Vec::from_iter((0..200).map(|_| {
            if repeats {
                assert_eq!(world.follow(&red(position), &Follow::to(cell(4, 2))), Ok(PathEnd::Complete));
            }
            let guidance = tick(&mut world, position);
            position += guidance.direction * 4.0;
            (guidance, world.follower_waypoints(id(1)).to_vec())
        }))
    };
    assert!(walk(true) == walk(false));
}

#[test]
fn a_path_that_starts_beside_a_drop_does_not_lead_back_first() {
    let (mut world, position) = (world(&drawn(&["6."])), Vec3::new(95.0, 50.0, 60.0));
    world.follow(&red(position), &Follow::to(cell(1, 0))).unwrap();
    assert!(world.follower_waypoints(id(1)).iter().all(|waypoint| waypoint.position.x >= 95.0));
}

#[test]
fn a_goal_in_a_blocked_area_is_not_reached_until_the_area_opens() {
    let (mut world, mut position) = (world(&row(6)), middle(0, 0));
    (3..6).for_each(|column| world.set_blocked(cell(column, 0), true).unwrap());
    assert_eq!(world.follow(&red(position), &Follow::to(middle(5, 0))), Ok(PathEnd::NoWay));
    assert!(walk_until(&mut world, &mut position, FollowStatus::NoWay, |_| true));
    assert_eq!(tick(&mut world, position).distance_left, 550.0 - position.x);
    world.clear_blocked();
    assert!(walk_until(&mut world, &mut position, FollowStatus::Arrived, |_| true));
    assert!(position.x >= 550.0 - 24.0);
}

#[test]
fn a_goal_off_the_mesh_is_never_arrived_at() {
    let (mut world, mut position) = (world(&row(3)), middle(0, 0));
    world.follow(&red(position), &Follow::to(middle(2, 0) + Vec3::Y * 850.0)).unwrap();
    assert!(!walk_until(&mut world, &mut position, FollowStatus::Arrived, |_| true));
    let guidance = tick(&mut world, position);
    assert!(guidance.status == FollowStatus::NoWay && guidance.distance_left >= 800.0, "{guidance:?}");
}

#[test]
fn a_bot_that_has_fallen_under_the_mesh_charges_nothing_to_it() {
    let (mut world, mut position) = (following(&["....."], cell(4, 0)), middle(1, 0) - Vec3::Z * 528.0);
    assert!(!walk_until(&mut world, &mut position, FollowStatus::Arrived, |_| false));
    assert_eq!(tick(&mut world, position).status, FollowStatus::OffMesh);
    assert!((0..5).all(|column| stucks(&world, column) == 0));
}

#[test]
fn a_bot_that_keeps_being_thrown_back_from_two_links_in_turn_gets_stuck() {
    let (mut world, mut position, mut throws) = (following(&[&".".repeat(12)], cell(11, 0)), middle(0, 0), 0);
    let is_stuck = (0..2000).any(|_| {
        let guidance = tick(&mut world, position);
        position += guidance.direction * 4.0;
        if position.x > [450.0, 550.0][throws % 2] {
            (position, throws) = (middle(0, 0), throws + 1);
        }
        guidance.status == FollowStatus::Stuck
    });
    assert!(is_stuck && throws <= 4, "{throws}");
}

#[test]
fn a_bot_that_is_held_up_on_a_bridge_does_not_step_off_it() {
    let mut builder = MeshBuilder::new();
    builder.add_area(AreaId(1), Quad::flat([0.0, 38.0], [500.0, 62.0], 0.0), 0).unwrap();
    builder.add_area(AreaId(2), Quad::flat([0.0, -500.0], [500.0, 500.0], -30.0), 0).unwrap();
    builder.add_link(AreaId(1), AreaId(2), Side::South).unwrap();
    let (mut world, mut position) = (world(&builder), middle(0, 0));
    world.follow(&red(position), &Follow::to(middle(4, 0))).unwrap();
    let on_the_bridge = |point: Vec3| {
        assert!((38.0..=62.0).contains(&point.y), "{point}");
        point.x < 200.0
    };
    assert!(walk_until(&mut world, &mut position, FollowStatus::Stuck, on_the_bridge));
}

#[test]
fn a_restart_that_reserves_nothing_releases_the_old_path() {
    let mut world = world(&row(5));
    for (reserve, held) in [(true, 1), (false, 0)] {
        world.follow(&red(middle(0, 0)), &Follow { reserve, ..Follow::to(cell(4, 0)) }).unwrap();
        assert_eq!(world.reservations(Team::Red, cell(3, 0), None), Ok(held));
    }
}

#[test]
fn when_a_goal_that_200_bots_chase_keeps_jumping_each_gets_its_turn_and_no_tick_gets_more() {
    let mut world = world(&drawn(&RING));
    set(&mut world, "solid_bodies", "none");
    let mut repathed = [false; 200];
    for bot in 0..200 {
        world.follow(&Bot::new(id(bot), Team::Red, middle(0, 0)), &Follow::to(cell(4, 0))).unwrap();
    }
    for step in 1..130 {
        world.set_time(f64::from(step) * TICK).unwrap();
        let mut paths = 0;
        for bot in 0..200 {
            world
                .move_follower_goal(id(bot), middle(0, 2) + Vec3::X * (step / 10 * 100 % 300) as f32)
                .unwrap();
            let guidance = world.update_follower(id(bot), &standing(middle(0, 0))).unwrap();
            repathed[bot as usize] |= guidance.repathed;
            paths += u32::from(guidance.repathed);
        }
        assert!(paths <= 2);
    }
    assert!(repathed.iter().all(|&repathed| repathed));
}

#[test]
fn a_deadly_hazard_is_walked_round_and_crossed_only_if_there_is_no_other_way() {
    let (mut world, mut position) = (following(&RING, cell(4, 0)), middle(0, 0));
    world.mark_hazard(Team::Red, cell(2, 0), Hazard::Deadly, 60.0, false).unwrap();
    assert!(tick(&mut world, position).repathed && goes_by_the_far_side(&world));
    world.set_blocked(cell(2, 2), true).unwrap();
    assert!(walk_until(&mut world, &mut position, FollowStatus::Arrived, |_| true));
}

#[test]
fn a_bot_leaves_a_deadly_hazard_on_its_goal_and_returns_when_that_is_over() {
    for avoid_hazards in [false, true] {
        let (mut world, mut position) = (world(&row(6)), middle(4, 0));
        world.follow(&red(position), &Follow { avoid_hazards, ..Follow::to(position) }).unwrap();
        assert_eq!(tick(&mut world, position).status, FollowStatus::Arrived);
        (3..6).for_each(|column| {
            world.mark_hazard(Team::Red, cell(column, 0), Hazard::Deadly, 5.0, false).unwrap()
        });
        assert!(walk_until(&mut world, &mut position, FollowStatus::NoWay, |_| true));
        assert!(position.x < 300.0 && world.time() < 1.0, "{position}");
        assert!(walk_until(&mut world, &mut position, FollowStatus::Arrived, |_| true));
        assert!(world.time() > 5.0);
    }
}

#[test]
fn a_follower_pays_its_own_multipliers_and_its_teams_costs() {
    let mut world = following(&RING, cell(4, 0));
    assert!(world.set_follower_multipliers(id(1), [(cell(2, 0), 0.5)]).is_err());
    world.set_follower_multipliers(id(1), [(cell(2, 0), 9.0)]).unwrap();
    assert!(tick(&mut world, middle(0, 0)).repathed && goes_by_the_far_side(&world));
    for (team, detours) in [(Team::Blue, false), (Team::Red, true)] {
        world.bot_spawned(id(1));
        world.set_area_cost_for(cell(2, 0), team, 900.0).unwrap();
        world.follow(&red(middle(0, 0)), &Follow::to(cell(4, 0))).unwrap();
        assert_eq!(goes_by_the_far_side(&world), detours);
    }
}

/// A door that the mesh does not show stands between the third and the fourth area of the ring's near side.
fn is_clear_of_the_door(point: Vec3) -> bool {
    point.y > 200.0 || !(290.0..310.0).contains(&point.x)
}

/// Bot 1 sets out anew at this time. Gives whether it makes for the door.
fn sets_out_for_the_door(world: &mut World, time: f64) -> bool {
    world.set_time(time).unwrap();
    world.bot_spawned(id(1));
    world.follow(&red(middle(0, 0)), &Follow::to(cell(4, 0))).unwrap();
    !goes_by_the_far_side(world)
}

#[test]
fn when_one_follower_is_stuck_those_that_would_follow_it_plan_again() {
    let mut world = following(&RING, cell(4, 0));
    world.follow(&Bot::new(id(2), Team::Red, middle(0, 1)), &Follow::to(cell(4, 0))).unwrap();
    assert!(walk_until(&mut world, &mut middle(0, 0), FollowStatus::Stuck, is_clear_of_the_door));
    assert!(world.update_follower(id(2), &standing(middle(0, 1))).unwrap().repathed);
    assert!(world.follower_waypoints(id(2)).iter().any(|waypoint| waypoint.position.y > 200.0));
}

#[test]
fn one_bot_tries_a_failed_link_at_growing_intervals_and_a_crossing_takes_back_the_followers_stucks() {
    let mut world = following(&RING, cell(4, 0));
    world.record_stuck(cell(2, 0)).unwrap();
    world.set_area_cost(cell(2, 2), 5000.0).unwrap();
    for wait in [20.0, 40.0, 80.0, 120.0, 120.0] {
        assert!(walk_until(&mut world, &mut middle(0, 0), FollowStatus::Stuck, is_clear_of_the_door));
        let failed_at = world.time();
        assert!(!sets_out_for_the_door(&mut world, failed_at + wait - 1.0));
        assert!(sets_out_for_the_door(&mut world, failed_at + wait));
        world.follow(&Bot::new(id(2), Team::Red, middle(0, 0)), &Follow::to(cell(4, 0))).unwrap();
        assert!(world.follower_waypoints(id(2)).iter().any(|waypoint| waypoint.position.y > 200.0));
    }
    assert_eq!((stucks(&world, 2), world.link_stucks(cell(2, 0), cell(3, 0))), (1 + 5, Ok(5)));
    assert!(walk_until(&mut world, &mut middle(0, 0), FollowStatus::Arrived, |_| true));
    assert_eq!((stucks(&world, 2), world.link_stucks(cell(2, 0), cell(3, 0))), (1, Ok(0)));
}

#[test]
fn a_body_that_fills_the_only_way_is_no_stuck_and_one_on_the_goal_is_walked_up_to() {
    for (goal, status) in [(4, FollowStatus::Moving), (2, FollowStatus::Arrived)] {
        let (mut world, mut position) = (following(&["....."], cell(goal, 0)), middle(0, 0));
        let width = if goal == 2 { 32.0 } else { 100.0 };
        for _ in 0..800 {
            world.report_body(id(9), Some(Team::Blue), &standing(middle(2, 0)), [width, 0.0]).unwrap();
            position += tick(&mut world, position).direction * 4.0;
            position.x = position.x.min(250.0 - width / 2.0 - 16.0);
        }
        assert_eq!(tick(&mut world, position).status, status);
        assert!((0..5).all(|column| stucks(&world, column) == 0) && (0.0..100.0).contains(&position.y));
    }
}

#[test]
fn a_bot_that_has_arrived_walks_on_to_a_goal_close_by() {
    let (mut world, mut position) = (world(&row(3)), middle(0, 0));
    for goal in [middle(1, 0), middle(1, 0) + Vec3::X * 28.0] {
        world.follow(&red(position), &Follow { radius: 8.0, ..Follow::to(goal) }).unwrap();
        assert!(walk_until(&mut world, &mut position, FollowStatus::Arrived, |_| true));
        assert!(position.distance(goal) <= 8.0, "{position}");
    }
}

#[test]
fn a_new_goal_turns_a_bot_back_from_a_ledge() {
    let (mut world, position) = (world(&drawn(&["99."])), Vec3::new(185.0, 50.0, 90.0));
    world.follow(&red(position), &Follow::to(cell(2, 0))).unwrap();
    assert_eq!(tick(&mut world, position).direction, Vec3::X);
    world.follow(&red(position), &Follow::to(cell(0, 0))).unwrap();
    assert_eq!(tick(&mut world, position).direction, -Vec3::X);
}

#[test]
fn being_blown_off_the_path_is_no_stuck() {
    let mut world = following(&["....."; 4], cell(4, 0));
    for _ in 0..3 {
        (0..80).for_each(|step| _ = tick(&mut world, middle(0, 0) + Vec3::X * step as f32 / 2.0));
        let blown = Motion { velocity: Vec3::Y * 900.0, on_ground: false, ..standing(middle(0, 2)) };
        assert_eq!(world.update_follower(id(1), &blown).unwrap().status, FollowStatus::OffPath);
    }
    assert_eq!(stucks(&world, 0), 0);
}

#[test]
fn a_bot_that_has_slid_over_the_edge_dodges_back_onto_the_mesh() {
    let mut world = following(&["....."], cell(4, 0));
    for (y, inward) in [(-4.0, 1.0), (104.0, -1.0)] {
        let position = Vec3::new(150.0, y, 0.0);
        for _ in 0..4 {
            world
                .report_body(id(9), None, &standing(position + Vec3::new(36.0, 20.0 * inward, 0.0)), [0.0; 2])
                .unwrap();
            assert!(tick(&mut world, position).direction.y * inward > 0.0);
        }
    }
}

#[test]
fn a_bot_that_has_got_behind_a_wall_plans_again_and_is_not_stuck() {
    // Two lanes with a thin wall between them, which are joined at both ends.
    let mut builder = MeshBuilder::new();
    for (area, nw, se) in [
        (1, [0.0, 0.0], [100.0, 110.0]),
        (2, [100.0, 0.0], [900.0, 50.0]),
        (3, [100.0, 60.0], [900.0, 110.0]),
        (4, [900.0, 0.0], [1000.0, 110.0]),
    ] {
        builder.add_area(AreaId(area), Quad::flat(nw, se, 0.0), 0).unwrap();
    }
    for (from, to) in [(1, 2), (2, 4), (3, 4)] {
        builder.add_link(AreaId(from), AreaId(to), Side::East).unwrap();
    }
    let (mut world, start) = (world(&builder), Vec3::new(200.0, 25.0, 0.0));
    world.follow(&red(start), &Follow::to(AreaId(4))).unwrap();
    for _ in 0..30 {
        world.report_body(id(9), None, &standing(start + Vec3::X * 40.0), [0.0; 2]).unwrap();
        tick(&mut world, start);
    }
    assert!(tick(&mut world, start.with_y(85.0)).repathed);
    assert_eq!(world.follower_waypoints(id(1))[0].area, AreaId(3));

    // With no body near, it does so once it is held up.
    world.new_round();
    world.follow(&red(start), &Follow::to(AreaId(4))).unwrap();
    assert!((0..50).any(|_| tick(&mut world, start.with_y(85.0)).repathed));
    assert_eq!(world.follower_waypoints(id(1))[0].area, AreaId(3));
}

#[test]
fn a_bot_that_is_held_up_well_beside_its_line_draws_the_line_from_there() {
    let mut world = following(&["....."; 2], cell(4, 0));
    let beside = middle(2, 0) + Vec3::Y * 45.0;
    assert!((0..50).any(|_| tick(&mut world, beside).repathed));
    assert_eq!(world.follower_waypoints(id(1))[0].position, beside);
}

#[test]
fn a_bot_does_not_dodge_into_a_deadly_hazard() {
    let (mut world, mut position) = (following(&["....."; 2], cell(4, 1)), middle(0, 1));
    (0..5).for_each(|column| {
        world.mark_hazard(Team::Red, cell(column, 0), Hazard::Deadly, 60.0, false).unwrap()
    });
    world.follow(&red(position), &Follow::to(cell(4, 1))).unwrap();
    for _ in 0..300 {
        world.report_body(id(9), None, &standing(middle(2, 1)), [100.0, 0.0]).unwrap();
        position += tick(&mut world, position).direction * 4.0;
        position.x = position.x.min(184.0);
        assert!(position.y > 100.0);
    }
}
