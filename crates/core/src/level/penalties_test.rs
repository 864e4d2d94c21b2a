use super::*;
use crate::testing::{cell, corridor};
use crate::{AreaId, Error};

#[test]
fn a_stuck_costs_1000_and_a_death_10() {
    let penalty = Penalty { stucks: 2, deaths: 3 };
    assert_eq!(penalty.cost(&PenaltySettings::default()), 2030.0);
}

#[test]
fn the_second_stuck_makes_an_area_stuck_prone_and_deaths_never_do() {
    let prone = |stucks| Penalty { stucks, deaths: 5000 }.is_stuck_prone(&PenaltySettings::default());
    assert_eq!([0, 1, 2].map(prone), [false, false, true]);
}

#[test]
fn a_round_forgets_stucks_and_a_map_forgets_deaths_too() {
    let (mut world, area) = (corridor(0, &[]), cell(3, 0));
    world.record_stuck(area).unwrap();
    world.record_death(area).unwrap();
    assert_eq!(
        (world.penalty(area), world.penalty(cell(4, 0))),
        (Ok(Penalty { stucks: 1, deaths: 1 }), Ok(Penalty::default()))
    );
    world.new_round();
    assert_eq!(world.penalty(area), Ok(Penalty { stucks: 0, deaths: 1 }));
    world.new_map(world.mesh().clone());
    assert_eq!(world.penalty(area), Ok(Penalty::default()));
}

#[test]
fn counts_saturate_and_unknown_areas_are_refused() {
    let (mut world, full) = (corridor(0, &[]), Penalty { stucks: u32::MAX, deaths: u32::MAX });
    world.set_penalty(cell(0, 0), full);
    world.record_stuck(cell(0, 0)).unwrap();
    world.record_death(cell(0, 0)).unwrap();
    assert_eq!(world.penalty(cell(0, 0)), Ok(full));
    assert_eq!(world.record_death(AreaId(555)), Err(Error::UnknownArea(AreaId(555))));
}
