//! Noticing that a wave has stalled, telling of it once, and freeing what is safe to free.

mod bombs;
mod cause;
mod diagnose;
mod facts;
mod roster;
mod tanks;

use glam::Vec3;

use super::Watch;
use super::memory::{Memory, Moment};
use crate::error::{Result, finite, within};
use crate::geometry::setpos;
use crate::level::Level;
use crate::limits;
use crate::nest::Nests;
use crate::player::Team;
use crate::settings::Mode;
use bombs::BombMemory;
pub use cause::{Cause, Cure, Diagnosis, Verdict};
pub use facts::{Tank, Wave, WaveBomb, WaveClass};
use roster::{Part, Roster};
use tanks::TankMemory;
pub use tanks::next_track_node;

/// After a longer gap between reports, nothing is known of what happened meanwhile.
const LONGEST_GAP: f64 = 5.0;
/// This long before a stall is declared, the robots that stand still are looked at.
const WARNING_SECONDS: f64 = 5.0;

#[derive(Debug, Default)]
pub(super) struct WaveMemory {
    facts: Wave,
    reported_at: Moment,
    roster: Roster,
    /// The awaited robots that were left at the last report.
    left: u64,
    tanks: Vec<TankMemory>,
    bombs: Vec<BombMemory>,
    /// When an awaited robot or tank last spawned, died, was hurt or advanced.
    active_at: Moment,
    /// The same, with the robots that may be support.
    maybe_active_at: Moment,
    is_near_stall: bool,
    /// The causes that the admins have been told of in this stall.
    announced: Vec<Cause>,
    /// What they were last told.
    named: Option<(Cause, Cure, Option<i32>)>,
}

impl WaveMemory {
    pub(super) fn defenders(&self) -> &[Vec3] {
        &self.facts.defenders
    }

    pub(super) fn is_near_stall(&self) -> bool {
        self.is_near_stall
    }

    /// Whether anything may be moved without an admin's order.
    pub(super) fn allows_action(&self, level: &Level) -> bool {
        level.settings().steering.mode == Mode::On && !self.facts.is_reverse && !self.facts.is_unchecked
    }

    /// The death of a robot that shares its icon with support shows in the wave's counts.
    pub(super) fn note_death(&mut self, level: &Level, memory: &Memory) {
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

    fn follow(&mut self, level: &Level, robots: &[Memory], facts: &Wave) {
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

    fn is_stalled(&self, level: &Level) -> bool {
        self.is_near_stall && self.maybe_active_at.age(level) >= level.settings().watch.stall_time.into()
    }
}

impl Watch {
    pub(crate) fn set_wave_class(&mut self, slot: usize, class: WaveClass) -> Result<()> {
        self.wave.roster.set(slot, class)
    }

    pub(crate) fn report_wave(
        &mut self,
        level: &Level,
        nests: &Nests,
        facts: &Wave,
    ) -> Result<Option<Verdict>> {
        level.need_mesh()?;
        within(facts.defenders.len().max(facts.tanks.len()), limits::BOTS, "defenders or tanks")?;
        within(facts.bombs.len(), limits::BOMBS, "bombs")?;
        let tanks = facts.tanks.iter().map(|tank| tank.position);
        let mut positions =
            tanks.chain(facts.bombs.iter().map(|bomb| bomb.position)).chain(facts.defenders.iter().copied());
        positions.try_for_each(|position| finite(position, "a position in the wave").map(drop))?;
        self.wave.follow(level, &self.robots, facts);
        Ok(self.notice_bomb(level).or_else(|| self.notice_stall(level, nests)))
    }

    fn notice_bomb(&mut self, level: &Level) -> Option<Verdict> {
        let index =
            self.wave.bombs.iter().position(|memory| memory.is_lost(level) && !memory.is_announced)?;
        let diagnosis = self.diagnose_bomb(level)?;
        let may_act =
            level.settings().watch.unstall && self.wave.allows_action(level) && diagnosis.cure != Cure::None;
        let memory = &mut self.wave.bombs[index];
        let acts = may_act && memory.lies_where_it_fell() && !memory.was_moved;
        (memory.is_announced, memory.was_moved) = (true, memory.was_moved || acts);
        Some(self.verdict(level, diagnosis, true, acts))
    }

    fn notice_stall(&mut self, level: &Level, nests: &Nests) -> Option<Verdict> {
        let diagnosis = self.wave.is_stalled(level).then(|| self.diagnose(level, nests))?;
        let (cause, announced) = (diagnosis.cause, &mut self.wave.announced);
        // A lost bomb has had its own notice. And once a cause has been named, not knowing one is no news.
        let is_news = !announced.contains(&cause)
            && cause != Cause::LostBomb
            && (cause != Cause::Unknown || announced.is_empty());
        announced.extend(is_news.then_some(cause));
        let is_safe =
            matches!(cause, Cause::Wedged | Cause::StuckInSpawn) && diagnosis.cure == Cure::MoveRobot;
        let acts = is_safe && level.settings().watch.unstall && self.wave.allows_action(level);
        (is_news || acts).then(|| self.verdict(level, diagnosis, is_news, acts))
    }

    /// For an admin. An order to cure is carried out only if the diagnosis is still the one that was last named.
    pub(crate) fn ask_about_wave(&mut self, level: &Level, nests: &Nests, cures: bool) -> Result<Verdict> {
        level.need_mesh()?;
        if !self.wave.facts.is_running || self.wave.facts.is_reverse {
            let reason = if self.wave.facts.is_running {
                "Reverse missions are not watched."
            } else {
                "No wave is running."
            };
            let diagnosis = Diagnosis::new(Cause::Unknown, Cure::None, None, Vec3::ZERO);
            return Ok(Verdict { diagnosis, is_news: false, acts: false, text: reason.into() });
        }
        let found = self.diagnose(level, nests);
        let acts = cures
            && found.cure != Cure::None
            && self.wave.named == Some((found.cause, found.cure, found.subject));
        Ok(self.verdict(level, found, false, acts))
    }

    fn verdict(&mut self, level: &Level, diagnosis: Diagnosis, is_news: bool, acts: bool) -> Verdict {
        let Diagnosis { cause, cure, subject, .. } = diagnosis;
        self.wave.named = (!acts).then_some((cause, cure, subject));
        if let (true, Cure::MoveRobot, Some(robot)) = (acts, cure, subject) {
            let memory = &mut self.robots[robot as usize];
            (memory.moved_at, memory.must_leave_spawn) = (Moment::now(level), true);
            memory.stall_moves += 1;
        }
        Verdict { diagnosis, is_news, acts, text: self.explain_wave(level, &diagnosis, acts) }
    }

    fn explain_wave(&self, level: &Level, found: &Diagnosis, acts: bool) -> String {
        let (wave, at) = (&self.wave, setpos(found.position));
        let alive = (wave.roster.awaited(level, &self.robots).len() + wave.tanks.len()) as u64;
        let mut lines = vec![format!(
            "The wave {}. Robots that it waits for: {} alive, {} to come. None has spawned, died or been hurt for {:.0} s.",
            if wave.is_stalled(level) { "has stalled" } else { "has not stalled" },
            alive,
            wave.left.saturating_sub(alive),
            wave.maybe_active_at.age(level),
        )];
        match (found.cause, found.subject) {
            (Cause::LostBomb, _) => lines = vec![format!("The wave cannot be lost: {}; {at}", found.cause.in_words())],
            (Cause::Unknown, _) if !wave.is_stalled(level) => {}
            (Cause::Unknown, Some(_)) => lines.push(format!("The cause is unknown. The oldest of them is at {at}")),
            (Cause::Unknown, None) => lines.push(format!(
                "The cause is unknown. It may be a long wait, or a WaveSpawn whose spawn point is disabled or whose \
                group finds no room; {at}"
            )),
            (cause, _) => lines.push(format!("The likeliest cause: {}; {at}", cause.in_words())),
        }
        let cure = found.cure.in_words();
        lines.extend(
            cure.map(
                |cure| if acts { format!("Navwise will {cure}.") } else { format!("The cure: {cure}.") },
            ),
        );
        lines.join("\n")
    }
}

#[cfg(test)]
#[path = "wave_test.rs"]
mod tests;
