use super::test_support::{File, Record, dialects};
use crate::testing::drawn;
use crate::{AreaId, Error, Mesh, Side, Sight, limits};

fn two_areas(version: u32, subversion: u32) -> Vec<u8> {
    File::new(version, subversion, 2)
        .area(1, Record { east: &[3, 1], up: &[5], ..Record::default() })
        .area(3, Record { down: &[5, 99], ..Record::default() })
        .ladder([3, 0, 0, 0, 1])
}

fn links(mesh: &Mesh) -> Vec<(u32, u32, f32)> {
    mesh.areas()
        .flat_map(|area| area.links().map(move |link| (area.id().0, link.to.id().0, link.length)))
        .collect()
}

#[test]
fn every_version_and_dialect_reads() {
    for (version, subversion) in dialects() {
        let mesh = Mesh::from_nav(&two_areas(version, subversion))
            .unwrap_or_else(|error| panic!("{version}: {error}"));
        let with_ladder = [(1, 3, 200.0), (1, 3, 80.0), (3, 1, 80.0)];
        assert_eq!(links(&mesh), with_ladder[..if version >= 6 { 3 } else { 1 }], "{version}.{subversion}");
        let (info, area) = (mesh.nav_info().unwrap(), mesh.area(AreaId(3)).unwrap());
        assert_eq!((info.version, info.links, info.ladders), (version, 2, usize::from(version >= 6)));
        assert_eq!((area.flags(), area.tf_flags()), (0x81, if subversion == 2 { 0x20_0000 } else { 0 }));
    }
}

#[test]
fn a_mod_that_reuses_another_games_subversion_reads() {
    for (layout, claimed) in [(0, 2), (2, 0), (1, 77), (2, 1)] {
        let mut bytes = two_areas(16, layout);
        bytes[8] = claimed;
        assert_eq!(links(&Mesh::from_nav(&bytes).unwrap()).len(), 3, "layout {layout} as {claimed}");
    }
}

#[test]
fn a_ladder_is_not_climbed_to_the_area_behind_it_nor_to_a_missing_one() {
    let bytes = File::new(16, 0, 2)
        .area(1, Record { up: &[5], ..Record::default() })
        .area(2, Record { down: &[5], ..Record::default() })
        .ladder([44, 0, 0, 2, 1]);
    assert_eq!(links(&Mesh::from_nav(&bytes).unwrap()), [(2, 1, 80.0)]);
}

#[test]
fn a_climber_faces_the_front_of_the_ladder() {
    // The file's ladder has its front to the north.
    let mesh = Mesh::from_nav(&two_areas(16, 0)).unwrap();
    assert_eq!(
        mesh.areas().flat_map(|area| area.links()).find_map(|link| link.climb).unwrap().facing,
        Side::South
    );
}

fn sights(mesh: &Mesh, from: u32) -> Vec<Sight> {
    let from = mesh.area(AreaId(from)).unwrap();
    let listed: Vec<_> = mesh
        .visibility
        .seen_from(mesh.index_of(from.id()).unwrap())
        .map(|(to, sight)| (to.get(), sight))
        .collect();
    let all: Vec<Sight> = mesh.areas().map(|to| from.sight(to)).collect();
    let others =
        all.iter().copied().enumerate().filter(|&(to, sight)| to != from.index() && sight != Sight::Hidden);
    assert_eq!(listed, others.collect::<Vec<_>>(), "the list and the look-up agree");
    all
}

#[test]
fn own_visibility_overrides_what_is_inherited_from_one_level_up() {
    let bytes = File::new(16, 2, 5)
        .area(1, Record { sees: &[(5, 1), (3, 3), (4, 2), (77, 3)], ..Record::default() })
        .area(2, Record { sees: &[(3, 0), (4, 1), (1, 2)], inherit: 1, ..Record::default() })
        .area(3, Record { inherit: 2, ..Record::default() })
        .area(4, Record { inherit: 77, ..Record::default() })
        .area(5, Record::default())
        .ladder([0; 5]);
    let mesh = Mesh::from_nav(&bytes).unwrap();
    let (all, some, none) = (Sight::Complete, Sight::Partial, Sight::Hidden);
    assert_eq!(sights(&mesh, 1), [all, none, all, all, some]);
    assert_eq!(sights(&mesh, 2), [all, all, none, some, some]);
    assert_eq!(sights(&mesh, 3), [all, none, all, some, none]);
    assert_eq!(sights(&mesh, 4), [none, none, none, all, none]);
}

#[test]
fn left_4_dead_lists_visible_areas_by_id() {
    let bytes = File::new(15, 13, 2)
        .area(7, Record::default())
        .area(1, Record { sees: &[(7, 1)], ..Record::default() })
        .ladder([0; 5]);
    assert_eq!(sights(&Mesh::from_nav(&bytes).unwrap(), 1), [Sight::Partial, Sight::Complete]);
}

#[test]
fn an_unknown_dialect_is_not_called_damaged() {
    for (version, subversion) in [(16, 77), (16, 13), (14, 13), (16, 0), (16, 2)] {
        let mut file = File::new(version, subversion, 3);
        for id in 1..=3 {
            file.area(id, Record::default()).words(&[5, 5, 5]);
        }
        let error = Mesh::from_nav(&file.ladder([0; 5])).unwrap_err();
        let is_named = |text: &str| text.contains("dialect") && !text.contains("damaged");
        assert!(
            matches!(&error, Error::Unsupported(text) if is_named(text)),
            "{version}.{subversion}: {error}"
        );
    }
}

#[test]
fn left_4_dead_2_lists_visible_areas_by_position() {
    let mut file = File::new(16, 14, 2);
    let bytes = file
        .area(7, Record::default())
        .area(1, Record { sees: &[(0, 1), (2, 1)], ..Record::default() })
        .ladder([0; 5]);
    assert_eq!(sights(&Mesh::from_nav(&bytes).unwrap(), 1), [Sight::Partial, Sight::Complete]);
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    for (version, subversion) in [(5, 0), (9, 0), (16, 0), (16, 1), (16, 2), (15, 13), (16, 14)] {
        let bytes = two_areas(version, subversion);
        for length in 4..bytes.len() {
            let error = Mesh::from_nav(&bytes[..length]).expect_err("a cut file").to_string();
            assert!(
                error.contains(&format!("the file ends at byte {length}")),
                "{version}.{subversion}: {error}"
            );
        }
    }
}

#[test]
fn a_mods_own_data_after_the_end_is_accepted() {
    assert_eq!(Mesh::from_nav(&[two_areas(16, 2), b"extra".to_vec()].concat()).unwrap().area_count(), 2);
}

#[test]
fn foreign_files_are_told_apart() {
    let refusal = |bytes: &[u8]| Mesh::from_nav(bytes).unwrap_err();
    assert!(
        matches!(refusal(&File::new(35, 1, 1).bytes), Error::Unsupported(text) if text.contains("Source 2"))
    );
    assert!(
        matches!(refusal(&File::new(17, 1, 1).bytes), Error::Unsupported(text) if !text.contains("Source 2"))
    );
    assert!(refusal(b"VBSP\x14\0\0\0").to_string().contains(".bsp"));
    assert!(refusal(b"").to_string().contains("empty"));
    assert!(refusal(&File::new(16, 2, 0).ladder([0; 5])).to_string().contains("no areas"));
}

#[test]
fn lying_counts_and_oversized_files_are_refused() {
    assert_eq!(
        Mesh::from_nav(&File::new(16, 2, u32::MAX).bytes).unwrap_err(),
        Error::Limit { what: "areas", limit: 250_000 }
    );
    let mut file = File::new(16, 2, 1);
    file.words(&[1; 10]).words(&[u32::MAX]);
    assert!(Mesh::from_nav(&file.bytes).unwrap_err().to_string().contains("inside its links"));
    assert!(matches!(Mesh::from_nav(&vec![0; limits::MESH_BYTES + 1]), Err(Error::Limit { .. })));
}

#[test]
fn a_written_mesh_reads_back() {
    let mut builder = drawn(&[".1", "2."]);
    builder.add_sight(AreaId(1), AreaId(2), Sight::Partial).unwrap();
    builder.add_sight(AreaId(1), AreaId(1002), Sight::Complete).unwrap();
    let mesh = builder.build().unwrap();
    let read = Mesh::from_nav(&mesh.to_nav()).unwrap();
    assert_eq!((links(&read), &read.quads, sights(&read, 1)), (links(&mesh), &mesh.quads, sights(&mesh, 1)));
}

#[test]
fn hiding_spots_place_names_and_spawn_attributes_are_kept() {
    for (version, subversion) in [(1, 0), (4, 0), (5, 0), (16, 2), (15, 13), (16, 14)] {
        let mesh = Mesh::from_nav(&two_areas(version, subversion)).unwrap();
        for area in mesh.areas() {
            let spots: Vec<_> =
                area.hiding_spots().iter().map(|spot| (spot.position.to_array(), spot.flags)).collect();
            let flags = if version == 1 { 1 } else { 9 };
            assert_eq!(spots, [([area.id().0 as f32 * 100.0 + 5.0, 6.0, 7.0], flags)]);
            assert_eq!(area.place_name(), (version >= 5).then_some("Mid"));
            assert_eq!(area.spawn_attributes(), if subversion >= 13 { 0x800 } else { 0 });
        }
    }
    let built = drawn(&["."]).build().unwrap();
    let area = built.areas().next().unwrap();
    assert_eq!((area.hiding_spots(), area.place_name(), area.spawn_attributes()), (&[][..], None, 0));
}
