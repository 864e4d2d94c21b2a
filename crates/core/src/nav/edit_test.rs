use std::collections::BTreeSet;
use std::path::Path;

use proptest::prelude::*;

use super::{Edit, NavEditor, facing_side};
use crate::nav::test_support::{File, Record, dialects};
use crate::testing::seeded;
use crate::{AreaId, Mesh, Quad, Side};

/// Five areas in a row from west to east, with a ladder from the first to the last and a mod's data at the end.
fn row((version, subversion): (u32, u32), east: &[Vec<u32>; 5]) -> Vec<u8> {
    let mut file = File::new(version, subversion, 5);
    for (id, east) in (1..).zip(east) {
        file.area(
            id,
            Record { east, up: &[5][..usize::from(id == 1)], sees: &[(2, 3)], ..Record::default() },
        );
    }
    [file.ladder([5, 0, 0, 0, 1]), b"mod".to_vec()].concat()
}

fn links(mesh: &Mesh) -> BTreeSet<(u32, u32, Side)> {
    let of = |area| {
        crate::Area::links(area).filter_map(move |link| Some((area.id().0, link.to.id().0, link.side?)))
    };
    mesh.areas().flat_map(of).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn random_edits_read_back_and_change_no_other_byte(
        dialect in prop::sample::select(dialects()),
        pairs in prop::collection::vec((1..=5u32, 1..=5u32), 0..30),
    ) {
        let mut east = [vec![2], vec![3, 4], vec![], vec![5], vec![]];
        let bytes = row(dialect, &east);
        let mut editor = NavEditor::new(&bytes).unwrap();
        prop_assert_eq!(&editor.to_bytes(), &bytes);

        let mut expected = links(&Mesh::from_nav(&bytes).unwrap());
        for (from, to) in pairs.into_iter().filter(|(from, to)| from != to) {
            let link = (from, to, if to > from { Side::East } else { Side::West });
            let list = &mut east[from as usize - 1];
            if expected.remove(&link) {
                editor.apply(Edit::Cut(AreaId(from), AreaId(to))).unwrap();
                list.retain(|&id| id != to);
            } else {
                editor.apply(Edit::Link(AreaId(from), AreaId(to))).unwrap();
                expected.insert(link);
                list.extend((to > from).then_some(to));
            }
        }
        prop_assert_eq!(&links(&Mesh::from_nav(&editor.to_bytes()).unwrap()), &expected);

        // The tests' own writer makes only eastward links.
        for &(from, to, _) in expected.iter().filter(|link| link.2 == Side::West) {
            editor.apply(Edit::Cut(AreaId(from), AreaId(to))).unwrap();
        }
        prop_assert_eq!(editor.to_bytes(), row(dialect, &east));
    }
}

#[test]
fn an_edit_that_would_do_nothing_is_refused() {
    let bytes = row((16, 1), &[vec![2], vec![], vec![], vec![], vec![]]);
    let mut editor = NavEditor::new(&bytes).unwrap();
    for (edit, cause) in [
        (Edit::Cut(AreaId(2), AreaId(1)), "no link leads from area 2 to area 1"),
        (Edit::Cut(AreaId(1), AreaId(5)), "only a ladder leads"),
        (Edit::Link(AreaId(1), AreaId(2)), "already leads"),
        (Edit::Link(AreaId(1), AreaId(1)), "itself"),
        (Edit::Link(AreaId(1), AreaId(9)), "no area 9"),
    ] {
        let error = editor.apply(edit).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(editor.to_bytes(), bytes);
}

#[test]
fn a_new_link_leaves_by_the_edge_that_the_areas_share() {
    let square = Quad::flat([0.0, 0.0], [100.0, 100.0], 0.0);
    // Its centre lies far to the east.
    let long = Quad::flat([50.0, 100.0], [2000.0, 150.0], 0.0);
    assert_eq!((facing_side(&square, &long), facing_side(&long, &square)), (Side::South, Side::North));
}

fn meshes_under(folder: &Path) -> Vec<std::path::PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| if path.is_dir() { meshes_under(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|extension| extension == "nav")).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn real_meshes_are_written_back_byte_for_byte() {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let mut versions = BTreeSet::new();
    let paths = [shared.join("maps"), shared.join("cases/l4d1-nav")].map(|folder| meshes_under(&folder));
    for path in paths.iter().flatten().filter(|path| !path.parent().unwrap().ends_with("cs2")) {
        let bytes = std::fs::read(path).unwrap();
        let editor = NavEditor::new(&bytes).unwrap();
        assert!(editor.to_bytes() == bytes, "{}", path.display());
        let info = editor.mesh.nav_info().unwrap();
        versions.insert((info.version, info.subversion.unwrap_or(0)));
    }
    assert_eq!(Vec::from_iter(versions), [(5, 0), (9, 0), (15, 13), (16, 0), (16, 1), (16, 2), (16, 14)]);
}
