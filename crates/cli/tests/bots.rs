//! `path` and `simulate`, run as a user runs them.

use std::path::Path;
use std::process::Output;

use navwise_core::Vec3;
use navwise_maps::MapBuilder;
use navwise_store::replay::Replay;
use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder with `demo.vmf`, its mesh, and three bare meshes of 100-unit squares:
/// `lane.nav` (1 2 3 over 4 5 6), `ledge.nav` (1 2, then 3 out of reach above), and `blind.nav` with no visibility.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        navwise_maps::demo().write(folder.0.path(), "demo").unwrap();
        let (mut lane, mut ledge) = (MapBuilder::default(), MapBuilder::default());
        lane.grid(Vec3::ZERO, 3, 2, 100.0);
        ledge.grid(Vec3::ZERO, 2, 1, 100.0);
        ledge.grid(Vec3::new(200.0, 0.0, 72.0), 1, 1, 100.0);
        folder.write("lane.nav", lane.to_nav().unwrap());
        folder.write("ledge.nav", ledge.to_nav().unwrap());
        lane.unanalyzed = true;
        folder.write("blind.nav", lane.to_nav().unwrap());
        folder
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn run(&self, line: &str) -> Output {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_navwise"));
        command.current_dir(&self.0).args(line.split(' ')).output().unwrap()
    }

    #[track_caller]
    fn text(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    /// The names and contents of the files in a subfolder.
    fn files(&self, name: &str) -> Vec<(std::ffi::OsString, Vec<u8>)> {
        let entries = std::fs::read_dir(self.0.path().join(name)).unwrap().map(Result::unwrap);
        let mut files: Vec<_> =
            entries.map(|file| (file.file_name(), std::fs::read(file.path()).unwrap())).collect();
        files.sort();
        files
    }
}

const ALONG: &str = "--from 50,50,0 --to 250,50,0";
const BRIEF: &str = "--bots 4 --rounds 1";

#[test]
fn a_path_on_a_bare_mesh_pays_for_a_death_and_goes_around_a_stuck_or_a_block() {
    let folder = Folder::new();
    for (options, cost, areas) in [
        ("", 200.0, vec![1, 2, 3]),
        (" --death 2,2", 220.0, vec![1, 2, 3]),
        (" --stuck 2", 400.0, vec![1, 4, 5, 6, 3]),
        (" --block 2", 400.0, vec![1, 4, 5, 6, 3]),
    ] {
        let path = folder.json(&format!("path blind.nav {ALONG}{options}"));
        assert_eq!(json!([path["complete"], path["cost"], path["areas"]]), json!([true, cost, areas]));
    }
    let text = folder.text(&format!("path lane.nav {ALONG}"));
    assert!(text.contains("Areas (3): 1 2 3") && text.contains("complete. It is 200 units long"), "{text}");
}

#[test]
fn no_way_through_is_an_answer_that_ends_nearest_the_goal() {
    let (folder, up) = (Folder::new(), "path ledge.nav --from 50,50,0 --to 250,50,72");
    let path = folder.json(up);
    assert_eq!(json!([path["complete"], path["end"], path["areas"]]), json!([false, "no_way", [1, 2]]));
    assert!(folder.text(up).contains("no way through"));
    assert!(folder.text("path ledge.nav --from 250,50,72 --to 50,50,0").contains("drop"));

    let into_blu_spawn = "path demo.vmf --from 1000,100,0 --to -300,100,0 --team";
    let complete = |team| folder.json(&format!("{into_blu_spawn} {team}"))["complete"].clone();
    assert_eq!([complete("BLU"), complete("red")], [true, false]);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let folder = Folder::new();
    folder.write("typo.cfg", "navwise\n{\n defaults\n {\n  polcy stock\n }\n}\n");
    folder.write("file", "");
    for (line, cause) in [
        ("path lane.nav --from 9000,0,0 --to 50,50,0", "--from 9000,0,0 is off the mesh"),
        ("path lane.nav --from 50,50,0 --to nan,0,0", "--to"),
        ("path lane.nav --from 50,50,0 --to 0,0,0 --stuck 99", "--stuck: the mesh has no area 99"),
        ("simulate blind.nav", "blind.nav: the mesh stores no visibility: run nav_analyze"),
        ("simulate absent.nav", "absent.nav"),
        ("simulate lane.nav --hatch 9000,0,0", "off the mesh"),
        ("simulate lane.nav --block 1,2,3,4,5", "no two areas"),
        ("simulate lane.nav --bots 256", "from 2 to 255, not 256"),
        ("simulate lane.nav --runs 0", "number of runs"),
        ("simulate lane.nav --against old.cfg", "use --against-config"),
        ("simulate lane.nav --against polcy=stock", "did you mean \"policy\""),
        ("simulate lane.nav --against-config typo.cfg", "typo.cfg: line 5"),
        ("simulate lane.nav --rounds 1 --record file/replays", "file"),
        ("simulate demo.vmf --rounds 1 --record full --set replay_quota_mib=1", "quota"),
    ] {
        let output = folder.run(line);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{line}: {message}");
        assert!(message.contains(cause), "{line}: expected {cause:?} in: {message}");
    }
}

#[test]
fn by_default_the_baseline_is_compared_and_every_figure_says_that_it_is_a_model() {
    let (folder, line) = (Folder::new(), format!("simulate lane.nav {BRIEF}"));
    let answer = folder.json(&line);
    let facts =
        json!([answer["a"]["baseline"], answer["b"]["baseline"], answer["runs"], answer["bootstrap_draws"]]);
    assert_eq!(facts, json!([true, false, 20, 4000]));
    let figures = answer["figures"].as_array().unwrap();
    assert!(figures.len() > 10 && figures.iter().all(|figure| figure["model"] == true));
    let text = folder.text(&line);
    assert!(text.contains("Model figure") && text.contains("from a model, not from a game"), "{text}");
}

#[test]
fn the_other_arm_comes_from_a_file_or_an_override_alike() {
    let (folder, line) = (Folder::new(), format!("simulate demo.vmf {BRIEF} --runs 1 --set death_cost=5"));
    folder.write("old.cfg", "navwise { defaults { policy stock } }");
    let answer = folder.json(&format!("{line} --against policy=stock"));
    assert_eq!(answer["a"], json!({ "baseline": false, "settings": { "policy": "stock" } }));
    assert_eq!(answer["b"]["settings"], json!({ "policy": "nearest" }));
    assert_eq!(folder.json(&format!("{line} --against-config old.cfg")), answer);
}

#[test]
fn one_seed_records_the_same_sound_bytes_twice_and_recording_changes_no_figure() {
    let (folder, line) = (Folder::new(), "simulate demo.vmf --bots 4 --rounds 2 --runs 1 --seed 9");
    let answer = folder.json(&format!("{line} --record one"));
    folder.json(&format!("{line} --record two"));
    let files = folder.files("one");
    assert!(files == folder.files("two"));
    assert_eq!(answer["figures"], folder.json(line)["figures"]);

    let mut frames = 0;
    for (name, _) in
        files.iter().filter(|(name, _)| Path::new(name).extension().is_some_and(|end| end == "npy"))
    {
        let replay = Replay::open(&folder.0.path().join("one").join(name)).unwrap();
        assert!(replay.description().simulated && replay.description().frame_rate == 10.0);
        let summary = replay.check().unwrap();
        assert!(summary.damage.is_empty());
        frames += summary.frames;
    }
    // Ten frames a second and one more at each round's end, for each of four bots. A round may end between two frames.
    let length = answer["figures"].as_array().unwrap().iter().find(|figure| figure["name"] == "round_length");
    let expected = (length.unwrap()["b"]["value"].as_f64().unwrap() * 10.0 + 1.0) * 2.0 * 4.0;
    assert!((frames as f64 - expected).abs() <= 2.0 * 4.0, "{frames} for {expected}");
    assert_eq!(answer["recorded"], json!({ "replays": 2, "frames": frames }));
}

#[test]
#[ignore = "needs ../shared"]
fn on_real_maps_the_teams_meet_and_nearly_all_paths_succeed() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/maps");
    for map in ["nav/neotokyo/ntre_sentinel_jgr.nav", "mvm/mvm_smog_b3/mvm_smog_b3.bsp"] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_navwise"));
        command.arg("simulate").arg(shared.join(map));
        let output = command.args("--rounds 1 --runs 1 --json".split(' ')).output().unwrap();
        let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
        let figure = |name: &str| {
            let figure = answer["figures"].as_array().unwrap().iter().find(|figure| figure["name"] == name);
            figure.unwrap()["b"]["value"].as_f64().unwrap()
        };
        assert!(figure("deaths") > 5.0 && figure("failed_paths") < 0.1, "{map}: {answer}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn on_a_compiled_map_the_bots_walk_among_its_walls_unless_told_not_to() {
    let folder = Folder::new();
    let maps = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/maps/mvm/mvm_example");
    for name in ["mvm_example.bsp", "mvm_example.nav"] {
        folder.write(name, std::fs::read(maps.join(name)).unwrap());
    }
    let walls =
        |line: &str| folder.json(&format!("simulate {line} --bots 2 --runs 1 --rounds 1"))["walls"].clone();
    assert_eq!(
        ["mvm_example.bsp", "mvm_example.bsp --no-walls", "demo.vmf"].map(walls),
        [true, false, false]
    );
}
