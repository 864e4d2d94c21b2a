use navwise_audit::{Audit, Cause};
use navwise_core::{Metric, Policy, Settings};
use navwise_maps::{Kind, MapBuilder};

use crate::{assert_near, audit, built, center, corridor, hairpin};

fn stretches(audit: &Audit, policy: Policy) -> Vec<(Cause, f32, f32, usize)> {
    let stretches = audit.stages[0].stretches(&audit.stages[0].routes[0], policy);
    stretches.iter().map(|s| (s.cause, s.first.distance, s.last.distance, s.areas.len())).collect()
}

#[test]
fn one_nest_leaves_three_stretches_of_which_the_gap_is_avoidable() {
    let audit = audit(&corridor(&[18]));
    let figures = audit.stages[0].figures(&audit.stages[0].routes[0], Policy::Stock);
    assert_near(figures.starved_share, 12.0 / 18.0);
    assert_near(figures.avoidable_share, 6.0 / 18.0);
    assert_eq!(
        stretches(&audit, Policy::Stock),
        [
            (Cause::NoneBehind, 4500.0, 4500.0, 1),
            (Cause::TooClose, 4250.0, 3250.0, 5),
            (Cause::Gap, 1500.0, 250.0, 6)
        ]
    );
}

#[test]
fn the_other_policies_starve_only_where_the_nest_is_too_close() {
    let audit = audit(&corridor(&[18]));
    for policy in [Policy::Lists, Policy::Nearest] {
        assert_eq!(stretches(&audit, policy), [(Cause::TooClose, 4250.0, 3250.0, 5)]);
        assert_eq!(audit.stages[0].figures(&audit.stages[0].routes[0], policy).avoidable_share, 0.0);
    }
}

#[test]
fn without_teleport_ahead_engineers_wait_until_the_bomb_has_passed_a_nest() {
    let mut settings = Settings::default();
    settings.nests.teleport_ahead = false;
    let audit = crate::audited(&built(&corridor(&[10])), &settings, None).unwrap();
    assert_eq!(
        stretches(&audit, Policy::Nearest),
        [(Cause::NoneBehind, 4500.0, 2500.0, 9), (Cause::TooClose, 2250.0, 1250.0, 5)]
    );
}

#[test]
fn occupied_nests_starve_the_second_and_the_third_engineer() {
    // These serve the bomb in cells 7 to 12, 5 to 10 and 3 to 8.
    let audit = audit(&corridor(&[18, 16, 14]));
    let figures = audit.stages[0].figures(&audit.stages[0].routes[0], Policy::Stock);
    assert_near(figures.starved_share, 8.0 / 18.0);
    assert_near(figures.starved_share_occupied[0], 12.0 / 18.0);
    assert_near(figures.starved_share_occupied[1], 16.0 / 18.0);
    // Other policies refuse only a nest that is too close: two are in cells 11 to 15, and all three in cell 13.
    let figures = audit.stages[0].figures(&audit.stages[0].routes[0], Policy::Nearest);
    assert_near(figures.starved_share, 1.0 / 18.0);
    assert_near(figures.starved_share_occupied[0], 5.0 / 18.0);
    assert_near(figures.starved_share_occupied[1], 9.0 / 18.0);
}

#[test]
fn nearest_picks_nearer_the_band_than_a_random_draw() {
    // With the bomb in cell 18 these lie 2500 and 1500 ahead of it.
    let audit = audit(&corridor(&[8, 12]));
    let at_18 = |policy| {
        audit.stages[0].outcomes(policy)[18].map(|o| (o.outside_chance, o.outside_mean, o.outside_max))
    };
    assert_eq!(at_18(Policy::Lists), Some((1.0, 2000.0, 2500.0)));
    assert_eq!(at_18(Policy::Nearest), Some((1.0, 1500.0, 1500.0)));
}

#[test]
fn picks_outside_the_band_are_averaged_over_where_they_happen() {
    // From cells 1 to 5 the nest lies 1250, 1000, 750, 500 and 250 past the band.
    let audit = audit(&corridor(&[18]));
    let figures = audit.stages[0].figures(&audit.stages[0].routes[0], Policy::Stock);
    assert_near(figures.outside_share, 5.0 / 18.0);
    assert_near(figures.outside_mean, 750.0);
    assert_eq!(figures.outside_max, 1250.0);
}

#[test]
fn a_drop_makes_the_stock_distance_the_cause_unless_the_metric_is_route() {
    let blames_stock = |map: &MapBuilder, metric| {
        let mut settings = Settings::default();
        (settings.nests.policy, settings.nests.metric) = (Policy::Stock, metric);
        let audit = crate::audited(&built(map), &settings, None).unwrap();
        stretches(&audit, Policy::Stock).iter().any(|stretch| stretch.0 == Cause::StockDistance)
    };
    assert!(blames_stock(&hairpin(true), None));
    assert!(!blames_stock(&hairpin(true), Some(Metric::Route)));
    assert!(!blames_stock(&hairpin(false), None));
}

#[test]
fn the_maps_own_bombs_change_no_figure() {
    let mut map = corridor(&[18]);
    map.bomb(center(2, 0, 0.0));
    assert_eq!(
        audit(&map).stages[0].outcomes(Policy::Stock),
        audit(&corridor(&[18])).stages[0].outcomes(Policy::Stock)
    );
}

#[test]
fn disabled_nests_starve_the_whole_route() {
    let mut map = corridor(&[18]);
    map.entities.iter_mut().for_each(|entity| entity.enabled = entity.kind != Kind::Nest);
    assert_eq!(stretches(&audit(&map), Policy::Nearest), [(Cause::NoNests, 4500.0, 250.0, 18)]);
}

#[test]
fn a_block_that_cuts_off_every_spawn_is_ignored_and_said_so() {
    let audit = crate::with_blocked(&corridor(&[18]), &["10"]);
    assert!(audit.stages[0].ignores_blocking);
    assert_eq!(audit.stages[0].routes[0].steps.len(), 18);
}
