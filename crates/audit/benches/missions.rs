//! The check of a mission's waves, beside the time to read its files and beside ten times its WaveSpawns.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Instant;

use navwise_audit::waves::MissionAudit;
use navwise_core::Settings;
use navwise_maps::{Choice, GameDirs, Map, MapFiles, Mission, Players, Support, Wave, WaveSpawn, demo};

const RUNS: usize = 21;
const FACTOR: usize = 10;

/// Mannhattan and its advanced mission when they are there, else the demo map with six waves.
fn files(scratch: &Path) -> (PathBuf, PathBuf) {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/maps");
    if shared.is_dir() {
        let map = shared.join("mvm/mvm_mannhattan/mvm_mannhattan.vmf");
        return (map, shared.join("pop/mvm_mannhattan_advanced1.pop"));
    }
    let spawn =
        "WaveSpawn { Name a Where spawnbot TotalCount 12 MaxActive 6 SpawnCount 3 TFBot { Class Scout } }\n";
    let waves = format!("Wave {{ {} }}\n", spawn.repeat(8)).repeat(6);
    let mission = scratch.join("mvm_demo.pop");
    std::fs::write(&mission, format!("WaveSchedule {{ {waves} }}")).unwrap();
    (demo().write(scratch, "mvm_demo").unwrap(), mission)
}

/// Each wave with ten times the WaveSpawns: copies of its own, each after the one before.
///
/// Endless support is not copied, and one that waits does so for the last copy. If a wave's finale ran beside all the
/// copies, it would take their slots, and the wave would have up to 80 times the robots.
fn tenfold(mission: &Mission) -> Mission {
    let longer = |wave: &Wave| {
        let (endless, others): (Vec<_>, Vec<_>) =
            wave.spawns.iter().cloned().partition(|spawn| spawn.support == Support::Endless);
        let name = |name: &str, copy: usize| {
            if copy == 0 || name.is_empty() { name.into() } else { format!("{name} {copy}") }
        };
        let last = others.iter().rfind(|spawn| spawn.support == Support::No).map_or("", |spawn| &spawn.name);
        let count = FACTOR * wave.spawns.len() - endless.len();
        let copies = (0..count).flat_map(|copy| {
            others.iter().map(move |spawn| {
                let starts_copy =
                    copy > 0 && spawn.wait_for_dead.is_empty() && spawn.wait_for_spawned.is_empty();
                WaveSpawn {
                    name: name(&spawn.name, copy),
                    wait_for_spawned: name(&spawn.wait_for_spawned, copy),
                    wait_for_dead: if starts_copy {
                        name(last, copy - 1)
                    } else {
                        name(&spawn.wait_for_dead, copy)
                    },
                    ..spawn.clone()
                }
            })
        });
        let last_copy = count / others.len().max(1) - 1;
        let endless = endless.into_iter().map(|spawn| WaveSpawn {
            wait_for_spawned: name(&spawn.wait_for_spawned, last_copy),
            wait_for_dead: name(&spawn.wait_for_dead, last_copy),
            ..spawn
        });
        Wave { spawns: copies.take(count).chain(endless).collect(), ..wave.clone() }
    };
    Mission { waves: mission.waves.iter().map(longer).collect(), ..mission.clone() }
}

/// One wave whose WaveSpawns all run at once, and so queue for the slots.
fn crowded(spawns: usize) -> Mission {
    let spawn = "WaveSpawn { Where spawnbot TotalCount 12 SpawnCount 3 WaitBetweenSpawns 2 TFBot { } }\n";
    Mission::from_bytes(format!("x {{ Wave {{ {} }} }}", spawn.repeat(spawns)).as_bytes()).unwrap()
}

fn main() {
    let (scratch, game) = (tempfile::tempdir().unwrap(), GameDirs::default());
    let (map_file, mission_file) = files(scratch.path());
    let read_mission = || black_box(Mission::load(&mission_file, &game).unwrap());
    let read_map = || black_box(Map::load(&MapFiles::new(&map_file), &game).unwrap());
    let (map, mission) = (read_map(), read_mission());
    let (larger, crowds) = (tenfold(&mission), [crowded(50), crowded(50 * FACTOR)]);
    let alone = |mission| black_box(MissionAudit::without_map(mission, None, Players::default()));
    let on_map = |mission| {
        let play = map.play(Some(mission), &Choice::default()).unwrap();
        black_box(MissionAudit::new(&play, &Settings::default(), mission, Players::default()).unwrap())
    };
    let jobs: [&dyn Fn(); 8] = [
        &|| _ = read_mission(),
        &|| _ = alone(&mission),
        &|| _ = alone(&larger),
        &|| _ = (read_map(), read_mission()),
        &|| _ = on_map(&mission),
        &|| _ = on_map(&larger),
        &|| _ = alone(&crowds[0]),
        &|| _ = alone(&crowds[1]),
    ];
    // The jobs take turns, so that a busy spell slows them alike.
    let mut times = [const { Vec::new() }; 8];
    for _ in 0..RUNS {
        for (job, times) in jobs.iter().zip(&mut times) {
            let start = Instant::now();
            job();
            times.push(start.elapsed());
        }
    }
    let medians = times.map(|mut times| {
        times.sort();
        times[RUNS / 2].as_secs_f64() * 1e3
    });
    let spawns = |mission: &Mission| mission.waves.iter().map(|wave| wave.spawns.len()).sum::<usize>();
    println!(
        "{}, {} and {} WaveSpawns, medians of {RUNS} runs",
        mission.name,
        spawns(&mission),
        spawns(&larger)
    );
    for (place, times) in ["with no map", "on its map"].into_iter().zip(medians.chunks(3)) {
        let (reading, waves, large) = (times[0], times[1], times[2]);
        println!("  {place}: read {reading:.2} ms");
        println!("    waves    {waves:7.2} ms, {:.2} times the reading", waves / reading);
        println!("    tenfold  {large:7.2} ms, {:.2} times as long", large / waves);
    }
    let [.., few, many] = medians;
    println!("  50 WaveSpawns at once: {few:.2} ms; tenfold, {:.2} times as long", many / few);
}
