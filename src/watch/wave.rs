//! What a server reports of a wave and its mission, and what it is told of a stall.

use libc::{c_char, c_void};
use navwise_core::Team;
use navwise_core::watch::{
    Cause, Cure, Incident, IncidentKind, Tank, Verdict, Wave, WaveBomb, WaveClass, mission_values,
    next_track_node,
};

use super::journal::note;
use crate::plumbing::*;

/// A robot hangs off the ground.
pub const NAVWISE_CAUSE_WEDGED: i32 = 0;
/// A robot tries and fails to leave its spawn room.
pub const NAVWISE_CAUSE_STUCK_IN_SPAWN: i32 = 1;
/// An engineer has no nest, or one with no hints, and stands still.
pub const NAVWISE_CAUSE_IDLE_ENGINEER: i32 = 2;
/// A spy finds no hidden place to teleport to.
pub const NAVWISE_CAUSE_IDLE_SPY: i32 = 3;
/// A robot is in a pit or against an obstacle.
pub const NAVWISE_CAUSE_TRAPPED: i32 = 4;
/// A robot waits for a gate.
pub const NAVWISE_CAUSE_BLOCKED_ROUTE: i32 = 5;
/// A tank should move, and does not.
pub const NAVWISE_CAUSE_STUCK_TANK: i32 = 6;
/// The mission has paused spawning.
pub const NAVWISE_CAUSE_PAUSED: i32 = 7;
/// The robots have no enabled spawn point.
pub const NAVWISE_CAUSE_NO_SPAWN_POINT: i32 = 8;
/// An engineer is due, and there is no nest to teleport to.
pub const NAVWISE_CAUSE_NO_NEST: i32 = 9;
/// A robot is frozen, or too slow to move.
pub const NAVWISE_CAUSE_FROZEN: i32 = 10;
/// A robot stands where the players cannot get at it.
pub const NAVWISE_CAUSE_OUT_OF_REACH: i32 = 11;
/// The mission has given a tank no speed.
pub const NAVWISE_CAUSE_STOPPED_TANK: i32 = 12;
/// A tank moves, and gets no nearer to the hatch.
pub const NAVWISE_CAUSE_LOOPING_TANK: i32 = 13;
/// No robot can fetch the bomb, so the wave cannot be lost. This is noticed without a stall.
pub const NAVWISE_CAUSE_LOST_BOMB: i32 = 14;
/// None of the others.
pub const NAVWISE_CAUSE_UNKNOWN: i32 = 15;

same_numbers! {
    NAVWISE_CAUSE_WEDGED = Cause::Wedged,
    NAVWISE_CAUSE_STUCK_IN_SPAWN = Cause::StuckInSpawn,
    NAVWISE_CAUSE_IDLE_ENGINEER = Cause::IdleEngineer,
    NAVWISE_CAUSE_IDLE_SPY = Cause::IdleSpy,
    NAVWISE_CAUSE_TRAPPED = Cause::Trapped,
    NAVWISE_CAUSE_BLOCKED_ROUTE = Cause::BlockedRoute,
    NAVWISE_CAUSE_STUCK_TANK = Cause::StuckTank,
    NAVWISE_CAUSE_PAUSED = Cause::Paused,
    NAVWISE_CAUSE_NO_SPAWN_POINT = Cause::NoSpawnPoint,
    NAVWISE_CAUSE_NO_NEST = Cause::NoNest,
    NAVWISE_CAUSE_FROZEN = Cause::Frozen,
    NAVWISE_CAUSE_OUT_OF_REACH = Cause::OutOfReach,
    NAVWISE_CAUSE_STOPPED_TANK = Cause::StoppedTank,
    NAVWISE_CAUSE_LOOPING_TANK = Cause::LoopingTank,
    NAVWISE_CAUSE_LOST_BOMB = Cause::LostBomb,
    NAVWISE_CAUSE_UNKNOWN = Cause::Unknown,
}

/// Nothing can be done.
pub const NAVWISE_CURE_NONE: i32 = 0;
/// Move the robot to the first of its spots where it fits, and hold it there.
pub const NAVWISE_CURE_MOVE_ROBOT: i32 = 1;
/// Put the robot at the target, and kill it.
pub const NAVWISE_CURE_REMOVE_ROBOT: i32 = 2;
/// Send UnpauseBotSpawning.
pub const NAVWISE_CURE_RESUME_SPAWNING: i32 = 3;
/// Put the tank on its next node.
pub const NAVWISE_CURE_MOVE_TANK: i32 = 4;
/// Put the bomb at the target.
pub const NAVWISE_CURE_MOVE_BOMB: i32 = 5;

same_numbers! {
    NAVWISE_CURE_NONE = Cure::None,
    NAVWISE_CURE_MOVE_ROBOT = Cure::MoveRobot,
    NAVWISE_CURE_REMOVE_ROBOT = Cure::RemoveRobot,
    NAVWISE_CURE_RESUME_SPAWNING = Cure::ResumeSpawning,
    NAVWISE_CURE_MOVE_TANK = Cure::MoveTank,
    NAVWISE_CURE_MOVE_BOMB = Cure::MoveBomb,
}

/// A wave as it is now.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseWave {
    pub is_running: i32,
    /// The mission has paused spawning.
    pub is_paused: i32,
    /// The mission's file sets ReverseWinConditions.
    pub has_reverse_win_conditions: i32,
    /// A human is on the robots' team.
    pub has_human_invader: i32,
    /// A human is on the defenders' team.
    pub has_human_defender: i32,
    /// The world is not known to match the game, so nothing may be moved.
    pub is_unchecked: i32,
}

/// A tank_boss of the robots.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseTank {
    /// A number that stays with it.
    pub id: i32,
    pub position: NavwiseVec3,
    pub health: i32,
    /// The speed that the mission has given it.
    pub speed: f32,
}

/// An enabled bomb that is away from home.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseWaveBomb {
    /// A number that stays with it.
    pub id: i32,
    /// Where it or its carrier is.
    pub position: NavwiseVec3,
    pub is_dropped: i32,
}

/// A path_track and the next one.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseStretch {
    pub start: NavwiseVec3,
    pub end: NavwiseVec3,
}

/// What to say and do about a wave.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseWaveVerdict {
    /// A NAVWISE_CAUSE.
    pub cause: i32,
    /// A NAVWISE_CURE.
    pub cure: i32,
    /// The robot's number, or the tank's or bomb's id; or -1.
    pub subject: i32,
    /// Where that is.
    pub position: NavwiseVec3,
    /// Where the cure puts a bomb, or a robot that it removes.
    pub target: NavwiseVec3,
    /// The admins have not been told yet.
    pub is_news: i32,
    /// Carry the cure out now.
    pub acts: i32,
}

/// Keeps the verdict's words for navwise_wave_explain, and writes news to the journal.
fn deliver(
    session: &mut Session,
    Verdict { diagnosis, is_news, acts, text, .. }: Verdict,
) -> NavwiseWaveVerdict {
    if is_news {
        let area = session
            .world
            .mesh()
            .nearest_area(diagnosis.position, session.world.settings().movement.area_search_radius);
        let mut stall =
            Incident::new(IncidentKind::Stall, diagnosis.position, area.map(|area| area.id()), Team::Blue);
        stall.cause = Some(diagnosis.cause);
        note(session, stall);
    }
    session.watch.verdict_text = text;
    NavwiseWaveVerdict {
        cause: diagnosis.cause as i32,
        cure: diagnosis.cure as i32,
        subject: diagnosis.subject.unwrap_or(-1),
        position: diagnosis.position.into(),
        target: diagnosis.target.into(),
        is_news: is_news.into(),
        acts: acts.into(),
    }
}

/// Internal. Sets one of the 24 icons on the wave's bar.
///
/// - `slot`, `icon`: its place from 0, and its name, or "" for an unused slot.
/// - `count`, `flags`: its robots that are left, and the game's MVM_CLASS_FLAG bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_wave_set_class(
    world: NavwiseWorld,
    slot: u32,
    icon: *const c_char,
    count: i32,
    flags: u32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let class = WaveClass {
            icon: string(icon, "icon")?.into_owned(),
            count: count.try_into().unwrap_or(0),
            flags,
        };
        done(world.set_wave_class(slot as usize, class))
    })
}

/// Internal. Reports the wave, about once a second. The status is NAVWISE_NOTHING unless something is to be said or done.
///
/// - `wave`: its state.
/// - `defenders`, `defender_count`: where the living defenders and their buildings are.
/// - `tanks`, `tank_count`: the tanks.
/// - `bombs`, `bomb_count`: the bombs that are away from home.
/// - `verdict` (out): what to say and do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_wave_report(
    world: NavwiseWorld,
    wave: *const NavwiseWave,
    defenders: *const NavwiseVec3,
    defender_count: usize,
    tanks: *const NavwiseTank,
    tank_count: usize,
    bombs: *const NavwiseWaveBomb,
    bomb_count: usize,
    verdict: *mut NavwiseWaveVerdict,
) -> NavwiseStatus {
    with_session(world, |session| {
        let (given, mut wave) = (input(wave, "wave")?, Wave::default());
        wave.is_running = given.is_running != 0;
        wave.is_paused = given.is_paused != 0;
        wave.has_reverse_win_conditions = given.has_reverse_win_conditions != 0;
        wave.has_human_invader = given.has_human_invader != 0;
        wave.has_human_defender = given.has_human_defender != 0;
        wave.is_unchecked = given.is_unchecked != 0;
        wave.defenders = items(defenders, defender_count, "defenders")?.iter().map(|&at| at.into()).collect();
        let tank = |&NavwiseTank { id, position, health, speed }| Tank {
            id,
            position: position.into(),
            health,
            speed,
        };
        wave.tanks = items(tanks, tank_count, "tanks")?.iter().map(tank).collect();
        let bomb = |&NavwiseWaveBomb { id, position, is_dropped }| WaveBomb {
            id,
            position: position.into(),
            is_dropped: is_dropped != 0,
        };
        wave.bombs = items(bombs, bomb_count, "bombs")?.iter().map(bomb).collect();
        let (out, found) = (output(verdict, "verdict")?, session.world.report_wave(&wave)?);
        let status = if found.is_some() { NAVWISE_OK } else { NAVWISE_NOTHING };
        *out = found.map(|found| deliver(session, found)).unwrap_or_default();
        Ok(status)
    })
    .zero_on_error(verdict)
}

/// Internal. Diagnoses the wave as it was last reported, stalled or not. With `cures`, the verdict acts if its cure is
/// the one that the previous verdict named.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_wave_ask(
    world: NavwiseWorld,
    cures: i32,
    verdict: *mut NavwiseWaveVerdict,
) -> NavwiseStatus {
    with_session(world, |session| {
        let (out, found) = (output(verdict, "verdict")?, session.world.ask_about_wave(cures != 0)?);
        *out = deliver(session, found);
        Ok(NAVWISE_OK)
    })
    .zero_on_error(verdict)
}

/// Internal. Gives the latest verdict in a few lines for an admin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_wave_explain(
    world: NavwiseWorld,
    out: *mut c_char,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_session(world, |session| Text::new(out, capacity, needed)?.fill(&session.watch.verdict_text))
        .empty_on_error(out, capacity, needed)
}

/// Internal. Finds the node that a tank is making for, among all stretches of track. NAVWISE_NOTHING if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_wave_next_node(
    tank: *const NavwiseVec3,
    stretches: *const NavwiseStretch,
    count: usize,
    node: *mut NavwiseVec3,
) -> NavwiseStatus {
    guard(|| {
        let stretches =
            items(stretches, count, "stretches")?.iter().map(|it| [it.start.into(), it.end.into()]);
        let found = next_track_node(point(tank, "tank")?, stretches);
        *output(node, "node")? = found.unwrap_or_default().into();
        Ok(if found.is_some() { NAVWISE_OK } else { NAVWISE_NOTHING })
    })
    .zero_on_error(node)
}

/// Internal. Gives a line for each value of `key` in a .pop file's bytes. Only a key that stands directly in the
/// outermost block counts, or one before that block, as `#base` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_mission_values(
    data: *const c_void,
    length: usize,
    key: *const c_char,
    out: *mut c_char,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    guard(|| {
        let values = mission_values(bytes(data, length)?, &string(key, "key")?)?;
        let lines: String = values.iter().flat_map(|value| [value.as_str(), "\n"]).collect();
        Text::new(out, capacity, needed)?.fill(&lines)
    })
    .empty_on_error(out, capacity, needed)
}
