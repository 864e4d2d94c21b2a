//! All that changes during one run of a wave.

use super::agenda::Agenda;
use super::crowd::{Crowd, Players};
use super::plan::{NestSupply, Nests, Plan, Site};
use super::{End, Hold, SpawnRun, Tick, WaveRun, ticks};
use crate::Run;
use crate::mission::{Populator, Support};

/// The objectives that come by the clock. Sentry busters come only for a player's sentry, and are not run.
pub(super) const OBJECTIVES: [&str; 3] = ["sniper", "spy", "engineer"];

/// A WaveSpawn's state, in the order in which it passes through them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Phase {
    #[default]
    Pending,
    Delayed,
    Spawning,
    Spawned,
    Done,
}

#[derive(Clone, Default)]
pub(super) struct SpawnState {
    pub(super) phase: Phase,
    /// The first tick in which its timer has elapsed.
    pub(super) timer: Tick,
    /// `TotalCount`, less what outputs have taken from it.
    pub(super) total: i32,
    pub(super) alive: i32,
    pub(super) reserved: i32,
    /// The place that it keeps until its group is complete.
    pub(super) site: Option<Site>,
    /// Counts its attempts, and so stands in for the draws of a `RandomChoice`.
    pub(super) attempts: usize,
    pub(super) is_disabled: bool,
    /// A script is taken to have made its spawn point or a nest.
    pub(super) is_provided_for: bool,
    pub(super) hold: Option<Hold>,
}

pub(in crate::mission) struct WaveState<'p, 'a> {
    pub(super) plan: &'p Plan<'a>,
    pub(super) nests: Nests<'p>,
    /// What the nests offered when they were last asked, until the map's logic does something.
    pub(super) supply: Option<NestSupply>,
    pub(super) out: WaveRun<'a>,
    pub(super) now: Tick,
    pub(super) crowd: Crowd<'a>,
    pub(super) spawns: Vec<SpawnState>,
    pub(super) blocks: Vec<BlockState>,
    pub(super) gates: Gates,
    pub(super) agenda: Agenda,
    /// For each group, how many members have robots left to spawn, and how many are not done.
    pub(super) left: Vec<[usize; 2]>,
    /// The WaveSpawns that are no support and not done.
    pub(super) required: usize,
    pub(super) has_stopped_support: bool,
    /// The game's one count of the slots that all WaveSpawns have reserved.
    pub(super) reserved: i32,
    pub(super) has_carrier: bool,
    /// The last tick at which progress was made or is due.
    pub(super) busy_until: Tick,
    /// The last tick in which the map's logic did something.
    pub(super) logic_at: Tick,
    /// The living robots whose deaths are progress.
    pub(super) awaited: usize,
    /// Something has changed in this tick, so the next cannot be skipped.
    pub(super) has_changed: bool,
    pub(super) is_finished: bool,
    /// The value of `busy_until` when the players last cleared the field.
    pub(super) cleared_at: Option<Tick>,
    pub(super) work: usize,
}

impl<'p, 'a> WaveState<'p, 'a> {
    /// `map` is at rest in the pause before the wave. The robots take up to `gates` gates.
    pub(in crate::mission) fn new(
        plan: &'p Plan<'a>,
        map: Run,
        players: Players,
        gates: usize,
        nests: Nests<'p>,
    ) -> Self {
        let state = |block: &crate::WaveSpawn| SpawnState {
            total: block.total_count,
            is_disabled: block.starts_disabled,
            ..SpawnState::default()
        };
        let out = WaveRun {
            end: End::Completed,
            seconds: 0.0,
            spawns: vec![SpawnRun::default(); plan.spawns.len()],
            blocks: vec![Default::default(); plan.blocks.len()],
            tanks: Vec::new(),
            alive: Vec::new(),
            last_death: 0.0,
            gates: Vec::new(),
            releases: Vec::new(),
            map,
        };
        let mut wave = Self {
            plan,
            nests,
            supply: None,
            out,
            now: 0,
            crowd: Crowd::new(players, plan.mission.frees_slots_at_death),
            spawns: plan.wave.spawns.iter().map(state).collect(),
            blocks: plan.blocks.iter().map(|(block, _)| BlockState::new(block)).collect(),
            gates: Gates::new(gates),
            agenda: Agenda::new(plan.spawns.len()),
            left: plan.groups.iter().map(|group| [group.members.len(); 2]).collect(),
            required: plan.wave.spawns.iter().filter(|spawn| spawn.support == Support::No).count(),
            has_stopped_support: false,
            reserved: 0,
            has_carrier: false,
            busy_until: 0,
            logic_at: 0,
            awaited: 0,
            has_changed: false,
            is_finished: false,
            cleared_at: None,
            work: 0,
        };
        for index in 0..plan.spawns.len() {
            if wave.is_waiting(index) {
                wave.hold(index, Hold::Wait);
            }
            if !wave.is_waiting(index) || wave.holds_wave_while_waiting(index) {
                wave.agenda.add(index);
            }
        }
        wave
    }
}

pub(super) struct BlockState {
    /// The first tick in which its cooldown has elapsed.
    pub(super) timer: Tick,
    pub(super) alive: i32,
    /// Its index in [`OBJECTIVES`].
    pub(super) objective: Option<usize>,
    pub(super) is_periodic: bool,
    /// Its first cooldown is over.
    pub(super) is_running: bool,
    /// Robots of its objective were alive in the tick before.
    pub(super) was_held: bool,
    pub(super) attempts: usize,
}

impl BlockState {
    pub(super) fn new(block: &Populator) -> Self {
        let objective = OBJECTIVES.iter().position(|&name| name == block.objective);
        let is_periodic = block.key == "PeriodicSpawn";
        let timer = match (objective, is_periodic) {
            (_, true) => ticks(block.cooldown),
            (Some(_), _) if block.delay > 0.0 => ticks(block.delay),
            (Some(_), _) => 0,
            (None, _) => Tick::MAX,
        };
        Self { timer, alive: 0, objective, is_periodic, is_running: false, was_held: false, attempts: 0 }
    }
}

pub(super) struct Gates {
    /// How many more may fall.
    pub(super) left: usize,
    /// The gate that robots are making for, and when it falls.
    pub(super) next: Option<(Tick, usize)>,
}

impl Gates {
    pub(super) fn new(count: usize) -> Self {
        Self { left: count, next: None }
    }

    pub(super) fn due(&self) -> Option<Tick> {
        self.next.map(|(tick, _)| tick)
    }
}
