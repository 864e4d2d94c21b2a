//! Real maps, when `../shared` has them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use navwise_audit::{Audit, Rule, Severity};
use navwise_core::{Policy, Settings};
use navwise_maps::{Edits, GameDirs, Kind, Map, MapFiles};

fn maps_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/maps")
}

fn load(name: &str) -> Map {
    let files = MapFiles::new(maps_folder().join(format!("mvm/{name}/{name}.nav")));
    Map::load(&files, &GameDirs::default()).unwrap()
}

fn audit(map: &Map) -> Audit {
    crate::audited(map, &Settings::default(), None).unwrap()
}

/// So that carriers take the shortest route, as they do in the separate model.
fn without_volumes(mut map: Map) -> Map {
    map.entities.iter_mut().for_each(|entity| entity.tags.clear());
    map
}

/// The shares come from a separate double-precision model of the rules.
#[test]
#[ignore = "needs ../shared"]
fn shares_with_every_nest_enabled_match_a_separate_model() {
    for (name, starved, avoidable) in [
        ("mvm_decoy", 0.531, 0.0),
        ("mvm_mannhattan", 0.349, 0.185),
        ("mvm_outlands_rc2", 0.497, 0.0),
        ("mvm_smog_b3", 0.370, 0.129),
    ] {
        let audit =
            crate::edited(&without_volumes(load(name)), Edits { enable_all: true, ..Edits::default() });
        let stock = audit.stages[0].figures(&audit.stages[0].routes[0], Policy::Stock);
        assert!((stock.starved_share - starved).abs() < 0.001, "{name}: {stock:?}");
        assert!((stock.avoidable_share - avoidable).abs() < 0.001, "{name}: {stock:?}");
        for route in &audit.stages[0].routes {
            assert_eq!(audit.stages[0].figures(route, Policy::Nearest).avoidable_share, 0.0, "{name}");
        }
    }
}

/// That model also runs relays, but it blocks no door. On Mannhattan it takes the shortest route.
#[test]
#[ignore = "needs ../shared"]
fn stages_differ_from_a_separate_model_only_by_their_doors() {
    for (name, expected) in [
        ("mvm_mannhattan", &[(14, 0.403, 0.0), (5, 0.753, 0.239), (8, 0.867, 0.0)][..]),
        ("mvm_outlands_rc2", &[(7, 0.347, 0.0), (7, 0.361, 0.0), (7, 0.406, 0.0), (7, 0.423, 0.0)]),
    ] {
        let mut map = if name == "mvm_mannhattan" { without_volumes(load(name)) } else { load(name) };
        map.entities
            .iter_mut()
            .filter(|entity| entity.kind == Kind::Door)
            .for_each(|door| door.bounds = None);
        let stages = audit(&map).stages;
        assert_eq!(stages.len(), expected.len(), "{name}");
        for (stage, &(nests, stock, nearest)) in stages.iter().zip(expected) {
            let found = [Policy::Stock, Policy::Nearest].map(|policy| stage.shares(policy).0);
            assert_eq!(stage.nests_enabled(), nests, "{name}, {}", stage.name);
            assert!(
                (found[0] - stock).abs().max((found[1] - nearest).abs()) < 0.001,
                "{name}, {}: {found:?}",
                stage.name
            );
        }
    }
}

/// Each of these was checked against the map's entities and its mesh.
#[test]
#[ignore = "needs ../shared"]
fn real_maps_get_no_error_and_only_the_warnings_that_are_true() {
    let mannhattan = [
        Rule::ROUTE_BLOCKED,
        Rule::OUTPUT_NO_TARGET,
        Rule::NEST_SHARED_NAME,
        Rule::BOMB_PINS_FRONT,
        Rule::STOCK_DISTANCE_WRONG,
        Rule::AVOID_NO_AREAS,
    ];
    for (name, expected) in [
        ("mvm_mannhattan", &mannhattan[..]),
        ("mvm_decoy", &[Rule::RED_ROOM_LEAK, Rule::STOCK_DISTANCE_MISSING]),
        ("mvm_outlands_rc2", &[Rule::STOCK_DISTANCE_WRONG]),
        ("mvm_smog_b3", &[Rule::AVOID_NO_AREAS]),
        ("mvm_kelly_rc1b", &[Rule::NO_NESTS]),
        ("mvm_canyonpush_b1b", &[Rule::NO_NESTS, Rule::TRAP]),
    ] {
        let serious =
            audit(&load(name)).findings.into_iter().filter(|finding| finding.severity != Severity::Note);
        let found: BTreeSet<_> = serious.map(|finding| (finding.rule, finding.severity)).collect();
        assert_eq!(
            found,
            BTreeSet::from_iter(expected.iter().map(|&rule| (rule, Severity::Warning))),
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn another_maps_mesh_is_called_that() {
    let maps = ["mvm_outlands_rc2", "mvm_smog_b3", "mvm_kelly_rc1b"].map(load);
    for (map, other) in maps.iter().zip(maps.iter().cycle().skip(1)) {
        let audit = audit(&Map { mesh: other.mesh.clone(), ..map.clone() });
        assert_eq!(
            (audit.findings[0].rule, audit.count(Severity::Error)),
            (Rule::MESH_MISMATCH, 1),
            "{}",
            map.name
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn tuning_keeps_its_promises_in_every_stage() {
    for name in ["mvm_mannhattan", "mvm_smog_b3"] {
        crate::tune::assert_promises_hold(&load(name));
    }
}
