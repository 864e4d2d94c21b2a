//! The real maps among whose walls bodies walk, and the benchmarks' arguments.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use navwise_core::Mesh;
use navwise_maps::{GameDirs, Map, MapFiles, Solids};
use navwise_sim::Terrain;

const MAPS: [&str; 5] = [
    "mvm_canyonpush_b1b/mvm_canyonpush_b1b.bsp.bz2",
    "mvm_example/mvm_example.bsp",
    "mvm_kelly_rc1b/mvm_kelly_rc1b.bsp",
    "mvm_outlands_rc2/mvm_outlands_rc2.bsp",
    "mvm_smog_b3/mvm_smog_b3.bsp",
];

/// A TF2 engineer's, in units a second.
pub(crate) const SPEED: f32 = 300.0;

pub(crate) struct WalledMap {
    pub(crate) name: String,
    pub(crate) mesh: Arc<Mesh>,
    pub(crate) terrain: Terrain,
}

pub(crate) fn shared_maps() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/maps")
}

/// None without `../shared`.
pub(crate) fn walled_maps() -> Vec<WalledMap> {
    let load = |file: &&str| {
        let (files, game) = (MapFiles::new(shared_maps().join("mvm").join(file)), GameDirs::default());
        let Map { name, mesh, .. } = Map::load(&files, &game).expect("a real map");
        let solids = Solids::load(&files, &game).expect("a real map").expect("a .bsp").with_floors_of(&mesh);
        WalledMap { name, terrain: Terrain::new(mesh.clone(), Some(solids)), mesh }
    };
    MAPS.iter().filter(|_| shared_maps().is_dir()).map(load).collect()
}

/// The value of `--NAME=VALUE`.
pub(crate) fn argument(name: &str) -> Option<String> {
    std::env::args().find_map(|argument| Some(argument.strip_prefix(&format!("--{name}="))?.to_owned()))
}

/// Whether `--only=PART` leaves a part of the benchmark in.
pub(crate) fn is_wanted(part: &str) -> bool {
    argument("only").is_none_or(|only| only == part)
}

pub(crate) fn lists_failures() -> bool {
    std::env::args().any(|argument| argument == "--failures")
}

pub(crate) fn seed() -> u64 {
    argument("seed").map_or(31, |seed| seed.parse().expect("--seed takes a number"))
}
