//! What is remembered of a wave, above all when it last went on.

use std::collections::BTreeMap;

use glam::Vec3;

use super::bombs::BombMemory;
use super::cause::{Cause, Cure};
use super::facts::Wave;
use super::roster::{Part, Roster};
use super::tanks::TankMemory;
use crate::level::Level;
use crate::limits;
use crate::player::Team;
use crate::settings::Mode;
use crate::watch::memory::{Memory, Moment};

/// After a longer gap between reports, nothing is known of what happened meanwhile.
const LONGEST_GAP: f64 = 5.0;
/// This long before a stall is declared, the robots that stand still are looked at.
const WARNING_SECONDS: f64 = 5.0;
/// Robots that may be support put a stall off until this many times `stall_time` has passed.
const MOST_DOUBT: f64 = 1.4;

/// A cure that an admin has been told of.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Named {
    pub(super) cause: Cause,
    pub(super) cure: Cure,
    /// With a robot's place in the order of spawning, because its number is used again.
    pub(super) subject: Option<(i32, u32)>,
}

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
    pub(super) active_at: Moment,
    /// The same, with the robots that may be support.
    maybe_active_at: Moment,
    is_near_stall: bool,
    /// The causes that the admins have been told of in this stall.
    pub(super) announced: Vec<Cause>,
    /// What they were last told, and from when they can be taken to have read it.
    pub(super) named: Option<(Named, Moment)>,
    /// When a robot was last freed for a stall.
    pub(super) freed_at: Moment,
    /// The icon of each robot that has died since the last report and may have been support, with its count before.
    unexplained_deaths: Vec<(String, u64)>,
    /// For each icon that support shares, when a robot died without lowering its count.
    support_died_at: BTreeMap<String, Moment>,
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
        level.settings().steering.mode == Mode::On && !self.facts.is_reverse() && !self.facts.is_unchecked
    }

    /// The death of a robot that shares its icon with support shows in the wave's counts.
    pub(in crate::watch) fn note_death(&mut self, level: &Level, memory: &Memory) {
        if memory.robot.is_none_or(|robot| robot.team != Team::Blue) {
            return;
        }
        match self.roster.part(&memory.icon) {
            Part::Awaited => self.note_activity(Moment::now(level)),
            Part::Shared if self.unexplained_deaths.len() < limits::BOTS => {
                self.unexplained_deaths
                    .push((memory.icon.clone(), self.roster.left(|icon| icon == memory.icon)));
            }
            _ => {}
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
        let is_watched = |wave: &Wave| wave.is_running && !wave.is_reverse();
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

        self.follow_robots(level, robots);
        self.is_near_stall = goes_on && self.active_at.age(level) >= stall_time(level) - WARNING_SECONDS;
    }

    /// While support with some icon keeps dying, a young robot with that icon is probably support too.
    fn follow_robots(&mut self, level: &Level, robots: &[Memory]) {
        for (icon, before) in self.unexplained_deaths.drain(..) {
            if self.roster.left(|other| other == icon) >= before {
                self.support_died_at.insert(icon, Moment::now(level));
            }
        }
        self.support_died_at.retain(|_, at| at.age(level) < stall_time(level));
        let active_at = |memory: &Memory| memory.spawned_at.max(memory.hurt_at).max(memory.advance.at);
        let is_sure = |memory: &&Memory| {
            !self.support_died_at.contains_key(&memory.icon)
                || memory.spawned_at.age(level) >= stall_time(level)
        };
        let sure = self.roster.awaited(level, robots).into_iter().filter(is_sure).map(active_at);
        self.note_activity(
            sure.chain(self.tanks.iter().map(TankMemory::active_at)).fold(self.active_at, Moment::max),
        );
        let is_shared = |memory: &&Memory| {
            memory.living(level).is_some() && self.roster.part(&memory.icon) == Part::Shared
        };
        self.maybe_active_at =
            robots.iter().filter(is_shared).map(active_at).fold(self.active_at, Moment::max);
    }

    pub(super) fn is_stalled(&self, level: &Level) -> bool {
        self.is_near_stall
            && (self.maybe_active_at.age(level) >= stall_time(level)
                || self.active_at.age(level) >= MOST_DOUBT * stall_time(level))
    }
}

fn stall_time(level: &Level) -> f64 {
    level.settings().watch.stall_time.into()
}
