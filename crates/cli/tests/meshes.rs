//! `mend`, run as a user runs it.

use std::process::Command;

use navwise_core::{AreaId, Mesh, Vec3};
use navwise_maps::{BLU, Bounds, MapBuilder};
use serde_json::{Value, json};
use tempfile::TempDir;

/// The exit status, standard output and standard error. `line` is split at spaces.
fn run(folder: &TempDir, line: &str) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_navwise"))
        .current_dir(folder)
        .args(line.split(' '))
        .output()
        .unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

fn read(folder: &TempDir, name: &str) -> Vec<u8> {
    std::fs::read(folder.path().join(name)).unwrap()
}

fn is_linked(folder: &TempDir, name: &str, from: u32, to: u32) -> bool {
    let mesh = Mesh::from_nav(&read(folder, name)).unwrap();
    mesh.area(AreaId(from)).unwrap().links().any(|link| link.to.id() == AreaId(to))
}

/// `m.vmf` and `m.nav`: a street of ten areas of 200, whose area 4 drops into the pit of area 11.
fn with_pit(brushes: &[Bounds]) -> TempDir {
    let mut map = MapBuilder::default();
    map.grid(Vec3::ZERO, 10, 1, 200.0);
    map.grid(Vec3::new(600.0, 200.0, -200.0), 1, 1, 200.0);
    map.hatch(Vec3::new(100.0, 100.0, 0.0));
    map.spawn(BLU, "spawnbot", Vec3::new(1800.0, 0.0, 0.0), Vec3::new(2000.0, 200.0, 0.0));
    map.bomb(Vec3::new(1900.0, 100.0, 0.0));
    map.brushes = brushes.into();
    let folder = tempfile::tempdir().unwrap();
    map.write(folder.path(), "m").unwrap();
    folder
}

#[test]
fn a_trap_is_cut_in_a_new_file_that_passes_the_audit() {
    let folder = with_pit(&[]);
    let before = read(&folder, "m.nav");
    let (status, text, _) = run(&folder, "mend m.vmf -o new.nav");
    let row: Vec<_> = text.lines().find(|line| line.starts_with("cut")).unwrap().split_whitespace().collect();
    assert_eq!((status, row.join(" ")), (0, "cut 4:11 trap setpos 700 200 16".into()));
    assert!(read(&folder, "m.nav") == before && !is_linked(&folder, "new.nav", 4, 11));
    assert!(run(&folder, "audit m.vmf").1.contains("trap"));
    assert!(!run(&folder, "audit m.vmf --nav new.nav").1.contains("trap"));

    assert!(run(&folder, "mend m.vmf --nav new.nav -o same.nav").1.contains("nothing is changed"));
    assert_eq!(read(&folder, "same.nav"), read(&folder, "new.nav"));
}

#[test]
fn a_dry_run_writes_nothing_and_no_file_is_ever_replaced() {
    let folder = with_pit(&[]);
    let before = read(&folder, "m.nav");
    let (_, text, _) = run(&folder, "mend m.nav -o new.nav --vscript new.nut --dry-run --json");
    let answer: Value = serde_json::from_str(&text).unwrap();
    let cut = json!([{ "edit": "cut", "from": 4, "to": 11, "rule": "trap", "setpos": "setpos 700 200 16" }]);
    assert_eq!((&answer["changes"], &answer["written"]), (&cut, &json!([])));
    for line in [
        "mend m.nav -o m.nav",
        "mend m.nav -o new.nav --vscript m.vmf",
        "mend m.nav -o new.nav.bz2",
        "mend m.nav",
    ] {
        assert_eq!(run(&folder, line).0, 2, "{line}");
    }
    assert_eq!((read(&folder, "m.nav"), folder.path().read_dir().unwrap().count()), (before, 2));
}

#[test]
fn edits_by_hand_are_made_in_one_direction_and_what_they_break_is_told() {
    let folder = with_pit(&[]);
    let (status, text, _) = run(&folder, "mend m.vmf -o new.nav --no-cures --cut 6:5 --link 11:4");
    assert!(status == 0 && text.contains("New after the edits by hand:\n  spawn_no_route"), "{text}");
    let links = [(6, 5), (5, 6), (11, 4), (4, 11)].map(|(from, to)| is_linked(&folder, "new.nav", from, to));
    assert_eq!(links, [false, true, true, true]);
    for (flag, cause) in [
        ("--cut 1:9", "m.nav: no link leads from area 1 to area 9"),
        ("--link 1:99", "no area 99"),
        ("--cut 4", "such as 12:13"),
    ] {
        let (status, _, error) = run(&folder, &format!("mend m.vmf -o other.nav {flag}"));
        assert!(status == 2 && error.contains(cause), "{error}");
    }
}

#[test]
fn a_wall_in_a_vmf_across_the_only_way_is_reported_and_not_cut() {
    let folder =
        with_pit(&[Bounds { min: Vec3::new(1192.0, -200.0, 0.0), max: Vec3::new(1208.0, 400.0, 300.0) }]);
    let text = run(&folder, "mend m.vmf -o new.nav").1;
    assert!(
        text.contains("Not mended, as the cure would cut bots off") && text.contains("link_through_wall"),
        "{text}"
    );
    assert!(is_linked(&folder, "new.nav", 7, 6) && !is_linked(&folder, "new.nav", 4, 11));
}

#[test]
fn the_script_has_the_same_edits_and_is_for_tf2_alone() {
    let folder = with_pit(&[]);
    assert_eq!(run(&folder, "mend m.vmf --vscript m.nut --link 1:3").0, 0);
    let script = String::from_utf8(read(&folder, "m.nut")).unwrap();
    // The game numbers the sides from north, so east is 1.
    assert!(
        script.contains("[\n\t[1, 3, 1],\n\t[4, 11, null],\n]")
            && script.contains("[11, 700.0, 300.0, -200.0]"),
        "{script}"
    );

    let mut other_game = read(&folder, "m.nav");
    other_game[8] = 0;
    std::fs::write(folder.path().join("dm.nav"), other_game).unwrap();
    assert!(run(&folder, "mend dm.nav --vscript dm.nut").2.contains("not a TF2 mesh"));
}

#[test]
fn a_missing_instance_or_an_unreadable_brush_fails_the_audit() {
    for (more, rule) in [
        ("entity\n{\n\"classname\" \"func_instance\"\n\"file\" \"gone.vmf\"\n}\n", "instance_not_found"),
        (
            "entity\n{\n\"classname\" \"func_detail\"\nsolid\n{\nside\n{\n\"plane\" \"(0 0)\"\n}\n}\n}\n",
            "walls_not_checked",
        ),
    ] {
        let folder = with_pit(&[]);
        assert_eq!(run(&folder, "audit m.vmf").0, 0);
        std::fs::write(folder.path().join("m.vmf"), [read(&folder, "m.vmf"), more.into()].concat()).unwrap();
        let (status, text, _) = run(&folder, "audit m.vmf");
        assert!(status == 1 && text.contains(rule), "{text}");
        assert_eq!(run(&folder, &format!("audit m.vmf --allow {rule}")).0, 0);
    }
}
