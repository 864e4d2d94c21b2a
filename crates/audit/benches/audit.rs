//! A whole audit, reading included, beside the time to read the map's files; and the time to tune.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Instant;

use navwise_audit::{Audit, Range, Tuner};
use navwise_core::{Policy, Settings, Vec3};
use navwise_maps::{BLU, Choice, Edits, GameDirs, Map, MapBuilder, MapFiles, Play, STORED};

const RUNS: usize = 41;

/// Mannhattan when it is there, else a hall with as many areas and nests.
fn map_file(scratch: &Path) -> PathBuf {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let mannhattan = shared.join("maps/mvm/mvm_mannhattan/mvm_mannhattan.vmf");
    if mannhattan.is_file() {
        return mannhattan;
    }
    let mut map = MapBuilder::default();
    map.grid(Vec3::ZERO, 92, 10, 100.0);
    map.hatch(Vec3::new(50.0, 50.0, 0.0));
    map.spawn(BLU, "spawnbot", Vec3::new(9000.0, 0.0, 0.0), Vec3::new(9200.0, 1000.0, 0.0));
    (1..=27).for_each(|nest| map.nest(&format!("nest{nest}"), Vec3::new(nest as f32 * 300.0, 850.0, 0.0)));
    map.write(scratch, "generated").unwrap()
}

fn read(file: &Path) -> Map {
    Map::load(&MapFiles::new(file), &GameDirs::default()).unwrap()
}

/// One state, with every nest enabled.
fn play(map: &Map) -> Play {
    let edits = Edits { enable_all: true, ..Edits::default() };
    map.play(None, &Choice { stage: Some(STORED.into()), edits, ..Choice::default() }).unwrap()
}

fn audit(map: &Map) {
    let stage = &Audit::new(&play(map), &Settings::default(), None).unwrap().stages[0];
    for &policy in Policy::ALL {
        stage.routes.iter().for_each(|route| _ = black_box(stage.figures(route, policy)));
        black_box(stage.stretches(&stage.routes[0], policy));
    }
}

fn tune(map: &Map) {
    let tuner = Tuner::new(&play(map).stages, &Settings::default()).unwrap().unwrap();
    black_box((tuner.ranges(&Range::ALL).unwrap(), tuner.nests(3).unwrap()));
}

fn main() {
    let scratch = tempfile::tempdir().unwrap();
    let file = map_file(scratch.path());
    let jobs: [fn(&Map); 3] = [|_| {}, audit, tune];
    // The jobs take turns, so that a busy spell slows them alike.
    let mut times = [const { Vec::new() }; 3];
    for _ in 0..RUNS {
        for (job, times) in jobs.iter().zip(&mut times) {
            let start = Instant::now();
            job(&black_box(read(&file)));
            times.push(start.elapsed());
        }
    }
    let [reading, auditing, tuning] = times.map(|mut times| {
        times.sort();
        times[RUNS / 2].as_secs_f64() * 1e3
    });
    println!("{}, medians of {RUNS} runs", read(&file).name);
    println!("  read            {reading:7.2} ms");
    println!(
        "  read and audit  {auditing:7.2} ms, {:.2} times the reading (target: at most 2)",
        auditing / reading
    );
    println!("  read and tune   {tuning:7.2} ms");
}
