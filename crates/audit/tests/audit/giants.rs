//! A giant is 84 wide and 143.5 high.

use navwise_audit::{Audit, Finding, Options, Rule};
use navwise_core::{Settings, Vec3};
use navwise_maps::{Bounds, Choice, GameDirs, Map, MapBuilder, MapFiles, Solids};

use crate::{built, center, corner, spawn_in};

fn solid(min: [f32; 3], max: [f32; 3]) -> Bounds {
    Bounds { min: min.into(), max: max.into() }
}

fn with_solids(map: &Map, solids: &Solids) -> Audit {
    let options = Options { solids: Some(Ok(solids)), ..Options::default() };
    Audit::with(&map.play(None, &Choice::default()).unwrap(), &Settings::default(), None, &options).unwrap()
}

/// Six cells of 250 in a row, with the hatch in the first. The last three are raised by `ledge`.
fn findings(ledge: f32, solids: impl IntoIterator<Item = Bounds>) -> Vec<Finding> {
    let mut map = MapBuilder::default();
    map.grid(Vec3::ZERO, 3, 1, 250.0);
    map.grid(corner(3, 0, ledge), 3, 1, 250.0);
    map.hatch(center(0, 0, 0.0));
    spawn_in(&mut map, "spawnbot", 5, 0, ledge);
    let ground = [
        solid([-99.0, -99.0, -16.0], [750.0, 999.0, 0.0]),
        solid([750.0, -99.0, -16.0], [1999.0, 999.0, ledge]),
    ];
    let audit = with_solids(&built(&map), &Solids::from_boxes(ground.into_iter().chain(solids)));
    audit.findings.into_iter().filter(|finding| finding.rule == Rule::GIANT_NO_ROOM).collect()
}

/// A wall across the row between the second cell and the third, with a doorway that starts at `side`.
fn doorway(side: f32, width: f32, height: f32) -> Vec<Finding> {
    let part = |from: f32, to: f32, bottom: f32| solid([492.0, from, bottom], [508.0, to, 999.0]);
    findings(0.0, [part(-999.0, side, 0.0), part(side, side + width, height), part(side + width, 999.0, 0.0)])
}

#[test]
fn a_doorway_that_a_giant_just_fits_is_passed_wherever_it_lies() {
    for side in [0.0, 41.0, 82.5, 163.3] {
        assert_eq!(doorway(side, 84.5, 144.0), [], "{side}");
    }
}

#[test]
fn a_narrow_or_low_doorway_is_reported_once_with_its_place_and_fault() {
    for (width, height, fault) in
        [(80.0, 200.0, "too narrow"), (200.0, 128.0, "too low"), (200.0, 70.0, "too low")]
    {
        let [found] = &doorway(20.0, width, height)[..] else { panic!("one finding for {fault}") };
        assert!(found.message.contains(fault), "{}", found.message);
        // It stands half its width before the wall.
        assert!((546.0..=554.0).contains(&found.position.unwrap().x), "{:?}", found.position);
    }
}

#[test]
fn a_pillar_a_low_crate_and_a_drop_leave_room() {
    let pillar = solid([600.0, 90.0, 0.0], [660.0, 160.0, 999.0]);
    let low_crate = solid([300.0, -999.0, 0.0], [340.0, 999.0, 40.0]);
    assert_eq!(findings(200.0, [pillar, low_crate]), []);
}

/// Their missions send giants down these routes, so any finding would be false.
#[test]
#[ignore = "needs ../shared"]
fn released_maps_have_room_for_giants() {
    for name in ["mvm_example", "mvm_kelly_rc1b", "mvm_outlands_rc2", "mvm_smog_b3"] {
        let files = MapFiles::new(format!(
            "{}/../../../shared/maps/mvm/{name}/{name}.bsp",
            env!("CARGO_MANIFEST_DIR")
        ));
        let game = GameDirs::default();
        let audit =
            with_solids(&Map::load(&files, &game).unwrap(), &Solids::load(&files, &game).unwrap().unwrap());
        assert!(audit.stages.iter().all(|stage| stage.bomb_route().is_some()), "{name}");
        assert!(audit.findings.iter().all(|finding| finding.rule != Rule::GIANT_NO_ROOM), "{name}");
    }
}
