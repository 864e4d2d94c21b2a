//! What a server reports of the game's own bots, and what it is told to do about them.

use libc::c_char;
use navwise_core::watch::{
    Action, Event, Filter, HOLD_SECONDS, Look, Obstacle, Prerequisite, Restraints, Robot, RouteHints,
    ScriptAnswer, parse_log_line,
};
use navwise_core::{AreaId, BotId, Vec3};

use super::journal::note;
use crate::plumbing::*;

/// A living robot's turn, every turn_interval seconds.
pub const NAVWISE_EVENT_TURN: i32 = 0;
/// The game has logged the bot as stuck.
pub const NAVWISE_EVENT_STUCK: i32 = 1;
/// The game has logged the bot as inside a solid or under the ground.
pub const NAVWISE_EVENT_IN_SOLID: i32 = 2;
/// The bot has been killed.
pub const NAVWISE_EVENT_DIED: i32 = 3;
/// The bot has killed itself on the game's orders, or has disconnected.
pub const NAVWISE_EVENT_LEFT: i32 = 4;
/// An admin is about to ask about the wave.
pub const NAVWISE_EVENT_INSPECT: i32 = 5;
/// The robot has just been moved, as an action or a cure asked.
pub const NAVWISE_EVENT_MOVED: i32 = 6;

same_numbers! {
    NAVWISE_EVENT_TURN = Event::Turn,
    NAVWISE_EVENT_STUCK = Event::Stuck,
    NAVWISE_EVENT_IN_SOLID = Event::InSolid,
    NAVWISE_EVENT_DIED = Event::Died,
    NAVWISE_EVENT_LEFT = Event::Left,
    NAVWISE_EVENT_INSPECT = Event::Inspect,
    NAVWISE_EVENT_MOVED = Event::Moved,
}

/// Do nothing.
pub const NAVWISE_ACTION_NONE: i32 = 0;
/// Look at the bot and toward the position, and report the same event again.
pub const NAVWISE_ACTION_LOOK: i32 = 1;
/// The same, and ask the game's scripts too.
pub const NAVWISE_ACTION_LOOK_AND_ASK: i32 = 2;
/// Move it to the first of its spots where it fits, and hold it there.
pub const NAVWISE_ACTION_MOVE: i32 = 3;
/// Put it at the position, and kill it.
pub const NAVWISE_ACTION_REMOVE: i32 = 4;
/// Give it the tag by which small robots' avoid volumes apply.
pub const NAVWISE_ACTION_TAG_SMALL: i32 = 5;
/// The same for a giant.
pub const NAVWISE_ACTION_TAG_GIANT: i32 = 6;

/// The seconds for which a robot that was moved is held, until it has planned again.
pub const NAVWISE_HOLD_SECONDS: u32 = 5;
const _: () = assert!(NAVWISE_HOLD_SECONDS as f32 == HOLD_SECONDS);

/// The facts about one of the game's own bots that are cheap to read.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseRobot {
    /// From 0 to 255.
    pub number: i32,
    pub team: i32,
    /// Where its feet are.
    pub position: NavwiseVec3,
    /// The nest that it owns, or -1.
    pub nest: i32,
    /// It carries a bomb.
    pub carrier: i32,
    /// It stands on nothing.
    pub airborne: i32,
    /// Another player has hurt it since its last turn.
    pub was_hurt: i32,
    /// It has hurt another player since then.
    pub has_hit: i32,
    /// It has fired since then.
    pub has_fired: i32,
    /// The speed of a command to move that it has given since then, or 0.
    pub forward_speed: f32,
    /// That command's speed to the right.
    pub side_speed: f32,
    /// That command's yaw, in degrees.
    pub yaw: f32,
}

/// The facts about a bot that take traces and many properties to read.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseRobotLook {
    /// As TF2 numbers them.
    pub player_class: i32,
    /// Half the width of its box.
    pub half_width: f32,
    pub top_speed: f32,
    /// Its m_nPlayerCond, m_nPlayerCondEx and m_nPlayerCondEx2.
    pub conditions: [u32; 3],
    /// Its FL_ bits, as SourceMod numbers them.
    pub flags: u32,
    /// Its m_MoveType.
    pub move_type: i32,
    /// Its m_flGravity.
    pub gravity: f32,
    /// It is tied to another entity.
    pub has_parent: i32,
    /// It is in deep water.
    pub swims: i32,
    /// It is healing someone.
    pub has_patient: i32,
    pub sees_enemy: i32,
    /// An enemy, an enemy's building or a tank is right beside it.
    pub is_crowded: i32,
    /// A solid entity lies between it and the action's position.
    pub faces_gate: i32,
    /// The game's scripts have given the next three fields.
    pub is_answered: i32,
    /// Its GetMission().
    pub mission: i32,
    pub in_squad: i32,
    /// Its last known area, or 0.
    pub area: u32,
}

/// An entity in a bot's way, other than the world or a player.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseObstacle {
    /// Its m_nSolidType.
    pub solid_type: i32,
    /// Its m_usSolidFlags.
    pub solid_flags: u32,
    /// Its m_CollisionGroup.
    pub collision_group: i32,
    pub team: i32,
}

/// A func_nav_prerequisite.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwisePrerequisite {
    pub is_disabled: i32,
    /// Its m_task.
    pub task: i32,
    /// The low corner of its box.
    pub mins: NavwiseVec3,
    /// The high corner.
    pub maxs: NavwiseVec3,
    pub has_filter: i32,
    /// The filter is one of tags, and has given the next two fields.
    pub filters_tags: i32,
    pub requires_all_tags: i32,
    pub is_negated: i32,
}

/// What to do about a bot.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseRobotAction {
    /// A NAVWISE_ACTION.
    pub action: i32,
    /// Where to look, or where to put it.
    pub position: NavwiseVec3,
    /// It has just given up.
    pub gave_up: i32,
    /// The NAVWISE_ADVICE for that.
    pub advice: i32,
}

/// A point on a robot's way. It must not be moved past a gate that stands between two of them.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseRobotSpot {
    pub position: NavwiseVec3,
    /// It may be put here, if it fits.
    pub is_target: i32,
}

impl NavwiseRobot {
    fn read(self) -> Outcome<Robot> {
        if self.nest < -1 {
            return Err(fail(NAVWISE_ERROR_UNKNOWN_NEST, format_args!("there is no nest {}", self.nest)));
        }
        let mut robot =
            Robot::new(BotId::new(self.number.into())?, values::team(self.team)?, self.position.into());
        robot.set_command(self.forward_speed, self.side_speed, self.yaw);
        robot.nest = self.nest.try_into().ok();
        robot.carrier = self.carrier != 0;
        robot.airborne = self.airborne != 0;
        robot.was_hurt = self.was_hurt != 0;
        robot.has_hit = self.has_hit != 0;
        robot.has_fired = self.has_fired != 0;
        Ok(robot)
    }
}

impl From<NavwiseRobotLook> for Look {
    fn from(given: NavwiseRobotLook) -> Self {
        let NavwiseRobotLook { conditions, flags, move_type, gravity, .. } = given;
        let restraints =
            Restraints { conditions, flags, move_type, gravity, has_parent: given.has_parent != 0 };
        let mut look = Self::default();
        look.class = given.player_class;
        look.half_width = given.half_width;
        look.top_speed = given.top_speed;
        look.stunned = restraints.is_stunned();
        look.frozen = restraints.is_frozen();
        look.swims = given.swims != 0;
        look.has_patient = given.has_patient != 0;
        look.sees_enemy = given.sees_enemy != 0;
        look.is_crowded = given.is_crowded != 0;
        look.faces_gate = given.faces_gate != 0;
        look.answer = (given.is_answered != 0).then_some(ScriptAnswer {
            mission: given.mission,
            in_squad: given.in_squad != 0,
            area: (given.area != 0).then_some(AreaId(given.area)),
        });
        look
    }
}

/// Makes the watch ignore one bot, or stop ignoring it. Use this for a bot whose events you record yourself, or they
/// count twice. Nothing is recorded of an ignored bot, and it is never moved. The flag lasts across rounds and meshes.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_watch_set_ignored(world: NavwiseWorld, bot: i32, ignored: i32) -> NavwiseStatus {
    with_world(world, |world| {
        world.watch_set_ignored(BotId::new(bot.into())?, ignored != 0);
        Ok(NAVWISE_OK)
    })
}

/// Internal. Recognises a whole, untrimmed line of TF2's log that calls a bot stuck, inside a solid or under the
/// ground, and gives its NAVWISE_EVENT and user id. Any other line is NAVWISE_NOTHING, whatever a player has put into it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_watch_parse_line(
    line: *const c_char,
    event: *mut i32,
    userid: *mut u32,
) -> NavwiseStatus {
    guard(|| {
        let found = match string(line, "line") {
            // What others write to the log is no fault of the caller's.
            Err(failure) if failure.status == NAVWISE_ERROR_LIMIT => None,
            line => parse_log_line(&line?),
        };
        *output(event, "event")? = found.map_or(0, |(event, _)| event as i32);
        *output(userid, "userid")? = found.map_or(0, |(_, userid)| userid);
        Ok(if found.is_some() { NAVWISE_OK } else { NAVWISE_NOTHING })
    })
    .zero_on_error(event)
    .zero_on_error(userid)
}

/// Internal. Reports that a bot has spawned.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_watch_spawned(world: NavwiseWorld, bot: i32) -> NavwiseStatus {
    with_world(world, |world| {
        world.watch_spawned(BotId::new(bot.into())?);
        Ok(NAVWISE_OK)
    })
}

/// Internal. Gives the name of a robot's icon, which tells whether the wave waits for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_robot_set_icon(
    world: NavwiseWorld,
    bot: i32,
    icon: *const c_char,
) -> NavwiseStatus {
    with_world(world, |world| done(world.set_robot_icon(BotId::new(bot.into())?, &string(icon, "icon")?)))
}

/// Internal. Reports a NAVWISE_EVENT of a bot, and gives what to do about it. Stucks, deaths and give-ups are charged
/// to their areas and written to the journal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_robot_report(
    world: NavwiseWorld,
    event: i32,
    robot: *const NavwiseRobot,
    action: *mut NavwiseRobotAction,
) -> NavwiseStatus {
    with_session(world, |session| {
        let (event, robot) = (variant(Event::ALL, event, "event")?, input(robot, "robot")?.read()?);
        let (out, response) = (output(action, "action")?, session.world.report_robot(event, &robot)?);
        let incidents = response.incident.into_iter().chain(response.give_up.map(|give_up| give_up.incident));
        incidents.for_each(|incident| note(session, incident));
        let (action, position) = match response.action {
            Action::None => (NAVWISE_ACTION_NONE, Vec3::ZERO),
            Action::Look { toward, asks_scripts: false } => (NAVWISE_ACTION_LOOK, toward),
            Action::Look { toward, asks_scripts: true } => (NAVWISE_ACTION_LOOK_AND_ASK, toward),
            Action::Move => (NAVWISE_ACTION_MOVE, Vec3::ZERO),
            Action::Remove(place) => (NAVWISE_ACTION_REMOVE, place),
            Action::Tag { giant: false } => (NAVWISE_ACTION_TAG_SMALL, Vec3::ZERO),
            Action::Tag { giant: true } => (NAVWISE_ACTION_TAG_GIANT, Vec3::ZERO),
        };
        let advice = response.give_up.map_or(0, |give_up| give_up.advice as i32);
        *out = NavwiseRobotAction {
            action,
            position: position.into(),
            gave_up: response.give_up.is_some().into(),
            advice,
        };
        Ok(NAVWISE_OK)
    })
    .zero_on_error(action)
}

/// Internal. Gives the look that a report has asked for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_robot_set_look(
    world: NavwiseWorld,
    bot: i32,
    look: *const NavwiseRobotLook,
) -> NavwiseStatus {
    with_world(world, |world| done(world.report_look(BotId::new(bot.into())?, &input(look, "look")?.into())))
}

/// Internal. Whether an entity stops a bot of a team: NAVWISE_OK or NAVWISE_NOTHING.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_watch_is_gate(
    obstacle: *const NavwiseObstacle,
    classname: *const c_char,
    team: i32,
) -> NavwiseStatus {
    guard(|| {
        let given = input(obstacle, "obstacle")?;
        let obstacle = Obstacle {
            classname: &string(classname, "classname")?,
            solid_type: given.solid_type,
            solid_flags: given.solid_flags,
            collision_group: given.collision_group,
            team: given.team,
        };
        Ok(if obstacle.is_gate_for(team) { NAVWISE_OK } else { NAVWISE_NOTHING })
    })
}

/// Internal. Whether a prerequisite sends a robot to its entity: NAVWISE_OK or NAVWISE_NOTHING.
///
/// - `prerequisite`, `tags`: the volume, and its filter's tags with spaces between them.
/// - `own_tags`: the robot's tags.
/// - `position`, `spawn`: where the robot is, and where it spawned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_robot_is_sent(
    prerequisite: *const NavwisePrerequisite,
    tags: *const c_char,
    own_tags: *const c_char,
    position: *const NavwiseVec3,
    spawn: *const NavwiseVec3,
) -> NavwiseStatus {
    guard(|| {
        let (given, tags) = (input(prerequisite, "prerequisite")?, string(tags, "tags")?);
        let filter = if given.filters_tags != 0 {
            Filter::Tags {
                tags: &tags,
                requires_all: given.requires_all_tags != 0,
                is_negated: given.is_negated != 0,
            }
        } else {
            Filter::Other
        };
        let prerequisite = Prerequisite {
            is_disabled: given.is_disabled != 0,
            task: given.task,
            mins: given.mins.into(),
            maxs: given.maxs.into(),
            filter: (given.has_filter != 0).then_some(filter),
        };
        let (position, spawn) = (input(position, "position")?.into(), input(spawn, "spawn")?.into());
        let is_sent = prerequisite.sends(&string(own_tags, "own_tags")?, position, spawn);
        Ok(if is_sent { NAVWISE_OK } else { NAVWISE_NOTHING })
    })
}

/// Internal. Whether a robot heeds a func_nav_avoid or func_nav_prefer: NAVWISE_OK or NAVWISE_NOTHING.
///
/// - `bot`, `own_tags`: the robot, and its tags with spaces between them.
/// - `tags`: the volume's tags.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_robot_passes(
    world: NavwiseWorld,
    bot: i32,
    own_tags: *const c_char,
    tags: *const c_char,
) -> NavwiseStatus {
    with_world(world, |world| {
        let bot = BotId::new(bot.into())?;
        let passes = world.robot_passes(bot, &string(own_tags, "own_tags")?, &string(tags, "tags")?);
        Ok(if passes { NAVWISE_OK } else { NAVWISE_NOTHING })
    })
}

/// Internal. Lists the points along the route of a robot that is to be moved.
///
/// - `bot`: the robot.
/// - `goal`: where a prerequisite sends it, or NULL.
/// - `avoided`, `avoided_count`: the areas in each func_nav_avoid that it heeds.
/// - `preferred`, `preferred_count`: the same for each func_nav_prefer.
/// - `out`, `capacity`, `needed` (out): the points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_robot_spots(
    world: NavwiseWorld,
    bot: i32,
    goal: *const NavwiseVec3,
    avoided: *const u32,
    avoided_count: usize,
    preferred: *const u32,
    preferred_count: usize,
    out: *mut NavwiseRobotSpot,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        let ids = |areas: &[u32]| areas.iter().copied().map(AreaId).collect();
        let hints = RouteHints {
            goal: optional(goal, || point(goal, "goal"))?,
            avoided: ids(items(avoided, avoided_count, "avoided")?),
            preferred: ids(items(preferred, preferred_count, "preferred")?),
        };
        let spots = world.robot_spots(BotId::new(bot.into())?, &hints)?.into_iter();
        let spots = spots.map(|spot| NavwiseRobotSpot {
            position: spot.position.into(),
            is_target: spot.is_target.into(),
        });
        List::new(out, capacity, needed)?.fill(spots)
    })
    .zero_on_error(needed)
}

/// Internal. Lists the areas that should have a func_nav_avoid at their centre, a box of at most 4 units. Within a round
/// the list only grows at its end, up to `avoid_limit`. It is empty unless `avoid` and `mode` are on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_watch_avoided_areas(
    world: NavwiseWorld,
    out: *mut u32,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        List::new(out, capacity, needed)?.fill(world.peek_avoided_areas().map(|area| area.0))?;
        // Only a call that succeeds fixes the round's list.
        let _ = world.avoided_areas();
        Ok(NAVWISE_OK)
    })
    .zero_on_error(needed)
}

/// Internal. Tells whether the volume on an area should apply to small robots, and whether to giants.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_watch_avoided_sizes(
    world: NavwiseWorld,
    area: u32,
    for_small: *mut i32,
    for_giants: *mut i32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let sizes = world.avoided_sizes(AreaId(area))?;
        *output(for_small, "for_small")? = sizes.small.into();
        *output(for_giants, "for_giants")? = sizes.giant.into();
        Ok(NAVWISE_OK)
    })
    .zero_on_error(for_small)
    .zero_on_error(for_giants)
}
