use super::*;
use crate::Team;
use crate::testing::{cell, corridor, middle, set};

fn front(policy: &str, bombs: &[Bomb]) -> (f32, Option<usize>) {
    let mut world = corridor(0, &[]);
    set(&mut world, "policy", policy);
    world.set_bombs(bombs).unwrap();
    world.front().map(|front| (front.distance, front.bomb)).unwrap()
}

fn bomb(column: u32) -> Bomb {
    Bomb::at(middle(column, 0))
}

#[test]
fn the_bomb_nearest_the_hatch_sets_the_front_and_one_off_the_mesh_is_ignored() {
    let lost = Bomb::at(middle(1, 0) + Vec3::Z * 1000.0);
    assert_eq!(front("nearest", &[bomb(50), lost, bomb(20), bomb(20)]), (2000.0, Some(2)));
}

#[test]
fn only_the_stock_policy_counts_a_disabled_bomb() {
    let bombs = [bomb(50), Bomb { disabled: true, ..bomb(10) }];
    assert_eq!((front("lists", &bombs), front("stock", &bombs)), ((5000.0, Some(0)), (1000.0, Some(1))));
}

#[test]
fn the_stock_policy_ignores_a_bomb_at_the_very_back() {
    assert_eq!(
        (front("lists", &[bomb(99)]), front("stock", &[bomb(99)])),
        ((9900.0, Some(0)), (9900.0, None))
    );
    assert_eq!(front("stock", &[bomb(98)]), (9800.0, Some(0)));
}

#[test]
fn with_no_bomb_the_front_is_the_farthest_area_outside_spawn_rooms() {
    let mut world = corridor(0, &[]);
    world.set_bombs(&[]).unwrap();
    assert_eq!(world.front().unwrap().distance, 9900.0);
    let (mins, maxs) = (Vec3::new(9010.0, 0.0, 0.0), Vec3::splat(10_000.0));
    world.add_spawn_point(Team::Blue, middle(95, 0)).unwrap();
    world
        .add_spawn_room(mins, maxs, &vec![true; world.spawn_room_probes(mins, maxs).unwrap().len()])
        .unwrap();
    assert_eq!(world.front().unwrap().distance, 8900.0);
}

#[test]
fn the_bomb_is_cut_off_until_the_last_gate_opens_however_often_each_is_set() {
    let mut world = corridor(50, &[]);
    let steps = [
        (10, false, false),
        (10, true, true),
        (10, true, true),
        (20, true, true),
        (10, false, true),
        (10, false, true),
        (20, false, false),
        (30, true, true),
    ];
    for (gate, shut, cut_off) in steps {
        world.set_blocked(cell(gate, 0), shut).unwrap();
        let front = world.front().unwrap();
        assert_eq!((front.distance, front.ignores_blocking), (5000.0, cut_off), "gate {gate}");
    }
    world.clear_blocked();
    assert!(!world.front().unwrap().ignores_blocking);
}

#[test]
fn a_bomb_that_is_not_finite_is_refused_and_the_old_ones_stay() {
    let mut world = corridor(7, &[]);
    assert!(world.set_bombs(&[bomb(1), Bomb::at(Vec3::NAN)]).is_err());
    assert_eq!(world.front().unwrap().distance, 700.0);
}
