//! Real maps, when `../shared` has them.

use std::path::{Path, PathBuf};

use navwise_audit::{Audit, Rule, Severity};
use navwise_core::{Policy, Settings};
use navwise_maps::{GameDirs, Map, MapFiles, Stage};

fn maps_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/maps")
}

fn load(folder: &Path, name: &str) -> Map {
    let files = MapFiles::new(folder.join(format!("mvm/{name}/{name}.nav")));
    let mut map = Map::load(&files, &GameDirs::default()).unwrap();
    map.set_stage(&Stage { enable_all: true, ..Stage::default() }).unwrap();
    map
}

/// The shares and the findings come from a separate double-precision model of the rules.
#[test]
#[ignore = "needs ../shared"]
fn shares_and_findings_match_a_separate_model() {
    use Rule::*;
    let folder = maps_folder();
    let mannhattan =
        [NestSharedName, BombPinsFront, StockDistanceWrong, AvoidNoAreas, AvoidNoAreas, StockDistanceMissing];
    for (name, starved, avoidable, rules) in [
        ("mvm_decoy", 0.531, 0.0, &[StockDistanceMissing, SpawnOffMesh, StockDistanceWrong][..]),
        ("mvm_mannhattan", 0.349, 0.185, &mannhattan),
        ("mvm_outlands_rc2", 0.497, 0.0, &[]),
        ("mvm_smog_b3", 0.370, 0.129, &[AvoidNoAreas, StockDistanceMissing, Islands]),
    ] {
        let map = load(&folder, name);
        let audit = Audit::new(&map, &Settings::default(), None).unwrap();
        let stock = audit.figures(&audit.routes[0], Policy::Stock);
        assert!((stock.starved_share - starved).abs() < 0.001, "{name}: {stock:?}");
        assert!((stock.avoidable_share - avoidable).abs() < 0.001, "{name}: {stock:?}");
        for route in &audit.routes {
            assert_eq!(audit.figures(route, Policy::Nearest).avoidable_share, 0.0, "{name}");
        }
        assert_eq!(Vec::from_iter(audit.findings.iter().map(|finding| finding.rule)), rules, "{name}");
        assert_eq!(audit.count(Severity::Error), 0, "{name}");
        crate::tune::assert_promises_hold(&map);
    }
}
