use crate::tactics::test_support::add_spawn_room;
use crate::testing::{cell, corridor, drawn, set, with_hatch};
use crate::{AreaId, Quad, Team, World};

fn charge(world: &mut World, area: AreaId, stucks: u32) {
    (0..stucks).for_each(|_| world.record_stuck(area).unwrap());
}

fn avoided(world: &mut World) -> Vec<AreaId> {
    world.avoided_areas().collect()
}

#[test]
fn a_stuck_prone_area_is_avoided_on_request_until_the_round_ends() {
    let mut world = corridor(0, &[]);
    charge(&mut world, cell(5, 0), 1);
    charge(&mut world, cell(6, 0), 2);
    (0..500).for_each(|_| world.record_death(cell(7, 0)).unwrap());
    assert_eq!(avoided(&mut world), []);
    for (key, value, expected) in [("avoid", "on", 1), ("mode", "observe", 0), ("mode", "on", 1)] {
        set(&mut world, key, value);
        assert_eq!(avoided(&mut world), vec![cell(6, 0); expected]);
    }
    world.new_round();
    assert_eq!(avoided(&mut world), []);
}

#[test]
fn the_worst_fill_the_cap_and_are_not_replaced() {
    let mut world = corridor(0, &[]);
    set(&mut world, "avoid", "on");
    set(&mut world, "avoid_limit", "2");
    [(5, 2), (6, 4), (7, 3)]
        .into_iter()
        .for_each(|(column, stucks)| charge(&mut world, cell(column, 0), stucks));
    assert_eq!(avoided(&mut world), [cell(6, 0), cell(7, 0)]);
    charge(&mut world, cell(5, 0), 9);
    assert_eq!(avoided(&mut world), [cell(6, 0), cell(7, 0)]);
    set(&mut world, "avoid_limit", "1");
    assert_eq!(avoided(&mut world), [cell(6, 0)]);
}

#[test]
fn no_volume_goes_where_it_would_wipe_a_flag_or_do_no_good() {
    let (crouch, precise, stairs, cliff) = (0x1, 0x4, 0x1000, 0x8000);
    let mut mesh = drawn(&["...."]);
    for flag in [crouch, precise, stairs, cliff] {
        let y = flag as f32 * 10.0 + 100.0;
        mesh.add_area(AreaId(5000 + flag), Quad::flat([0.0, y], [10.0, y + 10.0], 0.0), flag).unwrap();
    }
    mesh.add_area(AreaId(4000), Quad::flat([240.0, 40.0], [260.0, 60.0], 1.0), stairs).unwrap();
    let mut world = with_hatch(&mesh);
    set(&mut world, "avoid", "on");
    world.set_blocked(cell(1, 0), true).unwrap();
    add_spawn_room(&mut world, Team::Blue, 3, 0);
    for area in world.mesh().clone().areas() {
        charge(&mut world, area.id(), 2);
    }
    assert_eq!(avoided(&mut world), [AreaId(5000 + cliff)]);
}
