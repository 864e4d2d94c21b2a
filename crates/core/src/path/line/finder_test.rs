use glam::Vec2;
use proptest::prelude::*;

use super::*;
use crate::tactics::test_support::*;
use crate::tactics::{Bot, Move, PathRequest, Place};
use crate::testing::{cell, drawn, grid, seeded, set};
use crate::{AreaId, MeshBuilder, Quad, World};

fn waypoints(world: &mut World, to: AreaId) -> Vec<([f32; 3], Move)> {
    let path = world.find_path(&Bot::at(cell(0, 0)), &PathRequest::to(to)).unwrap();
    path.waypoints.iter().map(|waypoint| (waypoint.position.to_array(), waypoint.leave_by)).collect()
}

#[test]
fn a_path_bends_only_at_the_corners_of_walls() {
    let mut world = point_world(&drawn(&["...", "##.", "..."]));
    let corners = [[50.0, 50.0, 0.0], [200.0, 100.0, 0.0], [200.0, 200.0, 0.0], [50.0, 250.0, 0.0]];
    assert_eq!(waypoints(&mut world, cell(0, 2)), corners.map(|corner| (corner, Move::Walk)));
}

#[test]
fn a_margin_keeps_waypoints_off_the_corner() {
    let mut world = point_world(&drawn(&["..", "#."]));
    set(&mut world, "waypoint_margin", "20");
    assert_eq!(
        waypoints(&mut world, cell(1, 1))[1..3],
        [([100.0, 80.0, 0.0], Move::Walk), ([120.0, 100.0, 0.0], Move::Walk)]
    );
    set(&mut world, "waypoint_margin", "70");
    assert_eq!(waypoints(&mut world, cell(1, 1))[1].0, [100.0, 50.0, 0.0]);
}

#[test]
fn a_path_does_not_depend_on_the_paths_before_it() {
    let plan = drawn(&["..........", ".#.3..#.3.", "..........", ".#.3..#.3.", ".........."]);
    let mut used = point_world(&plan);
    // More profiles than have known portals at one time, and each comes round again.
    for turn in 0..60 {
        let mut fresh = point_world(&plan);
        for world in [&mut used, &mut fresh] {
            set(world, "waypoint_margin", &(turn % 2 * (turn % 37)).to_string());
        }
        let goal = cell(turn * 7 % 10, 4);
        assert_eq!(waypoints(&mut used, goal), waypoints(&mut fresh, goal));
    }
}

#[test]
fn jumps_and_drops_get_a_waypoint_on_the_edge_and_steps_do_not() {
    let expected = [
        ([50.0, 50.0, 0.0], Move::Walk),
        ([200.0, 50.0, 10.0], Move::Jump),
        ([300.0, 50.0, 60.0], Move::Drop),
        ([350.0, 50.0, 0.0], Move::Walk),
    ];
    assert_eq!(waypoints(&mut point_world(&drawn(&[".16."])), cell(3, 0)), expected);
}

#[test]
fn a_line_across_a_gap_lands_on_the_next_area() {
    let mut builder = row(1);
    builder.add_area(AreaId(3), Quad::flat([140.0, 60.0], [260.0, 940.0], 0.0), 0).unwrap();
    builder.add_area(AreaId(2), Quad::flat([140.0, 0.0], [260.0, 20.0], 0.0), 0).unwrap();
    builder.add_link(AreaId(1), AreaId(2), Side::East).unwrap();
    builder.add_link(AreaId(2), AreaId(3), Side::South).unwrap();
    let corners: Vec<_> =
        waypoints(&mut point_world(&builder), AreaId(3)).iter().map(|waypoint| waypoint.0).collect();
    assert_eq!(corners, [[50.0, 50.0, 0.0], [100.0, 20.0, 0.0], [140.0, 20.0, 0.0], [200.0, 500.0, 0.0]]);
}

/// Strips along an arc, from which the funnel sees far ahead. The shortest line touches the inner end of every edge.
#[test]
fn a_wide_bend_is_followed_corner_by_corner() {
    let inner = |index: u32| Vec2::new(index as f32 * 8.0, -((index * index) as f32) / 64.0);
    let mut builder = MeshBuilder::new();
    for index in 0..200 {
        let far = [inner(index + 1).x, inner(index).y + 300.0];
        builder.add_area(AreaId(index + 1), Quad::flat(inner(index).into(), far, 0.0), 0).unwrap();
    }
    (1..200).for_each(|id| builder.add_link(AreaId(id), AreaId(id + 1), Side::East).unwrap());
    // An edge's inner end is the corner of the strip before it.
    let corners: Vec<_> = (0..200).map(|index| inner(index).with_x(inner(index + 1).x).extend(0.0)).collect();
    let bot = Bot::at(Place::On(AreaId(1), corners[0] - Vec3::X));
    let mut world = point_world(&builder);
    let path = world.find_path(&bot, &PathRequest::to(Place::On(AreaId(200), corners[199]))).unwrap();
    assert_eq!(path.waypoints[1..].iter().map(|waypoint| waypoint.position).collect::<Vec<_>>(), corners);
}

/// Rectangles on a coarse grid, so that corners often line up, each against one side of the last. With each, the
/// ends of the edge by which it is entered.
fn chain(steps: &[(usize, u8, u8, u8)]) -> (Vec<Quad>, Vec<[Vec2; 2]>) {
    let (mut low, mut high) = (Vec2::ZERO, Vec2::splat(100.0));
    let (mut quads, mut edges) = (vec![Quad::flat(low.into(), high.into(), 0.0)], Vec::new());
    for &(side, width, depth, shift) in steps {
        let size = Vec2::new(width.into(), depth.into()) * 50.0;
        let (along, across) = (side % 2, 1 - side % 2);
        let forward = matches!(Side::ALL[side], Side::East | Side::South);
        let places = ((high - low + size)[along] / 50.0) as u8 - 1;
        let mut next = Vec2::ZERO;
        next[along] = low[along] - size[along] + 50.0 * f32::from(1 + shift % places);
        next[across] = if forward { high[across] } else { low[across] - size[across] };
        edges.push([low.max(next), high.min(next + size)]);
        (low, high) = (next, next + size);
        quads.push(Quad::flat(low.into(), high.into(), 0.0));
    }
    (quads, edges)
}

/// The shortest walk through points 2.5 apart on each edge.
fn shortest_by_trial(start: Vec2, edges: &[[Vec2; 2]], end: Vec2) -> f32 {
    let mut reached = vec![(start, 0.0)];
    for &[a, b] in edges.iter().chain([&[end; 2]]) {
        let points = (0..=(a.distance(b) / 2.5) as u32).map(|step| a.move_towards(b, 2.5 * step as f32));
        let best = |point: Vec2| {
            reached.iter().map(|&(from, walked)| walked + point.distance(from)).fold(f32::MAX, f32::min)
        };
        reached = points.map(|point| (point, best(point))).collect();
    }
    reached[0].1
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn waypoints_are_the_shortest_line_through_the_shared_edges(
        steps in prop::collection::vec((0..4usize, 1..4u8, 1..4u8, 0..60u8), 1..10),
        ends in [[0..5u8, 0..5u8], [0..5u8, 0..5u8]],
    ) {
        let (quads, edges) = chain(&steps);
        let mut builder = MeshBuilder::new();
        for (id, quad) in (1..).zip(&quads) {
            builder.add_area(AreaId(id), *quad, 0).unwrap();
        }
        for (id, step) in (1..).zip(&steps) {
            builder.add_link(AreaId(id), AreaId(id + 1), Side::ALL[step.0]).unwrap();
        }
        let within = |quad: &Quad, [x, y]: [u8; 2]| quad.nw + (quad.se - quad.nw) * Vec3::new(x.into(), y.into(), 0.0) / 4.0;
        let (start, end) = (within(&quads[0], ends[0]), within(&quads[steps.len()], ends[1]));
        let request = PathRequest::to(Place::On(AreaId(quads.len() as u32), end));
        let mut world = point_world(&builder);
        let path = world.find_path(&Bot::at(Place::On(AreaId(1), start)), &request).unwrap();

        let shortest = shortest_by_trial(start.truncate(), &edges, end.truncate());
        // Where two floors meet an area on one stretch of its edge, the line turns back at an end of the stretch, and
        // not at the best point between.
        let stacked = edges.windows(2).any(|pair| {
            let overlap = pair[0][1].min(pair[1][1]) - pair[0][0].max(pair[1][0]);
            overlap.min_element() >= 0.0 && overlap.max_element() > 0.0
        });
        let most = if stacked { f32::MAX } else { shortest + 0.01 };
        prop_assert!((shortest - 1.0..most).contains(&path.length), "{} for {}: {:?}", path.length, shortest, path.waypoints);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_start_of_a_line_is_the_start_of_the_whole_line(
        heights in prop::collection::vec(
            prop::collection::vec(prop::option::weighted(0.85, prop_oneof![9 => Just(0f32), 1 => 0f32..60.0]), 9),
            9,
        ),
        wanted in 0f32..500.0,
    ) {
        let mut heights = heights;
        (heights[0][0], heights[8][8]) = (Some(0.0), Some(0.0));
        let mut world = world(&grid(&heights));
        let whole = world.find_path(&Bot::at(cell(0, 0)), &PathRequest::to(cell(8, 8))).unwrap().clone();
        let corridor = Vec::from_iter(whole.areas.iter().filter_map(|&area| world.mesh().find(area)));
        let ends = [cell(0, 0), cell(8, 8)].map(|area| world.mesh().area(area).unwrap().center());
        let is_enough = |last: &Waypoint| last.leave_by == Move::Walk && last.position.distance(ends[0]) > wanted;
        let (mut finder, mut start) = (WaypointFinder::default(), Vec::new());
        let rest = finder.pull_start(world.mesh(), &world.profile(), &corridor, ends, is_enough, &mut start);

        let positions = |line: &[Waypoint]| Vec::from_iter(line.iter().map(|waypoint| waypoint.position));
        prop_assert_eq!(positions(&start), positions(&whole.waypoints[..start.len()]));
        prop_assert!(start == whole.waypoints || start.last().is_some_and(is_enough));
        let length = rest + start.windows(2).map(|leg| leg[0].position.distance(leg[1].position)).sum::<f32>();
        prop_assert!((0.75 * whole.length..=1.05 * whole.length).contains(&length), "{} for {}", length, whole.length);
    }
}
