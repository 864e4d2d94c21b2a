use glam::Vec3;

use super::*;
use crate::{Bounds, Entity, Kind, MapBuilder};

/// Reads `main.vmf` among `files`.
fn expand(files: &[(&str, &str)]) -> Result<Entities> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let map = Source::Loose(folder.path().join("main.vmf"));
    read(&map.read()?, Some(Includes { map: &map, game: &GameDirs::default() }), None)
}

fn block(class: &str, keys: &[(&str, &str)]) -> String {
    let keys: String = keys.iter().map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect();
    format!("entity\n{{\n\"classname\" \"{class}\"\n{keys}}}\n")
}

fn instance(keys: &[(&str, &str)]) -> String {
    block("func_instance", keys)
}

fn nest(name: &str, origin: &str) -> String {
    block("bot_hint_engineer_nest", &[("targetname", name), ("origin", origin)])
}

#[test]
fn an_instance_is_rolled_then_pitched_then_yawed_then_moved() {
    // Positive pitch looks down, positive yaw turns left, positive roll lifts the left side.
    for (angles, expected) in [
        ("0 90 0", Vec3::new(-2.0, 1.0, 3.0)),
        ("90 0 0", Vec3::new(3.0, 2.0, -1.0)),
        ("0 0 90", Vec3::new(1.0, -3.0, 2.0)),
        ("90 90 90", Vec3::new(3.0, 2.0, -1.0)),
    ] {
        let main = instance(&[("file", "part"), ("origin", "100 0 0"), ("angles", angles)]);
        let found = expand(&[("main.vmf", &main), ("part.vmf", &nest("n", "1 2 3"))]).unwrap().list[0].origin;
        assert!(found.abs_diff_eq(expected + Vec3::X * 100.0, 1e-4), "{angles}: {found}");
    }
}

#[test]
fn brushes_turn_with_their_instance() {
    let mut part = MapBuilder::default();
    part.add(Entity::volume(
        Kind::CaptureZone,
        "",
        Bounds { min: Vec3::ZERO, max: Vec3::new(40.0, 20.0, 10.0) },
    ));
    let main = instance(&[("file", "part.vmf"), ("origin", "0 0 5"), ("angles", "0 90 0")]);
    let zone = &expand(&[("main.vmf", &main), ("part.vmf", &part.to_vmf())]).unwrap().list[0];
    assert!(zone.position().abs_diff_eq(Vec3::new(-10.0, 20.0, 10.0), 0.01), "{zone:?}");
}

#[test]
fn names_are_fixed_up_and_instances_follow_the_maps_own_entities() {
    let main = [
        instance(&[("file", "Parts\\Outer.VMF"), ("targetname", "a"), ("replace01", "$Which left")]),
        instance(&[
            ("file", "parts/inner.vmf"),
            ("targetname", "b"),
            ("fixup_style", "1"),
            ("replace01", "$n 2"),
        ]),
        instance(&[("file", "parts/inner.vmf"), ("fixup_style", "2"), ("replace01", "$n 3")]),
        instance(&[("file", "parts/inner.vmf"), ("replace01", "$n 4")]),
        nest("own", "0 0 0"),
    ];
    let outer = instance(&[("file", "inner.vmf"), ("targetname", "in"), ("replace01", "$n $which")])
        + &nest("@global", "0 0 0");
    let files = [
        ("main.vmf", &*main.concat()),
        ("parts/outer.vmf", &outer),
        ("parts/inner.vmf", &nest("n$N", "0 0 0")),
    ];
    let names: Vec<_> = expand(&files).unwrap().list.into_iter().map(|entity| entity.name).collect();
    assert_eq!(names, ["own", "@global", "n2-b", "n3", "InstanceAuto4-n4", "a-in-nleft"]);
}

#[test]
fn a_missing_instance_is_a_note_with_the_place_tried() {
    let entities =
        expand(&[("main.vmf", &(instance(&[("file", "gone.vmf")]) + &nest("n", "0 0 0")))]).unwrap();
    assert_eq!(entities.list.len(), 1);
    assert!(entities.notes[0].contains("not found at") && entities.notes[0].ends_with("gone.vmf"));
}

#[test]
fn a_fault_names_the_instances_own_file_and_line() {
    let error =
        expand(&[("main.vmf", &instance(&[("file", "part")])), ("part.vmf", "entity\n{\n\"origin\"\n}")]);
    let message = error.unwrap_err().to_string();
    assert!(message.contains("part.vmf: line 3, column 2: \"origin\" has no value"), "{message}");
}

#[test]
fn an_odd_value_is_read_as_the_game_reads_it_with_a_note() {
    for (origin, expected) in [
        ("5100, 100, 5", [5100.0, 100.0, 5.0]),
        ("1,5 2 3", [1.0, 2.0, 3.0]),
        ("1 2", [1.0, 2.0, 0.0]),
        ("1 2 3 4", [1.0, 2.0, 3.0]),
        ("1e30 2 3", [0.0; 3]),
    ] {
        let entities = read(nest("odd", origin).as_bytes(), None, None).unwrap();
        assert_eq!(entities.list[0].origin.to_array(), expected);
        assert!(entities.notes[0].contains(&format!("\"odd\": origin \"{origin}\"")), "{:?}", entities.notes);
    }
    let bomb = block("item_teamflag", &[("TeamNum", "3 (BLU)"), ("StartDisabled", "1.5")]);
    let entities = read(bomb.as_bytes(), None, None).unwrap();
    assert_eq!((entities.list[0].team, entities.list[0].enabled, entities.notes.len()), (3, false, 2));
}

#[test]
fn each_class_is_read_by_its_own_keys_and_hidden_entities_are_left_out() {
    let text = [
        block("FUNC_NAV_AVOID", &[("Team", "3"), ("start_disabled", "1"), ("tags", "a  b")]),
        block("func_nav_blocker", &[("teamtoblock", "-1")]),
        block("item_teamflag", &[("TeamNum", "blue"), ("StartDisabled", "")]),
        block("func_brush", &[]),
        format!("hidden {{ {} }}", nest("n", "0 0 0")),
    ];
    let entities = read(text.concat().as_bytes(), None, None).unwrap();
    let found: Vec<_> = entities.list.iter().map(|e| (e.kind, e.team, e.enabled, e.tags.len())).collect();
    assert_eq!(
        found,
        [
            (Kind::NavAvoid, 3, false, 2),
            (Kind::NavBlocker, -1, true, 0),
            (Kind::Bomb, 0, true, 0),
            (Kind::Door, 0, true, 0)
        ]
    );
    assert!(entities.notes[0].contains("\"blue\""));
}
