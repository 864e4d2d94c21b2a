use std::collections::BTreeSet;

use proptest::prelude::*;

use super::PointFilter;
use crate::tactics::test_support::*;
use crate::tactics::{Bot, Hazard};
use crate::testing::{cell, drawn, middle, rough_mesh, seeded};
use crate::{AreaId, Direction, Error, MeshBuilder, Quad, Side, Team, Vec3, World};

#[test]
fn areas_within_a_travel_distance_come_nearest_first_and_go_around_walls() {
    let mut world = world(&drawn(&[". .", "..."]));
    let within =
        |world: &mut World, range| Vec::from_iter(world.areas_within(&red(cell(0, 0)), range).unwrap());
    let expected = [(cell(0, 0), 0.0), (cell(0, 1), 100.0), (cell(1, 1), 200.0), (cell(2, 1), 300.0)];
    assert_eq!(within(&mut world, 300.0), expected);
    world.set_blocked_for(cell(1, 1), Team::Red, true).unwrap();
    assert_eq!(within(&mut world, 1e6), expected[..2]);
    assert_eq!(world.areas_within(&red(Vec3::splat(9e3)), 1e6).unwrap().len(), 0);
    assert!(matches!(world.areas_within(&red(cell(0, 0)), -1.0).err(), Some(Error::BadArgument(_))));
}

#[test]
fn the_travel_distance_is_taut_and_takes_no_notice_of_penalties() {
    let mut world = point_world(&drawn(&[". . .", "...  "]));
    add_stucks(&mut world, cell(1, 1), 3);
    let distance = world.travel_distance(&red(middle(0, 0)), middle(2, 0)).unwrap().unwrap();
    assert!((distance - (100.0 + 2.0 * 50f32.hypot(50.0))).abs() < 0.01, "{distance}");
    assert_eq!(world.travel_distance(&red(middle(0, 0)), middle(4, 0)), Ok(None));
}

fn drawn_areas(world: &mut World, bot: Option<&Bot>, filter: &PointFilter) -> Vec<u32> {
    let areas = (0..200).filter_map(|_| world.random_point(bot, filter).unwrap());
    areas.map(|(area, _)| area.0 - 1).collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn a_random_point_passes_every_filter() {
    let mut mesh = drawn(&["...... ."]);
    see(&mut mesh, 0, "#+#");
    let (mut world, bot, all) = (world(&mesh), red(cell(0, 0)), PointFilter::default());
    assert_eq!(drawn_areas(&mut world, None, &all), [0, 1, 2, 3, 4, 5, 7]);
    assert_eq!(drawn_areas(&mut world, Some(&bot), &all), [0, 1, 2, 3, 4, 5]);
    let ring = PointFilter { min_distance: 200.0, max_distance: 400.0, ..all };
    assert_eq!(drawn_areas(&mut world, Some(&bot), &ring), [2, 3, 4]);
    let hidden = PointFilter { hidden_from: Some(cell(0, 0).into()), ..all };
    assert_eq!(drawn_areas(&mut world, Some(&bot), &hidden), [3, 4, 5]);
    add_stucks(&mut world, cell(1, 0), 2);
    world.mark_hazard(Team::Red, cell(2, 0), Hazard::Deadly, 5.0, false).unwrap();
    world.set_blocked(cell(5, 0), true).unwrap();
    add_spawn_room(&mut world, Team::Red, 0, 0);
    assert_eq!(drawn_areas(&mut world, Some(&bot), &all), [0, 3, 4]);
    assert_eq!(
        drawn_areas(&mut world, Some(&bot), &PointFilter { outside_spawn_rooms: true, ..all }),
        [3, 4]
    );
    assert_eq!(world.random_point(None, &PointFilter { margin: 51.0, ..all }), Ok(None));
}

#[test]
fn random_points_are_even_over_the_floor_keep_their_margin_and_follow_the_seed() {
    let mut mesh = MeshBuilder::new();
    mesh.add_area(AreaId(1), Quad::flat([0.0, 0.0], [120.0, 120.0], 5.0), 1).unwrap();
    mesh.add_area(AreaId(2), Quad::flat([200.0, 0.0], [520.0, 120.0], 5.0), 3).unwrap();
    let (mut world, filter) = (world(&mesh), PointFilter { margin: 10.0, ..PointFilter::default() });
    let mut draw = |seed| {
        world.set_seed(seed);
        Vec::from_iter((0..2000).map(|_| world.random_point(None, &filter).unwrap().unwrap().1))
    };
    let points = draw(1);
    assert!(points == draw(1) && points != draw(2));
    let count =
        |range: std::ops::RangeInclusive<f32>| points.iter().filter(|point| range.contains(&point.x)).count();
    // The floors are 100 and 300 wide, so 500 of 2000 are expected on the first, give or take 19.
    assert!((440..560).contains(&count(10.0..=110.0)));
    assert_eq!(count(10.0..=110.0) + count(210.0..=510.0), 2000);
    assert!(points.iter().all(|point| (10.0..=110.0).contains(&point.y) && point.z == 5.0));
    assert_eq!(drawn_areas(&mut world, None, &PointFilter { required_flags: 3, ..filter }), [1]);
    assert_eq!(drawn_areas(&mut world, None, &PointFilter { forbidden_flags: 2, ..filter }), [0]);
    assert_eq!(drawn_areas(&mut world, None, &PointFilter { required_game_flags: 1, ..filter }), [0; 0]);
    let hidden = PointFilter { hidden_from: Some(AreaId(1).into()), ..filter };
    assert_eq!(world.random_point(None, &hidden), Err(Error::NoVisibility));
}

#[test]
fn a_bot_draws_evenly_from_what_it_can_reach_however_little_that_is() {
    // A wall cuts the last two areas off, and a blocked area cuts off the first two.
    let mut world = world(&drawn(&[&format!("{}#..", ".".repeat(40))]));
    world.set_blocked(cell(2, 0), true).unwrap();
    for (start, min_distance, reached) in
        [(0, 0.0, 0..2), (20, 0.0, 3..40), (41, 0.0, 41..43), (3, 700.0, 10..40)]
    {
        let filter = PointFilter { min_distance, ..PointFilter::default() };
        let (bot, mut counts) = (red(cell(start, 0)), std::collections::BTreeMap::new());
        for _ in 0..100 * reached.len() {
            let (area, _) = world.random_point(Some(&bot), &filter).unwrap().unwrap();
            *counts.entry(area).or_insert(0) += 1;
        }
        assert!(counts.keys().copied().eq(reached.map(|column| cell(column, 0))));
        // Four standard deviations.
        assert!(counts.values().all(|count| (60..=140).contains(count)), "{counts:?}");
    }
}

fn walk(world: &mut World, from: Vec3, to: Vec3) -> (bool, Vec3) {
    let walk = world.straight_walk(&red(from), to).unwrap();
    (walk.is_clear, walk.end.round())
}

#[test]
fn a_straight_walk_ends_at_a_wall_a_ledge_or_a_blocked_area() {
    let mut world = world(&drawn(&["... .", "..1.5", "....."]));
    let from = middle(0, 0);
    assert_eq!(walk(&mut world, from, from), (true, from));
    assert_eq!(walk(&mut world, from, middle(2, 2)), (true, middle(2, 2)), "through the corners");
    assert_eq!(walk(&mut world, from, middle(4, 0)), (false, Vec3::new(300.0, 50.0, 0.0)));
    assert_eq!(walk(&mut world, from, Vec3::new(-70.0, 50.0, 0.0)), (false, Vec3::new(0.0, 50.0, 0.0)));
    assert_eq!(
        walk(&mut world, middle(0, 1), middle(4, 1)),
        (false, Vec3::new(400.0, 150.0, 0.0)),
        "over the step"
    );
    world.set_blocked(cell(1, 0), true).unwrap();
    assert_eq!(walk(&mut world, from, middle(2, 0)), (false, Vec3::new(100.0, 50.0, 0.0)));
    assert_eq!(world.straight_walk(&red(Vec3::new(-200.0, 50.0, 0.0)), from).unwrap().area, None);
}

#[test]
fn a_straight_walk_crosses_small_gaps_and_stays_on_its_own_floor() {
    let mut mesh = MeshBuilder::new();
    for (id, x, z) in [(1, 0.0, 0.0), (2, 120.0, 0.0), (3, 300.0, 0.0), (4, 120.0, 200.0)] {
        mesh.add_area(AreaId(id), Quad::flat([x, 0.0], [x + 100.0, 100.0], z), 0).unwrap();
    }
    mesh.add_link(AreaId(1), AreaId(2), Side::East).unwrap();
    mesh.add_link(AreaId(2), AreaId(3), Side::East).unwrap();
    let mut world = world(&mesh);
    let mut to = |x, z| walk(&mut world, middle(0, 0), Vec3::new(x, 50.0, z));
    assert!(to(150.0, 0.0).0);
    assert_eq!(to(350.0, 0.0), (false, Vec3::new(220.0, 50.0, 0.0)));
    assert_eq!(to(150.0, 200.0), (false, Vec3::new(150.0, 50.0, 0.0)));
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn boxes_radii_and_ranges_agree_with_a_scan_of_all_areas(
        mesh in rough_mesh(),
        center in [-100f32..1300.0, -100f32..1300.0, -100f32..200.0].prop_map(Vec3::from),
        size in 0f32..500.0,
    ) {
        let ids = |areas: Vec<crate::Area<'_>>| Vec::from_iter(areas.iter().map(|area| area.id()));
        let in_box = mesh.areas().filter(|area| {
            area.quad().nw.cmple(center + size).all() && area.quad().se.cmpge(center - size).all()
        });
        prop_assert_eq!(ids(mesh.areas_in_box(center + size, center - size).unwrap()), ids(in_box.collect()));

        let distance = |area: &crate::Area<'_>| center.clamp(area.quad().nw, area.quad().se).distance(center);
        let mut near = Vec::from_iter(mesh.areas().filter(|area| distance(area) <= size));
        near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let found = mesh.areas_in_radius(center, size).unwrap();
        prop_assert_eq!(ids(found.iter().map(|found| found.0).collect()), ids(near));

        let mut world = World::new(mesh);
        let field = world.travel_distances(&[cell(0, 0)], Direction::From, None).unwrap();
        let reachable = world.mesh().areas().filter(|area| field.get(area.id()).is_some()).count();
        let within = Vec::from_iter(world.areas_within(&Bot::at(cell(0, 0)), 1e9).unwrap());
        prop_assert_eq!(within.len(), reachable);
        prop_assert!(within.iter().all(|&(area, distance)| (field.get(area).unwrap() - distance).abs() < 0.01));
    }
}
