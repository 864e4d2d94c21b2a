//! Noticing that a wave has stalled, telling of it once, and freeing what is safe to free.

use glam::Vec3;

use super::cause::{Cause, Cure, Diagnosis, Verdict};
use super::facts::{Wave, WaveClass};
use super::memory::Named;
use crate::error::{Result, finite, within};
use crate::geometry::setpos;
use crate::level::Level;
use crate::limits;
use crate::nest::Nests;
use crate::watch::memory::Moment;
use crate::watch::state::Watch;

/// A robot that was freed ends the stall by walking on. Others that are jammed with it are freed within this time.
const FREEING_SECONDS: f64 = 3.0;
/// An order to cure that comes sooner after the news cannot have meant it.
const READING_SECONDS: f64 = 2.0;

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
        let is_stalled = self.wave.is_stalled(level);
        let is_freeing = self.wave.freed_at.age(level) <= FREEING_SECONDS;
        let diagnosis = (is_stalled || is_freeing).then(|| self.diagnose(level, nests))?;
        let (cause, announced) = (diagnosis.cause, &mut self.wave.announced);
        // A lost bomb has had its own notice. And once a cause has been named, not knowing one is no news.
        let is_news = is_stalled
            && !announced.contains(&cause)
            && cause != Cause::LostBomb
            && (cause != Cause::Unknown || announced.is_empty());
        announced.extend(is_news.then_some(cause));
        let is_safe =
            matches!(cause, Cause::Wedged | Cause::StuckInSpawn) && diagnosis.cure == Cure::MoveRobot;
        let acts = is_safe && level.settings().watch.unstall && self.wave.allows_action(level);
        if acts {
            self.wave.freed_at = Moment::now(level);
        }
        (is_news || acts).then(|| self.verdict(level, diagnosis, is_news, acts))
    }

    /// For an admin. An order to cure is carried out only if the diagnosis is still the one that was last named.
    pub(crate) fn ask_about_wave(&mut self, level: &Level, nests: &Nests, cures: bool) -> Result<Verdict> {
        level.need_mesh()?;
        if !self.wave.facts.is_running || self.wave.facts.is_reverse() {
            let reason = if self.wave.facts.is_running {
                "Reverse missions are not watched."
            } else {
                "No wave is running."
            };
            let diagnosis = Diagnosis::new(Cause::Unknown, Cure::None, None, Vec3::ZERO);
            return Ok(Verdict { diagnosis, is_news: false, acts: false, text: reason.into() });
        }
        let found = self.diagnose(level, nests);
        let was_read =
            |(named, read_at): (Named, Moment)| named == self.name(&found) && read_at.age(level) >= 0.0;
        let acts = cures && found.cure != Cure::None && self.wave.named.is_some_and(was_read);
        Ok(self.verdict(level, found, false, acts))
    }

    fn name(&self, &Diagnosis { cause, cure, subject, .. }: &Diagnosis) -> Named {
        let is_robot = matches!(cure, Cure::MoveRobot | Cure::RemoveRobot);
        let life = |id: i32| if is_robot { self.robots[id as usize].spawn_order } else { 0 };
        Named { cause, cure, subject: subject.map(|id| (id, life(id))) }
    }

    fn verdict(&mut self, level: &Level, diagnosis: Diagnosis, is_news: bool, acts: bool) -> Verdict {
        let read_at = Moment(level.now() + if is_news { READING_SECONDS } else { 0.0 });
        self.wave.named = (!acts).then(|| (self.name(&diagnosis), read_at));
        if let (true, Cure::MoveRobot, Some(robot)) = (acts, diagnosis.cure, diagnosis.subject) {
            let memory = &mut self.robots[robot as usize];
            (memory.unstall_asked_at, memory.must_leave_spawn) = (Moment::now(level), true);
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
            wave.active_at.age(level),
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
#[path = "stall_test.rs"]
mod tests;
