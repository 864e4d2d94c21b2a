//! Plays a mission's outputs through the map's logic, wave by wave.

use std::collections::BTreeMap;

use navwise_core::text::printable;

use super::{Additions, Mission, MissionOutput, Support, Wave, WaveSpawn};
use crate::error::{Result, refuse};
use crate::{Error, Map, Run, Stage};

/// Each stage of a wave that spawns templates keeps a copy of the map's entities. This bounds their sum.
const MAX_COPIED_ENTITIES: usize = 1_000_000;

/// How far a WaveSpawn gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    /// It waits for another WaveSpawn.
    Waiting,
    /// It has started, and cannot spawn.
    Stalled,
    /// It is endless support, and spawns.
    Spawning,
    /// All its robots have spawned.
    Spawned,
    /// All its robots are dead.
    Done,
}

impl Mission {
    /// Adds the entities that exist from the moment that the mission loads.
    pub fn add_entities(&self, map: &mut Map) {
        map.entities.extend_from_slice(&self.additions.entities);
    }

    /// The stages in which each wave starts, or only the one of this number. Earlier waves are won with no gate lost.
    pub(crate) fn wave_stages(&self, start: &Run, only: Option<usize>) -> Result<Vec<Vec<Stage>>> {
        let (mut waves, mut run, mut copied) = (Vec::new(), start.clone(), 0);
        for (number, wave) in (1..=only.unwrap_or(usize::MAX)).zip(&self.waves) {
            run.forget_draws();
            let stages = run.stages(|run| self.advance_to_wave(run, number));
            run = stages[0].state.run().clone();
            if !wave.additions.entities.is_empty() {
                copied += stages.len() * run.entities().len();
            }
            if copied > MAX_COPIED_ENTITIES {
                let what = "entities in all stages of the waves that spawn templates";
                return Err(Error::new(navwise_core::Error::Limit { what, limit: MAX_COPIED_ENTITIES }));
            }
            if only.is_none_or(|only| only == number) {
                waves.push(stages);
            }
        }
        Ok(waves)
    }

    /// An error unless the mission has a wave of this number.
    pub fn check_wave_number(&self, number: usize) -> Result<()> {
        if !(1..=self.waves.len()).contains(&number) {
            refuse!("{} has no wave {number}: it has {}", printable(&self.name), self.waves.len());
        }
        Ok(())
    }

    /// Takes a run from the start of the wave before `number` to the start of that one.
    ///
    /// For wave 1 the run must not have started.
    pub fn advance_to_wave(&self, run: &mut Run, number: usize) {
        if number == 1 {
            run.start();
            self.additions.fire(run);
        } else {
            self.waves[number - 2].finish(run);
        }
        self.waves[number - 1].begin(run);
    }
}

impl Additions {
    fn fire(&self, run: &mut Run) {
        for output in &self.outputs {
            run.fire(&output.target.name, &output.input, &output.parameter, output.delay);
        }
        run.settle();
    }
}

impl Wave {
    fn begin(&self, run: &mut Run) {
        fire(run, &self.init_output);
        run.settle();
        run.forget_lapses();
        fire(run, &self.start_output);
        run.add(self.additions.entities.clone());
        self.additions.fire(run);
    }

    fn finish(&self, run: &mut Run) {
        let progress = self.play(run, |_, _| true);
        for (spawn, _) in self.spawns.iter().zip(progress).filter(|(_, at)| *at == Progress::Spawning) {
            fire(run, &spawn.last_output);
            fire(run, &spawn.done_output);
        }
        fire(run, &self.done_output);
        run.settle();
        run.remove_last(self.additions.entities.len());
    }

    /// Lets every WaveSpawn get as far as it can, from the wave's start, and fires its outputs on the way.
    ///
    /// `can_spawn` is asked about a WaveSpawn's index until it says yes. Robots die as late as possible, so a
    /// WaveSpawn stalls only if no state that it meets lets it spawn.
    pub fn play(&self, run: &mut Run, mut can_spawn: impl FnMut(&Run, usize) -> bool) -> Vec<Progress> {
        let waits = self.waits();
        let mut progress = vec![Progress::Waiting; self.spawns.len()];
        loop {
            let before = progress.clone();
            for (index, spawn) in self.spawns.iter().enumerate() {
                if before[index] == Progress::Waiting && waits[index].iter().all(|&(on, at)| before[on] >= at)
                {
                    progress[index] = Progress::Stalled;
                    fire(run, &spawn.start_output);
                    fire(run, &spawn.first_output);
                }
            }
            run.settle();
            for (index, spawn) in self.spawns.iter().enumerate() {
                if progress[index] == Progress::Stalled && can_spawn(run, index) {
                    progress[index] = spawn.after_spawning(run);
                }
            }
            if progress == before {
                let Some(index) = progress.iter().position(|&at| at == Progress::Spawned) else {
                    return progress;
                };
                progress[index] = Progress::Done;
                self.spawns[index].robots.tanks().for_each(|tank| fire(run, &tank.killed_output));
                fire(run, &self.spawns[index].done_output);
            }
        }
    }

    /// For each WaveSpawn, the indices of those that it waits for, and how far each must get.
    ///
    /// A wait is for all WaveSpawns of the name, and a name that none has is no wait.
    pub fn waits(&self) -> Vec<Vec<(usize, Progress)>> {
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for (index, spawn) in self.spawns.iter().enumerate().filter(|(_, spawn)| !spawn.name.is_empty()) {
            by_name.entry(spawn.name.to_ascii_lowercase()).or_default().push(index);
        }
        let wait = |name: &str, until| {
            by_name.get(&name.to_ascii_lowercase()).into_iter().flatten().map(move |&index| (index, until))
        };
        let waits = self.spawns.iter().map(|spawn| {
            wait(&spawn.wait_for_spawned, Progress::Spawned)
                .chain(wait(&spawn.wait_for_dead, Progress::Done))
                .collect()
        });
        waits.collect()
    }
}

impl WaveSpawn {
    fn after_spawning(&self, run: &mut Run) -> Progress {
        // With no spawner a WaveSpawn is done at once, even if it is endless support.
        if !self.robots.has_spawner(run) {
            return Progress::Spawned;
        }
        if self.support == Support::Endless {
            return Progress::Spawning;
        }
        fire(run, &self.last_output);
        Progress::Spawned
    }
}

impl super::Robots {
    /// The `Where` after the spawner block that names no spawn point, if there is one.
    ///
    /// The game then takes the key for a spawner of an unknown kind, and drops the one that it had.
    pub fn erased_by(&self, run: &Run) -> Option<&super::Reference> {
        let late = self.spawn_points.get(self.before_spawner..).filter(|_| self.spawner.is_some())?;
        late.iter().find(|point| run.spawn_points(&point.name).next().is_none())
    }

    /// Whether the game has a spawner for this block.
    pub fn has_spawner(&self, run: &Run) -> bool {
        self.spawner.is_some() && self.erased_by(run).is_none()
    }
}

fn fire(run: &mut Run, output: &Option<MissionOutput>) {
    if let Some(MissionOutput { target, input, parameter, delay, .. }) = output {
        run.fire_first(&target.name, input, parameter, *delay);
    }
}
