//! Why a robot stays in one place. Only three of the reasons mean that it is trapped.

use super::facts::{Look, Robot, tf2};
use super::memory::{Memory, Moment};
use super::reach::is_under_a_perch;
use super::route::HOLD_SECONDS;
use super::state::Watch;
use crate::error::{Result, not_negative};
use crate::field::Direction;
use crate::level::Level;
use crate::nest::Nests;
use crate::player::BotId;

/// Robots push each other 150 units apart, so a crowd reaches far back from what stops its first row.
const ROW_DISTANCE: f32 = 200.0;
/// Without a last row, robots would keep each other in the queue after the gate had opened.
const LAST_ROW: u8 = 5;
/// How long a robot's row stands. A waiting robot is looked at once a second.
const ROW_SECONDS: f64 = 2.5;
/// The game's longest stun, after a gate is captured, lasts 22 s. A longer one is a mission's way to freeze a robot.
const LONGEST_STUN: f64 = 25.0;
/// A squad's formation has a radius of 125 unless the mission sets a larger one.
const SQUAD_RANGE: f32 = 600.0;

/// The first that applies is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Situation {
    Caged,
    Frozen,
    /// It is stunned, was just moved, is in a fight, or has an enemy in its way.
    Busy,
    Wedged,
    AtGate,
    /// It is under a defender's perch, or its role keeps it there.
    InPlace,
    /// It does not ask to move.
    Resting,
    /// No route leads on from where it has landed.
    Stranded,
    /// It asks to move, and gets nowhere.
    Pinned,
}

impl Situation {
    pub(super) fn is_trapped(self) -> bool {
        matches!(self, Self::Wedged | Self::Stranded | Self::Pinned)
    }
}

impl Watch {
    /// Takes the look that was asked for. One at a bot that has not been reported is dropped.
    pub(crate) fn note_look(&mut self, level: &Level, bot: BotId, look: &Look) -> Result<()> {
        not_negative(look.top_speed, "the robot's top speed")?;
        not_negative(look.half_width, "the robot's width")?;
        let Some(&robot) = self.robots[bot.index()].living(level) else { return Ok(()) };
        let queue = self.queue_row(level, &robot, look);
        let memory = &mut self.robots[bot.index()];
        (memory.look, memory.looked_at, memory.queue) = (Some(*look), Moment::now(level), queue);
        memory.stunned_since = look.stunned.then(|| memory.stunned_since.unwrap_or(memory.looked_at));
        memory.answer = look.answer.or(memory.answer);
        // Some robots fire all the time, so firing alone is no fight. In the spawn room nobody can fire back.
        if look.sees_enemy && !memory.is_in_spawn(level) {
            memory.fought_at = memory.fought_at.max(memory.fired_at);
        }
        Ok(())
    }

    /// A robot that stands next to one in a queue is in that queue too, one row further back.
    fn queue_row(&self, level: &Level, robot: &Robot, look: &Look) -> Option<(u8, bool)> {
        let memory = &self.robots[robot.bot.index()];
        let chases = !robot.carrier && robot.nest.is_none() && memory.is_trying(level);
        if look.faces_gate {
            return Some((1, true));
        }
        if chases && is_under_a_perch(level, memory, self.wave.defenders()) {
            return Some((1, false));
        }
        let neighbours = self.others(level, robot).filter(|(other, at)| {
            other.looked_at.age(level) <= ROW_SECONDS && at.position.distance(robot.position) <= ROW_DISTANCE
        });
        let (row, is_gate) = neighbours.filter_map(|(other, _)| other.queue).min()?;
        (row < LAST_ROW).then_some((row + 1, is_gate))
    }

    fn others<'a>(
        &'a self,
        level: &'a Level,
        robot: &'a Robot,
    ) -> impl Iterator<Item = (&'a Memory, &'a Robot)> {
        let living = self.robots.iter().filter_map(|memory| Some((memory, memory.living(level)?)));
        living.filter(|(_, other)| other.bot != robot.bot && other.team == robot.team)
    }

    /// By the robot's latest report and look.
    pub(super) fn situation(&self, level: &Level, nests: &Nests, robot: &Robot) -> Situation {
        let memory = &self.robots[robot.bot.index()];
        let seen = |test: fn(&Look) -> bool| memory.look.as_ref().is_some_and(test);
        if memory.is_caged(level) {
            Situation::Caged
        } else if memory
            .stunned_since
            .map_or(seen(Look::is_immobile), |since| since.age(level) > LONGEST_STUN)
        {
            Situation::Frozen
        } else if seen(|look| look.stunned)
            || memory.moved_at.age(level) < HOLD_SECONDS.into()
            || memory.fought_at.age(level) <= level.settings().watch.fight_time.into()
        {
            Situation::Busy
        } else if memory.is_wedged(level) {
            Situation::Wedged
        } else if seen(|look| look.is_crowded) {
            Situation::Busy
        } else if memory.queue.is_some_and(|(_, is_gate)| is_gate) || is_cut_off(level, nests, memory, robot)
        {
            Situation::AtGate
        } else if memory.queue.is_some() || self.role_keeps_it(level, robot) {
            Situation::InPlace
        } else if memory.is_stranded(level) {
            Situation::Stranded
        } else if memory.is_trying(level) {
            Situation::Pinned
        } else {
            Situation::Resting
        }
    }

    fn role_keeps_it(&self, level: &Level, robot: &Robot) -> bool {
        let memory = &self.robots[robot.bot.index()];
        let lurks = memory.look.is_some_and(|look| match memory.answer {
            Some(answer) => answer.mission == tf2::SNIPER_MISSION,
            // Only scripts tell a Mission block's sniper from a WaveSpawn's.
            None => look.class == tf2::SNIPER && memory.asked_at != Moment::default(),
        });
        let heals = memory.look.is_some_and(|look| look.has_patient);
        memory.is_at_nest() || (!robot.carrier && (lurks || heals || self.is_with_leader(level, robot)))
    }

    /// The game spawns a squad within one tick, its leader first. When the leader dies, the squad breaks up or the
    /// next in that order leads. Scripts can tell whether a bot is in a squad, but not who leads it.
    fn is_with_leader(&self, level: &Level, robot: &Robot) -> bool {
        let memory = &self.robots[robot.bot.index()];
        let is_in_squad =
            memory.answer.map_or(memory.asked_at != Moment::default(), |answer| answer.in_squad);
        is_in_squad
            && self.others(level, robot).any(|(other, at)| {
                other.spawned_at == memory.spawned_at
                    && (other.spawn_order, at.bot.index()) < (memory.spawn_order, robot.bot.index())
                    && at.position.distance(robot.position) <= SQUAD_RANGE
            })
    }
}

/// Whether blocked areas are all that keeps a robot from its nest, or else from the hatch.
fn is_cut_off(level: &Level, nests: &Nests, memory: &Memory, robot: &Robot) -> bool {
    let Some(area) = memory.area.filter(|_| !level.blocked().is_empty(Some(robot.team))) else {
        return false;
    };
    match robot.nest.filter(|_| !robot.carrier).and_then(|nest| nests.get(nest).ok()) {
        None => level.blocked_field().get(area).is_none() && memory.has_route(level),
        Some(nest) => {
            let goal = level.any_area_at(nest.origin);
            let has_way =
                |blocking| level.flood(goal.as_slice(), Direction::To, blocking).get(area).is_some();
            !has_way(Some(robot.team)) && has_way(None)
        }
    }
}
