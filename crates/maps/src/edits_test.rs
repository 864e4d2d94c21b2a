use navwise_core::{Metric, Settings, Team};

use super::*;
use crate::{BLU, Choice, MapBuilder, STORED};

/// Five areas in a row, with a door on the third and the hatch on the last.
fn corridor() -> MapBuilder {
    let mut map = MapBuilder::default();
    map.grid(Vec3::ZERO, 5, 1, 200.0);
    map.spawn(BLU, "spawnbot", Vec3::ZERO, Vec3::new(200.0, 200.0, 0.0));
    map.add(Entity::volume(
        Kind::Door,
        "gate",
        Bounds { min: Vec3::X * 400.0, max: Vec3::new(410.0, 200.0, 128.0) },
    ));
    map.hatch(Vec3::new(900.0, 100.0, 0.0));
    ["nest_a", "nest_b"].into_iter().for_each(|name| map.nest(name, Vec3::new(300.0, 100.0, 0.0)));
    map.entities.iter_mut().for_each(|entity| entity.enabled = entity.kind != Kind::Nest);
    map
}

fn chosen(choice: Choice) -> Result<navwise_core::World> {
    let choice = Choice { stage: Some(STORED.into()), ..choice };
    corridor().build("corridor")?.first_stage(None, &choice)?.state.world(&Settings::default())
}

fn staged(edits: Edits) -> Result<navwise_core::World> {
    chosen(Choice { edits, ..Choice::default() })
}

#[test]
fn disabling_wins_over_enabling_all() {
    let world =
        staged(Edits { enable_all: true, disable: vec!["NEST_B".into()], ..Edits::default() }).unwrap();
    assert_eq!(world.nests().iter().map(|nest| nest.state.disabled).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_room_whose_spawn_point_is_disabled_is_no_spawn_room() {
    let in_room = |stage| {
        let world = staged(stage).unwrap();
        [1, 2].map(|id| world.in_spawn_room(AreaId(id), Team::Blue).unwrap())
    };
    assert_eq!(in_room(Edits::default()), [true, false]);
    assert_eq!(in_room(Edits { disable: vec!["spawnbot".into()], ..Edits::default() }), [false, false]);
}

#[test]
fn a_door_blocks_the_area_under_it_and_not_the_one_it_touches() {
    for target in ["ga*", "3"] {
        let world = staged(Edits { block: vec![target.into()], ..Edits::default() }).unwrap();
        assert_eq!([2, 3, 4].map(|id| world.is_blocked(AreaId(id)).unwrap()), [false, true, false]);
        assert_eq!(world.distance(AreaId(4), Metric::Route), Ok(Some(200.0)));
    }
}

#[test]
fn what_matches_nothing_is_an_error() {
    let message = |stage| staged(stage).unwrap_err().to_string();
    assert!(
        message(Edits { enable: vec!["nest_aa".into()], ..Edits::default() })
            .ends_with("did you mean \"nest_a\"?")
    );
    assert!(message(Edits { block: vec!["6".into()], ..Edits::default() }).contains("no area 6"));
}

#[test]
fn a_door_that_is_fired_with_no_input_is_told_one_that_works() {
    let fired = |fire: &str| chosen(Choice { inputs: vec![fire.into()], ..Choice::default() });
    assert!(fired("ga*").unwrap_err().to_string().ends_with("as in ga*:Open"));
    assert!(fired("ga*:Open").is_ok());
}
