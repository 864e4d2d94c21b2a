//! What is remembered of a wave, above all when it last went on.

use glam::Vec3;

use super::bombs::BombMemory;
use super::cause::{Cause, Cure};
use super::facts::Wave;
use super::roster::{Part, Roster};
use super::tanks::TankMemory;
use crate::level::Level;
use crate::player::Team;
use crate::settings::Mode;
use crate::watch::memory::{Memory, Moment};

/// After a longer gap between reports, nothing is known of what happened meanwhile.
const LONGEST_GAP: f64 = 5.0;
/// This long before a stall is declared, the robots that stand still are looked at.
const WARNING_SECONDS: f64 = 5.0;

#[derive(Debug, Default)]
pub(in crate::watch) struct WaveMemory {
    pub(super) facts: Wave,
    reported_at: Moment,
    pub(super) roster: Roster,
    /// The awaited robots that were left at the last report.
    pub(super) left: u64,
    pub(super) tanks: Vec<TankMemory>,
    pub(super) bombs: Vec<BombMemory>,
    /// When an awaited robot or tank last spawned, died, was hurt or advanced.
    active_at: Moment,
    /// The same, with the robots that may be support.
    pub(super) maybe_active_at: Moment,
    is_near_stall: bool,
    /// The causes that the admins have been told of in this stall.
    pub(super) announced: Vec<Cause>,
    /// What they were last told.
    pub(super) named: Option<(Cause, Cure, Option<i32>)>,
}

impl WaveMemory {
    pub(in crate::watch) fn defenders(&self) -> &[Vec3] {
        &self.facts.defenders
    }

    pub(in crate::watch) fn is_near_stall(&self) -> bool {
        self.is_near_stall
    }

    /// Whether anything may be moved without an admin's order.
    pub(in crate::watch) fn allows_action(&self, level: &Level) -> bool {
        level.settings().steering.mode == Mode::On && !self.facts.is_reverse && !self.facts.is_unchecked
    }

    /// The death of a robot that shares its icon with support shows in the wave's counts.
    pub(in crate::watch) fn note_death(&mut self, level: &Level, memory: &Memory) {
        let was_robot = memory.robot.is_some_and(|robot| robot.team == Team::Blue);
        if was_robot && self.roster.part(&memory.icon) == Part::Awaited {
            self.note_activity(Moment::now(level));
        }
    }

    fn note_activity(&mut self, at: Moment) {
        if at > self.active_at {
            self.active_at = at;
            self.announced.clear();
        }
    }

    pub(super) fn follow(&mut self, level: &Level, robots: &[Memory], facts: &Wave) {
        let left = self.roster.left(|_| true);
        let is_watched = |wave: &Wave| wave.is_running && !wave.is_reverse;
        let goes_on =
            is_watched(facts) && is_watched(&self.facts) && self.reported_at.age(level) <= LONGEST_GAP;
        if !goes_on {
            self.bombs.clear();
        }
        // Missions and scripts also raise the counts, which is no progress.
        if !goes_on
            || left < self.left
            || facts.tanks.len() < self.tanks.len()
            || facts.is_paused != self.facts.is_paused
        {
            self.note_activity(Moment::now(level));
        }
        self.tanks = facts.tanks.iter().map(|&tank| TankMemory::follow(level, &self.tanks, tank)).collect();
        self.bombs = facts.bombs.iter().map(|&bomb| BombMemory::follow(level, &self.bombs, bomb)).collect();
        self.facts.clone_from(facts);
        (self.left, self.reported_at) = (left, Moment::now(level));

        let awaited = self.roster.awaited(level, robots).into_iter();
        let of_robots = awaited.map(|memory| memory.spawned_at.max(memory.hurt_at).max(memory.advance.at));
        let latest =
            of_robots.chain(self.tanks.iter().map(TankMemory::active_at)).fold(self.active_at, Moment::max);
        self.note_activity(latest);
        let shared = robots
            .iter()
            .filter(|it| it.living(level).is_some() && self.roster.part(&it.icon) == Part::Shared);
        self.maybe_active_at = shared.map(|memory| memory.hurt_at).fold(latest, Moment::max);
        self.is_near_stall =
            goes_on && latest.age(level) >= f64::from(level.settings().watch.stall_time) - WARNING_SECONDS;
    }

    pub(super) fn is_stalled(&self, level: &Level) -> bool {
        self.is_near_stall && self.maybe_active_at.age(level) >= level.settings().watch.stall_time.into()
    }
}
