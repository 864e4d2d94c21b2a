//! Goal decay for robots: which goal each has, and which turns do not count. Only a trapped robot gives up.

use glam::Vec3;

use super::dwell::Dwell;
use super::rescue::rescues_are_on;
use super::{Errand, Incident, IncidentKind, Watch, WatchedBot};
use crate::error::{Result, finite};
use crate::field::Direction;
use crate::level::Level;
use crate::mesh::AreaIndex;
use crate::nest::Nests;
use crate::tactics::{Advice, Bot, Goal, GoalKind, Progress, Tactics, Turn};

/// A robot's patience has run out. The game keeps it on its errand, so it is watched again from the next turn on.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct GiveUp {
    /// What it should do.
    pub advice: Advice,
    /// Where it gave up.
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

impl Destination {
    /// Checks the bot. There is no destination without an errand, or toward a hatch that is not on the mesh.
    pub(super) fn of(level: &Level, nests: &Nests, bot: &WatchedBot) -> Result<Option<Self>> {
        level.need_mesh()?;
        finite(bot.position, "the bot's position")?;
        let (position, kind) = match bot.errand {
            Some(Errand::Nest(nest)) => (Some(nests.get(nest)?.origin), GoalKind::Nest(nest)),
            Some(Errand::Bomb | Errand::Attack) => {
                (level.hatch_area().and(level.hatch()), GoalKind::Objective)
            }
            None => return Ok(None),
        };
        Ok(position.map(|position| Self { position, area: level.any_area_at(position), kind }))
    }
}

impl Watch {
    pub(crate) fn turn(
        &mut self,
        level: &mut Level,
        nests: &mut Nests,
        tactics: &mut Tactics,
        bot: &WatchedBot,
    ) -> Result<Option<GiveUp>> {
        if self.is_ignored(bot.bot) {
            return Ok(None);
        }
        let destination = Destination::of(level, nests, bot)?;
        let is_lingering = self.bots[bot.bot.index()].dwell.note_turn(level, bot);
        // There are many ordinary robots, and most go wherever the fight takes them.
        let is_ordinary = bot.errand == Some(Errand::Attack);
        let current = tactics.goals.state(level, bot.bot).goal;
        if is_ordinary && current.is_some() && current != self.bots[bot.bot.index()].goal {
            return Ok(None);
        }
        let destination = destination.filter(|_| is_lingering || !is_ordinary);
        let Some(destination) = destination.filter(|to| !self.note_arrival(level, nests, bot, to)) else {
            tactics.goals.end(bot.bot);
            return Ok(None);
        };
        // Robots follow the mapper's avoid volumes and get knocked back, so getting no closer proves nothing.
        let goal = Goal { kind: destination.kind, takes_detours: true, ..Goal::at(destination.position) };
        let memory = &mut self.bots[bot.bot.index()];
        if current.is_none_or(|current| current.place != goal.place) {
            tactics.goals.set(level, nests, bot.bot, goal)?;
            memory.goal = Some(goal);
        }
        if bot.fighting {
            memory.fighting_until = level.now() + f64::from(level.settings().watch.fight_time);
        }
        let is_stalled = tactics.goals.state(level, bot.bot).turns_without_progress > 0;
        let excused = bot.held
            || bot.fighting
            || level.now() < memory.fighting_until
            || is_waiting(level, bot, &destination, is_stalled);
        if excused && is_ordinary {
            // This saves a path search. If the robot is pushed away meanwhile, it stops lingering.
            return Ok(None);
        }
        let turn = Turn { excused, has_objective: level.hatch().is_some(), ..Turn::default() };
        let Progress::GaveUp { advice, charged } =
            tactics.end_turn(level, nests, &Bot::new(bot.bot, bot.team, bot.position), &turn)?
        else {
            return Ok(None);
        };
        let incident = |kind, area| Incident::new(kind, bot.position, area, bot.team);
        let area = level.area_at(bot.position, Some(bot.team)).map(|area| level.mesh().id_of(area));
        Ok(Some(GiveUp {
            advice: if is_beyond_rescue(level, &mut memory.dwell, bot) { Advice::Remove } else { advice },
            incident: incident(IncidentKind::GiveUp, area),
            stuck: charged.map(|area| incident(IncidentKind::Stuck, Some(area))),
        }))
    }

    /// Whether an engineer has been to its nest. It walks to the nest's hints, which may be far from the nest itself,
    /// and from then on it moves about, takes shelter and comes back.
    fn note_arrival(&mut self, level: &Level, nests: &Nests, bot: &WatchedBot, to: &Destination) -> bool {
        let mut arrived_at = self.bots[bot.bot.index()].arrived_at.filter(|&nest| nest == to.position);
        if let (GoalKind::Nest(nest), None) = (to.kind, arrived_at) {
            let hints = nests.hints_of(nest).into_iter().flatten().map(|hint| nests.hints()[hint].origin);
            let is_near =
                |place: Vec3| place.distance(bot.position) <= level.settings().watch.arrival_distance;
            arrived_at = hints.chain([to.position]).any(is_near).then_some(to.position);
        }
        self.bots[bot.bot.index()].arrived_at = arrived_at;
        arrived_at.is_some()
    }
}

/// Counts a give-up, and tells whether the operator wants the robot removed for it.
fn is_beyond_rescue(level: &Level, dwell: &mut Dwell, bot: &WatchedBot) -> bool {
    let most = level.settings().watch.remove_after_rescues;
    rescues_are_on(level) && most > 0 && dwell.note_give_up(level, bot.position) >= most
}

/// Whether a robot waits for a gate, or stands still by choice: to deploy, for its squad, or on the mapper's orders.
///
/// A robot that has landed where no way leads on stands still too, but it is not waiting.
fn is_waiting(level: &Level, bot: &WatchedBot, to: &Destination, is_stalled: bool) -> bool {
    let Some(area) = level.any_area_at(bot.position) else { return false };
    let has_way = |heeds_blocking: bool| match (to.kind, heeds_blocking) {
        (GoalKind::Objective, true) => level.blocked_field().get(area).is_some(),
        (GoalKind::Objective, false) => level.unblocked_field().get(area).is_some(),
        _ => level
            .flood(to.area.as_slice(), Direction::To, heeds_blocking.then_some(bot.team))
            .get(area)
            .is_some(),
    };
    if !bot.moving {
        return level.in_any_spawn_room(area) || has_way(false);
    }
    // A robot that is making progress needs no excuse, which saves the floods. The others lose a single turn by this.
    is_stalled && !level.blocked().is_empty(Some(bot.team)) && !has_way(true) && has_way(false)
}

#[cfg(test)]
#[path = "goals_test.rs"]
mod tests;
