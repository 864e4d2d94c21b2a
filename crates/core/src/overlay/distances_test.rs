use super::*;
use crate::testing::{corridor, middle};

#[test]
fn a_small_budget_goes_to_nests_and_the_sphere_before_areas() {
    let beams = corridor(0, &[40, 25]).what_if_beams(middle(20, 0), 22).unwrap();
    assert_eq!(beams[..2], [Beam::post(middle(25, 0), Color::RED), Beam::post(middle(40, 0), Color::YELLOW)]);
    assert!(beams[2..20].iter().all(|beam| (beam.from.distance(middle(20, 0) + LIFT) - 1300.0).abs() < 1.0));
    assert_eq!(
        beams[20..].iter().map(|beam| (beam.color, beam.from.x)).collect::<Vec<_>>(),
        [(Color::ORANGE, 2100.0), (Color::ORANGE, 2200.0)]
    );
}

#[test]
fn distances_are_whole_outlines_nearest_first_from_green_to_red() {
    let world = corridor(0, &[]);
    let (near, far) =
        (world.distance_beams(middle(0, 0), 10).unwrap(), world.distance_beams(middle(99, 0), 4).unwrap());
    assert_eq!((near.len(), near[0].from.x, near[4].from.x), (8, 0.0, 100.0));
    assert_eq!((near[0].color, far[0].color), (Color::GREEN, Color::RED));
}

#[test]
fn flow_arrows_point_away_from_the_spawn() {
    let mut world = corridor(0, &[]);
    world.add_spawn_point(Team::Blue, middle(99, 0)).unwrap();
    let beams = world.flow_beams(middle(50, 0), Team::Blue, 7).unwrap();
    assert_eq!((beams.len(), beams[0].from), (6, middle(50, 0) + LIFT));
    assert!(beams.iter().step_by(2).all(|shaft| shaft.to.x < shaft.from.x));
}
