//! The audit of a mesh alone beside the time to load it, from the smallest real mesh to the largest.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Instant;

use navwise_audit::Audit;
use navwise_core::{Settings, Vec3};
use navwise_maps::{Choice, GameDirs, Map, MapBuilder, MapFiles};

const RUNS: usize = 21;
const REAL: [&str; 7] = [
    "csgo/de_rats_1337_v2",
    "css/cs_italy_d",
    "csgo/de_dust2",
    "neotokyo/nt_pissalley_ctg",
    "tf2/pl_badwater",
    "tf2-mvm/mvm_shadows_scarynav",
    "csgo/dz_county",
];

/// Real meshes when they are there, else square halls.
fn meshes(scratch: &Path) -> Vec<PathBuf> {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/maps/nav");
    if shared.is_dir() {
        return REAL.iter().map(|name| shared.join(format!("{name}.nav"))).collect();
    }
    let hall = |side: u32| {
        let mut map = MapBuilder::default();
        map.unanalyzed = true;
        map.grid(Vec3::ZERO, side, side, 100.0);
        let path = scratch.join(format!("hall_{side}.nav"));
        std::fs::write(&path, map.to_nav().unwrap()).unwrap();
        path
    };
    [20, 40, 80].map(hall).into()
}

fn main() {
    let scratch = tempfile::tempdir().unwrap();
    println!(
        "Medians of {RUNS} runs. Target: the audit takes at most 10 times the loading, and as long for each area."
    );
    println!(
        "{:24} {:>6} {:>9} {:>9} {:>6} {:>11}",
        "mesh", "areas", "load, ms", "audit, ms", "times", "µs per area"
    );
    for file in meshes(scratch.path()) {
        let load = || Map::load(&MapFiles::new(&file), &GameDirs::default()).unwrap();
        let mut times = [const { Vec::new() }; 2];
        for _ in 0..RUNS {
            let start = Instant::now();
            let map = black_box(load());
            let loaded = Instant::now();
            black_box(
                Audit::new(&map.play(None, &Choice::default()).unwrap(), &Settings::default(), None).unwrap(),
            );
            times[0].push(loaded - start);
            times[1].push(loaded.elapsed());
        }
        let [loading, auditing] = times.map(|mut times| {
            times.sort();
            times[RUNS / 2].as_secs_f64() * 1e3
        });
        let map = load();
        let (name, areas) = (&map.name, map.mesh.area_count());
        let (ratio, each) = (auditing / loading, auditing * 1e3 / areas as f64);
        println!("{name:24} {areas:6} {loading:9.2} {auditing:9.2} {ratio:6.1} {each:11.2}");
    }
}
