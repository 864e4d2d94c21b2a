//! What happens to a bot: spawns, deaths and the game's log lines. Episodes and crowds at spawn are handled by `stuck`.

use super::facts::{Event, Response, Robot};
use super::incident::{Incident, IncidentKind};
use super::memory::{Memory, Moment};
use super::situation::Situation;
use super::state::Watch;
use super::turn::LOOK_SECONDS;
use crate::bot::ResolvedPlace;
use crate::error::{Result, finite, within};
use crate::level::Level;
use crate::limits;
use crate::mesh::AreaId;
use crate::nest::Nests;
use crate::player::BotId;
use crate::tactics::Tactics;

impl Watch {
    pub(crate) fn spawned(&mut self, level: &Level, tactics: &mut Tactics, bot: BotId) {
        self.spawns = self.spawns.saturating_add(1);
        self.robots[bot.index()] = Memory::spawned(level, self.spawns);
        if !self.is_ignored(bot) {
            tactics.spawned(bot);
        }
    }

    pub(crate) fn set_icon(&mut self, bot: BotId, icon: &str) -> Result<()> {
        within(icon.len(), limits::NAME_BYTES, "bytes in a name")?;
        self.robots[bot.index()].icon = icon.to_ascii_lowercase();
        Ok(())
    }

    /// An ignored bot is followed too, because the wave waits for it like any other.
    pub(crate) fn report(
        &mut self,
        level: &mut Level,
        nests: &mut Nests,
        tactics: &mut Tactics,
        event: Event,
        robot: &Robot,
    ) -> Result<Response> {
        level.need_mesh()?;
        finite(robot.position, "the bot's position")?;
        finite(robot.heading, "the bot's heading")?;
        robot.nest.map(|nest| nests.get(nest)).transpose()?;
        if matches!(event, Event::Died | Event::Left) {
            return self.died(level, tactics, event, robot);
        }
        let memory = &mut self.robots[robot.bot.index()];
        if event == Event::Moved {
            memory.note_move(level);
        }
        memory.note(level, nests, robot);
        let look_age = memory.looked_at.age(level);
        let incident = match event {
            _ if self.is_ignored(robot.bot) => None,
            Event::Turn => return self.turn(level, nests, tactics, robot),
            Event::Inspect if look_age > 0.0 => return Ok(self.ask_for_look(level, robot, true).into()),
            Event::Stuck | Event::InSolid if look_age >= LOOK_SECONDS / 2.0 => {
                return Ok(self.ask_for_look(level, robot, false).into());
            }
            Event::Stuck => self.stuck(level, nests, tactics, robot),
            Event::InSolid => self.in_solid(level, robot),
            _ => None,
        };
        Ok(Response { incident, ..Response::default() })
    }

    fn died(
        &mut self,
        level: &mut Level,
        tactics: &mut Tactics,
        event: Event,
        robot: &Robot,
    ) -> Result<Response> {
        let mut response = Response::default();
        if event == Event::Died && !self.is_ignored(robot.bot) {
            let area = tactics.died(level, robot.bot, Some(robot.team), Some(robot.position.into()))?;
            response.incident = Some(Incident::new(IncidentKind::Death, robot.position, area, robot.team));
        }
        let memory = std::mem::take(&mut self.robots[robot.bot.index()]);
        self.wave.note_death(level, &memory);
        Ok(response)
    }

    /// The game also logs a bot that is sapped, waits at a gate or leans on its sentry, which is no fault of the area.
    fn stuck(
        &mut self,
        level: &mut Level,
        nests: &Nests,
        tactics: &mut Tactics,
        robot: &Robot,
    ) -> Option<Incident> {
        let is_held = match self.situation(level, nests, robot) {
            // Outside Mann vs. Machine there is no hatch, and so no route to be off.
            Situation::Caged => level.hatch_area().is_some() || self.is_stopped(robot),
            Situation::AtGate => {
                self.robots[robot.bot.index()].queue.is_some() || is_beside_block(level, robot)
            }
            Situation::Frozen | Situation::Busy | Situation::InPlace => true,
            _ => false,
        };
        let memory = &mut self.robots[robot.bot.index()];
        if is_held {
            memory.held_at = Moment::now(level);
        }
        if is_held || memory.held_at.age(level) < level.settings().tactics.stuck_episode_gap.into() {
            return None;
        }
        let at = self.place_of(level, robot);
        let area = tactics.episodes.stuck(level, robot.bot, at)?;
        Some(self.note_stuck(level, robot, area))
    }

    fn is_stopped(&self, robot: &Robot) -> bool {
        let memory = &self.robots[robot.bot.index()];
        memory.queue.is_some()
            || memory.look.is_some_and(|look| look.stunned || look.is_crowded || look.is_immobile())
    }

    /// No crowd and no fight puts a robot inside a solid, so one such line makes the area stuck-prone.
    fn in_solid(&mut self, level: &mut Level, robot: &Robot) -> Option<Incident> {
        let memory = &self.robots[robot.bot.index()];
        let area = self.place_of(level, robot).area.filter(|_| !memory.is_caged(level))?;
        if !level.in_any_spawn_room(area) {
            level.add_stucks(area, level.settings().penalties.stuck_prone_count);
        }
        Some(self.note_stuck(level, robot, level.mesh().id_of(area)))
    }

    /// Where a robot is. The nearest area could lie behind a wall, so the one that it was last on comes first.
    pub(super) fn place_of(&self, level: &Level, robot: &Robot) -> ResolvedPlace {
        let area =
            self.robots[robot.bot.index()].area.or_else(|| level.area_at(robot.position, Some(robot.team)));
        ResolvedPlace { position: robot.position, area }
    }

    pub(super) fn note_stuck(&mut self, level: &Level, robot: &Robot, area: AreaId) -> Incident {
        if let (Some(area), Some(look)) = (level.mesh().find(area), self.robots[robot.bot.index()].look) {
            self.volumes.note_trapped(area, look.is_giant());
        }
        Incident::new(IncidentKind::Stuck, robot.position, Some(area), robot.team)
    }
}

fn is_beside_block(level: &Level, robot: &Robot) -> bool {
    let is_blocked = |area| level.blocked().contains(area, Some(robot.team));
    level.mesh().nearest(robot.position, level.settings().watch.gate_distance, is_blocked).is_some()
}

#[cfg(test)]
#[path = "events_test.rs"]
mod tests;
