//! Goal decay.

use navwise_core::tactics::{Advice, Goal, GoalKind, Place, Progress, Turn};

use super::bot::{NavwiseBot, NavwisePlace, bot_id, need_place, read_bot};
use crate::plumbing::*;

/// Cover, an enemy, a pickup.
pub const NAVWISE_GOAL_OTHER: i32 = 0;
/// The round's objective.
pub const NAVWISE_GOAL_OBJECTIVE: i32 = 1;
/// A nest, which cools down when the bot gives up.
pub const NAVWISE_GOAL_NEST: i32 = 2;

/// The bot has no goal.
pub const NAVWISE_PROGRESS_NO_GOAL: i32 = 0;
/// It keeps trying.
pub const NAVWISE_PROGRESS_PURSUING: i32 = 1;
/// It is there, and the goal has ended.
pub const NAVWISE_PROGRESS_REACHED: i32 = 2;
/// Its patience ran out, and the goal has ended.
pub const NAVWISE_PROGRESS_GAVE_UP: i32 = 3;

/// It stands in a hazard: search for an escape.
pub const NAVWISE_ADVICE_LEAVE_HAZARD: i32 = 0;
/// A threat may see it: search for a retreat.
pub const NAVWISE_ADVICE_TAKE_COVER: i32 = 1;
/// It gave up on a nest, and there is another.
pub const NAVWISE_ADVICE_PICK_ANOTHER_NEST: i32 = 2;
/// It has an objective, and gave up on something else.
pub const NAVWISE_ADVICE_HEAD_FOR_OBJECTIVE: i32 = 3;
/// Stay put: no other advice applies.
pub const NAVWISE_ADVICE_HOLD: i32 = 4;
/// Rescues have not freed it, and `remove_after_rescues` asks for its removal. Only the watch gives this.
pub const NAVWISE_ADVICE_REMOVE: i32 = 5;

same_numbers! {
    NAVWISE_ADVICE_LEAVE_HAZARD = Advice::LeaveHazard, NAVWISE_ADVICE_TAKE_COVER = Advice::TakeCover,
    NAVWISE_ADVICE_PICK_ANOTHER_NEST = Advice::PickAnotherNest,
    NAVWISE_ADVICE_HEAD_FOR_OBJECTIVE = Advice::HeadForObjective, NAVWISE_ADVICE_HOLD = Advice::Hold,
    NAVWISE_ADVICE_REMOVE = Advice::Remove,
}

/// Where a bot wants to be. Fill it with navwise_goal_init.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NavwiseGoal {
    pub struct_size: u32,
    pub position: NavwiseVec3,
    /// 0 for the nearest.
    pub area: u32,
    /// A NAVWISE_GOAL.
    pub kind: i32,
    /// The nest's index, for NAVWISE_GOAL_NEST.
    pub nest: u32,
    /// The goal is reached at this distance or less.
    pub radius: f32,
    /// For a bot that picks its own way: the goal is set anew whenever it is more than the setting `detour_distance`
    /// from where it last progressed.
    pub takes_detours: i32,
}

// SAFETY: it starts with `struct_size`, and holds only 4-byte numbers.
unsafe impl Options for NavwiseGoal {}

impl Default for NavwiseGoal {
    fn default() -> Self {
        let (struct_size, position) = (size_of::<Self>() as u32, NavwiseVec3::default());
        Self {
            struct_size,
            position,
            area: 0,
            kind: NAVWISE_GOAL_OTHER,
            nest: 0,
            radius: 0.0,
            takes_detours: 0,
        }
    }
}

/// How a bot's turn went. Fill it with navwise_turn_init.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NavwiseTurn {
    pub struct_size: u32,
    /// Whether to use `distance` instead of the travel distance on the mesh. Any decrease then counts as progress.
    pub has_distance: i32,
    pub distance: f32,
    /// The bot could not be expected to advance (stunned, fighting, waiting for a gate): the turn does not count.
    pub excused: i32,
    /// Whether it has an enemy, whose position is `threat`.
    pub has_threat: i32,
    pub threat: NavwiseVec3,
    /// Whether it has an objective to fall back on.
    pub has_objective: i32,
}

// SAFETY: it starts with `struct_size`, and holds only 4-byte numbers.
unsafe impl Options for NavwiseTurn {}

impl Default for NavwiseTurn {
    fn default() -> Self {
        let (struct_size, threat) = (size_of::<Self>() as u32, NavwiseVec3::default());
        Self {
            struct_size,
            has_distance: 0,
            distance: 0.0,
            excused: 0,
            has_threat: 0,
            threat,
            has_objective: 0,
        }
    }
}

/// The outcome of one turn for a goal.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseTurnResult {
    /// A NAVWISE_PROGRESS.
    pub progress: i32,
    /// A NAVWISE_ADVICE on giving up; else -1.
    pub advice: i32,
    /// The area that giving up charged a stuck to; else 0.
    pub charged: u32,
}

/// A bot's progress toward its goal.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseGoalState {
    pub has_goal: i32,
    /// The turns that counted since its last progress.
    pub turns_without_progress: u32,
    /// It gives up when its turns without progress exceed this.
    pub patience: u32,
}

/// Fills a goal with the defaults: NAVWISE_GOAL_OTHER and a radius of 0. `size` is sizeof(NavwiseGoal).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_goal_init(goal: *mut NavwiseGoal, size: usize) -> NavwiseStatus {
    guard(|| options::init(goal, size, "goal"))
}

/// Gives a bot a goal, in place of any it had.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_goal_set(
    world: NavwiseWorld,
    bot: i32,
    goal: *const NavwiseGoal,
) -> NavwiseStatus {
    with_world(world, |world| {
        let goal = options::read(goal, "goal")?;
        let kind = match goal.kind {
            NAVWISE_GOAL_OTHER => GoalKind::Other,
            NAVWISE_GOAL_OBJECTIVE => GoalKind::Objective,
            NAVWISE_GOAL_NEST => GoalKind::Nest(goal.nest as usize),
            kind => {
                return Err(fail(NAVWISE_ERROR_BAD_ARGUMENT, format!("{kind} is not a known kind of goal")));
            }
        };
        let goal = Goal {
            kind,
            radius: goal.radius,
            takes_detours: goal.takes_detours != 0,
            ..Goal::at(NavwisePlace { area: goal.area, position: goal.position })
        };
        done(world.set_goal(bot_id(bot)?, goal))
    })
}

/// Moves a bot's goal without restarting its patience, as when it chases someone. Only the bot's own movement then
/// counts as progress. The status is NAVWISE_NOTHING if it has no goal.
///
/// Give the new place's `area`, its `position` or both; the other is 0 or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_goal_move(
    world: NavwiseWorld,
    bot: i32,
    area: u32,
    position: *const NavwiseVec3,
) -> NavwiseStatus {
    with_world(world, |world| {
        let has_goal = world.move_goal(bot_id(bot)?, need_place(area, position)?)?;
        Ok(if has_goal { NAVWISE_OK } else { NAVWISE_NOTHING })
    })
}

/// Ends a bot's goal with no loss of patience, as when it is reached.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_goal_end(world: NavwiseWorld, bot: i32) -> NavwiseStatus {
    with_world(world, |world| {
        world.end_goal(bot_id(bot)?);
        Ok(NAVWISE_OK)
    })
}

/// Reads a bot's progress toward its goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_goal_state(
    world: NavwiseWorld,
    bot: i32,
    state: *mut NavwiseGoalState,
) -> NavwiseStatus {
    with_world(world, |world| {
        let out = output(state, "state")?;
        let state = world.goal_state(bot_id(bot)?);
        *out = NavwiseGoalState {
            has_goal: state.goal.is_some().into(),
            turns_without_progress: state.turns_without_progress,
            patience: state.patience,
        };
        Ok(NAVWISE_OK)
    })
    .zero_on_error(state)
}

/// Fills a turn with the defaults: it counts, it is measured by travel distance, and there is no threat or objective.
/// `size` is sizeof(NavwiseTurn).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_turn_init(turn: *mut NavwiseTurn, size: usize) -> NavwiseStatus {
    guard(|| options::init(turn, size, "turn"))
}

/// Ends one turn of a numbered bot. Giving up records a stuck where it stands, and cools its nest down.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_turn_end(
    world: NavwiseWorld,
    bot: *const NavwiseBot,
    turn: *const NavwiseTurn,
    result: *mut NavwiseTurnResult,
) -> NavwiseStatus {
    with_world(world, |world| {
        let (bot, turn) = (read_bot(world, bot)?, options::read(turn, "turn")?);
        let out = output(result, "result")?;
        let turn = Turn {
            distance: (turn.has_distance != 0).then_some(turn.distance),
            excused: turn.excused != 0,
            threat: (turn.has_threat != 0).then_some(Place::Point(turn.threat.into())),
            has_objective: turn.has_objective != 0,
        };
        (out.progress, out.advice, out.charged) = match world.end_turn(&bot, &turn)? {
            Progress::GaveUp { advice, charged } => {
                (NAVWISE_PROGRESS_GAVE_UP, advice as i32, charged.map_or(0, |area| area.0))
            }
            Progress::Reached => (NAVWISE_PROGRESS_REACHED, -1, 0),
            Progress::Pursuing => (NAVWISE_PROGRESS_PURSUING, -1, 0),
            _ => (NAVWISE_PROGRESS_NO_GOAL, -1, 0),
        };
        Ok(NAVWISE_OK)
    })
    .zero_on_error(result)
}
