//! Goal decay for robots: which goal each has, and which turns do not count. A sound robot never gives up.

use glam::Vec3;

use super::{Errand, Incident, IncidentKind, WatchedBot};
use crate::error::{Result, finite};
use crate::mesh::AreaIndex;
use crate::tactics::{Advice, Bot, Goal, GoalKind, Progress, Turn};
use crate::world::World;

/// A robot's patience has run out. The game keeps him on his errand, so he is watched again from the next turn on.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct GiveUp {
    /// What he had better do.
    pub advice: Advice,
    /// Where he gave up.
    pub incident: Incident,
    /// The stuck that this added; `None` during a stuck episode, at spawn and off the mesh.
    pub stuck: Option<Incident>,
}

/// Where an errand ends.
#[derive(Clone, Copy)]
pub(super) struct Destination {
    pub(super) position: Vec3,
    pub(super) area: Option<AreaIndex>,
    pub(super) kind: GoalKind,
}

impl World {
    /// Ends a turn of a bot who has an errand. A turn without one ends the goal that he had.
    ///
    /// Giving up records a stuck and cools an engineer's nest down.
    pub fn watch_turn(&mut self, bot: &WatchedBot) -> Result<Option<GiveUp>> {
        let Some(destination) = self.destination(bot)?.filter(|to| !self.note_arrival(bot, to)) else {
            self.end_goal(bot.bot);
            return Ok(None);
        };
        // Robots follow the mapper's avoid volumes and get knocked back, so getting no closer proves nothing.
        let goal = Goal { kind: destination.kind, takes_detours: true, ..Goal::at(destination.position) };
        if self.goal_state(bot.bot).goal.is_none_or(|current| current.place != goal.place) {
            self.set_goal(bot.bot, goal)?;
        }
        let memory = &mut self.watch.bots[bot.bot.index()];
        if bot.fighting {
            memory.fighting_until = self.now + f64::from(self.settings.watch.fight_time);
        }
        let excused = bot.held
            || bot.fighting
            || self.now < memory.fighting_until
            || self.is_waiting(bot, &destination);
        let turn = Turn { excused, has_objective: self.hatch.is_some(), ..Turn::default() };
        let Progress::GaveUp { advice, charged } =
            self.end_turn(&Bot::new(bot.bot, bot.team, bot.position), &turn)?
        else {
            return Ok(None);
        };
        let incident = |kind, area| Incident::new(kind, bot.position, area, bot.team);
        Ok(Some(GiveUp {
            advice,
            incident: incident(IncidentKind::GiveUp, self.area_at(bot.position).map(|a| self.mesh.id_of(a))),
            stuck: charged.map(|area| incident(IncidentKind::Stuck, Some(area))),
        }))
    }

    /// Checks the bot. There is no destination without an errand, or for a bomb without a hatch on the mesh.
    pub(super) fn destination(&self, bot: &WatchedBot) -> Result<Option<Destination>> {
        self.need_mesh()?;
        finite(bot.position, "the bot's position")?;
        let (position, kind) = match bot.errand {
            Some(Errand::Nest(nest)) => (Some(self.nest(nest)?.origin), GoalKind::Nest(nest)),
            Some(Errand::Bomb) => (self.hatch_area().and(self.hatch), GoalKind::Objective),
            None => return Ok(None),
        };
        Ok(position.map(|position| Destination { position, area: self.any_area_at(position), kind }))
    }

    /// Whether an engineer has been to his nest. He walks to its hints, which may be far from the nest itself, and
    /// from then on he potters about, shelters and comes back.
    fn note_arrival(&mut self, bot: &WatchedBot, to: &Destination) -> bool {
        let mut arrived_at = self.watch.bots[bot.bot.index()].arrived_at.filter(|&nest| nest == to.position);
        if let (GoalKind::Nest(nest), None) = (to.kind, arrived_at) {
            let hints = self.hints_of(nest).into_iter().flatten().map(|hint| self.hints()[hint].origin);
            let is_near = |place: Vec3| place.distance(bot.position) <= self.settings.watch.arrival_distance;
            arrived_at = hints.chain([to.position]).any(is_near).then_some(to.position);
        }
        self.watch.bots[bot.bot.index()].arrived_at = arrived_at;
        arrived_at.is_some()
    }

    /// Whether he waits for a gate, or stands still by choice: to deploy, for his squad, or on the mapper's orders.
    ///
    /// One who has landed where no way leads on stands still too, and he is not waiting.
    fn is_waiting(&self, bot: &WatchedBot, to: &Destination) -> bool {
        let Some(area) = self.any_area_at(bot.position) else { return false };
        let has_way = |heeds_blocking: bool| match (to.kind, heeds_blocking) {
            (GoalKind::Objective, true) => self.blocked_field().get(area).is_some(),
            (GoalKind::Objective, false) => self.unblocked_field().get(area).is_some(),
            _ => {
                let blocked = if heeds_blocking { &self.blocked[..] } else { &[] };
                self.toward().flood(to.area.as_slice(), blocked).get(area).is_some()
            }
        };
        if !bot.moving {
            return self.in_any_spawn_room(area) || has_way(false);
        }
        // One who is getting on needs no excuse, which saves the floods. It costs the others a single turn.
        self.goal_state(bot.bot).turns_without_progress > 0
            && self.blocked_count > 0
            && !has_way(true)
            && has_way(false)
    }

    /// Blocked or not: the nearest unblocked area could be on the far side of the gate that a robot is leaning on.
    pub(super) fn any_area_at(&self, point: Vec3) -> Option<AreaIndex> {
        self.mesh.nearest(point, self.settings.movement.area_search_radius, |_| true)
    }
}

#[cfg(test)]
#[path = "goals_test.rs"]
mod tests;
