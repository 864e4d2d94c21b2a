//! When each WaveSpawn of a mission runs and what holds it up, for one model of the players.

use navwise_core::Settings;
use navwise_maps::{
    End, Hold, Mission, Play, Players, SpawnRun, Spawner, Support, TankRun, WaveRun, WaveSpawn,
};

use super::nests::NestOffers;
use super::play::Runner;
use super::{spawn_label, tanks};
use crate::Result;

/// A hold shorter than this, in seconds, is only the game's step from one tick to the next.
const BLINK: f64 = 0.1;
/// Nothing to fight for this long, in seconds, is dead air.
const DEAD_AIR: f64 = 3.0;

/// What a WaveSpawn is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpanState {
    /// It waits for another WaveSpawn.
    Waiting,
    /// `WaitBeforeStarting` is running.
    Delay,
    /// It spawns at its own pace.
    Spawning,
    /// `MaxActive` holds it.
    MaxActive,
    /// The shared slots are full.
    Slots,
    /// It is paused or disabled, or lacks a spawn point or a nest.
    Blocked,
    /// It waits for its own robots to die.
    Alive,
}

impl SpanState {
    /// In the order of a legend.
    pub const ALL: [Self; 7] = [
        Self::Waiting,
        Self::Delay,
        Self::Spawning,
        Self::MaxActive,
        Self::Slots,
        Self::Blocked,
        Self::Alive,
    ];

    /// The name used in JSON.
    pub fn name(self) -> &'static str {
        ["waiting", "delay", "spawning", "max_active", "slots", "blocked", "alive"][self as usize]
    }

    /// The words for a legend.
    pub fn label(self) -> &'static str {
        [
            "waits for another",
            "WaitBeforeStarting",
            "spawning",
            "held by MaxActive",
            "no free slots",
            "paused, or no place",
            "its robots are alive",
        ][self as usize]
    }

    fn of(hold: Option<Hold>) -> Self {
        match hold {
            None | Some(Hold::Interval | Hold::Endless) => Self::Spawning,
            Some(Hold::Wait) => Self::Waiting,
            Some(Hold::Delay) => Self::Delay,
            Some(Hold::MaxActive) => Self::MaxActive,
            Some(Hold::Slots) => Self::Slots,
            Some(Hold::Deaths) => Self::Alive,
            Some(_) => Self::Blocked,
        }
    }
}

/// A stretch of time in one state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    /// Its start.
    pub from: f64,
    /// Its end.
    pub to: f64,
    /// The state.
    pub state: SpanState,
}

/// One WaveSpawn. A time is `None` if it never comes.
#[derive(Clone, Debug, PartialEq)]
pub struct SpawnTimeline {
    /// Its `Name`, which may be empty.
    pub name: String,
    /// The line on which it starts.
    pub line: u32,
    /// The wave does not wait for it.
    pub support: bool,
    /// What it spawns, such as `Scout` or `Giant Heavy + Medic`. Empty for a timer.
    pub robots: String,
    /// How many it has spawned.
    pub count: u32,
    /// When its waits are over.
    pub start: Option<f64>,
    /// When its first robot spawns.
    pub first: Option<f64>,
    /// When its last robot spawns.
    pub last: Option<f64>,
    /// When all its robots are dead.
    pub done: Option<f64>,
    /// Its states, in order and with no gap.
    pub spans: Vec<Span>,
}

/// One tank.
#[derive(Clone, Debug, PartialEq)]
pub struct TankTimeline {
    /// Its `Name`.
    pub name: String,
    /// The index of its WaveSpawn.
    pub spawn: usize,
    /// When it spawns.
    pub spawned: f64,
    /// When it is destroyed.
    pub destroyed: Option<f64>,
    /// When it would reach the end of its track; `None` if the track is not known, and for a RED tank.
    pub at_hatch: Option<f64>,
}

/// One wave. Times are in seconds from its start.
#[derive(Clone, Debug, PartialEq)]
pub struct WaveTimeline {
    /// Its number, from 1.
    pub wave: usize,
    /// Its length; `None` if it does not end.
    pub seconds: Option<f64>,
    /// Its length, or for how long it was run.
    pub shown_seconds: f64,
    /// In file order.
    pub spawns: Vec<SpawnTimeline>,
    /// Each change in the number of robots and tanks alive.
    pub alive: Vec<(f64, u32)>,
    /// The stretches of 3 s or more in which none is alive.
    pub dead_air: Vec<(f64, f64)>,
    /// In order of spawning.
    pub tanks: Vec<TankTimeline>,
    /// What the run took to happen in order to go on, in sentences.
    pub assumed: Vec<String>,
}

/// Every wave of a mission, played with no gate lost.
#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    /// The model of the players.
    pub players: Players,
    /// In order.
    pub waves: Vec<WaveTimeline>,
}

impl Timeline {
    /// A range of kill times to offer, in seconds.
    pub const KILL_TIMES: [f32; 6] = [0.0, 5.0, 10.0, 20.0, 40.0, 80.0];

    /// Runs the waves on a map, or with spawn points and relays taken to exist.
    pub fn new(mission: &Mission, map: Option<(&Play, &Settings)>, players: Players) -> Result<Self> {
        let start = map.map_or_else(|| mission.without_map(), |(play, _)| play.start.run().clone());
        let nests = map.filter(|_| start.has_map()).map(|(_, settings)| NestOffers::new(settings));
        let (mut runner, mut waves) = (Runner::new(mission, &start, nests, players), Vec::new());
        while let Some((number, trial)) = runner.next_wave()? {
            if map.is_none_or(|(play, _)| play.waves.iter().any(|wave| wave.number == number)) {
                waves.push(wave(number, &mission.waves[number - 1].spawns, trial.run));
            }
        }
        Ok(Self { players, waves })
    }
}

fn wave(number: usize, spawns: &[WaveSpawn], run: WaveRun) -> WaveTimeline {
    let end = run.seconds;
    let changes = std::iter::once((0.0, 0)).chain(run.alive.iter().copied());
    let stretches = changes.zip(run.alive.iter().map(|&(time, _)| time).chain([end]));
    let empty = stretches.filter(|&((from, alive), to)| alive == 0 && to - from >= DEAD_AIR);
    let mut lengths = std::collections::BTreeMap::new();
    let tank = |&TankRun { tank, spawn, spawned, destroyed }| {
        let length = *lengths
            .entry(&tank.start.name)
            .or_insert_with(|| tanks::track_length(&run.map, &tank.start.name));
        let at_hatch = length
            .filter(|_| tank.speed > 0.0 && !tank.is_red)
            .map(|length| spawned + f64::from(length / tank.speed));
        TankTimeline { name: tank.name.clone(), spawn, spawned, destroyed, at_hatch }
    };
    let assumed = run.releases.iter().map(|release| {
        format!(
            "{} holds the wave open until {}, which is taken to happen.",
            spawn_label(&spawns[release.spawn]),
            release.condition
        )
    });
    WaveTimeline {
        wave: number,
        seconds: matches!(run.end, End::Completed | End::Finished).then_some(end),
        shown_seconds: end,
        spawns: spawns.iter().zip(&run.spawns).map(|(spawn, own)| row(spawn, own, end)).collect(),
        dead_air: empty.map(|((from, _), to)| (from, to)).collect(),
        tanks: run.tanks.iter().map(tank).collect(),
        assumed: assumed.collect(),
        alive: run.alive.clone(),
    }
}

fn row(spawn: &WaveSpawn, run: &SpawnRun, end: f64) -> SpawnTimeline {
    let end = run.done.unwrap_or(end);
    let mut spans: Vec<Span> = Vec::new();
    let ends = run.holds.iter().skip(1).map(|&(time, _)| time).chain([end]);
    for (&(from, hold), to) in run.holds.iter().zip(ends).filter(|&(&(from, _), to)| to > from) {
        let state = SpanState::of(hold);
        match spans.last_mut() {
            Some(last) if last.state == state || to - from < BLINK => last.to = to,
            Some(last) if last.to - last.from < BLINK => (last.to, last.state) = (to, state),
            _ => spans.push(Span { from, to, state }),
        }
    }
    let mut names: Vec<&str> = Vec::new();
    for spawner in spawn.robots.spawners().take(100) {
        let name = match spawner {
            Spawner::Bot(bot) => &bot.name,
            Spawner::Tank(_) => "Tank",
            Spawner::Other(_) => "other",
            _ => continue,
        };
        names.extend(Some(name).filter(|name| !names.contains(name)));
    }
    if spawn.robots.spawner.is_none() && !spawn.robots.dropped.is_empty() {
        names.push("(spawner dropped)");
    }
    SpawnTimeline {
        name: spawn.name.clone(),
        line: spawn.place.line,
        support: spawn.support != Support::No,
        robots: names.join(if matches!(spawn.robots.spawner, Some(Spawner::Choice(_))) {
            " or "
        } else {
            " + "
        }),
        count: run.spawned,
        start: run.start,
        first: run.first,
        last: run.last,
        // Support that the wave's end cuts off before it starts was never done.
        done: run.done.filter(|_| run.start.is_some()),
        spans,
    }
}
