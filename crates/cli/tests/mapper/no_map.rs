//! Missions with no map, and meshes with no entities.

use navwise_core::Vec3;
use navwise_maps::{MapBuilder, demo};
use serde_json::{Value, json};

use super::missions::{SOUND, STUCK, column, game, write_mission};
use super::{answer, holding, run, write};

const TOO_MANY: &str =
    "Wave { WaveSpawn { Where a TotalCount 4 SpawnCount 4 MaxActive 2 TFBot { Class Scout } } }";

fn rules(audit: &Value) -> Vec<String> {
    let findings = audit["findings"].as_array().unwrap().iter();
    findings
        .map(|each| format!("{} {}", each["severity"].as_str().unwrap(), each["rule"].as_str().unwrap()))
        .collect()
}

#[test]
fn a_mission_alone_gets_the_rules_that_need_no_map() {
    let folder = tempfile::tempdir().unwrap();
    write_mission(&folder, "mvm_a_x.pop", &[STUCK]);
    let audit = answer(&folder, "audit mvm_a_x.pop");
    assert_eq!((rules(&audit), &audit["map"]), (vec!["note mission_no_map".into()], &json!(null)));
    assert_eq!(["audit mvm_a_x.pop", "audit . --deny warning"].map(|line| run(&folder, line).0), [0, 0]);
    write_mission(&folder, "mvm_a_y.pop", &[TOO_MANY]);
    assert_eq!(rules(&answer(&folder, "audit mvm_a_y.pop"))[0], "error wave_spawn_count");
    assert_eq!(["audit mvm_a_y.pop", "audit ."].map(|line| run(&folder, line).0), [1, 1]);
    let (status, _, message) = run(&folder, "audit mvm_a_x.pop --fire go");
    assert!(status == 2 && message.contains("no map named"), "{message}");
    for option in ["--max-starved 10%", "--journal ."] {
        let (status, _, message) = run(&folder, &format!("audit mvm_a_x.pop {option}"));
        assert!(status == 2 && message.contains("need a map"), "{message}");
    }
}

#[test]
fn among_other_maps_a_missing_one_is_a_warning() {
    let folder = game();
    write_mission(&folder, "tf/scripts/population/mvm_lost_x.pop", &[SOUND]);
    let batch = answer(&folder, "audit tf");
    assert_eq!(column(&batch["missions"], "map"), json!([null]));
    assert_eq!(rules(&batch["missions"][0]), ["warning mission_no_map"]);
}

#[test]
fn a_mesh_is_no_map_for_a_mission_and_fails_if_it_is_named_as_one() {
    let folder = holding(&demo(), "mvm_a");
    std::fs::remove_file(folder.path().join("mvm_a.vmf")).unwrap();
    write_mission(&folder, "mvm_a_x.pop", &[SOUND]);
    assert_eq!(["audit mvm_a_x.pop", "audit ."].map(|line| run(&folder, line).0), [0, 0]);
    let named = "audit mvm_a.nav --hatch 384,2432,384 --mission mvm_a_x.pop";
    assert_eq!(rules(&answer(&folder, named))[0], "error waves_not_checked");
    assert_eq!(
        [named, &format!("{named} --allow waves_not_checked")].map(|line| run(&folder, line).0),
        [1, 0]
    );
}

#[test]
fn the_text_leads_with_the_mission_and_has_tables_only_for_engineers() {
    let folder = holding(&super::demo_without(navwise_maps::Kind::SentryHint), "m");
    write_mission(&folder, "a.pop", &[TOO_MANY]);
    let text = run(&folder, "audit m.vmf --mission a.pop").1;
    assert!(text.find("[wave_spawn_count]").unwrap() < text.find("[nest_no_sentry_hint]").unwrap(), "{text}");
    assert!(!text.contains("Starved"), "{text}");
    let engineer = "Wave { WaveSpawn { Where spawnbot TotalCount 1 TFBot { Class Engineer Attributes TeleportToHint } } }";
    write_mission(&folder, "a.pop", &[TOO_MANY, engineer]);
    let text = run(&folder, "audit m.vmf --mission a.pop").1;
    assert!(text.find("[wave_spawn_count]").unwrap() < text.find("Starved").unwrap(), "{text}");
}

#[test]
fn a_journals_worst_spot_comes_first_and_names_its_area() {
    let mut map = MapBuilder::default();
    map.grid(Vec3::ZERO, 8, 1, 200.0);
    map.grid(Vec3::new(1600.0, 0.0, -150.0), 1, 1, 200.0);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("dm_a.nav"), map.to_nav().unwrap()).unwrap();
    let line = "stuck,setpos 1700 100 -150,9,3,,2024-01-01T00:00:00Z\n";
    let header = "# navwise journal 1\nkind,setpos,area,team,mission,time\n";
    write(&folder, "journal-dm_a.csv", &format!("{header}{}", line.repeat(20)));
    let (status, text, _) = run(&folder, "audit dm_a.nav");
    assert!(status == 0 && text.contains("[trap]") && !text.contains("engineer"), "{text}");
    let alone = answer(&folder, "audit dm_a.nav --journal journal-dm_a.csv");
    assert_eq!(
        json!([alone["findings"][0]["rule"], alone["findings"][0]["areas"]]),
        json!(["stuck_spot", [9]])
    );
    assert_eq!(answer(&folder, "audit . --journal .")["maps"][0]["findings"][0], alone["findings"][0]);
}
