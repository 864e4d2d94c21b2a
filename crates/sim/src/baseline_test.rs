use navwise_core::{MeshBuilder, Quad, Side, Vec3};

use super::PenaltyRule::{Baseline, Navwise};
use super::*;

/// A row of areas with ids from 1. A threat in the first sees all of those marked `#` and a part of those marked `+`.
fn watched(seen: &str) -> World {
    let mut mesh = MeshBuilder::new();
    for (id, letter) in (1..).zip(seen.chars()) {
        let x = id as f32 * 100.0;
        mesh.add_area(AreaId(id), Quad::flat([x, 0.0], [x + 100.0, 100.0], 0.0), 0).unwrap();
        if id > 1 {
            mesh.add_link(AreaId(id - 1), AreaId(id), Side::East).unwrap();
        }
        mesh.add_sight(AreaId(1), AreaId(id), Sight::ALL[" +#".find(letter).unwrap()]).unwrap();
    }
    World::new(mesh.build().unwrap())
}

fn attack(rule: PenaltyRule, world: &mut World) -> (u32, PassedOver) {
    let search = Search::Attack { threat: AreaId(1).into(), goal: Vec3::new(5000.0, 50.0, 0.0) };
    let (pick, passed) = rule.search(world, &Bot::at(AreaId(1)), search).unwrap();
    (pick.unwrap().area.0, passed)
}

#[test]
fn the_baseline_skips_at_one_stuck_or_a_hundred_deaths_in_any_round() {
    let play = |rule: PenaltyRule| {
        let mut world = watched("#  +");
        world.record_stuck(AreaId(2)).unwrap();
        (0..100).for_each(|_| world.record_death(AreaId(3)).unwrap());
        (0..99).for_each(|_| world.record_death(AreaId(4)).unwrap());
        rule.new_round(&mut world).unwrap();
        attack(rule, &mut world)
    };
    assert_eq!(play(Baseline), (4, PassedOver { for_deaths: 1, for_stucks: 1, hard_cover: true }));
    assert_eq!(play(Navwise), (2, PassedOver::default()));
}

#[test]
fn one_death_turns_the_baselines_attack_away_from_hard_cover() {
    let play = |rule: PenaltyRule, died_in: u32| {
        let mut world = watched("# +");
        world.record_death(AreaId(died_in)).unwrap();
        attack(rule, &mut world)
    };
    assert_eq!(play(Baseline, 2), (3, PassedOver { for_deaths: 1, for_stucks: 0, hard_cover: true }));
    assert_eq!(play(Baseline, 3), (2, PassedOver::default()));
    assert_eq!(play(Navwise, 2), (2, PassedOver::default()));
}
