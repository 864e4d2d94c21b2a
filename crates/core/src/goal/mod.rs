//! Goal decay: a bot that gets no closer for too many turns gives up, and is less patient the next time.

mod advice;

pub use advice::Advice;
use glam::Vec3;

use crate::bot::{Bot, Place, ResolvedPlace};
use crate::error::{Error, Result};
use crate::level::Level;
use crate::limits;
use crate::mesh::AreaId;
use crate::nest::Nests;
use crate::path::{PathEnd, PathQuery, Planner};
use crate::player::{BotId, Team};
use crate::settings::TacticsSettings;
use crate::stuck::Episodes;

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
        /// The area that was charged a stuck; `None` during a stuck episode, at spawn, off the mesh and where no route
        /// leads to the goal.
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
struct Pursuit {
    goal: Goal,
    /// Nests are renumbered when the caller lists them again, so a nest is known by where it is.
    nest_origin: Option<Vec3>,
    closest: Option<(Measure, f32)>,
    progressed_at: Vec3,
    /// Where the goal was at the last turn, if it has moved since.
    moved_from: Option<Place>,
    idle_turns: u32,
}

impl Pursuit {
    /// Counts one turn that ended at this distance from the goal.
    fn count_turn(
        &mut self,
        settings: &TacticsSettings,
        (measure, distance): (Measure, f32),
        position: Vec3,
        excused: bool,
    ) {
        let least_gain = if measure == Measure::Callers { 0.0 } else { settings.min_progress };
        let is_closer = self.closest.is_none_or(|(earlier, closest)| {
            measure == earlier && distance < closest && closest - distance >= least_gain
        });
        let is_on_detour =
            self.goal.takes_detours && position.distance(self.progressed_at) > settings.detour_distance;
        if is_closer || is_on_detour {
            (self.closest, self.progressed_at, self.idle_turns) = (Some((measure, distance)), position, 0);
        } else {
            self.closest = self.closest.filter(|closest| closest.0 == measure).or(Some((measure, distance)));
            self.idle_turns = self.idle_turns.saturating_add(u32::from(!excused));
        }
    }
}

#[derive(Debug, Clone, Default)]
struct BotGoal {
    pursuit: Option<Pursuit>,
    /// Since the bot last spawned.
    give_ups: u32,
}

/// Every bot's goal and patience.
#[derive(Debug)]
pub(crate) struct Goals(Vec<BotGoal>);

impl Default for Goals {
    fn default() -> Self {
        Self(vec![BotGoal::default(); limits::BOTS])
    }
}

impl Goals {
    pub(crate) fn new_round(&mut self) {
        self.0.iter_mut().for_each(|bot| bot.pursuit = None);
    }

    /// Ends a bot's goal and restores its patience.
    pub(crate) fn spawned(&mut self, bot: BotId) {
        let state = &mut self.0[bot.index()];
        (state.pursuit, state.give_ups) = (None, 0);
    }

    pub(crate) fn set(&mut self, level: &Level, nests: &Nests, bot: BotId, goal: Goal) -> Result<()> {
        goal.place.resolve(level, None, "the goal's position")?;
        if !goal.radius.is_finite() {
            return Err(Error::NotFinite("the goal's radius"));
        }
        let nest_origin = match goal.kind {
            GoalKind::Nest(nest) => Some(nests.get(nest)?.origin),
            _ => None,
        };
        let pursuit = Pursuit {
            goal,
            nest_origin,
            closest: None,
            progressed_at: Vec3::ZERO,
            moved_from: None,
            idle_turns: 0,
        };
        self.0[bot.index()].pursuit = Some(pursuit);
        Ok(())
    }

    /// Returns whether the bot has a goal.
    pub(crate) fn move_to(&mut self, level: &Level, bot: BotId, place: Place) -> Result<bool> {
        place.resolve(level, None, "the goal's position")?;
        let Some(pursuit) = &mut self.0[bot.index()].pursuit else { return Ok(false) };
        let old = std::mem::replace(&mut pursuit.goal.place, place);
        pursuit.moved_from = pursuit.moved_from.or(Some(old)).filter(|&from| from != place);
        Ok(true)
    }

    pub(crate) fn end(&mut self, bot: BotId) {
        self.0[bot.index()].pursuit = None;
    }

    pub(crate) fn state(&self, level: &Level, bot: BotId) -> GoalState {
        let (BotGoal { pursuit, give_ups, .. }, settings) = (&self.0[bot.index()], &level.settings().tactics);
        let worn = settings.patience.saturating_sub(give_ups.saturating_mul(settings.patience_loss));
        GoalState {
            goal: pursuit.map(|pursuit| pursuit.goal),
            closest: pursuit.and_then(|pursuit| pursuit.closest).map(|(_, distance)| distance),
            turns_without_progress: pursuit.map_or(0, |pursuit| pursuit.idle_turns),
            patience: worn.max(settings.min_patience.min(settings.patience)),
        }
    }

    /// Ends one turn of a numbered bot. Giving up records a stuck where it stands, and cools its nest down.
    pub(crate) fn end_turn(
        &mut self,
        level: &mut Level,
        nests: &mut Nests,
        episodes: &mut Episodes,
        planner: &mut Planner,
        bot: &Bot,
        turn: &Turn,
    ) -> Result<Progress> {
        let id = bot.id.ok_or_else(|| Error::BadArgument("only a bot with a number has a goal".into()))?;
        let (at, profile) = bot.locate(level)?;
        let resolve_threat =
            |threat: Place| threat.resolve(level, bot.team.map(Team::other), "the threat's position");
        let threat = turn.threat.map(resolve_threat).transpose()?;
        if turn.distance.is_some_and(|distance| !distance.is_finite()) {
            return Err(Error::NotFinite("the distance to the goal"));
        }
        let patience = self.state(level, id).patience;
        let state = &mut self.0[id.index()];
        let Some(pursuit) = &mut state.pursuit else { return Ok(Progress::NoGoal) };
        let goal = pursuit.goal.place.resolve(level, bot.team, "the goal's position")?;
        let mut measure_to = |goal: ResolvedPlace| {
            let path = planner.find(level, PathQuery::plain(level, [at, goal], bot.team, profile));
            let end = path.waypoints.last().map_or(at.position, |last| last.position);
            match path.end {
                PathEnd::Complete => (Measure::Walk, path.length),
                _ => (Measure::CutOff, path.length + end.distance(goal.position)),
            }
        };
        let moved_from = pursuit.moved_from.take().filter(|_| turn.distance.is_none());
        let old_goal =
            moved_from.map(|old| old.resolve(level, bot.team, "the goal's position")).transpose()?;
        let before = old_goal.map(&mut measure_to);
        let now = turn.distance.map_or_else(|| measure_to(goal), |distance| (Measure::Callers, distance));
        if now.1 <= pursuit.goal.radius {
            state.pursuit = None;
            return Ok(Progress::Reached);
        }
        match before {
            None => pursuit.count_turn(&level.settings().tactics, now, at.position, turn.excused),
            // Only the bot's own movement is progress, so it is judged against where the goal was.
            Some(before) => {
                pursuit.count_turn(&level.settings().tactics, before, at.position, turn.excused);
                pursuit.closest = pursuit.closest.map(|(_, closest)| (now.0, closest + (now.1 - before.1)));
            }
        }
        if pursuit.idle_turns <= patience {
            return Ok(Progress::Pursuing);
        }

        let mut given_up = pursuit.goal.kind;
        if let Some(origin) = pursuit.nest_origin {
            let nest = nests.all().iter().position(|nest| nest.origin == origin);
            nest.map(|nest| nests.cool(level, nest)).transpose()?;
            given_up = GoalKind::Nest(nest.unwrap_or(usize::MAX));
        }
        (state.pursuit, state.give_ups) = (None, state.give_ups.saturating_add(1));
        // Where no route leads to the goal, the ground that the bot stands on is not to blame.
        let has_route =
            planner.find(level, PathQuery::plain(level, [at, goal], bot.team, profile)).end != PathEnd::NoWay;
        let charged = if has_route { episodes.gave_up(level, id, at) } else { None };
        let advice = advice::advise(level, nests, bot, at, threat, turn.has_objective, given_up);
        Ok(Progress::GaveUp { advice, charged })
    }
}

#[cfg(test)]
#[path = "goal_test.rs"]
mod tests;
