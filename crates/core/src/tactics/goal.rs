//! Goal decay: a bot that gets no closer for too many turns gives up, and is less patient the next time.

use glam::Vec3;

use super::bot::Spot;
use super::{Advice, Bot, PathEnd, Place};
use crate::error::{Error, Result};
use crate::mesh::AreaId;
use crate::player::BotId;
use crate::world::World;

/// What a goal is to the bot. It decides the [`Advice`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum GoalKind {
    /// Cover, an enemy, a pickup.
    Other,
    /// What the round is about.
    Objective,
    /// The nest with this index. It cools down when the bot gives up.
    Nest(usize),
}

/// Where a bot wants to be. Write `Goal { kind, ..Goal::at(place) }`, since fields may be added.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Goal {
    /// Where it is.
    pub place: Place,
    /// What it is.
    pub kind: GoalKind,
    /// The goal is reached at this distance or less.
    pub radius: f32,
    /// For a bot whose way we do not choose: the goal is set anew whenever the bot is more than `detour_distance`
    /// from where it last progressed.
    pub takes_detours: bool,
}

impl Goal {
    /// A goal of no special kind that is reached only at distance 0.
    pub fn at(place: impl Into<Place>) -> Self {
        Self { place: place.into(), kind: GoalKind::Other, radius: 0.0, takes_detours: false }
    }
}

/// How a bot's turn went. Write `Turn { threat, ..Turn::default() }`, since fields may be added.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Turn {
    /// The caller's own distance to the goal, of which any gain counts; `None` for the travel distance on the mesh.
    pub distance: Option<f32>,
    /// The bot could not be expected to advance (stunned, fighting, waiting for a gate): the turn does not count.
    pub excused: bool,
    /// The enemy it minds most.
    pub threat: Option<Place>,
    /// Whether it has an objective to fall back on.
    pub has_objective: bool,
}

/// What became of a goal in one turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// The bot has none.
    NoGoal,
    /// It keeps trying.
    Pursuing,
    /// It is there, and the goal has ended.
    Reached,
    /// Its patience ran out, and the goal has ended.
    GaveUp {
        /// What it should do now.
        advice: Advice,
        /// The area that was charged a stuck; `None` during a stuck episode, at spawn and off the mesh.
        charged: Option<AreaId>,
    },
}

/// A bot's goal decay, for display.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct GoalState {
    /// Its goal, if it has one.
    pub goal: Option<Goal>,
    /// The closest it has been; `None` before the first turn.
    pub closest: Option<f32>,
    /// The turns that counted since its last progress; 0 without a goal.
    pub turns_without_progress: u32,
    /// It gives up when those exceed this.
    pub patience: u32,
}

/// Distances taken in different ways cannot be compared.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Measure {
    Callers,
    Walk,
    /// As far as the mesh leads, then a straight line.
    CutOff,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Pursuit {
    goal: Goal,
    /// Nests are renumbered when the caller lists them again, so a nest is known by where it is.
    nest_origin: Option<Vec3>,
    closest: Option<(Measure, f32)>,
    progressed_at: Vec3,
    idle_turns: u32,
}

impl World {
    /// Gives a bot a goal, in place of any it had.
    pub fn set_goal(&mut self, bot: BotId, goal: Goal) -> Result<()> {
        self.spot(goal.place, "the goal's position")?;
        if !goal.radius.is_finite() {
            return Err(Error::NotFinite("the goal's radius"));
        }
        let nest_origin = match goal.kind {
            GoalKind::Nest(nest) => Some(self.nest(nest)?.origin),
            _ => None,
        };
        let pursuit = Pursuit { goal, nest_origin, closest: None, progressed_at: Vec3::ZERO, idle_turns: 0 };
        self.tactics.bots[bot.index()].pursuit = Some(pursuit);
        Ok(())
    }

    /// Ends a bot's goal with no loss of patience, as when it is reached.
    pub fn end_goal(&mut self, bot: BotId) {
        self.tactics.bots[bot.index()].pursuit = None;
    }

    /// A bot's goal and patience.
    pub fn goal_state(&self, bot: BotId) -> GoalState {
        let (memory, settings) = (&self.tactics.bots[bot.index()], &self.settings.tactics);
        let worn = settings.patience.saturating_sub(memory.give_ups.saturating_mul(settings.patience_loss));
        GoalState {
            goal: memory.pursuit.map(|pursuit| pursuit.goal),
            closest: memory.pursuit.and_then(|pursuit| pursuit.closest).map(|(_, distance)| distance),
            turns_without_progress: memory.pursuit.map_or(0, |pursuit| pursuit.idle_turns),
            patience: worn.max(settings.min_patience.min(settings.patience)),
        }
    }

    /// Ends one turn of a numbered bot. Giving up records a stuck where it stands, and cools its nest down.
    pub fn end_turn(&mut self, bot: &Bot, turn: &Turn) -> Result<Progress> {
        let id = bot.id.ok_or_else(|| Error::BadArgument("only a bot with a number has a goal".into()))?;
        let (at, profile) = self.locate(bot)?;
        let threat = turn.threat.map(|threat| self.spot(threat, "the threat's position")).transpose()?;
        if turn.distance.is_some_and(|distance| !distance.is_finite()) {
            return Err(Error::NotFinite("the distance to the goal"));
        }
        let Some(mut pursuit) = self.tactics.bots[id.index()].pursuit else { return Ok(Progress::NoGoal) };
        let (measure, distance) = match turn.distance {
            Some(distance) => (Measure::Callers, distance),
            None => {
                let goal = self.spot(pursuit.goal.place, "the goal's position")?;
                let path = self.plain_path(at, goal, bot.team, &profile);
                let end = path.waypoints.last().map_or(at.position, |last| last.position);
                match path.end {
                    PathEnd::Complete => (Measure::Walk, path.length),
                    _ => (Measure::CutOff, path.length + end.distance(goal.position)),
                }
            }
        };
        if distance <= pursuit.goal.radius {
            self.end_goal(id);
            return Ok(Progress::Reached);
        }
        if self.has_progressed(&pursuit, measure, distance, at.position) {
            (pursuit.closest, pursuit.progressed_at, pursuit.idle_turns) =
                (Some((measure, distance)), at.position, 0);
        } else {
            pursuit.closest =
                pursuit.closest.filter(|closest| closest.0 == measure).or(Some((measure, distance)));
            pursuit.idle_turns = pursuit.idle_turns.saturating_add(u32::from(!turn.excused));
        }
        self.tactics.bots[id.index()].pursuit = Some(pursuit);
        if pursuit.idle_turns <= self.goal_state(id).patience {
            return Ok(Progress::Pursuing);
        }
        let (given_up, charged) = self.give_up(id, at, &pursuit)?;
        Ok(Progress::GaveUp { advice: self.advise(bot, at, threat, turn.has_objective, given_up), charged })
    }

    fn has_progressed(&self, pursuit: &Pursuit, measure: Measure, distance: f32, position: Vec3) -> bool {
        let Some((earlier_measure, closest)) = pursuit.closest else { return true };
        let settings = &self.settings.tactics;
        let least_gain = if measure == Measure::Callers { 0.0 } else { settings.min_progress };
        let closer = measure == earlier_measure && distance < closest && closest - distance >= least_gain;
        closer
            || pursuit.goal.takes_detours
                && position.distance(pursuit.progressed_at) > settings.detour_distance
    }

    fn give_up(&mut self, bot: BotId, at: Spot, pursuit: &Pursuit) -> Result<(GoalKind, Option<AreaId>)> {
        let memory = &mut self.tactics.bots[bot.index()];
        (memory.pursuit, memory.give_ups) = (None, memory.give_ups.saturating_add(1));
        let mut kind = pursuit.goal.kind;
        if let Some(origin) = pursuit.nest_origin {
            let nest = self.nests().iter().position(|nest| nest.origin == origin);
            nest.map(|nest| self.cool_nest(nest)).transpose()?;
            kind = GoalKind::Nest(nest.unwrap_or(usize::MAX));
        }
        Ok((kind, self.charge_give_up(bot, at)))
    }
}

#[cfg(test)]
#[path = "goal_test.rs"]
mod tests;
