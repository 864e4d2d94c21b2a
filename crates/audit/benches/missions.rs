//! All stages and waves of a mission, beside the time to read its files and beside a tenfold map and mission.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use navwise_audit::Audit;
use navwise_core::Settings;
use navwise_maps::{Entity, GameDirs, Kind, Map, MapFiles, Mission, Output, demo};

const RUNS: usize = 21;
const FACTOR: usize = 10;

/// Mannhattan and its advanced mission when they are there, else the demo map with six waves.
fn files(scratch: &Path) -> (PathBuf, PathBuf) {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/maps");
    if shared.is_dir() {
        let map = shared.join("mvm/mvm_mannhattan/mvm_mannhattan.vmf");
        return (map, shared.join("pop/mvm_mannhattan_advanced1.pop"));
    }
    let spawn = "WaveSpawn { Where spawnbot Support 1 TFBot { Class Engineer Attributes TeleportToHint } }\n";
    let waves = format!("Wave {{ {} }}\n", spawn.repeat(12)).repeat(6);
    let mission = scratch.join("mvm_demo.pop");
    std::fs::write(&mission, format!("WaveSchedule {{ {waves} }}")).unwrap();
    (demo().write(scratch, "mvm_demo").unwrap(), mission)
}

fn read((map, mission): &(PathBuf, PathBuf)) -> (Map, Mission) {
    let game = GameDirs::default();
    (Map::load(&MapFiles::new(map), &game).unwrap(), Mission::load(mission, &game).unwrap())
}

fn audit((map, mission): &(Map, Mission)) -> Audit {
    let play = map.play(Some(mission), &navwise_maps::Choice::default()).unwrap();
    black_box(Audit::new(&play, &Settings::default(), Some(mission)).unwrap())
}

/// Every wave ten times, and every entity but the gates and the hatch.
///
/// Each copy of the map's logic has names of its own. The gates and the mission's relays set off all copies.
fn tenfold((map, mission): &(Map, Mission)) -> (Map, Mission) {
    let is_single = |entity: &Entity| {
        entity.kind == Kind::CaptureZone
            || ["trigger_timer_door", "team_control_point"].contains(&&*entity.class)
    };
    let outputs = || mission.waves.iter().flat_map(|wave| wave.outputs());
    let is_fired =
        |entity: &Entity| outputs().any(|output| output.target.name.eq_ignore_ascii_case(&entity.name));
    let renamed =
        |name: &str, copy: usize| if name.is_empty() { String::new() } else { format!("c{copy}_{name}") };
    let rewired = |entity: &Entity, copy| -> Vec<_> {
        entity
            .outputs
            .iter()
            .map(|output| Output { target: renamed(&output.target, copy), ..output.clone() })
            .collect()
    };
    let mut larger = map.clone();
    for copy in 1..FACTOR {
        for (index, entity) in map.entities.iter().enumerate() {
            if is_single(entity) || is_fired(entity) {
                Arc::make_mut(&mut larger.entities[index].outputs).extend(rewired(entity, copy));
            }
            if !is_single(entity) {
                let (name, outputs) = (renamed(&entity.name, copy), Arc::new(rewired(entity, copy)));
                larger.entities.push(Entity { name, outputs, ..entity.clone() });
            }
        }
    }
    let waves = mission.waves.iter().cycle().take(FACTOR * mission.waves.len()).cloned().collect();
    (larger, Mission { waves, ..mission.clone() })
}

fn main() {
    let scratch = tempfile::tempdir().unwrap();
    let files = files(scratch.path());
    let (plain, large) = (read(&files), tenfold(&read(&files)));
    let jobs: [&dyn Fn(); 4] =
        [&|| _ = black_box(read(&files)), &|| _ = audit(&read(&files)), &|| _ = audit(&plain), &|| {
            _ = audit(&large)
        }];
    // The jobs take turns, so that a busy spell slows them alike.
    let mut times = [const { Vec::new() }; 4];
    for _ in 0..RUNS {
        for (job, times) in jobs.iter().zip(&mut times) {
            let start = Instant::now();
            job();
            times.push(start.elapsed());
        }
    }
    let [reading, whole, small, big] = times.map(|mut times| {
        times.sort();
        times[RUNS / 2].as_secs_f64() * 1e3
    });
    let size = |pair: &(Map, Mission)| {
        format!(
            "{} entities, {} waves, {} stages",
            pair.0.entities.len(),
            pair.1.waves.len(),
            audit(pair).stages.len()
        )
    };
    println!("{}, medians of {RUNS} runs", plain.1.name);
    println!("  read            {reading:7.2} ms");
    println!("  read and audit  {whole:7.2} ms, {:.2} times the reading", whole / reading);
    println!("  audit alone     {small:7.2} ms ({})", size(&plain));
    println!("  tenfold         {big:7.2} ms ({}), {:.2} times as long", size(&large), big / small);
}
