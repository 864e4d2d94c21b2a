//! Compiled maps in each wrapping, whole and damaged.

use navwise_core::Vec3;
use navwise_maps::{Bounds, Solid, read_map_bytes};

use crate::assert_refused;
use crate::compiled::{Compiled, ENTITIES, bz2, lump_file, lzma_lump};

#[test]
fn every_wrapping_gives_the_same_brushes_and_mesh() {
    let plain = Compiled::new().packing(&[("maps/embed.nav", b"mesh")]);
    let mut repacked = Compiled(plain.0.clone());
    [0, 1, 5, 10, 14, 17, 18, 19].into_iter().for_each(|lump| repacked.0[lump] = lzma_lump(&plain.0[lump]));
    let cube = |x| Solid::from_bounds(Bounds { min: Vec3::X * x, max: Vec3::X * x + 10.0 });
    for bytes in [plain.bytes(20), plain.bytes(21), repacked.bytes(20), bz2(&repacked.bytes(20))] {
        let (entities, mesh) = read_map_bytes(&bytes).unwrap();
        assert_eq!(entities.list[0].solids, [cube(1000.0), cube(1090.0)]);
        assert_eq!(entities.list[0].position(), Vec3::new(1050.0, 5.0, 5.0));
        assert_eq!(mesh.unwrap(), b"mesh");
    }
}

#[test]
fn a_map_cut_anywhere_is_refused() {
    let whole = Compiled::new().packing(&[("maps/embed.nav", b"mesh")]).bytes(20);
    for length in 4..whole.len() {
        assert_refused(read_map_bytes(&whole[..length]), "cut short");
    }
    let packed = bz2(&whole);
    assert_refused(read_map_bytes(&packed[..packed.len() / 2]), "cut short");
    assert_refused(read_map_bytes(&bz2(&whole[..1100])), "cut short");
}

#[test]
fn a_changed_byte_gives_an_error_or_finite_shapes() {
    let whole = Compiled::new().packing(&[("maps/embed.nav", b"mesh")]).bytes(20);
    for (at, value) in (0..whole.len()).flat_map(|at| [(at, 0x7f), (at, 0xff)]) {
        let mut bytes = whole.clone();
        bytes[at] = value;
        if let Ok((entities, _)) = read_map_bytes(&bytes) {
            assert!(entities.list.iter().all(|entity| entity.position().is_finite()), "byte {at}");
        }
    }
}

#[test]
fn damage_is_named() {
    assert_refused(read_map_bytes(&Compiled::new().bytes(29)), "version 29");
    assert_refused(read_map_bytes(&Compiled::new().with(14, []).bytes(20)), "brush model *0");
    assert_refused(read_map_bytes(&Compiled::new().with(19, []).bytes(20)), "lump 19 has no record 0");
    assert_refused(read_map_bytes(&Compiled::new().with(40, [1; 50]).bytes(20)), "packed files");
    assert_refused(read_map_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), "not a map");
    assert_refused(read_map_bytes(b"WaveSchedule { }"), "no world and no entities");
}

#[test]
fn an_entity_lump_that_claims_a_byte_too_many_reads_whole() {
    let one_more = |mut bytes: Vec<u8>, at: usize| {
        let length = u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap());
        bytes[at..at + 4].copy_from_slice(&(length + 1).to_le_bytes());
        bytes
    };
    // The lump runs into the next one, past the end of the map, and past the end of a .lmp file.
    let before_another = Compiled::new().with(0, format!("{ENTITIES}x")).bytes(20);
    let mut at_the_end = Compiled::new().bytes(20);
    let offset = at_the_end.len() as u32;
    at_the_end[8..12].copy_from_slice(&offset.to_le_bytes());
    at_the_end.extend(ENTITIES.bytes());
    let unterminated = lump_file(ENTITIES.trim_end_matches('\0'), 7);
    for bytes in [
        before_another,
        one_more(at_the_end, 12),
        one_more(lump_file(ENTITIES, 7), 12),
        one_more(unterminated, 12),
    ] {
        let (entities, _) = read_map_bytes(&bytes).unwrap();
        assert_eq!(entities.list[1].name, "compiled");
        assert!(
            entities.notes.iter().any(|note| note.contains("1 byte(s) too long")),
            "{:?}",
            entities.notes
        );
    }
    let packed = Compiled::new().with(0, one_more(lzma_lump(ENTITIES.as_bytes()), 4));
    assert_eq!(read_map_bytes(&packed.bytes(20)).unwrap().0.list[1].name, "compiled");

    let whole = lump_file(ENTITIES, 7);
    let after_the_world = 20 + ENTITIES.find('}').unwrap() + 2;
    assert_refused(read_map_bytes(&whole[..after_the_world]), "cut short");
}

#[test]
fn missions_and_their_bases_are_found_inside_a_map() {
    let folder = tempfile::tempdir().unwrap();
    let files: [(&str, &[u8]); 3] = [
        ("Scripts/Population/Hard.pop", b"#base robots.pop\nx { Wave { } }"),
        ("scripts/population/robots.pop", b"x { RobotLimit 5 }"),
        ("scripts/other.pop", b""),
    ];
    let map = folder.path().join("m.bsp");
    std::fs::write(&map, Compiled::new().packing(&files).bytes(20)).unwrap();
    let game = navwise_maps::GameDirs::default().with_map(&map).unwrap();
    assert_eq!(game.map_missions(), ["hard.pop", "robots.pop"]);
    let mission = navwise_maps::Mission::load("hard.pop".as_ref(), &game).unwrap();
    assert_eq!((mission.waves.len(), mission.robot_limit), (1, 5));
}
