//! Other people's maps and missions, when they lie in `../shared/maps` beside the checkout.

use std::fs;
use std::path::{Path, PathBuf};

use navwise_maps::{Entities, GameDirs, Kind, Mission, read_map_bytes};

use crate::{assert_refused, load};

fn real_maps() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/maps")
}

fn entities(path: PathBuf) -> Entities {
    read_map_bytes(&fs::read(path).unwrap()).unwrap().0
}

#[test]
#[ignore = "needs ../shared"]
fn every_paired_map_has_the_entities_of_the_index() {
    let maps = real_maps();
    let index = fs::read_to_string(maps.join("INDEX.tsv")).unwrap();
    let rows: Vec<Vec<_>> =
        index.lines().filter(|row| row.starts_with("mvm/")).map(|row| row.split('\t').collect()).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let map = load(&maps.join(row[0])).unwrap();
        assert!(map.entities_source.as_ref().unwrap().ends_with(row[8]));
        let counts = [Kind::Nest, Kind::Bomb, Kind::CaptureZone, Kind::SpawnRoom]
            .map(|kind| map.of_kind(kind).count().to_string());
        assert_eq!(counts, row[9..13], "{}", row[0]);
        assert!(map.of_kind(Kind::SpawnRoom).all(|room| !room.solids.is_empty()), "{}", row[0]);
        assert_eq!(map.notes, [""; 0], "{}", row[0]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_source_file_and_its_compiled_map_agree() {
    let maps = real_maps();
    let source = entities(maps.join("vmf/mvm_example.vmf")).list;
    for compiled in ["mvm/mvm_example/mvm_example.bsp", "bsp/mvm_example_repacked.bsp"] {
        let compiled = entities(maps.join(compiled)).list;
        assert_eq!(source.len(), compiled.len());
        for made in &source {
            let same = |e: &&navwise_maps::Entity| {
                e.kind == made.kind && e.position().abs_diff_eq(made.position(), 0.5)
            };
            assert!(compiled.iter().filter(same).any(|e| e.solids.len() == made.solids.len()), "{made:?}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn odd_files_are_read_or_refused_by_name() {
    let maps = real_maps();
    for file in
        ["bsp/shack.360.bsp", "bsp/momentum_mp_lobby.bsp", "bsp/c11m5_runway_l_0.lmp", "vmf/rot/rot_main.vmf"]
    {
        assert!(entities(maps.join(file)).list.iter().all(|entity| entity.kind != Kind::Nest), "{file}");
    }
    assert_refused(load(&maps.join("bsp/not_source_quake3_mp_lobby.bsp")), "Quake");
    assert!(load(&maps.join("bsp/mvm_attr_show_land_1_v3e.bsp")).unwrap().notes[0].contains("will not find"));
    let packed =
        read_map_bytes(&fs::read(maps.join("mvm/mvm_kelly_rc1b/mvm_kelly_rc1b.bsp")).unwrap()).unwrap().1;
    assert_eq!(packed.unwrap().len(), 855_211);
}

#[test]
#[ignore = "needs ../shared"]
fn every_mission_reads_with_all_its_bases() {
    let maps = real_maps();
    let load = |path: PathBuf| Mission::load(&path, &GameDirs::default()).unwrap();
    let missions: Vec<_> =
        fs::read_dir(maps.join("pop")).unwrap().map(|file| load(file.unwrap().path())).collect();
    for mission in &missions {
        assert_eq!(mission.missing_bases, [""; 0]);
        assert_eq!(mission.may_create(Kind::Nest), mission.name.contains("coastrock"), "{}", mission.name);
        let adds_nests = mission.additions.entities.iter().any(|entity| entity.kind == Kind::Nest);
        assert_eq!(adds_nests, mission.name.contains("spacepost"), "{}", mission.name);
    }
    let named = |name: &str| missions.iter().find(|mission| mission.name.starts_with(name)).unwrap();
    let spacepost = named("mvm_spacepost");
    assert_eq!(
        [spacepost.forward_range, spacepost.backward_range, spacepost.min_distance],
        [1000.0, 2000.0, 650.0].map(Some)
    );
    let mut bots =
        named("mvm_mannhattan_advanced1").waves[2].spawns.iter().flat_map(|each| each.robots.bots());
    assert!(bots.any(|bot| bot.teleports));
    assert_eq!(["mvm_coaltown", "mvm_ghost_town"].map(|name| named(name).waves.len()), [6, 1]);
}
