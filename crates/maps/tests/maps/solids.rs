//! The solids of compiled maps.

use std::path::Path;

use navwise_core::Vec3;
use navwise_maps::{Bounds, GameDirs, MapFiles, Solids};

use crate::compiled::{Compiled, words};
use crate::{assert_refused, load};

const POINT: Bounds = Bounds { min: Vec3::splat(-0.5), max: Vec3::splat(0.5) };

fn solids(compiled: Compiled) -> Result<Option<Solids>, navwise_maps::Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("synthetic.bsp");
    std::fs::write(&path, compiled.bytes(20)).unwrap();
    Solids::load(&MapFiles::new(path), &GameDirs::default())
}

#[test]
fn a_player_clip_is_solid_and_water_is_not() {
    let (player_clip, water) = (0x1_0000, 0x20);
    let solids = solids(Compiled::new().with(18, words(&[0, 6, player_clip, 6, 6, water]))).unwrap().unwrap();
    assert!(solids.overlaps(POINT, Vec3::splat(5.0)));
    assert!(!solids.overlaps(POINT, Vec3::new(95.0, 5.0, 5.0)));
}

#[test]
fn a_damaged_displacement_is_refused() {
    let mut info = [0; 44];
    (info[5], info[8]) = (30, 1);
    assert_refused(solids(Compiled::new().with(26, words(&info))), "a displacement has the power 30");
}

/// The game made each mesh by tracing against the same brushes and displacements.
#[test]
#[ignore = "needs ../shared"]
fn real_meshes_lie_on_their_maps_solids() {
    let maps = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/maps/mvm");
    for name in ["mvm_example", "mvm_kelly_rc1b", "mvm_outlands_rc2", "mvm_smog_b3"] {
        let path = maps.join(name).join(name).with_extension("bsp");
        let solids = Solids::load(&MapFiles::new(&path), &GameDirs::default()).unwrap().unwrap();
        let mesh = load(&path).unwrap().mesh;
        let has_floor =
            |center: &Vec3| solids.sweep(POINT, center + Vec3::Z * 20.0, center - Vec3::Z * 20.0).is_some();
        let on_floor = mesh.areas().map(|area| area.center()).filter(has_floor).count();
        // The rest lie on props.
        assert!(on_floor * 10 > mesh.area_count() * 9, "{name}: {on_floor} of {}", mesh.area_count());
    }
}
