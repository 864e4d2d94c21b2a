use proptest::prelude::*;

use super::*;
use crate::path::{Move, Path, PathEnd};
use crate::tactics::test_support::*;
use crate::tactics::{Bot, PathRequest, Place};
use crate::testing::{CELL, cell, drawn, grid, seeded, set};
use crate::{AreaId, MeshBuilder, Quad, World};

fn with_hull(builder: &MeshBuilder, width: f32) -> World {
    let mut world = world(builder);
    set(&mut world, "hull_width", &width.to_string());
    set(&mut world, "hull_height", "82");
    world
}

fn path(world: &mut World, from: impl Into<Place>, to: impl Into<Place>) -> Path {
    world.find_path(&Bot::at(from), &PathRequest::to(to)).unwrap().clone()
}

fn moves(path: &Path) -> Vec<([f32; 3], Move)> {
    path.waypoints.iter().map(|waypoint| (waypoint.position.to_array(), waypoint.leave_by)).collect()
}

/// Areas from 1 on, as `[x, y, far x, far y, z]`, each linked eastward to those in `links`.
fn areas(rectangles: &[[f32; 5]], links: &[(u32, u32)]) -> MeshBuilder {
    let mut builder = MeshBuilder::new();
    for (id, &[x, y, far_x, far_y, z]) in (1..).zip(rectangles) {
        builder.add_area(AreaId(id), Quad::flat([x, y], [far_x, far_y], z), 0).unwrap();
    }
    links.iter().for_each(|&(from, to)| builder.add_link(AreaId(from), AreaId(to), Side::East).unwrap());
    builder
}

#[test]
fn a_box_goes_round_a_corner_by_half_its_width_and_4_more() {
    let path = path(&mut with_hull(&drawn(&["...", "##.", "..."]), 32.0), cell(0, 0), cell(0, 2));
    let corners = [[50.0, 50.0, 0.0], [220.0, 80.0, 0.0], [220.0, 220.0, 0.0], [50.0, 250.0, 0.0]];
    assert_eq!(moves(&path), corners.map(|corner| (corner, Move::Walk)));
}

#[test]
fn a_line_that_enters_and_leaves_an_area_by_one_side_goes_round_the_wall_between() {
    let rooms =
        [[100.0, 0.0, 300.0, 100.0, 0.0], [0.0, 0.0, 100.0, 300.0, 0.0], [100.0, 200.0, 300.0, 300.0, 0.0]];
    let mut builder = areas(&rooms, &[(2, 1), (2, 3)]);
    [1, 3].into_iter().for_each(|id| builder.add_link(AreaId(id), AreaId(2), Side::West).unwrap());
    for (from, to, corners) in [(1, 3, [80.0, 220.0]), (3, 1, [220.0, 80.0])] {
        let path = path(&mut with_hull(&builder, 32.0), AreaId(from), AreaId(to));
        assert_eq!(moves(&path)[1..3], corners.map(|y| ([80.0, y, 0.0], Move::Walk)));
    }
}

#[test]
fn a_narrow_opening_is_taken_only_when_there_is_no_other() {
    let rooms = [
        [0.0, 0.0, 100.0, 500.0, 0.0],
        [100.0, 240.0, 120.0, 265.0, 0.0],
        [100.0, 0.0, 120.0, 48.0, 0.0],
        [120.0, 0.0, 220.0, 500.0, 0.0],
    ];
    let builder = areas(&rooms, &[(1, 2), (1, 3), (2, 4), (3, 4)]);
    assert_eq!(path(&mut with_hull(&builder, 25.0), AreaId(1), AreaId(4)).areas[1], AreaId(2));
    let mut world = with_hull(&builder, 48.0);
    assert_eq!(path(&mut world, AreaId(1), AreaId(4)).areas[1], AreaId(3));
    world.set_blocked(AreaId(3), true).unwrap();
    let squeezed = path(&mut world, AreaId(1), AreaId(4));
    assert_eq!(squeezed.end, PathEnd::Complete);
    assert!(squeezed.waypoints.iter().all(|waypoint| (250.0..=253.0).contains(&waypoint.position.y)));
}

#[test]
fn a_way_under_too_low_a_floor_is_avoided() {
    let mut builder = drawn(&["...", "..."]);
    builder.add_area(AreaId(9999), Quad::flat([100.0, 0.0], [200.0, 100.0], 70.0), 0).unwrap();
    let mut world = with_hull(&builder, 32.0);
    assert!(!path(&mut world, cell(0, 0), cell(2, 0)).areas.contains(&cell(1, 0)));
    set(&mut world, "hull_height", "60");
    assert!(path(&mut world, cell(0, 0), cell(2, 0)).areas.contains(&cell(1, 0)));
}

#[test]
fn a_jump_starts_before_the_ledge_and_a_drop_hangs_past_it_and_both_have_a_landing() {
    let expected = [
        ([50.0, 50.0, 0.0], Move::Walk),
        ([80.0, 50.0, 0.0], Move::Jump),
        ([120.0, 50.0, 60.0], Move::Walk),
        ([180.0, 50.0, 60.0], Move::Walk),
        ([245.0, 50.0, 60.0], Move::Drop),
        ([245.0, 50.0, 0.0], Move::Walk),
        ([350.0, 50.0, 0.0], Move::Walk),
    ];
    assert_eq!(moves(&path(&mut with_hull(&drawn(&[".6.."]), 32.0), cell(0, 0), cell(3, 0))), expected);
}

#[test]
fn a_level_gap_of_130_is_a_jump_from_the_edge_for_a_point_too() {
    let builder = areas(&[[0.0, 0.0, 200.0, 100.0, 0.0], [330.0, 0.0, 530.0, 100.0, 0.0]], &[(1, 2)]);
    for width in [0.0, 32.0] {
        let path = path(&mut with_hull(&builder, width), AreaId(1), AreaId(2));
        let jumps: Vec<_> =
            path.waypoints.iter().filter(|waypoint| waypoint.leave_by == Move::Jump).collect();
        assert_eq!((jumps.len(), jumps[0].position.x, jumps[0].over_gap), (1, 200.0, true));
    }
}

#[test]
fn a_crouch_starts_a_hull_width_before_its_area_unless_the_bot_is_short() {
    let mut builder = MeshBuilder::new();
    for (id, flags) in [(1, 0), (2, 1), (3, 0)] {
        let x = 200.0 * (id - 1) as f32;
        builder.add_area(AreaId(id), Quad::flat([x, 0.0], [x + 200.0, 100.0], 0.0), flags).unwrap();
    }
    (1..3).for_each(|id| builder.add_link(AreaId(id), AreaId(id + 1), Side::East).unwrap());
    let crouches = |world: &mut World| -> Vec<_> {
        let waypoints = path(world, AreaId(1), AreaId(3)).waypoints;
        waypoints.iter().map(|waypoint| (waypoint.position.x, waypoint.crouch)).collect()
    };
    assert_eq!(crouches(&mut point_world(&builder)), [(100.0, true), (500.0, false)]);
    let mut world = with_hull(&builder, 32.0);
    assert_eq!(crouches(&mut world), [(100.0, false), (168.0, true), (400.0, false), (500.0, false)]);
    set(&mut world, "hull_height", "40");
    assert_eq!(crouches(&mut world), [(100.0, false), (500.0, false)]);
}

#[test]
fn a_ladder_has_its_foot_its_top_and_the_same_facing_both_ways() {
    let mut builder = areas(&[[0.0, 0.0, 100.0, 100.0, 0.0], [100.0, 0.0, 200.0, 100.0, 300.0]], &[]);
    let (foot, top) = (Vec3::new(99.0, 50.0, 0.0), Vec3::new(99.0, 50.0, 300.0));
    builder.add_ladder(AreaId(1), AreaId(2), foot, top).unwrap();
    builder.add_ladder(AreaId(2), AreaId(1), top, foot).unwrap();
    for (from, to, ends) in [(1, 2, [foot, top]), (2, 1, [top, foot])] {
        let waypoints = path(&mut with_hull(&builder, 32.0), AreaId(from), AreaId(to)).waypoints;
        let leg = waypoints.windows(2).find(|leg| leg[0].leave_by == Move::Climb).unwrap();
        assert_eq!(([leg[0].position, leg[1].position], leg[0].facing), (ends, Some(Side::East)));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Every corner of the box, at every point of the line, is over a floor cell.
    #[test]
    fn a_box_stays_on_the_mesh_along_the_whole_line(
        floors in prop::collection::vec(prop::bool::weighted(0.75), 49),
        width in 16..90u8,
    ) {
        let is_floor = |column: usize, row: usize| {
            column < 7 && row < 7 && (floors[row * 7 + column] || column == row && column.is_multiple_of(6))
        };
        let heights: Vec<Vec<_>> =
            (0..7).map(|row| (0..7).map(|column| is_floor(column, row).then_some(0.0)).collect()).collect();
        let path = path(&mut with_hull(&grid(&heights), width.into()), cell(0, 0), cell(6, 6));
        prop_assume!(path.end == PathEnd::Complete);
        for leg in path.waypoints.windows(2) {
            for step in 0..=100 {
                let middle = leg[0].position.lerp(leg[1].position, step as f32 / 100.0).truncate();
                for corner in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
                    let at = (middle + Vec2::from(corner) * f32::from(width) / 2.0) / CELL;
                    prop_assert!(at.min_element() >= 0.0 && is_floor(at.x as usize, at.y as usize), "{:?}", leg);
                }
            }
        }
    }
}
