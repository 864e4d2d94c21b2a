//! What a run of a wave records. Times are in seconds from the wave's start.

use crate::Run;
use crate::mission::{Stillness, Tank};

/// What keeps a WaveSpawn from going on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    /// `WaitForAllSpawned` or `WaitForAllDead`.
    Wait,
    /// `WaitBeforeStarting`.
    Delay,
    /// `WaitBetweenSpawns`, or the same after a group's death.
    Interval,
    /// `MaxActive` leaves no room for a group.
    MaxActive,
    /// Too few of the slots that all robots share are free.
    Slots,
    /// Its robots are alive, and it waits for their deaths.
    Deaths,
    /// `PauseBotSpawning`.
    Paused,
    /// `StartDisabled` or `$PauseWavespawn`.
    Disabled,
    /// No `Where` names a spawn point.
    NoSpawnPoint,
    /// All its spawn points are disabled.
    DisabledSpawnPoints,
    /// Its place is on a `NO_SPAWNING` area, or out of the mesh's reach.
    RefusedSpawnPoints,
    /// The game has no nest for its teleporting engineer, wherever the bomb is.
    NoNest,
    /// The game has a nest only once the bomb has moved, and no robot has come to move it.
    NoCarrier,
    /// Its `Squad`, `RandomChoice` or `Mob` holds no robot.
    EmptySpawner,
    /// One of its robots stays in the spawn room, where nothing hurts it.
    Trapped(Stillness),
    /// It never runs out of robots.
    Endless,
}

/// One WaveSpawn in one run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpawnRun {
    /// When its waits were over.
    pub start: Option<f64>,
    /// When its first robot spawned.
    pub first: Option<f64>,
    /// When its latest robot spawned.
    pub last: Option<f64>,
    /// When it was done.
    pub done: Option<f64>,
    /// How many it spawned.
    pub spawned: u32,
    /// Each change of what holds it; `None` while it spawns, and once it is done.
    pub holds: Vec<(f64, Option<Hold>)>,
    /// What held it when the wave ended or stalled, if it had more to do.
    pub unfinished: Option<Hold>,
    /// The slots that it had then reserved and not filled.
    pub reserved: i32,
    /// It could have drawn this spawn point, whose area refuses robots, and would then have kept it.
    pub refusing: Option<usize>,
    /// Its `RandomChoice` can draw a robot that stays in the spawn room, and others that do not.
    pub may_trap: Option<Stillness>,
    /// Its engineer had a nest only because other robots could move the bomb.
    pub needed_carrier: bool,
}

/// One `Mission` block or its like in one run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BlockRun {
    /// How many it spawned.
    pub spawned: u32,
    /// What kept it from spawning, if that held from the wave's start to its end.
    pub obstacle: Option<Hold>,
}

/// One tank in one run.
#[derive(Clone, Debug, PartialEq)]
pub struct TankRun<'a> {
    /// Its block.
    pub tank: &'a Tank,
    /// The index of its WaveSpawn.
    pub spawn: usize,
    /// When it spawned.
    pub spawned: f64,
    /// When it was destroyed.
    pub destroyed: Option<f64>,
}

/// A stall that something outside the run can end. The run goes on as if it had.
#[derive(Clone, Debug, PartialEq)]
pub struct Release {
    /// The index of the WaveSpawn.
    pub spawn: usize,
    /// What held it.
    pub hold: Hold,
    /// What has to happen, as words to follow "only if".
    pub condition: String,
}

/// How a run stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// The game finds nothing left to wait for. WaveSpawns that wait for another do not count.
    Completed,
    /// sigsegv-mvm's `$FinishWave` or `$JumpToWave` ends it.
    Finished,
    /// Nothing that the wave waits for can happen any more.
    Stalled,
    /// The run has reached its limit of work.
    CutShort,
}

/// One run of a wave.
#[derive(Clone, Debug)]
pub struct WaveRun<'a> {
    /// How it stopped.
    pub end: End,
    /// When it stopped.
    pub seconds: f64,
    /// One for each WaveSpawn.
    pub spawns: Vec<SpawnRun>,
    /// One for each of [`Mission::populators_of`](crate::Mission::populators_of).
    pub blocks: Vec<BlockRun>,
    /// The tanks of its WaveSpawns, in order of spawning.
    pub tanks: Vec<TankRun<'a>>,
    /// Each change in the number of robots and tanks alive.
    pub alive: Vec<(f64, u32)>,
    /// When the last robot that the wave counts died.
    pub last_death: f64,
    /// Each gate that fell, with the time.
    pub gates: Vec<(f64, usize)>,
    /// The stalls that the run took as ended.
    pub releases: Vec<Release>,
    /// The map as the run stops, before the wave's `DoneOutput`.
    pub map: Run,
}
