//! Finding the other half of a map.

use std::fs;

use navwise_core::Vec3;
use navwise_maps::{GameDirs, Map, MapBuilder, MapFiles, demo};
use tempfile::TempDir;

use crate::compiled::{Compiled, ENTITIES, bz2, lump_file};
use crate::{assert_refused, load};

/// A mesh that is known by its number of areas.
fn nav(areas: u32) -> Vec<u8> {
    let mut map = MapBuilder::default();
    map.grid(Vec3::ZERO, areas, 1, 100.0);
    map.to_nav().unwrap()
}

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::Builder::new().prefix("my maps [é] ").tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

fn load_first(files: &[(&str, &[u8])]) -> Map {
    load(&folder(files).path().join(files[0].0)).unwrap()
}

#[test]
fn a_written_map_reads_back_from_either_half() {
    let folder = folder(&[]);
    let vmf = demo().write(folder.path(), "mvm_demo").unwrap();
    for path in [vmf.with_extension("nav"), vmf] {
        let map = load(&path).unwrap();
        assert_eq!((map.name.as_str(), &map.notes[..]), ("mvm_demo", &[][..]));
        assert_eq!(map.entities.len(), demo().entities.len());
        for (read, made) in map.entities.iter().zip(demo().entities) {
            assert_eq!(
                (read.kind, &read.name, read.team, &read.solids),
                (made.kind, &made.name, made.team, &made.solids)
            );
            assert!(read.position().abs_diff_eq(made.position(), 0.01));
        }
    }
}

#[test]
fn a_mesh_is_sought_loose_then_by_name_then_embedded_then_under_any_name() {
    let members = [("maps/old.nav", &nav(4)[..]), ("maps/embed.nav", &nav(3)), ("MAPS/A.nav", &nav(2))];
    let bsp = |count| Compiled::new().packing(&members[..count]).bytes(20);
    assert_eq!(load_first(&[("a.bsp", &bsp(3)), ("A.NAV", &nav(1))]).mesh.area_count(), 1);
    assert_eq!(
        load_first(&[("a.bsp.bz2", &bz2(&bsp(3))), ("a.nav.bz2", &bz2(&nav(1)))]).mesh.area_count(),
        1
    );
    assert_eq!(load_first(&[("a_d.vmf", b"world {}"), ("a.nav", &nav(1))]).mesh.area_count(), 1);
    assert_eq!(load_first(&[("a.vmf", b"world {}"), ("a.bsp", &bsp(3))]).mesh.area_count(), 2);
    assert_eq!(load_first(&[("a.bsp", &bsp(2))]).mesh.area_count(), 3);
    let stale = load_first(&[("a.bsp", &bsp(1))]);
    assert!(stale.mesh.area_count() == 4 && stale.notes[0].contains("will not find"));
}

#[test]
fn a_missing_half_is_named_with_the_places_tried() {
    let folder = folder(&[("a.bsp", &Compiled::new().bytes(20)), ("b.nav", &nav(1))]);
    assert_refused(load(&folder.path().join("a.bsp")), &folder.path().join("a.nav").display().to_string());
    assert_refused(load(&folder.path().join("a.bsp")), "nor packed inside");
    let missing = load(&folder.path().join("b.nav")).unwrap().entities_source.unwrap_err();
    assert!(missing.contains("b.bsp") && missing.contains("b.vmf"), "{missing}");
}

#[test]
fn a_lump_file_replaces_the_entities_of_its_own_revision_only() {
    let patched = ENTITIES.replace("compiled", "patched");
    for (revision, name) in [(7, "patched"), (8, "compiled")] {
        let lump = lump_file(&patched, revision);
        let map =
            load_first(&[("a.bsp", &Compiled::new().bytes(20)), ("a_l_0.lmp", &lump), ("a.nav", &nav(1))]);
        assert_eq!((map.entities[1].name.as_str(), map.entities[0].solids.len()), (name, 2));
    }
}

#[test]
fn a_dump_takes_its_shapes_from_the_bsp_beside_it_or_says_it_has_none() {
    let files = [("a.ent", ENTITIES.as_bytes()), ("a.nav", &nav(1)), ("a.bsp", &Compiled::new().bytes(20))];
    assert_eq!(load_first(&files).entities[0].solids.len(), 2);
    assert!(load_first(&files[..2]).notes[0].contains("no brushes"));
}

#[test]
fn a_game_folder_finds_a_map_by_name() {
    let game =
        folder(&[("tf/download/maps/mvm_a.bsp", &Compiled::new().bytes(20)), ("tf/maps/mvm_a.nav", &nav(5))]);
    let game = GameDirs::open(&[game.path().into()]).unwrap();
    let map = Map::load(&MapFiles::new("mvm_a"), &game).unwrap();
    assert_eq!((map.mesh.area_count(), map.entities.len()), (5, 2));
    assert_refused(Map::load(&MapFiles::new("mvm_b"), &game), "download/maps/mvm_b.bsp");
}

#[test]
fn an_instance_is_also_sought_under_the_games_instance_path() {
    let folder = folder(&[
        ("a.vmf", b"entity { \"classname\" \"func_instance\" \"file\" \"nest.vmf\" }"),
        ("a.nav", &nav(1)),
        ("tf/gameinfo.txt", b"GameInfo { InstancePath \"Maps\\Parts\\\" FileSystem { } }"),
        ("tf/maps/parts/nest.vmf", b"entity { \"classname\" \"bot_hint_engineer_nest\" }"),
    ]);
    let game = GameDirs::open(&[folder.path().join("tf")]).unwrap();
    let map = Map::load(&MapFiles::new(folder.path().join("a.vmf")), &game).unwrap();
    assert_eq!((map.entities.len(), &map.notes[..]), (1, &[][..]));
}

#[test]
fn a_workshop_map_goes_by_its_bare_name() {
    let bsp = Compiled::new().packing(&[("maps/mvm_a.nav", &nav(2))]).bytes(20);
    let bsp = ("maps/workshop/mvm_a.ugc123.bsp", &bsp[..]);
    let packed = load_first(&[bsp]);
    assert_eq!((&*packed.name, packed.mesh.area_count(), &packed.notes[..]), ("mvm_a", 2, &[][..]));
    for loose in ["maps/mvm_a.nav", "maps/workshop/mvm_a.ugc123.nav"] {
        assert_eq!(load_first(&[bsp, (loose, &nav(1))]).mesh.area_count(), 1, "{loose}");
    }
}

#[test]
fn a_vpk_given_as_a_map_points_to_the_game_folder_option() {
    let folder = folder(&[("misc_dir.vpk", b"\x34\x12\xaa\x55"), ("misc_000.vpk", b"data")]);
    for name in ["misc_dir.vpk", "misc_000.vpk"] {
        assert_refused(load(&folder.path().join(name)), "--game-dir");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_map_whose_name_is_not_utf8_finds_its_own_mesh() {
    use std::os::unix::ffi::OsStrExt;
    let folder = folder(&[]);
    let path = |name: &[u8]| folder.path().join(std::ffi::OsStr::from_bytes(name));
    fs::write(path(b"caf\xe8.nav"), nav(1)).unwrap();
    fs::write(path(b"caf\xe9.nav"), nav(2)).unwrap();
    fs::write(path(b"caf\xe9.bsp"), Compiled::new().bytes(20)).unwrap();
    for half in [b"caf\xe9.bsp", b"caf\xe9.nav"] {
        let map = load(&path(half)).unwrap();
        assert_eq!((&*map.name, map.mesh.area_count(), map.entities.len()), ("café", 2, 2));
    }
}
