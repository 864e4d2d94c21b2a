use super::*;
use crate::World;
use crate::testing::{cell, drawn, middle};

#[test]
fn the_hatch_is_the_first_zone_of_team_3_else_the_last() {
    let hatch = |teams: &[i32]| {
        let zone =
            |(x, &team)| CaptureZone { team, mins: Vec3::X * x as f32, maxs: Vec3::new(x as f32, 4.0, 8.0) };
        CaptureZone::hatch(&teams.iter().enumerate().map(zone).collect::<Vec<_>>())
    };
    assert_eq!(hatch(&[2, 3, 3, 0]), Some(Vec3::new(1.0, 2.0, 4.0)));
    assert_eq!(hatch(&[2, 0, 2]), Some(Vec3::new(2.0, 2.0, 4.0)));
    assert_eq!(hatch(&[]), None);
}

/// The columns that a room of these solids, each a range of x from 10 to 100 high, makes BLU's.
fn room(spawn: Option<Vec3>, solids: &[(f32, f32)]) -> Vec<u32> {
    let mut world = World::new(drawn(&["........"]).build().unwrap());
    spawn.into_iter().for_each(|point| world.add_spawn_point(Team::Blue, point).unwrap());
    let (mins, maxs) =
        (Vec3::new(solids[0].0, -1.0, 10.0), Vec3::new(solids[solids.len() - 1].1, 101.0, 100.0));
    let probes = world.spawn_room_probes(mins, maxs).unwrap();
    let inside: Vec<bool> = probes
        .iter()
        .map(|point| solids.iter().any(|&(low, high)| low <= point.x && point.x <= high))
        .collect();
    let team = world.add_spawn_room(mins, maxs, &inside).unwrap();
    let columns: Vec<u32> =
        (0..8).filter(|&column| world.in_spawn_room(cell(column, 0), Team::Blue).unwrap()).collect();
    assert_eq!(team, (!columns.is_empty()).then_some(Team::Blue));
    assert_eq!(world.in_spawn_room(cell(0, 0), Team::Red), Ok(false));
    columns
}

#[test]
fn an_area_is_in_a_room_by_its_raised_centre_or_a_corner_and_not_by_the_rooms_box() {
    assert_eq!(room(Some(middle(0, 0) + Vec3::Z * 20.0), &[(40.0, 60.0), (590.0, 610.0)]), [0, 5, 6]);
}

#[test]
fn a_room_without_a_spawn_point_in_a_solid_is_none() {
    assert_eq!(room(None, &[(40.0, 60.0)]), []);
    assert_eq!(room(Some(middle(3, 0) + Vec3::Z * 20.0), &[(40.0, 60.0), (590.0, 610.0)]), []);
}

#[test]
fn the_wrong_number_of_answers_is_refused() {
    let mut world = World::new(drawn(&["."]).build().unwrap());
    let error = world.add_spawn_room(Vec3::ZERO, Vec3::splat(100.0), &[true]).unwrap_err();
    assert_eq!(error.to_string(), "this room has 5 probes, but 1 answers were given");
}

#[test]
fn the_nearest_area_is_never_a_blocked_one() {
    let mut world = World::new(drawn(&[".."]).build().unwrap());
    world.set_blocked(cell(0, 0), true).unwrap();
    assert_eq!(world.nearest_area(middle(0, 0), 51.0), Ok(Some(cell(1, 0))));
    assert_eq!(world.nearest_area(middle(0, 0), 50.0), Ok(None));
    assert_eq!(world.nearest_area(Vec3::NAN, 50.0), Err(Error::NotFinite("the position")));
}
