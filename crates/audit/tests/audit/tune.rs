use navwise_audit::{Range, Shares, Tuner};
use navwise_core::{Policy, Settings};
use navwise_maps::{Map, MapBuilder, demo};

use crate::{assert_near, built, center, corridor, hairpin, named};

fn tuner(map: &Map) -> Tuner {
    Tuner::new(&crate::stages(map), &Settings::default()).unwrap().unwrap()
}

fn audited(map: &Map, values: [f32; 3]) -> Shares {
    let mut settings = Settings::default();
    for (range, value) in Range::ALL.into_iter().zip(values) {
        settings.set(range.key(), &value.to_string()).unwrap();
    }
    let audit = crate::audited(map, &settings, None).unwrap();
    Shares(audit.stages.iter().map(|stage| stage.shares(Policy::Stock).0).collect())
}

/// Applies each piece of advice, and audits the result.
pub(crate) fn assert_promises_hold(map: &Map) {
    let tuner = tuner(map);
    let present = tuner.present().unwrap();
    assert_eq!(present.starved, audited(map, present.values));
    for free in [&Range::ALL[..], &Range::ALL[1..]] {
        let ranges = tuner.ranges(free).unwrap();
        assert_eq!(ranges.starved, audited(map, ranges.values), "{}: {ranges:?}", map.name);
    }
    let (mut changed, mut before) = (map.clone(), present.starved);
    let nests = tuner.nests(3).unwrap();
    assert!(!nests.is_empty());
    for nest in nests {
        changed.entities.extend(nest.entities());
        let after = audited(&changed, present.values);
        assert_eq!(
            (&nest.starved, nest.gain),
            (&after, before.worst() - after.worst()),
            "{}: {nest:?}",
            map.name
        );
        assert!(after.mean() < before.mean());
        before = after;
    }
    let findings = crate::audited(&changed, &Settings::default(), None).unwrap().findings;
    let is_new = |name: &String| name.starts_with("navwise_nest");
    assert_eq!(findings.iter().find(|finding| finding.entity.as_ref().is_some_and(is_new)), None);
}

/// A gate switches from a nest in cell 18 to one in cell 12.
fn gated() -> MapBuilder {
    let mut map = corridor(&[18]);
    map.nest("late", center(12, 0, 0.0));
    map.entities.iter_mut().for_each(|entity| entity.enabled = entity.name != "late");
    map.add(
        named("trigger_timer_door", "gate")
            .with("OnCapTeam2", "late,Enable,,0,-1")
            .with("OnCapTeam2", "nest_18,Disable,,0,-1"),
    );
    map
}

#[test]
fn one_set_of_ranges_cures_every_stage() {
    // The first nest is 17 cells behind the last step, and the second 6 cells ahead of the first step.
    let best = tuner(&built(&gated())).ranges(&Range::ALL).unwrap();
    assert_eq!((best.values, best.starved), ([1550.0, 4300.0, 0.0], Shares(vec![0.0, 0.0])));
}

#[test]
fn what_is_promised_is_what_an_audit_then_measures() {
    for map in [demo(), corridor(&[18]), corridor(&[]), hairpin(true), gated()] {
        assert_promises_hold(&built(&map));
    }
}

#[test]
fn each_range_moves_just_far_enough() {
    // The bomb is from 0 to 4250 ahead of the nest, and 250 from it at the nearest. The band's ends are strict.
    let map = built(&corridor(&[18]));
    let best = tuner(&map).ranges(&Range::ALL).unwrap();
    assert_eq!((best.values, best.starved.worst()), ([50.0, 4300.0, 250.0], 0.0));
    let backward = tuner(&map).ranges(&[Range::Backward]).unwrap();
    assert_eq!(backward.values, [0.0, 4300.0, 1300.0]);
    assert_near(backward.starved.worst(), 6.0 / 18.0);
}

#[test]
fn ranges_that_cannot_help_stay() {
    let map = built(&corridor(&[]));
    assert_eq!(tuner(&map).ranges(&Range::ALL).unwrap().values, [0.0, 3000.0, 1300.0]);
}

#[test]
fn no_smaller_change_does_as_well() {
    let map = built(&corridor(&[17, 12, 6]));
    let best = tuner(&map).ranges(&Range::ALL).unwrap();
    let change = |[forward, backward, min]: [f32; 3]| forward + (backward - 3000.0) + (1300.0 - min);
    // In the corridor only the first multiple of 50 past a multiple of 250 can make a difference.
    let past = |cells: i32| cells as f32 * 250.0 + 50.0;
    let mut least = (f64::MAX, f32::MAX);
    for forward in [0.0].into_iter().chain((0..13).map(past)) {
        for backward in [3000.0].into_iter().chain((12..15).map(past)) {
            for min in [1300.0, 1250.0, 1000.0, 750.0, 500.0, 250.0, 0.0] {
                let values = [forward, backward, min];
                let result = (audited(&map, values).worst(), change(values));
                least = if result < least { result } else { least };
            }
        }
    }
    assert_eq!((best.starved.worst(), change(best.values)), least);
}

#[test]
fn two_nests_are_placed_as_a_pair_and_a_third_would_gain_nothing() {
    // Cells 13 to 18 have no cell far enough behind them. Only nests in 12 and 18 serve all of 1 to 12.
    let map = built(&corridor(&[]));
    let nests = tuner(&map).nests(5).unwrap();
    assert_eq!(
        Vec::from_iter(nests.iter().map(|nest| nest.origin)),
        [center(12, 0, 0.0), center(18, 0, 0.0)]
    );
    assert_near(nests[1].starved.worst(), 6.0 / 18.0);
    assert!(tuner(&map).nests(0).unwrap().is_empty());
}

#[test]
fn extreme_ranges_are_tuned_as_quickly() {
    let (map, mut settings) = (built(&corridor(&[18])), Settings::default());
    let nests = &mut settings.nests;
    (nests.forward_range, nests.backward_range, nests.min_distance) = (-1e12, -1e12, 1e12);
    assert_eq!(
        Tuner::new(&crate::stages(&map), &settings)
            .unwrap()
            .unwrap()
            .ranges(&Range::ALL)
            .unwrap()
            .starved
            .worst(),
        0.0
    );
}
