use crate::tactics::test_support::*;
use crate::tactics::{Bot, PathEnd, PathRequest};
use crate::testing::{cell, middle, set};
use crate::{Team, Vec3, World};

/// What the middle area of three adds to a way across it, for RED, BLU and no team.
fn added(world: &mut World) -> [Option<f32>; 3] {
    [Some(Team::Red), Some(Team::Blue), None].map(|team| {
        let path =
            world.find_path(&Bot { team, ..Bot::at(cell(0, 0)) }, &PathRequest::to(cell(2, 0))).unwrap();
        (path.end == PathEnd::Complete).then_some(path.cost - 200.0)
    })
}

#[test]
fn every_change_of_cost_reaches_the_next_path() {
    let mut world = world(&row(3));
    type Change = fn(&mut World);
    let changes: [(Change, f32); 7] = [
        (|world| world.record_death(cell(1, 0)).unwrap(), 10.0),
        (|world| world.record_stuck(cell(1, 0)).unwrap(), 1010.0),
        (|world| world.set_area_cost(cell(1, 0), 5.0).unwrap(), 1015.0),
        (|world| set(world, "death_cost", "30"), 1035.0),
        (|world| set(world, "stuck_memory", "0.5"), 1035.0),
        (World::new_round, 535.0),
        (World::clear_costs, 530.0),
    ];
    for (change, cost) in changes {
        change(&mut world);
        assert_eq!(added(&mut world), [Some(cost); 3]);
    }
}

#[test]
fn every_change_of_access_reaches_the_next_path() {
    let (mut world, open) = (world(&row(3)), Some(0.0));
    world.set_blocked_for(cell(1, 0), Team::Red, true).unwrap();
    assert_eq!(added(&mut world), [None, open, None]);
    world.clear_blocked();
    assert_eq!(added(&mut world), [open; 3]);
    let (mins, maxs) = (middle(1, 0) - Vec3::splat(45.0), middle(1, 0) + Vec3::splat(45.0));
    world.add_spawn_point(Team::Red, middle(1, 0)).unwrap();
    let inside = vec![true; world.spawn_room_probes(mins, maxs).unwrap().len()];
    world.add_spawn_room(mins, maxs, &inside).unwrap();
    assert_eq!(added(&mut world), [open, None, open]);
    world.clear_spawns();
    assert_eq!(added(&mut world), [open; 3]);
}
