//! Audits of folders, and their baselines.

use std::fs;

use navwise_maps::{Kind, demo};
use serde_json::json;

use super::missions::{SOUND, STUCK, column, game, write_mission};
use super::{answer, demo_without, holding, run, write};

#[cfg(unix)]
#[test]
fn linked_folders_are_read_once_and_a_broken_link_fails() {
    use std::os::unix::fs::symlink;
    let folder = game();
    let at = |path: &str| folder.path().join(path);
    write_mission(&folder, "tf/scripts/population/mvm_a_x.pop", &[STUCK]);
    for (part, elsewhere) in [("tf/maps", "disk_maps"), ("tf/scripts/population", "disk_missions")] {
        fs::rename(at(part), at(elsewhere)).unwrap();
        symlink(at(elsewhere), at(part)).unwrap();
    }
    symlink(at("tf"), at("disk_maps/circle")).unwrap();
    symlink(at("disk_maps"), at("tf/twice")).unwrap();
    let batch = answer(&folder, "audit tf");
    assert_eq!(column(&batch["maps"], "map"), json!(["mvm_a", "mvm_a_b"]));
    assert_eq!(column(&batch["missions"], "mission"), json!(["mvm_a_x"]));
    assert_eq!(
        ["audit tf", "audit tf/scripts/population/mvm_a_x.pop"].map(|line| run(&folder, line).0),
        [1, 1]
    );

    fs::remove_dir_all(at("disk_missions")).unwrap();
    let (status, _, message) = run(&folder, "audit tf");
    assert!(status == 2 && message.contains("population"), "{message}");
}

#[test]
fn a_mission_whose_waves_are_lost_has_a_row_and_fails() {
    for text in
        [format!("WaveSchedule {{ StartingCurrency 400 }} {SOUND} }}"), "#base mvm_a_waves.pop\nx { }".into()]
    {
        let folder = game();
        write(&folder, "tf/scripts/population/mvm_a_x.pop", &text);
        assert_eq!(column(&answer(&folder, "audit tf")["missions"], "mission"), json!(["mvm_a_x"]), "{text}");
        assert_eq!(run(&folder, "audit tf").0, 1, "{text}");
    }
}

#[test]
fn a_map_that_cannot_be_read_fails_once_and_its_missions_keep_their_rows() {
    let folder = game();
    write(&folder, "tf/maps/mvm_a.nav", "cut short");
    write_mission(&folder, "tf/scripts/population/mvm_a_x.pop", &[SOUND]);
    let batch = answer(&folder, "audit tf");
    assert_eq!(
        (column(&batch["missions"], "mission"), batch["failed"].as_array().unwrap().len()),
        (json!(["mvm_a_x"]), 1)
    );
    let (status, text, _) = run(&folder, "audit tf --write-baseline known.json");
    assert!(status == 2 && !text.contains("No finding fails"), "{text}");
}

#[test]
fn overlapping_paths_audit_each_file_once_and_the_summary_says_that_it_fails() {
    let folder = game();
    write_mission(&folder, "tf/scripts/population/mvm_a_x.pop", &[STUCK]);
    let text = run(&folder, "audit tf ./tf/scripts tf/maps/mvm_a.vmf").1;
    assert!(text.contains("The audit fails on 1 finding.\n2 maps and 1 mission audited."), "{text}");
}

#[test]
fn a_missions_own_mesh_is_no_map() {
    let folder = game();
    fs::copy(folder.path().join("tf/maps/mvm_a.nav"), folder.path().join("tf/maps/mvm_a_alt.nav")).unwrap();
    write_mission(&folder, "tf/scripts/population/mvm_a_alt_x.pop", &["CustomNavFile mvm_a_alt\n", SOUND]);
    let batch = answer(&folder, "audit tf");
    assert_eq!(
        json!([column(&batch["maps"], "map"), column(&batch["missions"], "map")]),
        json!([["mvm_a", "mvm_a_b"], ["mvm_a"]])
    );
    assert_eq!(run(&folder, "audit tf --write-baseline known.json").0, 0);
}

#[test]
fn many_missions_come_in_order_and_their_map_is_read_once() {
    let folder = game();
    let vmf = folder.path().join("tf/maps/mvm_a.vmf");
    let odd = "entity { \"classname\" \"info_player_teamspawn\" \"origin\" \"1 2 x\" }";
    fs::write(&vmf, fs::read_to_string(&vmf).unwrap() + odd).unwrap();
    let names: Vec<_> = (0..20).map(|number| format!("mvm_a_m{number:02}")).collect();
    names
        .iter()
        .for_each(|name| write_mission(&folder, &format!("tf/scripts/population/{name}.pop"), &[SOUND]));
    let (_, text, messages) = run(&folder, "audit tf --json");
    let batch: serde_json::Value = serde_json::from_str(&text).unwrap();
    assert_eq!(column(&batch["missions"], "mission"), json!(names));
    assert_eq!(
        messages.matches("three plain numbers").count(),
        1,
        "each reading prints the map's notes: {messages}"
    );
}

#[test]
fn a_baseline_outlasts_letter_case_and_a_new_version() {
    let map = demo_without(Kind::SentryHint);
    let folder = holding(&map, "mvm_a_rc1");
    write_mission(&folder, "mvm_a_rc1_hard.pop", &[STUCK]);
    assert_eq!(run(&folder, "audit . --write-baseline known.json").0, 0);
    let known = fs::read_to_string(folder.path().join("known.json")).unwrap();
    for (name, status) in [
        ("MVM_A_RC1", 0),
        ("mvm_a_rc2b", 0),
        ("mvm_a_final", 0),
        ("mvm_a_rc1_fix", 0),
        ("mvm_a", 0),
        ("mvm_a_night", 1),
    ] {
        let folder = holding(&map, name);
        write(&folder, "known.json", &known);
        write_mission(&folder, &format!("{name}_hard.pop"), &[STUCK]);
        assert_eq!(run(&folder, "audit . --deny note --baseline known.json").0, status, "{name}");
    }
}

#[test]
fn a_version_that_has_its_own_record_borrows_none() {
    let folder = holding(&demo_without(Kind::CaptureZone), "mvm_a_rc1");
    demo_without(Kind::SentryHint).write(folder.path(), "mvm_a_rc2").unwrap();
    assert_eq!(run(&folder, "audit . --write-baseline known.json").0, 0);
    demo_without(Kind::CaptureZone).write(folder.path(), "mvm_a_rc2").unwrap();
    assert_eq!(run(&folder, "audit . --baseline known.json").0, 1);
}

#[test]
fn a_run_with_nothing_new_is_two_lines() {
    let folder = game();
    write_mission(&folder, "tf/scripts/population/mvm_a_x.pop", &[STUCK]);
    run(&folder, "audit tf --write-baseline known.json");
    let (status, text, _) = run(&folder, "audit tf --baseline known.json");
    assert!(status == 0 && text.starts_with("Nothing is new.") && text.lines().count() == 2, "{text}");
    write_mission(&folder, "tf/scripts/population/mvm_a_y.pop", &[STUCK]);
    let (status, text, _) = run(&folder, "audit tf --baseline known.json");
    assert!(status == 1 && text.contains("mvm_a_y") && !text.contains("mvm_a_x"), "{text}");
}

#[test]
fn sarif_replaces_only_sarif() {
    let folder = holding(&demo(), "m");
    run(&folder, "audit m.vmf --write-baseline known.json");
    let known = fs::read(folder.path().join("known.json")).unwrap();
    for options in ["--sarif known.json", "--sarif new.json --write-baseline ./new.json"] {
        assert_eq!(run(&folder, &format!("audit m.vmf {options}")).0, 2, "{options}");
    }
    assert_eq!(fs::read(folder.path().join("known.json")).unwrap(), known);
    assert_eq!([0, 0].map(|_| run(&folder, "audit m.vmf --sarif out.json").0), [0, 0]);
}
