use std::f32::consts::SQRT_2;

use glam::Vec3;

use crate::observe::test_support::*;
use crate::observe::{Block, Body, Player, Schema};
use crate::tactics::{Bot, PathEnd, PathRequest};
use crate::testing::{cell, drawn, middle, set, with_hatch};
use crate::{MeshBuilder, Quad, Side, Sight, Team, World};

fn world_on(mesh: &MeshBuilder) -> World {
    let mut world = with_hatch(mesh);
    set(&mut world, "observation_schema", "2");
    world
}

fn standing(number: u8, team: Team, position: Vec3, yaw: f32) -> Player {
    let body = Body { position, rotation: Vec3::Y * yaw, ..Body::default() };
    Player { on_ground: true, ..player(number, team, body) }
}

fn show(world: &mut World, players: &[Player], bomb: Vec3) {
    see(world, world.time() + 1.0, &bomb_frame(players, Body { position: bomb, ..Body::default() }, None));
}

#[track_caller]
fn assert_near(found: &[f32], expected: &[f32]) {
    let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.01);
    assert!(is_near && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

#[test]
fn schema_2_only_adds_columns_at_the_end() {
    let mut world = with_hatch(&drawn(&["....."]));
    let players = [standing(1, Team::Blue, middle(2, 0), 30.0), standing(2, Team::Red, middle(3, 0), 0.0)];
    assert_eq!((world.schema(), world.schema().version()), (Schema::DEFAULT, 2));
    set(&mut world, "observation_schema", "1");
    show(&mut world, &players, middle(4, 0));
    let (schema, old) = (world.schema(), observation(&world, 1));
    assert_eq!((schema.version(), schema.range(Block::Reach).len()), (1, 0));
    set(&mut world, "observation_schema", "2");
    show(&mut world, &players, middle(4, 0));
    assert_eq!(observation(&world, 1)[..old.len()], old);
    assert!(world.schema().columns().take(old.len()).eq(schema.columns()));
    assert_eq!(world.schema().width(), 215 + 2 * 9 + 8 + 5);
}

#[test]
fn ways_are_in_the_players_own_frame() {
    let mut world = world_on(&drawn(&["....."]));
    // Facing +y, it has the bomb at +x on its right and the hatch on its left.
    show(&mut world, &[standing(1, Team::Blue, middle(1, 0), 90.0)], middle(4, 0));
    assert_near(&columns(&world, 1, "objective_way"), &[1.0, -90.0, 0.0, 1.0, 300.0, 300.0, 0.0, 0.0, 0.0]);
    assert_near(&columns(&world, 1, "hatch_way"), &[1.0, 90.0, 0.0, -1.0, 100.0, 100.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_long_way_is_measured_to_its_end() {
    let mut world = world_on(&drawn(&[&".".repeat(40)]));
    show(&mut world, &[standing(1, Team::Blue, middle(1, 0), 0.0)], middle(39, 0) + Vec3::X * 20.0);
    assert_near(&columns(&world, 1, "objective_way_distance"), &[3820.0]);
}

#[test]
fn the_way_goes_round_a_wall_and_follows_blocking_and_the_bomb() {
    let mut world = world_on(&drawn(&[".....", ".###.", ".###.", ".###.", "....."]));
    let players = [standing(1, Team::Blue, middle(1, 0), 0.0), standing(2, Team::Red, middle(1, 0), 0.0)];
    let forward = |world: &World, bot| columns(world, bot, "objective_way_forward")[0];
    show(&mut world, &players, middle(1, 4));
    assert!(forward(&world, 1) < -0.9, "the west side is shorter");
    world.set_blocked_for(cell(0, 2), Team::Blue, true).unwrap();
    show(&mut world, &players, middle(1, 4));
    assert!(forward(&world, 1) > 0.9 && forward(&world, 2) < -0.9);
    show(&mut world, &players, middle(4, 1));
    assert!(forward(&world, 2) > 0.9);
    world.set_blocked(cell(3, 0), true).unwrap();
    show(&mut world, &players, middle(4, 1));
    assert_eq!(columns(&world, 1, "objective_way"), [0.0; 9]);
}

#[test]
fn the_next_step_is_flagged_only_near_a_ledge() {
    let mut world = world_on(&drawn(&["..55"]));
    let mut needs = |x: f32, z: f32, on_ground: bool, bomb: Vec3| {
        let player = Player { on_ground, ..standing(1, Team::Blue, Vec3::new(x, 50.0, z), 0.0) };
        show(&mut world, &[player], bomb);
        let way = columns(&world, 1, "objective_way");
        (way[2].round(), [way[6], way[7], way[8]])
    };
    let (top, bottom) = (middle(3, 0).with_z(50.0), middle(0, 0));
    assert_eq!(needs(50.0, 0.0, true, top), (1.0, [0.0, 0.0, 0.0]));
    assert_eq!(needs(160.0, 0.0, true, top), (1.0, [1.0, 0.0, 0.0]));
    assert_eq!(needs(198.0, 0.0, true, top), (1.0, [1.0, 0.0, 0.0]), "it is not called back for a run-up");
    assert_eq!(needs(176.0, 15.0, false, top), (1.0, [0.0, 0.0, 1.0]), "a crouch lifts the feet");
    assert_eq!(needs(350.0, 50.0, true, bottom), (-1.0, [0.0, 0.0, 0.0]));
    assert_eq!(needs(205.0, 50.0, true, bottom), (-1.0, [0.0, 1.0, 0.0]));
}

#[test]
fn a_crouch_area_is_flagged_before_it_is_entered() {
    let mut mesh = drawn(&["..."]);
    mesh.add_area(cell(3, 0), Quad::flat([300.0, 0.0], [400.0, 100.0], 0.0), 0x1).unwrap();
    mesh.add_link(cell(2, 0), cell(3, 0), Side::East).unwrap();
    let mut world = world_on(&mesh);
    for (x, crouch) in [(50.0, 0.0), (270.0, 1.0), (320.0, 1.0)] {
        show(&mut world, &[standing(1, Team::Blue, Vec3::new(x, 50.0, 0.0), 0.0)], middle(3, 0));
        assert_eq!(columns(&world, 1, "objective_way_crouch"), [crouch], "at {x}");
    }
}

#[test]
fn reach_ends_at_walls_ledges_and_its_limit() {
    let mut world = world_on(&drawn(&["5........", "5........"]));
    show(&mut world, &[standing(1, Team::Blue, Vec3::new(230.0, 40.0, 0.0), 90.0)], Vec3::ZERO);
    // From +y, turning left: the ledge is at x = 100, and the walls are at y = 0 and y = 200.
    let expected = [160.0, 130.0 * SQRT_2, 130.0, 40.0 * SQRT_2, 40.0, 40.0 * SQRT_2, 512.0, 160.0 * SQRT_2];
    assert_near(&columns(&world, 1, "mesh_reach"), &expected);
    set(&mut world, "scale_observations", "on");
    assert_near(&columns(&world, 1, "mesh_reach"), &expected.map(|reach| reach / 512.0));
}

#[test]
fn sight_follows_the_slots_and_the_dead_have_none() {
    let mut mesh = drawn(&["....."]);
    mesh.add_sight(cell(0, 0), cell(1, 0), Sight::Partial).unwrap();
    mesh.add_sight(cell(0, 0), cell(2, 0), Sight::Complete).unwrap();
    let mut world = world_on(&mesh);
    let mut players = [(Team::Blue, 0), (Team::Blue, 2), (Team::Red, 4), (Team::Red, 2), (Team::Red, 1)]
        .into_iter()
        .zip(1..)
        .map(|((team, column), number)| standing(number, team, middle(column, 0), 0.0))
        .collect::<Vec<_>>();
    let sight =
        |world: &World| observation(world, 1)[world.schema().range(Block::TeammateSight).start..].to_vec();
    show(&mut world, &players, Vec3::ZERO);
    assert_eq!(sight(&world), [1.0, 0.0, 0.0, 1.0, 1.0]);
    set(&mut world, "nearest_first", "on");
    assert_eq!(sight(&world), [1.0, 0.0, 1.0, 1.0, 0.0]);
    players[4].dead = true;
    show(&mut world, &players, Vec3::ZERO);
    assert_eq!(sight(&world), [1.0, 0.0, 0.0, 1.0, 0.0]);
    assert_eq!(observation(&world, 5)[215..], [0.0; 31]);
}

#[test]
fn no_mesh_and_wild_numbers_give_finite_columns() {
    let wild =
        [standing(1, Team::Blue, Vec3::splat(f32::MAX), 0.0), standing(2, Team::Red, middle(1, 0), 1e38)];
    for mut world in [world_with(&[("observation_schema", "2")]), world_on(&drawn(&["..."]))] {
        show(&mut world, &wild, middle(2, 0));
        assert_eq!(observation(&world, 1)[215..], [0.0; 31]);
        assert!(observation(&world, 2).iter().all(|value| value.is_finite()));
    }
}

proptest::proptest! {
    #![proptest_config(crate::testing::seeded(64))]

    #[test]
    fn there_is_a_way_exactly_where_the_planner_finds_a_path(mesh in crate::testing::rough_mesh()) {
        let places: Vec<_> = mesh.areas().map(|area| area.center()).collect();
        let (mut world, bomb) = (World::new(mesh), places[0]);
        set(&mut world, "observation_schema", "2");
        for place in places.into_iter().step_by(5) {
            show(&mut world, &[standing(1, Team::Blue, place, 0.0)], bomb);
            let way = columns(&world, 1, "objective_way");
            let path = world.find_path(&Bot::at(place), &PathRequest::to(bomb)).unwrap();
            assert_eq!(way[0] == 1.0, path.end == PathEnd::Complete);
            assert!(way[0] == 0.0 || way[5] >= place.distance(bomb) - 0.1, "no way beats the straight line");
        }
    }
}
