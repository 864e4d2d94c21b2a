use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::tactics::Hazard;
use crate::tactics::test_support::*;
use crate::testing::{cell, drawn, grid, middle, seeded};
use crate::{MeshBuilder, Team, World};

/// A row of 30 with a threat on the last, who sees this.
fn watched(seen: &str) -> World {
    let mut builder = row(30);
    see(&mut builder, 29, &format!("{seen:#<30}"));
    world(&builder)
}

const THREAT: Place = Place::Area(AreaId(30));

fn attack() -> Search<'static> {
    Search::Attack { threat: THREAT, goal: middle(29, 0) }
}

const RETREAT: Search<'static> = Search::Retreat { threats: &[THREAT] };

/// Every column that is picked in many tries from this one.
fn picks(world: &mut World, column: u32, search: Search<'_>) -> Vec<u32> {
    let picks = (0..200).filter_map(|_| world.search(&red(middle(column, 0)), search).unwrap().pick);
    picks.map(|pick| pick.area.0 - 1).collect::<BTreeSet<_>>().into_iter().collect()
}

fn endanger(world: &mut World, columns: impl IntoIterator<Item = u32>, kind: Hazard) {
    columns
        .into_iter()
        .for_each(|column| world.mark_hazard(Team::Red, cell(column, 0), kind, 5.0, false).unwrap());
}

#[test]
fn an_attack_prefers_fewest_stucks_then_reservations_then_hidden_then_nearest() {
    let mut world = watched("   #+  ");
    assert_eq!(picks(&mut world, 2, attack()), [5]);
    world.reserve(id(1), Team::Red, [cell(5, 0)].into_iter()).unwrap();
    assert_eq!(picks(&mut world, 2, attack()), [5]);
    world.reserve(id(2), Team::Red, [cell(5, 0), cell(6, 0)].into_iter()).unwrap();
    assert_eq!(picks(&mut world, 2, attack()), [4]);
    add_stucks(&mut world, cell(4, 0), 1);
    assert_eq!(picks(&mut world, 2, attack()), [5]);
}

#[test]
fn one_stuck_is_only_a_cost_and_two_have_an_area_skipped_but_crossed() {
    let mut world = watched("### ");
    add_stucks(&mut world, cell(2, 0), 2);
    add_stucks(&mut world, cell(3, 0), 1);
    assert_eq!(picks(&mut world, 1, attack()), [3]);
    add_stucks(&mut world, cell(3, 0), 1);
    let found = world.search(&red(middle(1, 0)), attack()).unwrap();
    let counts: Vec<_> = Skip::ALL.iter().map(|&reason| found.count(reason)).collect();
    assert_eq!((found.pick, found.visited, counts), (None, 12, vec![2, 0, 9, 0, 1]));
    assert!(found.skipped.contains(&(cell(3, 0), Skip::StuckProne)));
    world.new_round();
    assert_eq!(picks(&mut world, 1, attack()), [3]);
}

#[test]
fn the_range_includes_its_end() {
    let mut world = watched("########### ");
    assert_eq!((picks(&mut world, 0, attack()), picks(&mut world, 1, attack())), (vec![], vec![11]));
}

#[test]
fn a_retreat_draws_from_the_ten_nearest_of_the_least_seen() {
    assert_eq!(picks(&mut watched(&" ".repeat(20)), 0, RETREAT), Vec::from_iter(0..10));
    assert_eq!(picks(&mut watched("#+ + "), 0, RETREAT), [2, 4]);
}

#[test]
fn in_a_retreat_one_stuck_counts_as_one_more_threat() {
    let mut builder = row(30);
    see(&mut builder, 29, "#+ ##########");
    see(&mut builder, 28, "#  ##########");
    let mut world = world(&builder);
    let search = Search::Retreat { threats: &[THREAT, cell(28, 0).into()] };
    assert_eq!(picks(&mut world, 0, search), [2]);
    add_stucks(&mut world, cell(2, 0), 1);
    assert_eq!(picks(&mut world, 0, search), [1, 2]);
    endanger(&mut world, [1], Hazard::Smoke);
    assert_eq!(picks(&mut world, 0, search), [2]);
}

#[test]
fn sight_runs_from_the_threat_and_an_area_sees_itself() {
    let mut builder = row(2);
    see(&mut builder, 0, " #");
    assert_eq!(picks(&mut world(&builder), 1, Search::Retreat { threats: &[cell(1, 0).into()] }), [0]);
}

#[test]
fn cover_from_a_grenade_is_458_away_hidden_and_cheapest() {
    let mut builder = row(30);
    see(&mut builder, 0, "      +########## ############");
    let mut world = world(&builder);
    let grenade = |x: f32| Search::Grenade { grenade: Vec3::new(x, 50.0, 0.0).into() };
    assert_eq!(picks(&mut world, 0, grenade(92.0)), [5]);
    assert_eq!(picks(&mut world, 0, grenade(92.5)), [17]);
    add_stucks(&mut world, cell(5, 0), 1);
    assert_eq!(picks(&mut world, 0, grenade(92.0)), [5], "500 + 1000 is less than 1700");
    assert_eq!(picks(&mut world, 7, grenade(92.0)), [17], "200 + 1000 is more than 1000");
}

#[test]
fn an_escape_has_no_range_and_draws_from_the_five_nearest_without_stucks() {
    let mut world = world(&row(40));
    endanger(&mut world, 0..30, Hazard::Deadly);
    add_stucks(&mut world, cell(31, 0), 1);
    assert_eq!(picks(&mut world, 0, Search::Escape), [30, 32, 33, 34, 35]);
    endanger(&mut world, 33..40, Hazard::Smoke);
    add_stucks(&mut world, cell(30, 0), 2);
    assert_eq!(picks(&mut world, 0, Search::Escape), [32]);
    add_stucks(&mut world, cell(32, 0), 1);
    assert_eq!(picks(&mut world, 0, Search::Escape), [31, 32]);
    let sees_through_smoke = Bot { ignores_smoke: true, ..red(middle(0, 0)) };
    assert!(world.search(&sees_through_smoke, Search::Escape).unwrap().pick.unwrap().area >= cell(33, 0));
}

#[test]
fn only_an_escape_jumps_and_none_climbs_a_ladder_or_enters_a_closed_area() {
    let reach = |builder: &MeshBuilder, edit: fn(&mut World)| {
        let mut world = world(builder);
        edit(&mut world);
        [Search::Retreat { threats: &[] }, Search::Escape]
            .map(|search| world.search_areas(&red(cell(0, 0)), search).unwrap().len())
    };
    for (rise, areas) in [(17.9, [2, 2]), (18.0, [1, 2]), (72.0, [1, 1]), (-1000.1, [1, 1])] {
        assert_eq!(reach(&grid(&[vec![Some(0.0), Some(rise)]]), |_| ()), areas);
    }
    let mut builder = drawn(&[".#."]);
    builder.add_ladder(cell(0, 0), cell(2, 0), Vec3::ZERO, Vec3::Z).unwrap();
    assert_eq!(reach(&builder, |_| ()), [1, 1]);
    assert_eq!(reach(&row(4), |world| world.set_blocked(cell(2, 0), true).unwrap()), [2, 2]);
    assert_eq!(reach(&row(4), |world| add_spawn_room(world, Team::Blue, 2, 0)), [2, 2]);
}

#[test]
fn without_visibility_three_searches_ask_for_nav_analyze_or_the_callers_sight() {
    let mut world = world(&row(30));
    let bot = red(middle(0, 0));
    for search in [attack(), RETREAT, Search::Grenade { grenade: THREAT }] {
        assert!(world.search(&bot, search).unwrap_err().to_string().contains("nav_analyze"));
        let areas: Vec<_> = world.search_areas(&bot, search).unwrap().collect();
        let sight = |look: Look| {
            assert_eq!(areas[look.order], look.area);
            if look.area == cell(7, 0) { Sight::Hidden } else { Sight::Complete }
        };
        let pick = world.search_with_sight(&bot, search, sight).unwrap().pick.unwrap();
        assert_eq!(
            (pick.area, pick.position, pick.distance, pick.seen_by),
            (cell(7, 0), middle(7, 0), 700.0, 0)
        );
    }
}

#[test]
fn bad_input_is_refused_and_off_the_mesh_finds_nothing() {
    let mut world = watched("");
    let bot = red(middle(0, 0));
    let unknown = Search::Grenade { grenade: AreaId(99).into() };
    assert_eq!(world.search(&bot, unknown), Err(Error::UnknownArea(AreaId(99))));
    assert!(matches!(
        world.search(&bot, Search::Retreat { threats: &[THREAT; 257] }),
        Err(Error::Limit { .. })
    ));
    assert!(matches!(
        world.search(&bot, Search::Attack { threat: THREAT, goal: Vec3::NAN }),
        Err(Error::NotFinite(_))
    ));
    assert_eq!(world.search(&red(Vec3::splat(9000.0)), RETREAT), Ok(&Found::default()));
}

#[test]
fn a_callers_weights_rank_and_skip_areas_in_place_of_their_stucks() {
    let mut world = watched("#  +");
    world.record_death(cell(1, 0)).unwrap();
    add_stucks(&mut world, cell(2, 0), 1);
    let weigh = |record: Penalty| (record.stucks == 0).then_some(record.deaths);
    let found = world.search_with_weights(&red(cell(0, 0)), attack(), weigh).unwrap();
    assert_eq!((found.pick.unwrap().area, found.count(Skip::StuckProne)), (cell(3, 0), 1));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_number_of_deaths_leaves_every_pick_unchanged(
        sights in prop::collection::vec((0..64u32, 0..64u32, 1..3usize), 1..1500),
        marks in prop::collection::vec((0..64u32, 0..3u8), 0..40),
        deaths in prop::collection::vec(prop_oneof![0..200u32, any::<u32>()], 64),
        [bot, threat, other] in [0..64u32, 0..64u32, 0..64u32],
    ) {
        let area = |at: u32| cell(at % 8, at / 8);
        let mut builder = drawn(&["........"; 8]);
        sights.iter().for_each(|&(from, to, sight)| builder.add_sight(area(from), area(to), Sight::ALL[sight]).unwrap());
        let threats = [area(threat).into(), area(other).into()];
        let results = |deaths: &[u32]| {
            let mut world = world(&builder);
            for (number, &(at, mark)) in (2..).zip(&marks) {
                match mark {
                    0 => world.record_stuck(area(at)),
                    1 => world.mark_hazard(Team::Red, area(at), Hazard::Deadly, 5.0, false),
                    _ => world.reserve(id(number), Team::Red, [area(at)].into_iter()),
                }.unwrap();
            }
            for (at, &deaths) in (0..).zip(deaths) {
                world.set_penalty(area(at), Penalty { deaths, ..world.penalty(area(at)).unwrap() });
            }
            [
                Search::Attack { threat: threats[0], goal: middle(other % 8, other / 8) },
                Search::Retreat { threats: &threats },
                Search::Grenade { grenade: threats[0] },
                Search::Escape,
            ].map(|search| world.search(&red(area(bot)), search).unwrap().clone())
        };
        prop_assert_eq!(results(&deaths), results(&[]));
    }
}
