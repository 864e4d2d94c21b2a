//! A robot's turn: when it is looked at, when it gives up, and what is done about that.

use super::facts::{Action, GiveUp, Response, Robot};
use super::incident::{Incident, IncidentKind};
use super::memory::Moment;
use super::reach::{PlayersReach, nearest_legal_place};
use super::situation::Situation;
use super::state::Watch;
use crate::error::Result;
use crate::level::Level;
use crate::nest::{Engineer, NestContext, Nests};
use crate::tactics::{Advice, Tactics};

/// How long a look stands for a robot that may be trapped. One at full speed is never looked at.
pub(super) const LOOK_SECONDS: f64 = 1.0;
/// The same for a robot that only stands still while the wave is about to stall.
const IDLE_LOOK_SECONDS: f64 = 5.0;
/// How far past the side of its box a robot looks for a gate.
const GATE_REACH: f32 = 48.0;
/// A giant's half width, for a robot that has not been looked at.
const WIDEST: f32 = 42.0;

impl Watch {
    pub(super) fn turn(
        &mut self,
        level: &mut Level,
        nests: &mut Nests,
        tactics: &mut Tactics,
        robot: &Robot,
    ) -> Result<Response> {
        let now = Moment::now(level);
        let has_errand = robot.carrier || robot.nest.is_some();
        let is_driven = !has_errand && tactics.goals.state(level, robot.bot).goal.is_some();
        let memory = &mut self.robots[robot.bot.index()];
        let needs_tag = !memory.is_tagged && self.volumes.any();
        if let Some(look) = memory.look.filter(|_| needs_tag) {
            memory.is_tagged = true;
            return Ok(Action::Tag { giant: look.is_giant() }.into());
        }
        let may_be_trapped = !is_driven
            && level.hatch_area().is_some()
            && (memory.is_wedged(level)
                || (!memory.is_at_nest() && (memory.is_trying(level) || memory.is_stranded(level))));
        memory.sound_at = if may_be_trapped { memory.sound_at.max(memory.fought_at) } else { now };
        if memory.sound_at.age(level) < LOOK_SECONDS {
            return Ok(self.routine(level, robot, needs_tag).into());
        }
        let is_due =
            memory.sound_at.max(memory.gave_up_at).age(level) > memory.patience(level, memory.give_ups);
        if memory.looked_at.age(level) >= LOOK_SECONDS || (is_due && memory.asked_at != now) {
            return Ok(self.ask_for_look(level, robot, is_due).into());
        }
        if memory.looked_at != now {
            return Ok(Response::default());
        }
        let situation = self.situation(level, nests, robot);
        if !situation.is_trapped() {
            self.robots[robot.bot.index()].sound_at = now;
        } else if is_due {
            return self.give_up(level, nests, tactics, robot, situation);
        }
        Ok(Response::default())
    }

    pub(super) fn ask_for_look(&mut self, level: &Level, robot: &Robot, asks_scripts: bool) -> Action {
        let memory = &mut self.robots[robot.bot.index()];
        if asks_scripts {
            memory.asked_at = Moment::now(level);
        }
        let reach = memory.look.map_or(WIDEST, |look| look.half_width) + GATE_REACH;
        Action::Look { toward: robot.position + memory.heading.normalize_or_zero() * reach, asks_scripts }
    }

    /// What is needed of a robot that is not trapped.
    fn routine(&mut self, level: &Level, robot: &Robot, needs_tag: bool) -> Action {
        let memory = &self.robots[robot.bot.index()];
        let is_idle = memory.placed_at.max(memory.looked_at).age(level) >= IDLE_LOOK_SECONDS;
        if is_idle && self.wave.is_near_stall() {
            // The game keeps every distinct answer until the map ends, so each place is asked about once.
            let asks_scripts = memory.asked_at < memory.placed_at;
            self.ask_for_look(level, robot, asks_scripts)
        } else if needs_tag {
            self.ask_for_look(level, robot, false)
        } else {
            Action::None
        }
    }

    fn give_up(
        &mut self,
        level: &mut Level,
        nests: &mut Nests,
        tactics: &mut Tactics,
        robot: &Robot,
        situation: Situation,
    ) -> Result<Response> {
        let nest = robot.nest.filter(|_| !robot.carrier);
        nest.map(|nest| nests.cool(level, nest)).transpose()?;
        // Where no route leads on, the ground that the robot stands on is not to blame.
        let at = self.place_of(level, robot);
        let charged =
            (situation != Situation::Stranded).then(|| tactics.episodes.gave_up(level, robot.bot, at));
        let incident = charged.flatten().map(|area| self.note_stuck(level, robot, area));

        let action = self.rescue(level, robot);
        let memory = &mut self.robots[robot.bot.index()];
        (memory.gave_up_at, memory.give_ups) = (Moment::now(level), memory.give_ups.saturating_add(1));
        let has_another = |nest| {
            NestContext::new(level, nests, Engineer::Walk)
                .is_ok_and(|context| context.best(|other| other != nest).is_some())
        };
        let advice = match (action, nest) {
            (Action::Remove(_), _) => Advice::Remove,
            (_, Some(nest)) if has_another(nest) => Advice::PickAnotherNest,
            (_, Some(_)) => Advice::HeadForObjective,
            _ => Advice::Hold,
        };
        let area = at.area.map(|area| level.mesh().id_of(area));
        let give_up = GiveUp {
            advice,
            incident: Incident::new(IncidentKind::GiveUp, robot.position, area, robot.team),
        };
        Ok(Response { action, incident, give_up: Some(give_up) })
    }

    /// What the settings `rescue` and `remove_after_rescues` ask for.
    fn rescue(&mut self, level: &Level, robot: &Robot) -> Action {
        let (settings, memory) = (&level.settings().watch, &mut self.robots[robot.bot.index()]);
        if !settings.rescue || !self.wave.allows_action(level) {
            return Action::None;
        }
        let (failed, most) = (memory.note_rescue(level, robot.position), settings.remove_after_rescues);
        if most > 0 && failed >= most && !PlayersReach::new(level).may_kill(memory) {
            return Action::Remove(nearest_legal_place(level, robot.position).unwrap_or(robot.position));
        }
        memory.must_leave_spawn = false;
        Action::Move
    }
}

#[cfg(test)]
#[path = "turn_test.rs"]
mod tests;
