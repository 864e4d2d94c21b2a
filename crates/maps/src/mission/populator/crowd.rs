//! The robots that are alive, the slots that they fill, and the players who kill them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Tick, seconds, ticks};
use crate::mission::{Spawner, Stillness};

/// Seconds from a robot's spawning until it has left the spawn room and met the players.
const APPROACH: f32 = 10.0;
/// Seconds for which a dead robot stays on its team, and so keeps its slot.
const CORPSE: f32 = 5.0;
/// Damage is counted in these parts of a health point, so that sharing it out is exact.
const PARTS: u64 = 1 << 20;

/// The model of the defenders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Players {
    /// Each robot and tank dies this many seconds after it spawns.
    KillTime(f32),
    /// The team deals this much damage a second, shared equally among all that spawned over 10 s ago.
    Damage(f32),
}

impl Default for Players {
    /// Six players who destroy a tank of 30,000 health in half a minute.
    fn default() -> Self {
        Self::Damage(1000.0)
    }
}

impl std::fmt::Display for Players {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self::KillTime(0.0) => f.write_str("robots die at once"),
            Self::KillTime(seconds) => write!(f, "robots die after {seconds} s"),
            Self::Damage(damage) => write!(f, "the team deals {damage} damage a second"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Spawn(usize),
    Block(usize),
}

pub(super) struct Robot<'a> {
    pub(super) owner: Owner,
    /// A bot, a tank or a prop.
    pub(super) body: &'a Spawner,
    /// The spawn point that it came from.
    pub(super) point: Option<usize>,
    pub(super) trapped: Option<Stillness>,
    /// Its index in the run's tanks.
    pub(super) tank: Option<usize>,
    is_alive: bool,
    is_target: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    /// The robot sends its input of this index, which it has sent this often.
    Sends(usize, i32),
    Dies,
    MeetsPlayers,
    LeavesSlot,
}

/// What the rest of the run must answer.
pub(super) enum News {
    Died(usize),
    /// A robot, the index of one of its inputs, and how often it has sent that before.
    Sends(usize, usize, i32),
    SlotFreed,
}

pub(super) struct Crowd<'a> {
    players: Players,
    frees_slots_at_death: bool,
    pub(super) robots: Vec<Robot<'a>>,
    /// Indices in `robots`.
    pub(super) alive: Vec<usize>,
    /// The slots that living and dead robots fill.
    pub(super) slots: i32,
    events: BinaryHeap<Reverse<(Tick, usize, Event)>>,
    /// The damage that a target has taken if it has been one from the start, as of `now`.
    damage: u64,
    now: Tick,
    /// The value of `damage` at which each target dies.
    deaths: BinaryHeap<Reverse<(u64, usize)>>,
    targets: u64,
}

impl<'a> Crowd<'a> {
    pub(super) fn new(players: Players, frees_slots_at_death: bool) -> Self {
        Self {
            players,
            frees_slots_at_death,
            robots: Vec::new(),
            alive: Vec::new(),
            slots: 0,
            events: BinaryHeap::new(),
            damage: 0,
            now: 0,
            deaths: BinaryHeap::new(),
            targets: 0,
        }
    }

    /// The longest that a robot of little health lives.
    pub(super) fn lifetime(&self) -> Tick {
        ticks(if let Players::KillTime(seconds) = self.players { seconds } else { APPROACH })
    }

    /// The damage that each target takes in a tick.
    fn share(&self) -> u64 {
        let Players::Damage(rate) = self.players else { return 0 };
        let all = (f64::from(rate.min(1e9)) * seconds(1) * PARTS as f64) as u64;
        all.checked_div(self.targets).map_or(0, |share| share.max(1))
    }

    /// Call it first in each tick that is run.
    pub(super) fn set_time(&mut self, now: Tick) {
        self.damage = self.damage.saturating_add(self.share().saturating_mul(now - self.now));
        self.now = now;
    }

    pub(super) fn next_change(&self) -> Option<Tick> {
        let death = self.deaths.peek().filter(|_| self.targets > 0);
        let death =
            death.map(|Reverse((at, _))| self.now + at.saturating_sub(self.damage).div_ceil(self.share()));
        self.events.peek().map(|Reverse((tick, ..))| *tick).into_iter().chain(death).min()
    }

    /// Returns the new robot's index.
    pub(super) fn add(&mut self, owner: Owner, body: &'a Spawner, point: Option<usize>) -> usize {
        self.slots += i32::from(matches!(body, Spawner::Bot(_)));
        self.alive.push(self.robots.len());
        self.robots.push(Robot {
            owner,
            body,
            point,
            trapped: None,
            tank: None,
            is_alive: true,
            is_target: false,
        });
        self.robots.len() - 1
    }

    /// Lets a robot walk toward the players.
    pub(super) fn send_out(&mut self, robot: usize) {
        self.robots[robot].trapped = None;
        let event = if let Players::KillTime(_) = self.players { Event::Dies } else { Event::MeetsPlayers };
        self.events.push(Reverse((self.now + self.lifetime(), robot, event)));
    }

    pub(super) fn schedule_input(&mut self, robot: usize, input: usize, sent: i32, seconds: f32) {
        self.events.push(Reverse((self.now + ticks(seconds), robot, Event::Sends(input, sent))));
    }

    pub(super) fn schedule_death(&mut self, robot: usize, seconds: f32) {
        self.events.push(Reverse((self.now + ticks(seconds), robot, Event::Dies)));
    }

    /// The next thing that has happened by now.
    pub(super) fn next_news(&mut self) -> Option<News> {
        while let Some(&Reverse((_, robot))) = self.deaths.peek().filter(|death| death.0.0 <= self.damage) {
            self.deaths.pop();
            if self.kill(robot) {
                return Some(News::Died(robot));
            }
        }
        while let Some(&Reverse((_, robot, event))) = self.events.peek().filter(|event| event.0.0 <= self.now)
        {
            self.events.pop();
            match event {
                Event::LeavesSlot => {
                    self.slots -= 1;
                    return Some(News::SlotFreed);
                }
                _ if !self.robots[robot].is_alive => {}
                Event::Sends(input, sent) => return Some(News::Sends(robot, input, sent)),
                Event::Dies => return self.kill(robot).then_some(News::Died(robot)),
                Event::MeetsPlayers => {
                    let health = match self.robots[robot].body {
                        Spawner::Bot(bot) => bot.health,
                        Spawner::Tank(tank) => tank.health,
                        Spawner::Other(prop) => prop.health,
                        _ => 0,
                    };
                    self.deaths
                        .push(Reverse((self.damage.saturating_add(health.max(1) as u64 * PARTS), robot)));
                    self.robots[robot].is_target = true;
                    self.targets += 1;
                }
            }
        }
        None
    }

    /// Returns false if it is dead already.
    pub(super) fn kill(&mut self, index: usize) -> bool {
        let robot = &mut self.robots[index];
        if !std::mem::take(&mut robot.is_alive) {
            return false;
        }
        self.targets -= u64::from(robot.is_target);
        self.alive.retain(|&other| other != index);
        if matches!(robot.body, Spawner::Bot(_)) {
            let stay = ticks(if self.frees_slots_at_death { 0.0 } else { CORPSE });
            self.events.push(Reverse((self.now + stay, index, Event::LeavesSlot)));
        }
        true
    }

    /// Frees the slots of all dead robots now.
    pub(super) fn clear_corpses(&mut self) {
        let before = self.events.len();
        self.events.retain(|Reverse((.., event))| *event != Event::LeavesSlot);
        self.slots -= (before - self.events.len()) as i32;
    }
}
