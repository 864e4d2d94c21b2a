//! `navwise schema` and `navwise replay`, on the replay that the first release wrote.
//!
//! In it person 1 and robot 2 are recorded at 0.1, 0.2 and 0.3 s. Player `n` is at x = 100 n and walks along y
//! at 300 units a second. The fourth opponent's slot is in a file of its own.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder with a copy of that replay.
fn sample() -> TempDir {
    let (folder, kept) =
        (TempDir::new().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/compat"));
    for name in ["replay.npy", "replay.slots1.npy", "replay.json"] {
        fs::copy(kept.join("v0.1").join(name), folder.path().join(name)).unwrap();
    }
    folder
}

/// Runs the program in `folder`, checks its exit status, and gives all it printed.
fn navwise(folder: &TempDir, arguments: &str, status: i32) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_navwise"));
    let run = command.current_dir(folder.path()).args(arguments.split(' ')).assert().code(status);
    String::from_utf8([&run.get_output().stdout[..], &run.get_output().stderr].concat()).unwrap()
}

fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn edit(folder: &TempDir, name: &str, change: impl FnOnce(Vec<u8>) -> Vec<u8>) {
    let path = folder.path().join(name);
    fs::write(&path, change(fs::read(&path).unwrap())).unwrap();
}

fn describe(folder: &TempDir, key: &str, value: Value) {
    edit(folder, "replay.json", |bytes| {
        let mut description: Value = serde_json::from_slice(&bytes).unwrap();
        description[key] = value;
        description.to_string().into()
    });
}

#[test]
fn a_version_1_replay_is_summed_up() {
    let folder = sample();
    let expected = json!({
        "version": 1, "simulated": true, "map": "mvm_sample", "mission": "mvm_sample_advanced", "round": 2,
        "width": 233, "frames": 6, "human_frames": 3, "dropped": 0, "bots": [1, 2],
        "first_time": 0.1, "last_time": 0.3, "damage": [],
    });
    let found = parse(&navwise(&folder, "replay replay.npy --json", 0));
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&found[key], value, "{key}"));
    let text = navwise(&folder, "replay replay.json", 0);
    assert!(text.contains("6, of which 3 of people") && text.contains("only a model"), "{text}");
}

#[test]
fn csv_has_every_slot_in_its_place_and_overwrites_nothing() {
    let folder = sample();
    navwise(&folder, "replay replay.npy --csv out.csv", 0);
    let mut table = csv::Reader::from_path(folder.path().join("out.csv")).unwrap();
    let names = table.headers().unwrap().clone();
    let rows: Vec<_> = table.records().map(Result::unwrap).collect();
    assert_eq!((rows.len(), names.len(), &names[3 + 140]), (6, 3 + 233 + 7, "opponent3_position_x"));
    let cell = |name| &rows[4][names.iter().position(|each| each == name).unwrap()];
    let found =
        ["time", "bot", "human", "self_position_y", "opponent3_position_x", "wish_forward", "buttons"];
    assert_eq!(found.map(cell), ["0.3", "1", "1", "90", "500", "450", "8"]);

    assert!(navwise(&folder, "replay replay.npy --csv replay.npy", 2).contains("replay.npy exists"));
    navwise(&folder, "replay replay.npy", 0);
}

#[test]
fn a_cut_replay_fails_the_check_and_its_repair_passes() {
    let folder = sample();
    edit(&folder, "replay.npy", |bytes| bytes[..bytes.len() - 10].to_vec());
    let text = navwise(&folder, "replay replay.npy", 1);
    assert!(
        text.contains("replay.npy is cut short: it holds 5 of its 6 frames") && text.contains("--repair")
    );
    assert!(navwise(&folder, "replay replay.npy --repair whole.npy", 0).contains("5 frames to whole.npy"));
    assert_eq!(parse(&navwise(&folder, "replay whole.npy --json", 0))["frames"], 5);
    navwise(&folder, "replay replay.npy", 1);
}

#[test]
fn a_newer_replay_and_missing_files_are_named() {
    let folder = sample();
    assert!(navwise(&folder, "replay nothing.npy", 2).contains("cannot open nothing.npy"));
    fs::remove_file(folder.path().join("replay.slots1.npy")).unwrap();
    assert!(navwise(&folder, "replay replay.npy", 2).contains("cannot open replay.slots1.npy"));
    describe(&folder, "version", json!(2));
    assert!(
        navwise(&folder, "replay replay.npy", 2).contains("replay.json: replay format version 2 is newer")
    );
    fs::remove_file(folder.path().join("replay.json")).unwrap();
    assert!(navwise(&folder, "replay replay.npy", 2).contains("description, replay.json"));
}

#[test]
fn a_description_saved_by_notepad_reads_and_its_names_stay_text() {
    let folder = sample();
    describe(&folder, "map", json!("mvm_\u{1b}[2Jé\ndamage"));
    edit(&folder, "replay.json", |bytes| {
        format!("\u{feff}{}\r\n", String::from_utf8(bytes).unwrap())
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    });
    let text = navwise(&folder, "replay replay.npy", 0);
    assert!(!text.contains('\u{1b}') && text.lines().next().unwrap().ends_with("damage"), "{text}");
}

#[test]
fn the_schema_is_that_of_the_first_release_and_follows_the_settings() {
    let folder = sample();
    let kept = parse(&fs::read_to_string(folder.path().join("replay.json")).unwrap());
    assert_eq!(
        parse(&navwise(&folder, "schema --set observation_schema=1 --set opponent_slots=4 --json", 0)),
        kept["schema"]
    );
    let text = navwise(&folder, "schema", 0);
    let row = text.lines().find(|line| line.contains("self_velocity_x")).unwrap();
    assert!(row.split_whitespace().take(4).eq(["15", "self_velocity_x", "units/s", "1024"]), "{row}");
    assert!(navwise(&folder, "schema --set opponent_slots=65", 2).contains("65 is not from 0 to 64"));
}
