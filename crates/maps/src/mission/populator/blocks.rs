//! `Mission` and `PeriodicSpawn` blocks, whose robots fill slots although no wave waits for them.

use super::crowd::Owner;
use super::state::{OBJECTIVES, WaveState};
use super::{Hold, Tick, ticks};

/// Seconds until a block that has failed tries again.
const RETRY: f32 = 2.0;

impl WaveState<'_, '_> {
    pub(super) fn update_blocks(&mut self) {
        let mut alive = [0; OBJECTIVES.len()];
        self.blocks
            .iter()
            .for_each(|block| block.objective.into_iter().for_each(|at| alive[at] += block.alive));
        for (index, (block, _)) in self.plan.blocks.iter().enumerate() {
            let state = &mut self.blocks[index];
            state.is_running |= self.now >= state.timer;
            if !state.is_running || self.out.map.is_spawning_paused() {
                continue;
            }
            // The cooldown counts from the death of the last robot with this objective, whichever block it came from.
            let is_held = state.objective.is_some_and(|at| alive[at] > 0);
            if std::mem::replace(&mut state.was_held, is_held) && !is_held {
                state.timer = self.now - 1 + ticks(block.cooldown);
            }
            let has_room = self.crowd.slots.saturating_add(block.count) <= self.plan.mission.robot_limit;
            if is_held || self.now < state.timer || !(has_room || state.is_periodic) {
                continue;
            }
            let spawned =
                (0..block.count.min(256)).map(|_| self.spawn_block(index).unwrap_or(0)).sum::<i32>();
            self.out.blocks[index].spawned += spawned as u32;
            let state = &mut self.blocks[index];
            let pause = match (spawned, state.is_periodic) {
                (0, true) => RETRY,
                (0, false) => block.cooldown.max(RETRY),
                _ => block.cooldown,
            };
            state.timer = self.now + ticks(pause);
            if spawned > 0 {
                state.objective.into_iter().for_each(|at| alive[at] += spawned);
                self.out.blocks[index].obstacle = None;
            }
        }
    }

    fn spawn_block(&mut self, index: usize) -> Result<i32, Hold> {
        let source = &self.plan.blocks[index].1;
        let (spawner, (site, _)) =
            (source.spawner.ok_or(Hold::EmptySpawner)?, source.find_site(&self.out.map)?);
        self.blocks[index].attempts += 1;
        self.spawn(Owner::Block(index), spawner, self.blocks[index].attempts - 1, site)
    }

    /// Notes what would keep each block from spawning: at the wave's start, and then whether that still holds.
    pub(super) fn try_blocks(&mut self, is_start: bool) {
        for (index, (_, source)) in self.plan.blocks.iter().enumerate() {
            let Some(spawner) =
                source.spawner.filter(|_| is_start || self.out.blocks[index].obstacle.is_some())
            else {
                continue;
            };
            let site = source.find_site(&self.out.map);
            let bodies = site.and_then(|(site, _)| self.bodies(Owner::Block(index), spawner, 0, site));
            self.out.blocks[index].obstacle = bodies.err();
        }
    }

    /// Starts every cooldown anew, as the end of a pause does. Each lasts at least this many seconds.
    pub(super) fn restart_cooldowns(&mut self, least: f32) {
        for (state, (block, _)) in self.blocks.iter_mut().zip(&self.plan.blocks) {
            if state.timer != Tick::MAX {
                (state.timer, state.was_held) = (self.now + ticks(block.cooldown.max(least)), false);
            }
        }
    }
}
