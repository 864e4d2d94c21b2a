use glam::Vec3;

use crate::tactics::test_support::*;
use crate::testing::{cell, middle};
use crate::{AreaId, Error, Team, World};

fn stuck_at(world: &mut World, time: f64, bot: i64, column: u32) -> Option<AreaId> {
    world.set_time(time).unwrap();
    world.bot_stuck(id(bot), middle(column, 0)).unwrap()
}

#[test]
fn an_episode_is_charged_to_its_first_area_once_and_again_every_ten_seconds() {
    let mut world = world(&row(5));
    assert_eq!(stuck_at(&mut world, 100.0, 1, 2), Some(cell(2, 0)));
    let charged: Vec<_> = (1..=25)
        .filter_map(|second| Some((second, stuck_at(&mut world, 100.0 + f64::from(second), 1, 3)?)))
        .collect();
    assert_eq!(charged, [(10, cell(2, 0)), (20, cell(2, 0))]);
    assert_eq!((stucks(&world, 2), stucks(&world, 3)), (3, 0));
}

#[test]
fn a_gap_of_two_seconds_extends_an_episode_and_a_longer_one_begins_another() {
    let mut world = world(&row(5));
    stuck_at(&mut world, 0.0, 1, 2);
    assert_eq!(stuck_at(&mut world, 2.0, 1, 3), None);
    assert_eq!(stuck_at(&mut world, 4.01, 1, 3), Some(cell(3, 0)));
}

#[test]
fn each_bot_has_its_own_episode_and_a_stuck_with_no_bot_always_counts() {
    let mut world = world(&row(5));
    stuck_at(&mut world, 0.0, 1, 2);
    stuck_at(&mut world, 0.0, 255, 2);
    add_stucks(&mut world, cell(2, 0), 2);
    assert_eq!(stucks(&world, 2), 4);
}

#[test]
fn a_dead_bot_is_not_stuck_until_it_spawns() {
    let mut world = world(&row(5));
    stuck_at(&mut world, 0.0, 1, 1);
    assert_eq!(world.bot_died(id(1), Some(middle(2, 0).into())), Ok(Some(cell(2, 0))));
    assert_eq!(stuck_at(&mut world, 0.5, 1, 2), None);
    world.bot_spawned(id(1));
    assert_eq!(stuck_at(&mut world, 1.0, 1, 2), Some(cell(2, 0)));
    assert_eq!(world.penalty(cell(2, 0)).unwrap().deaths, 1);
}

#[test]
fn crowds_at_spawn_and_bots_off_the_mesh_are_not_stuck() {
    let mut world = world(&row(9));
    add_spawn_room(&mut world, Team::Blue, 0, 0);
    world.add_spawn_point(Team::Red, middle(8, 0)).unwrap();
    assert_eq!(world.bot_stuck(id(1), crate::tactics::Place::On(cell(0, 0), middle(4, 0))), Ok(None));
    assert_eq!(stuck_at(&mut world, 0.0, 2, 8), None);
    assert_eq!(world.bot_stuck(id(3), Vec3::splat(9000.0)), Ok(None));
    assert_eq!(stuck_at(&mut world, 0.0, 4, 7), Some(cell(7, 0)));
}

#[test]
fn a_new_round_ends_episodes_and_forgets_stucks_but_not_deaths() {
    let mut world = world(&row(5));
    stuck_at(&mut world, 0.0, 1, 2);
    world.bot_died(id(2), Some(cell(2, 0).into())).unwrap();
    world.new_round();
    assert_eq!((stucks(&world, 2), world.penalty(cell(2, 0)).unwrap().deaths), (0, 1));
    assert_eq!(stuck_at(&mut world, 1.0, 1, 2), Some(cell(2, 0)));
}

#[test]
fn counters_saturate() {
    let mut world = world(&row(1));
    let full = crate::Penalty { stucks: u32::MAX, deaths: u32::MAX };
    world.set_penalty(cell(0, 0), full);
    (0..=10).for_each(|second| _ = stuck_at(&mut world, second.into(), 1, 0));
    world.bot_died(id(1), Some(cell(0, 0).into())).unwrap();
    assert_eq!(world.penalty(cell(0, 0)), Ok(full));
}

#[test]
fn a_refused_death_leaves_the_bot_alive() {
    let mut world = world(&row(5));
    assert_eq!(world.bot_died(id(1), Some(AreaId(77).into())), Err(Error::UnknownArea(AreaId(77))));
    assert!(matches!(world.bot_stuck(id(1), Vec3::NAN), Err(Error::NotFinite(_))));
    assert_eq!(stuck_at(&mut world, 0.0, 1, 2), Some(cell(2, 0)));
}
