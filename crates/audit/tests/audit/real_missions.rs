//! Real missions, when `../shared` has them.

use std::path::{Path, PathBuf};

use navwise_audit::{Audit, Ending, Rule, Severity};
use navwise_core::Settings;
use navwise_maps::{GameDirs, Map, MapFiles, Mission};

use crate::{assert_near, built, corridor, spawn_in};

fn shared(file: String) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/maps").join(file)
}

fn map(name: &str) -> Map {
    Map::load(&MapFiles::new(shared(format!("mvm/{name}/{name}.nav"))), &GameDirs::default()).unwrap()
}

fn mission(name: &str) -> Mission {
    Mission::load(&shared(format!("pop/{name}.pop")), &GameDirs::default()).unwrap()
}

fn audit(map: &Map, mission: &Mission) -> Audit {
    crate::audited(map, &Settings::default(), Some(mission)).unwrap()
}

/// The errors of any kind, and the warnings on the mission, each with its wave.
fn faults(audit: &Audit) -> Vec<(Rule, Option<usize>)> {
    let faults = audit.findings.iter().filter(|finding| match finding.severity {
        Severity::Error => true,
        Severity::Warning => finding.place.is_some(),
        Severity::Note => false,
    });
    faults.map(|finding| (finding.rule, finding.wave)).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn every_wave_of_a_published_mission_ends_on_its_own_map() {
    // The map mvm_gates has no nests, and wave 4 of its mission has engineers that walk.
    let idle = [(Rule::MISSION_NO_NEST, Some(4))];
    for (name, suffixes, expected) in [
        ("mvm_coaltown", &[""][..], &[][..]),
        ("mvm_decoy", &["", "_advanced2"], &[]),
        ("mvm_gates", &[""], &idle),
        ("mvm_kelly_rc1b", &["_expert"], &[]),
        ("mvm_mannhattan", &["", "_advanced1"], &[]),
        ("mvm_outlands_rc2", &["_adv_dead_of_night"], &[]),
        ("mvm_smog_b3", &["_adv_respiration_restriction"], &[]),
    ] {
        let map = map(name);
        for suffix in suffixes {
            let audit = audit(&map, &mission(&format!("{name}{suffix}")));
            assert_eq!(faults(&audit), expected, "{name}{suffix}");
            assert!(audit.waves.len() >= 6 && audit.waves.iter().all(|wave| wave.ending == Ending::Ends));
        }
    }
}

/// Their maps' entities are not at hand, so each plays in a corridor that has all its spawn points.
#[test]
#[ignore = "needs ../shared"]
fn valves_other_missions_have_no_wave_that_cannot_end() {
    for name in ["mvm_bigrock_advanced1", "mvm_ghost_town", "mvm_rottenburg", "mvm_rottenburg_advanced1"] {
        let (mission, mut map) = (mission(name), corridor(&[12, 18]));
        let spawns = mission.waves.iter().flat_map(|wave| &wave.spawns).map(|spawn| &spawn.robots);
        let robots = spawns.chain(mission.populators.iter().map(|each| &each.robots));
        let points = robots.flat_map(|robots| &robots.spawn_points).map(|point| &point.name);
        std::collections::BTreeSet::from_iter(points)
            .iter()
            .for_each(|name| spawn_in(&mut map, name, 19, 0, 0.0));
        let audit = audit(&built(&map), &mission);
        assert_eq!(audit.count(Severity::Error), 0, "{name}: {:#?}", audit.findings);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn decoy_knows_rottenburgs_mission_for_another_maps_and_gains_only_by_landing_ahead() {
    let decoy = map("mvm_decoy");
    assert_eq!(faults(&audit(&decoy, &mission("mvm_rottenburg"))), [(Rule::MISSION_WRONG_MAP, Some(6))]);
    let text = "x { Wave { WaveSpawn { Where spawnbot Support 1 TFBot { Class Engineer Attributes TeleportToHint } } } }";
    let effect = audit(&decoy, &Mission::from_bytes(text.as_bytes()).unwrap()).waves[0].plugin.unwrap();
    assert!(effect.ahead_share > 0.4);
    assert_near(effect.sooner_share, 0.0);
}

/// Each folder of `cases/missions` with its waves' endings, and the errors and warnings of map and mission.
#[test]
#[ignore = "needs ../shared"]
fn the_small_cases_get_their_right_results() {
    for (case, endings, rules) in [
        ("reserved-slots", "never", "wave_no_slots"),
        ("pause-never-lifted", "never", "wave_never_released"),
        ("holder-never-released", "never", "wave_never_released"),
        ("walker-with-no-nest", "never", "mission_no_nest"),
        ("early-end-with-waiting-support", "early", "wave_never_starts"),
        ("start-disabled", "never", "wave_never_released"),
        ("script-disables-spawn", "never", "wave_no_spawn_point"),
        ("lua-disables-spawn", "conditional", "wave_no_spawn_point"),
        ("lost-wave-retry", "ends conditional", "wave_retry"),
        ("dummy-wavespawn", "ends", ""),
        ("finish-wavespawn", "ends", ""),
        ("finish-wave", "ends", ""),
        ("where-empty", "ends", ""),
        ("bignet", "ends", ""),
        ("script-entfire", "ends", ""),
        ("target-in-bot-template", "ends", ""),
        ("gate-before-first-robot", "ends", ""),
        ("red-tank-track", "ends", ""),
        ("track-with-no-tank", "ends", ""),
        ("include-hides-typo", "never", "wave_no_spawn_point"),
        ("script-file-missing", "ends", "mission_script_missing"),
        ("unknown-point-template", "ends", "mission_unknown_template"),
        ("unknown-bot-template", "ends", "mission_unknown_template"),
        ("key-after-spawner", "early", "wave_spawner_erased"),
        ("bad-bot-key", "early", "wave_spawner_erased"),
        ("stray-brace", "ends", "mission_lost_waves"),
        ("wait-names-nothing", "ends", "wave_unknown_wait"),
        ("renamed-relay", "ends", "mission_bomb_path mission_output_target"),
        ("giant-without-tag", "ends", "mission_giant_tag"),
    ] {
        let (file, game) = (|name| shared(format!("../cases/missions/{case}/{name}")), GameDirs::default());
        let mission = Mission::load(&file("m.pop"), &game).unwrap();
        let mut map = Map::load(&MapFiles::new(file("mvm_case.vmf")), &game).unwrap();
        mission.add_entities(&mut map);
        let audit = audit(&map, &mission);
        let is_fault = |finding: &&navwise_audit::Finding| {
            finding.severity != Severity::Note
                && (finding.place.is_some() || finding.rule == Rule::TRACK_ENDS_FAR)
        };
        let found: Vec<_> =
            audit.findings.iter().filter(is_fault).map(|finding| finding.rule.name()).collect();
        let ended: Vec<_> = audit.waves.iter().map(|wave| wave.ending.name()).collect();
        assert_eq!([ended.join(" "), found.join(" ")], [endings, rules], "{case}: {:#?}", audit.findings);
    }
}
