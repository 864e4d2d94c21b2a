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

/// A brush as Hammer writes it. `top` goes into the side that faces up.
fn brush([x, y, z]: [i32; 3], [u, v, w]: [i32; 3], material: &str, top: &str) -> String {
    let planes = [
        format!("({x} {v} {w}) ({u} {v} {w}) ({u} {y} {w})"),
        format!("({x} {y} {z}) ({u} {y} {z}) ({u} {v} {z})"),
        format!("({x} {v} {w}) ({x} {y} {w}) ({x} {y} {z})"),
        format!("({u} {v} {z}) ({u} {y} {z}) ({u} {y} {w})"),
        format!("({u} {v} {w}) ({x} {v} {w}) ({x} {v} {z})"),
        format!("({u} {y} {z}) ({x} {y} {z}) ({x} {y} {w})"),
    ];
    let side = |(index, plane): (usize, &String)| {
        let extra = if index == 0 { top } else { "" };
        format!("side\n{{\n\"plane\" \"{plane}\"\n\"material\" \"{material}\"\n{extra}}}\n")
    };
    format!("solid\n{{\n{}}}\n", planes.iter().enumerate().map(side).collect::<String>())
}

/// A cube of 64 that starts at `100 * place` along x.
fn cube(place: i32, material: &str) -> String {
    brush([100 * place, 0, 0], [100 * place + 64, 64, 64], material, "")
}

fn uncompiled(files: &[(&str, String)]) -> Result<Option<Solids>, navwise_maps::Error> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    Solids::load_any(&MapFiles::new(folder.path().join(files[0].0)), &GameDirs::default())
}

#[test]
fn a_vmf_gives_the_brushes_that_the_compiler_makes_solid() {
    let world = [
        cube(0, "CONCRETE/WATERTOWER001"),
        cube(1, "TOOLS/TOOLSPLAYERCLIP"),
        cube(2, "TOOLS/TOOLSHINT"),
        cube(3, "water/water_2fort"),
        format!("hidden\n{{\n{}}}\n", cube(4, "BRICK/WALL")),
    ];
    let entity = |class: &str, body: &str| format!("entity\n{{\n{body}\"classname\" \"{class}\"\n}}\n");
    let map = [
        format!("world\n{{\n{}}}\n", world.concat()),
        entity("func_detail", &cube(5, "BRICK/WALL")),
        entity("func_illusionary", &cube(6, "BRICK/WALL")),
        entity("func_instance", "\"file\" \"part.vmf\"\n\"origin\" \"764 0 0\"\n\"angles\" \"0 90 0\"\n"),
    ];
    let part = format!("world\n{{\n{}}}\n", cube(0, "BRICK/WALL"));
    let solids = uncompiled(&[("m.vmf", map.concat()), ("part.vmf", part)]).unwrap().unwrap();
    let is_solid = |place: &i32| solids.overlaps(POINT, Vec3::new(*place as f32 * 100.0 + 32.0, 32.0, 32.0));
    assert_eq!(Vec::from_iter((0..9).filter(is_solid)), [0, 1, 5, 7]);
}

#[test]
fn a_displacement_in_a_vmf_takes_the_place_of_its_brush() {
    let hill = |distances: [&str; 3]| {
        let rows = |name: &str, [a, b, c]: [&str; 3]| {
            format!("{name}\n{{\n\"row0\" \"{a}\"\n\"row1\" \"{b}\"\n\"row2\" \"{c}\"\n}}\n")
        };
        let (normals, distances) = (rows("normals", ["0 0 1 0 0 1 0 0 1"; 3]), rows("distances", distances));
        let info = format!("dispinfo\n{{\n\"startposition\" \"[0 0 0]\"\n{normals}{distances}}}\n");
        uncompiled(&[(
            "m.vmf",
            format!("world\n{{\n{}}}\n", brush([0, 0, -64], [200, 200, 0], "SAND", &info)),
        )])
    };
    // From the least corner, Hammer's rows run along x.
    let solids = hill(["0 50 0", "0 0 0", "0 0 0"]).unwrap().unwrap();
    let height = |x, y| {
        let hit = solids.sweep(POINT, Vec3::new(x, y, 100.0), Vec3::new(x, y, -100.0)).unwrap();
        (99.5 - 200.0 * hit.fraction).round()
    };
    assert_eq!((height(100.0, 0.0), height(0.0, 100.0), solids.counts()), (50.0, 0.0, (0, 8)));
    assert_refused(hill(["0 50", "0", "0"]), "displacement is no grid");
}

/// The game made each mesh by tracing against the same brushes and displacements.
#[test]
#[ignore = "needs ../shared"]
fn real_meshes_lie_on_their_maps_solids() {
    let maps = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/maps/mvm");
    let compiled = ["mvm_example", "mvm_kelly_rc1b", "mvm_outlands_rc2", "mvm_smog_b3"];
    for name in compiled.into_iter().chain(["mvm_coaltown", "mvm_decoy", "mvm_mannhattan"]) {
        let path = maps.join(name).join(name).with_extension("nav");
        let solids = Solids::load_any(&MapFiles::new(&path), &GameDirs::default()).unwrap().unwrap();
        let mesh = load(&path).unwrap().mesh;
        let has_floor =
            |center: &Vec3| solids.sweep(POINT, center + Vec3::Z * 20.0, center - Vec3::Z * 20.0).is_some();
        let on_floor = mesh.areas().map(|area| area.center()).filter(has_floor).count();
        // The rest lie on props.
        assert!(
            on_floor * 10 > mesh.area_count() * if compiled.contains(&name) { 9 } else { 8 },
            "{name}: {on_floor} of {}",
            mesh.area_count()
        );
    }
}
