use super::*;
use crate::testing::{corridor, drawn, set};
use crate::{AreaId, Engineer, Error, Vec3};

#[test]
fn time_may_stand_still_but_not_run_backwards_within_a_map() {
    let mut world = World::default();
    assert_eq!([5.0, 5.0].map(|now| world.set_time(now)), [Ok(()), Ok(())]);
    assert_eq!(world.set_time(4.0), Err(Error::TimeBackwards { last: 5.0, now: 4.0 }));
    assert!(world.set_time(f64::NAN).is_err());
    world.new_round();
    assert_eq!(world.time(), 5.0);
    world.new_map(Mesh::default());
    assert_eq!(world.set_time(1.0), Ok(()));
}

#[test]
fn a_new_map_keeps_only_the_settings() {
    let mut world = corridor(5, &[20]);
    set(&mut world, "min_distance", "7");
    world.new_map(drawn(&["."]).build().unwrap());
    assert_eq!((world.nests().len(), world.bombs().len(), world.hatch()), (0, 0, None));
    assert_eq!(world.settings().nests.min_distance, 7.0);
}

#[test]
fn a_world_without_a_mesh_says_so() {
    let mut world = World::default();
    assert_eq!(world.pick_nest(Engineer::Walk), Err(Error::NoMesh));
    assert_eq!(world.penalty(AreaId(1)), Err(Error::NoMesh));
    assert_eq!(world.nearest_area(Vec3::ZERO, 1.0), Err(Error::NoMesh));
}

#[test]
fn settings_written_directly_are_checked() {
    let (mut world, mut settings) = (World::default(), Settings::default());
    settings.nests.backward_range = f32::NAN;
    assert!(world.set_settings(settings).unwrap_err().to_string().starts_with("backward_range: NaN"));
    assert_eq!(world.settings(), &Settings::default());
}
