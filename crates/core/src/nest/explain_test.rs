use crate::testing::{change, corridor, set};
use crate::{Engineer, World};

#[test]
fn each_nest_is_explained_with_its_numbers_and_what_stands_against_it() {
    let mut world = corridor(20, &[25, 40, 55, 70, 12]);
    let explain = |world: &World, nest| world.explain_nest(nest, Engineer::Teleport).unwrap();
    assert_eq!(explain(&world, 0), "in the band, but 500 from the bomb in a straight line, under 1300");
    assert_eq!(explain(&world, 1), "in the band, 2000 behind the bomb");
    assert_eq!(explain(&world, 2), "500 past the far end of the band; list 2 comes first");
    change(&mut world, 1, |state| state.occupied = true);
    assert_eq!(explain(&world, 2), "500 past the far end of the band");
    assert_eq!(explain(&world, 3), "2000 past the far end of the band; another is at least as near the band");
    world.cool_nest(2).unwrap();
    assert!(explain(&world, 2).ends_with("stuck-prone or cooling"));
    set(&mut world, "teleport_ahead", "off");
    assert_eq!(explain(&world, 4), "800 short of the band, toward the hatch; teleport_ahead is off");
    set(&mut world, "policy", "stock");
    assert!(explain(&world, 3).ends_with("no nest outside the band"));
}
