use glam::Vec3;

use crate::testing::{cell, corridor, drawn, middle, set, with_hatch};
use crate::watch::RouteHints;
use crate::watch::test_support::{Subject, robot, turn};
use crate::{AreaId, Quad, Side, World};

/// The column and row of each spot where the robot may be put.
fn targets(world: &mut World, subject: &Subject, hints: &RouteHints) -> Vec<[u32; 2]> {
    turn(world, subject);
    let spots =
        world.robot_spots(subject.robot.bot, hints).unwrap().into_iter().filter(|spot| spot.is_target);
    spots.map(|spot| (spot.position / 100.0).truncate().to_array().map(|part| part as u32)).collect()
}

#[test]
fn spots_lie_ahead_within_reach_and_skip_areas_with_stucks() {
    let mut world = corridor(0, &[]);
    set(&mut world, "rescue_distance", "350");
    world.record_stuck(cell(18, 0)).unwrap();
    assert_eq!(targets(&mut world, &robot(middle(20, 0)), &RouteHints::default()), [[19, 0], [17, 0]]);
}

#[test]
fn an_engineer_goes_toward_its_nest_and_a_carrier_not_onto_the_hatch() {
    let (mut world, mut subject) = (corridor(0, &[4]), robot(middle(2, 0)));
    subject.robot.nest = Some(0);
    assert_eq!(targets(&mut world, &subject, &RouteHints::default()), [[3, 0], [4, 0], [4, 0]]);
    subject.robot.carrier = true;
    assert_eq!(targets(&mut world, &subject, &RouteHints::default()), [[1, 0]]);
}

#[test]
fn volumes_and_blocked_areas_choose_the_branch() {
    let (mut world, subject) = (with_hatch(&drawn(&["....", ".  .", "...."])), robot(middle(3, 0)));
    let long_way = [(3, 1), (3, 2), (2, 2), (1, 2), (0, 2), (0, 1)].map(|(column, row)| cell(column, row));
    let avoids = RouteHints { avoided: vec![cell(1, 0)], ..RouteHints::default() };
    let prefers = RouteHints { preferred: long_way.into(), ..RouteHints::default() };
    for (hints, first) in [(RouteHints::default(), [2, 0]), (avoids, [3, 1]), (prefers, [3, 1])] {
        assert_eq!(targets(&mut world, &subject, &hints)[0], first);
    }
    world.set_blocked(cell(1, 0), true).unwrap();
    assert_eq!(targets(&mut world, &subject, &RouteHints::default())[0], [3, 1]);
    world.set_blocked(cell(1, 2), true).unwrap();
    assert!(targets(&mut world, &subject, &RouteHints::default()).is_empty());
}

#[test]
fn the_way_leads_through_the_opening_between_two_areas() {
    let mut mesh = drawn(&["."]);
    mesh.add_area(AreaId(9), Quad::flat([100.0, 80.0], [500.0, 900.0], 0.0), 0).unwrap();
    mesh.add_link(AreaId(9), cell(0, 0), Side::West).unwrap();
    let (mut world, subject) = (with_hatch(&mesh), robot(Vec3::new(150.0, 600.0, 0.0)));
    turn(&mut world, &subject);
    let spots = world.robot_spots(subject.robot.bot, &RouteHints::default()).unwrap();
    let way: Vec<_> = spots.iter().map(|spot| (spot.position.x, spot.position.y, spot.is_target)).collect();
    assert_eq!(way, [(150.0, 600.0, false), (100.0, 90.0, false), (50.0, 50.0, true)]);
}

#[test]
fn a_robot_on_a_roof_comes_down_on_the_nearest_area() {
    let on_roof = robot(middle(20, 0) + Vec3::Z * 300.0);
    assert_eq!(targets(&mut corridor(0, &[]), &on_roof, &RouteHints::default())[0], [20, 0]);
}

#[test]
fn a_carrier_heeds_only_the_tags_of_carriers() {
    let (mut world, mut subject) = (corridor(0, &[]), robot(middle(20, 0)));
    let tags = [
        "",
        "common",
        "Flank other",
        "mission_spy",
        "bomb_carrier",
        "bomb_carrier_left",
        "bomb_carrier_right",
    ];
    let heeded =
        [vec!["common", "Flank other", "bomb_carrier_left"], vec!["bomb_carrier", "bomb_carrier_left"]];
    for (carrier, heeded) in [false, true].into_iter().zip(heeded) {
        subject.robot.carrier = carrier;
        turn(&mut world, &subject);
        let passes = |tags: &&str| world.robot_passes(subject.robot.bot, "flank bomb_carrier_left", tags);
        assert_eq!(Vec::from_iter(tags.into_iter().filter(passes)), heeded);
    }
}
