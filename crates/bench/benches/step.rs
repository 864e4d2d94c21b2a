//! The Rust half of `step.py`, which passes AGENTS, STEPS, SEED and perhaps MAP. Prints the CPU seconds of one step,
//! and the sum of the last observations.

use navwise_maps::{GameDirs, Map, MapFiles};
use navwise_sim::{Action, Arena, Env, EnvOptions, Task};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [agents, steps, seed, map @ ..] = &arguments[..] else {
        println!("crates/bench/benches/step.py runs this benchmark.");
        return Ok(());
    };
    let (agents, steps, seed): (usize, u32, u64) = (agents.parse()?, steps.parse()?, seed.parse()?);
    let map = match map.first() {
        Some(path) => Map::load(&MapFiles::new(path), &GameDirs::default())?,
        None => navwise_maps::demo().build("mvm_demo")?,
    };
    let stage = map.first_stage(None, &navwise_maps::Choice::default())?;
    let (arena, mut options) = (Arena::new(&stage.state)?, EnvOptions::new(Task::Match));
    options.set_players(agents.div_ceil(2), agents / 2, None);
    let mut env = Env::new(&arena, options)?;
    let actions = vec![Action::Relative([1.0, 0.0, 0.125, 0.0, 0.0, 1.0]); agents];
    env.reset(seed)?;
    // The first turns prepare the path tables.
    (0..10).try_for_each(|_| env.step(&actions))?;
    let start = cpu_time::ThreadTime::now();
    (0..steps).try_for_each(|_| env.step(&actions))?;
    let seconds = start.elapsed().as_secs_f64() / f64::from(steps);
    println!("{seconds} {}", env.observations()?.iter().copied().map(f64::from).sum::<f64>());
    Ok(())
}
