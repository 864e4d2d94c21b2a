//! What a server reports of the game's own bots, and what it is told to do about them.

use libc::c_char;
use navwise_core::BotId;
use navwise_core::watch::{Errand, WatchedBot, stuck_line_userid};

use super::journal::note;
use crate::plumbing::*;

/// The bot carries a bomb, which takes priority over any nest.
pub const NAVWISE_WATCH_CARRIER: u32 = 1;
/// It has asked to move since its last turn, whether or not it got anywhere.
pub const NAVWISE_WATCH_MOVING: u32 = 2;
/// It is stunned or taunting, a closed door or an enemy is in its way, or its role keeps it where it is: it is a
/// sniper, a spy, a medic with a patient, or a squad's member beside its leader.
pub const NAVWISE_WATCH_HELD: u32 = 4;
/// It has shot at an enemy or been hit by one since its last turn.
pub const NAVWISE_WATCH_FIGHTING: u32 = 8;
/// It is a Mann vs. Machine robot, which is watched even when it has neither a bomb nor a nest.
pub const NAVWISE_WATCH_ROBOT: u32 = 16;

/// One of the game's own bots as it is now. Bots of your own have the navwise_bot and navwise_goal calls.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NavwiseWatchedBot {
    /// From 0 to 255.
    pub number: i32,
    pub team: i32,
    /// Where its feet are.
    pub position: NavwiseVec3,
    /// The nest that it owns, or -1.
    pub nest: i32,
    /// A sum of NAVWISE_WATCH bits.
    pub bits: u32,
}

unsafe fn read(pointer: *const NavwiseWatchedBot) -> Outcome<WatchedBot> {
    let NavwiseWatchedBot { number, team, position, nest, bits } = input(pointer, "bot")?;
    if bits >= 2 * NAVWISE_WATCH_ROBOT {
        return Err(fail(
            NAVWISE_ERROR_BAD_ARGUMENT,
            format_args!("the bot's bits {bits:#x} are not all known"),
        ));
    }
    if nest < -1 {
        return Err(fail(NAVWISE_ERROR_UNKNOWN_NEST, format_args!("there is no nest {nest}")));
    }
    let mut bot = WatchedBot::new(BotId::new(number.into())?, values::team(team)?, position.into());
    let has = |bit| bits & bit != 0;
    bot.errand = has(NAVWISE_WATCH_CARRIER)
        .then_some(Errand::Bomb)
        .or(nest.try_into().ok().map(Errand::Nest))
        .or(has(NAVWISE_WATCH_ROBOT).then_some(Errand::Attack));
    (bot.moving, bot.held, bot.fighting) =
        (has(NAVWISE_WATCH_MOVING), has(NAVWISE_WATCH_HELD), has(NAVWISE_WATCH_FIGHTING));
    Ok(bot)
}

/// Makes the watch ignore one bot, or stop ignoring it. Use this for a bot whose events you record yourself, or they
/// count twice. An ignored bot's spawns, deaths, stucks and turns return NAVWISE_NOTHING. The flag lasts across rounds
/// and meshes.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_watch_set_ignored(world: NavwiseWorld, bot: i32, ignored: i32) -> NavwiseStatus {
    with_world(world, |world| {
        world.watch_set_ignored(BotId::new(bot.into())?, ignored != 0);
        Ok(NAVWISE_OK)
    })
}

/// Gives the user id of the bot that a whole, untrimmed line of TF2's log calls stuck. Any other line is
/// NAVWISE_NOTHING, whatever a player has put into it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_watch_parse_stuck(line: *const c_char, userid: *mut u32) -> NavwiseStatus {
    guard(|| {
        let found = match string(line, "line") {
            // What others write to the log is no fault of the caller's.
            Err(failure) if failure.status == NAVWISE_ERROR_LIMIT => None,
            line => stuck_line_userid(&line?),
        };
        *output(userid, "userid")? = found.unwrap_or(0);
        Ok(if found.is_some() { NAVWISE_OK } else { NAVWISE_NOTHING })
    })
    .zero_on_error(userid)
}

/// Reports that a bot has spawned.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_watch_spawned(world: NavwiseWorld, bot: i32) -> NavwiseStatus {
    with_world(world, |world| {
        let bot = BotId::new(bot.into())?;
        world.watch_spawned(bot);
        Ok(if world.watch_ignores(bot) { NAVWISE_NOTHING } else { NAVWISE_OK })
    })
}

/// Reports a bot's death, which is charged to its area and written to the journal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_watch_died(
    world: NavwiseWorld,
    bot: *const NavwiseWatchedBot,
) -> NavwiseStatus {
    with_session(world, |session| {
        let bot = read(bot)?;
        if session.world.watch_ignores(bot.bot) {
            return Ok(NAVWISE_NOTHING);
        }
        let death = session.world.watch_died(&bot)?;
        note(session, death);
        Ok(NAVWISE_OK)
    })
}

/// Reports that the game calls a bot stuck, which is charged to its area and written to the journal. The status is
/// NAVWISE_NOTHING if the event repeats an episode, or the bot is dead, held, at spawn or at a gate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_watch_stuck(
    world: NavwiseWorld,
    bot: *const NavwiseWatchedBot,
) -> NavwiseStatus {
    with_session(world, |session| {
        let bot = read(bot)?;
        let Some(stuck) = session.world.watch_stuck(&bot)? else { return Ok(NAVWISE_NOTHING) };
        note(session, stuck);
        Ok(NAVWISE_OK)
    })
}

/// Ends a turn of a living robot; call it every `turn_interval` seconds. A turn with no bomb, no nest and no
/// NAVWISE_WATCH_ROBOT ends the robot's goal. NAVWISE_NOTHING unless it gives up, which gives a NAVWISE_ADVICE, records
/// a stuck, cools its nest down and goes into the journal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_watch_turn(
    world: NavwiseWorld,
    bot: *const NavwiseWatchedBot,
    advice: *mut i32,
) -> NavwiseStatus {
    with_session(world, |session| {
        let (bot, advice) = (read(bot)?, output(advice, "advice")?);
        let Some(give_up) = session.world.watch_turn(&bot)? else { return Ok(NAVWISE_NOTHING) };
        give_up.stuck.into_iter().chain([give_up.incident]).for_each(|incident| note(session, incident));
        *advice = give_up.advice as i32;
        Ok(NAVWISE_OK)
    })
    .zero_on_error(advice)
}

/// Lists places along the route of a robot that has given up, nearest first: move it to the first where it fits.
/// There are none unless `rescue` and `mode` are on.
///
/// - `bot`: the robot.
/// - `out`, `capacity`, `needed` (out): the positions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_watch_rescue_spots(
    world: NavwiseWorld,
    bot: *const NavwiseWatchedBot,
    out: *mut NavwiseVec3,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        let bot = read(bot)?;
        List::new(out, capacity, needed)?.fill(world.rescue_spots(&bot)?.into_iter().map(Into::into))
    })
    .zero_on_error(needed)
}

/// Lists the areas that should have a func_nav_avoid at their centre, a box of at most 4 units. Within a round the
/// list only grows at its end, up to `avoid_limit`. It is empty unless `avoid` and `mode` are on.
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
