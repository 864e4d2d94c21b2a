use super::*;
use crate::tactics::test_support::{add_spawn_room, world};
use crate::testing::{cell, drawn};

#[test]
fn a_bomb_may_drop_where_robots_walk_from_their_room_with_no_jump() {
    let mut world = world(&drawn(&["...13.."]));
    assert_eq!(world.tf_flags(cell(2, 0)), Ok(0));
    [0, 1].into_iter().for_each(|column| add_spawn_room(&mut world, Team::Blue, column, 0));
    add_spawn_room(&mut world, Team::Red, 6, 0);
    let (blue, exit, drop) = (SPAWN_ROOM_BLUE, SPAWN_ROOM_EXIT, BOMB_CAN_DROP_HERE);
    let marks = [0, 1, 2, 3, 4, 5, 6].map(|column| world.tf_flags(cell(column, 0)).unwrap());
    assert_eq!(marks, [blue, blue | exit, drop, drop, 0, 0, SPAWN_ROOM_RED | exit]);
    world.clear_spawns();
    assert_eq!(world.tf_flags(cell(2, 0)), Ok(0));
}
