use glam::Vec3;

use super::area_flags::{JUMP, NO_JUMP, PRECISE, STAIRS};
use super::*;
use crate::tactics::test_support::world;
use crate::tactics::{Bot, Move, Path, PathEnd, PathRequest, Place};
use crate::testing::set;
use crate::{AreaId, MeshBuilder, MovementSettings, World};

/// Areas from 1 on, each with its attribute bits, and linked eastward to the next.
fn in_a_row(areas: &[(Quad, u32)]) -> MeshBuilder {
    let mut builder = MeshBuilder::new();
    for (id, &(quad, flags)) in (1..).zip(areas) {
        builder.add_area(AreaId(id), quad, flags).unwrap();
        builder.add_link(AreaId(id.max(2) - 1), AreaId(id), Side::East).unwrap();
    }
    builder
}

fn floor(x: f32, z: f32) -> Quad {
    Quad::flat([x, 0.0], [x + 400.0, 800.0], z)
}

/// It falls from `top` at y = 0 to `foot` at y = 800.
fn ramp(top: f32, foot: f32) -> Quad {
    Quad { nw: Vec3::new(400.0, 0.0, top), ne_z: top, ..floor(400.0, foot) }
}

fn crossing(to: Quad, flags: u32) -> Result<Crossing, Obstacle> {
    let mesh = in_a_row(&[(floor(0.0, 0.0), 0), (to, flags)]).build().unwrap();
    MovementSettings::default().crossing(&mesh.area(AreaId(1)).unwrap().links().next().unwrap())
}

fn path(world: &mut World, from: impl Into<Place>, to: impl Into<Place>) -> Path {
    world.find_path(&Bot::at(from), &PathRequest::to(to)).unwrap().clone()
}

#[test]
fn a_link_is_judged_by_its_rise_and_its_gap() {
    for (x, z, expected) in [
        (400.0, 17.9, Ok(Crossing::Walk)),
        (400.0, 18.0, Ok(Crossing::Jump)),
        (400.0, 72.0, Err(Obstacle::TooHigh)),
        (400.0, -18.0, Ok(Crossing::Drop)),
        (400.0, -1000.1, Err(Obstacle::TooDeep)),
        (447.0, 0.0, Ok(Crossing::Walk)),
        (656.0, 0.0, Ok(Crossing::Gap)),
        (657.0, 0.0, Err(Obstacle::TooFar)),
        // A fall of 400 carries a bot 200 further.
        (600.0, -400.0, Ok(Crossing::Drop)),
        (856.0, -400.0, Ok(Crossing::Gap)),
        (857.0, -400.0, Err(Obstacle::TooFar)),
    ] {
        assert_eq!(crossing(floor(x, z), 0), expected, "{x} {z}");
    }
}

#[test]
fn the_marks_decide_between_a_walk_and_a_jump() {
    assert_eq!([STAIRS, NO_JUMP].map(|mark| crossing(floor(400.0, 24.0), mark)), [Ok(Crossing::Walk); 2]);
    assert_eq!(crossing(floor(400.0, 80.0), STAIRS), Err(Obstacle::TooHigh));
    assert_eq!(crossing(ramp(300.0, 30.0), STAIRS), Ok(Crossing::Jump), "the side of the stairs");
    assert_eq!(crossing(floor(400.0, 0.0), JUMP), Ok(Crossing::Jump));
}

#[test]
fn a_path_crosses_a_sloped_edge_where_the_rise_is_legal() {
    for (top, foot, limit) in [(130.0, 0.0, 18.0), (160.0, 0.0, 18.0), (200.0, 30.0, 72.0)] {
        for hull in ["0", "48"] {
            let mut world = world(&in_a_row(&[(floor(0.0, 0.0), 0), (ramp(top, foot), 0)]));
            set(&mut world, "hull_width", hull);
            let (from, to) =
                (Vec3::new(200.0, 50.0, 0.0), ramp(top, foot).floor_point(Vec3::new(600.0, 50.0, 0.0)));
            let path = path(&mut world, from, to);
            let leg = path.waypoints.windows(2).find(|leg| leg[1].position.x >= 400.0).unwrap();
            let (a, b) = (leg[0].position, leg[1].position);
            let rise = ramp(top, foot).floor_point(a.lerp(b, (400.0 - a.x) / (b.x - a.x))).z;
            assert!(path.end == PathEnd::Complete && rise < limit, "{rise} with hull {hull} on {top}");
            assert_eq!(path.waypoints.iter().any(|point| point.leave_by == Move::Jump), limit == 72.0);
            assert!(!world.straight_walk(&Bot::at(from), to).unwrap().is_clear);
        }
    }
}

#[test]
fn a_path_keeps_to_the_middle_of_a_precise_area() {
    let areas = [(floor(0.0, 0.0), 0), (floor(400.0, 0.0), PRECISE), (floor(800.0, 0.0), 0)];
    let path = path(&mut world(&in_a_row(&areas)), Vec3::new(100.0, 40.0, 0.0), Vec3::new(1100.0, 40.0, 0.0));
    let line = Vec::from_iter(path.waypoints.iter().map(|point| point.position.truncate().to_array()));
    assert_eq!(line, [[100.0, 40.0], [400.0, 400.0], [800.0, 400.0], [1100.0, 40.0]]);
}

#[test]
fn a_ladder_is_joined_and_left_at_the_height_of_each_floor() {
    let mut builder = in_a_row(&[(floor(0.0, 0.0), 0)]);
    builder.add_area(AreaId(2), Quad::flat([300.0, 420.0], [400.0, 800.0], 150.0), 0).unwrap();
    let (foot, top) = (Vec3::new(400.0, 400.0, -40.0), Vec3::new(400.0, 400.0, 300.0));
    builder.add_ladder(AreaId(1), AreaId(2), foot, top).unwrap();
    builder.add_ladder(AreaId(2), AreaId(1), top, foot).unwrap();
    for (from, to, heights) in [(1, 2, [0.0, 150.0]), (2, 1, [150.0, 0.0])] {
        let path = path(&mut world(&builder), AreaId(from), AreaId(to));
        let climb = path.waypoints.windows(2).find(|leg| leg[0].leave_by == Move::Climb).unwrap();
        assert_eq!([climb[0].position.z, climb[1].position.z], heights);
    }
}

#[test]
fn a_goal_is_reached_only_if_a_player_on_the_mesh_can_touch_it() {
    let mut world = world(&in_a_row(&[(floor(0.0, 0.0), 0), (floor(400.0, 0.0), 0)]));
    let end = |world: &mut World, x, z| path(world, AreaId(1), Vec3::new(x, 400.0, z)).end;
    assert_eq!([end(&mut world, 600.0, 60.0), end(&mut world, 820.0, 0.0)], [PathEnd::Complete; 2]);
    assert_eq!([end(&mut world, 600.0, 150.0), end(&mut world, 924.0, 0.0)], [PathEnd::NoWay; 2]);
    world.set_blocked(AreaId(2), true).unwrap();
    assert_eq!(end(&mut world, 600.0, 0.0), PathEnd::NoWay);
}

#[test]
fn the_default_hull_is_the_player_of_the_meshs_game() {
    let plain = in_a_row(&[(floor(0.0, 0.0), 0)]).build().unwrap();
    let tf2 = crate::Mesh::from_nav(&plain.to_nav()).unwrap();
    let hulls = [plain, tf2].map(|mesh| World::new(mesh).profile()).map(|it| [it.hull_width, it.hull_height]);
    assert_eq!(hulls, [[32.0, 72.0], [48.0, 82.0]]);
}

#[test]
fn preparing_paths_makes_the_outline_whatever_the_hull() {
    let mut world = world(&in_a_row(&[(floor(0.0, 0.0), 0)]));
    set(&mut world, "hull_width", "0");
    world.prepare_paths();
    assert!(world.mesh().outline.get().is_some());
}
