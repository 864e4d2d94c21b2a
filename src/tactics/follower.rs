//! Path followers: each tick a bot says where it is, and is told how to move.

use navwise_core::AreaId;
use navwise_core::tactics::{Follow, FollowStatus, Motion, PathEnd};

use super::bot::{NavwiseBot, NavwisePlace, bot_id, need_place, read_bot};
use super::path::{NavwiseMultiplier, NavwiseSegment};
use crate::plumbing::*;

/// The follower has no goal: none was given, or it ended with a stop, a death, a spawn, a new round or a new mesh.
pub const NAVWISE_FOLLOW_IDLE: i32 = 0;
/// The bot is on its way, or waits for other bodies to let it pass.
pub const NAVWISE_FOLLOW_MOVING: i32 = 1;
/// It is at the goal, and sets out again if the goal moves away.
pub const NAVWISE_FOLLOW_ARRIVED: i32 = 2;
/// It was pushed off its path, fell or was teleported. A new path follows when it has landed.
pub const NAVWISE_FOLLOW_OFF_PATH: i32 = 3;
/// It could not slip free. It keeps trying, by another way if there is one, until it makes progress.
pub const NAVWISE_FOLLOW_STUCK: i32 = 4;
/// It is as near as it can get to a goal that is cut off, off the mesh or in a deadly hazard, and waits.
pub const NAVWISE_FOLLOW_NO_WAY: i32 = 5;
/// No area that it could walk onto is near it. It looks again now and then.
pub const NAVWISE_FOLLOW_OFF_MESH: i32 = 6;

same_numbers! {
    NAVWISE_FOLLOW_IDLE = FollowStatus::Idle, NAVWISE_FOLLOW_MOVING = FollowStatus::Moving,
    NAVWISE_FOLLOW_ARRIVED = FollowStatus::Arrived, NAVWISE_FOLLOW_OFF_PATH = FollowStatus::OffPath,
    NAVWISE_FOLLOW_STUCK = FollowStatus::Stuck, NAVWISE_FOLLOW_NO_WAY = FollowStatus::NoWay,
    NAVWISE_FOLLOW_OFF_MESH = FollowStatus::OffMesh,
}

/// Where a follower should lead. Fill it with navwise_follow_init.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NavwiseFollow {
    pub struct_size: u32,
    pub goal: NavwiseVec3,
    /// The goal's area; 0 for the nearest.
    pub goal_area: u32,
    /// The bot has arrived when this much of its path is left, or less. From 1 to 100,000.
    pub radius: f32,
    /// Whether the bot's hazards are refused. If not, a deadly one is crossed only if there is no other way.
    pub avoid_hazards: i32,
    /// Whether the bot reserves each path. It needs a team for that.
    pub reserve: i32,
}

// SAFETY: it starts with `struct_size`, and holds only 4-byte numbers.
unsafe impl Options for NavwiseFollow {}

impl Default for NavwiseFollow {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            goal: NavwiseVec3::default(),
            goal_area: 0,
            radius: Follow::to(NavwisePlace::default()).radius,
            avoid_hazards: 0,
            reserve: 0,
        }
    }
}

/// What a bot should do in this tick.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseGuidance {
    /// A NAVWISE_FOLLOW.
    pub status: i32,
    /// The level direction in which to push at full speed, of length 1; zero to stand still. It allows for momentum.
    pub direction: NavwiseVec3,
    /// A point in that direction, for a NextBot's Approach.
    pub move_to: NavwiseVec3,
    /// A point ahead on the path, at eye height.
    pub look_at: NavwiseVec3,
    /// Whether to hold the jump button.
    pub jump: i32,
    /// Whether to hold the crouch button.
    pub crouch: i32,
    /// Along the path, and straight on to the goal from the end of a path that stops short.
    pub distance_left: f32,
    /// Whether this update found a new path.
    pub repathed: i32,
}

/// Fills a follower's goal with the defaults: a radius of 24, and no reservation. `size` is
/// sizeof(NavwiseFollow).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_follow_init(follow: *mut NavwiseFollow, size: usize) -> NavwiseStatus {
    guard(|| options::init(follow, size, "follow"))
}

/// Gives a numbered bot's follower a goal, in place of any it had, and finds its path at once. Giving the same
/// goal again changes nothing. A bot that is a point gets the hull of the game's player.
///
/// The status is NAVWISE_PARTIAL if the path ends short of the goal, and NAVWISE_NO_AREA if the bot is off the mesh. In
/// both cases the follower has the goal, and tries again later.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_follower_start(
    world: NavwiseWorld,
    bot: *const NavwiseBot,
    follow: *const NavwiseFollow,
) -> NavwiseStatus {
    with_world(world, |world| {
        let (bot, given) = (read_bot(world, bot)?, options::read(follow, "follow")?);
        let mut follow = Follow::to(NavwisePlace { area: given.goal_area, position: given.goal });
        follow.radius = given.radius;
        follow.avoid_hazards = given.avoid_hazards != 0;
        follow.reserve = given.reserve != 0;
        Ok(match world.follow(&bot, &follow)? {
            PathEnd::Complete => NAVWISE_OK,
            PathEnd::OffMesh => NAVWISE_NO_AREA,
            _ => NAVWISE_PARTIAL,
        })
    })
}

/// Moves a follower's goal to an area, a position or both. This is cheap enough for every tick: an update finds a new
/// path when one is due. The status is NAVWISE_NOTHING for a bot that is not following.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_follower_move_goal(
    world: NavwiseWorld,
    bot: i32,
    area: u32,
    position: *const NavwiseVec3,
) -> NavwiseStatus {
    with_world(world, |world| {
        let moved = world.move_follower_goal(bot_id(bot)?, need_place(area, position)?)?;
        Ok(if moved { NAVWISE_OK } else { NAVWISE_NOTHING })
    })
}

/// Says what a bot should do in this tick. Call navwise_world_set_time first: the follower tells by the time that a bot
/// is stuck, and spreads repaths over ticks.
///
/// - `bot`: the bot's number.
/// - `position`: the middle of its feet.
/// - `velocity`: in units a second.
/// - `on_ground`: whether it stands on something.
/// - `guidance` (out): its status, and how to move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_follower_update(
    world: NavwiseWorld,
    bot: i32,
    position: *const NavwiseVec3,
    velocity: *const NavwiseVec3,
    on_ground: i32,
    guidance: *mut NavwiseGuidance,
) -> NavwiseStatus {
    with_world(world, |world| {
        let (position, velocity) = (input(position, "position")?.into(), input(velocity, "velocity")?.into());
        let out = output(guidance, "guidance")?;
        let guidance =
            world.update_follower(bot_id(bot)?, &Motion::new(position, velocity, on_ground != 0))?;
        *out = NavwiseGuidance {
            status: guidance.status as i32,
            direction: guidance.direction.into(),
            move_to: guidance.move_to.into(),
            look_at: guidance.look_at.into(),
            jump: guidance.jump.into(),
            crouch: guidance.crouch.into(),
            distance_left: guidance.distance_left,
            repathed: guidance.repathed.into(),
        };
        Ok(NAVWISE_OK)
    })
    .zero_on_error(guidance)
}

/// Makes the links into some areas cost one follower more. The multipliers replace its earlier ones, and last until the
/// bot dies or spawns or the round ends. They may be NULL and 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_follower_set_multipliers(
    world: NavwiseWorld,
    bot: i32,
    multipliers: *const NavwiseMultiplier,
    count: usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        let given = items(multipliers, count, "multipliers")?.iter();
        done(world.set_follower_multipliers(
            bot_id(bot)?,
            given.map(|given| (AreaId(given.area), given.multiplier)),
        ))
    })
}

/// Tells the followers of a body that none of them is moving, such as a human's, so that they steer round it if the
/// setting `solid_bodies` makes it solid. Report it in every tick: it is forgotten after half a second.
///
/// - `number`: from 0 to 255. Bodies and bots share these numbers.
/// - `team`: its team, or 0 for one that is everyone's enemy.
/// - `position`: the middle of its feet.
/// - `velocity`: in units a second.
/// - `width`, `height`: of its box, up to 256; 0 for those of the game's player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_body_report(
    world: NavwiseWorld,
    number: i32,
    team: i32,
    position: *const NavwiseVec3,
    velocity: *const NavwiseVec3,
    width: f32,
    height: f32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let motion =
            Motion::new(input(position, "position")?.into(), input(velocity, "velocity")?.into(), true);
        let team = (team != 0).then(|| values::team(team)).transpose()?;
        done(world.report_body(bot_id(number)?, team, &motion, [width, height]))
    })
}

/// Ends a follower's goal, and the reservation that it made.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_follower_stop(world: NavwiseWorld, bot: i32) -> NavwiseStatus {
    with_world(world, |world| {
        world.stop_follower(bot_id(bot)?);
        Ok(NAVWISE_OK)
    })
}

/// Lists a follower's path, from the segment that the bot is on. The list is empty if it has no path.
///
/// - `bot`: the bot's number.
/// - `out`, `capacity`, `needed` (out): the segments.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_follower_segments(
    world: NavwiseWorld,
    bot: i32,
    out: *mut NavwiseSegment,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        List::new(out, capacity, needed)?
            .fill(world.follower_waypoints(bot_id(bot)?).iter().map(NavwiseSegment::from))
    })
    .zero_on_error(needed)
}
