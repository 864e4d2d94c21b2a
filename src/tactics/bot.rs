//! A bot: where it is and how it moves, and its spawns, deaths and stucks.

use navwise_core::tactics::{Bot, Place};
use navwise_core::{AreaId, BotId, World};

use crate::plumbing::*;

/// A position, and its area if the caller knows it. With `area` 0 it is on the nearest unblocked area.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwisePlace {
    pub area: u32,
    pub position: NavwiseVec3,
}

impl From<NavwisePlace> for Place {
    fn from(NavwisePlace { area, position }: NavwisePlace) -> Self {
        if area == 0 { Self::Point(position.into()) } else { Self::On(AreaId(area), position.into()) }
    }
}

/// A bot as it is now. Fill it with navwise_bot_init.
///
/// The fields from `step_height` on are its movement profile. A field that is -1 takes the value of
/// the setting with the same name.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NavwiseBot {
    pub struct_size: u32,
    /// From 0 to 255, or -1 for none. It needs one to reserve paths and to have goals.
    pub number: i32,
    /// With 0 it knows of no hazards or reservations, and may enter any spawn room.
    pub team: i32,
    /// The area it stands on; 0 for the nearest.
    pub area: u32,
    pub position: NavwiseVec3,
    /// Whether it may walk through smoke hazards.
    pub ignores_smoke: i32,
    pub step_height: f32,
    pub jump_height: f32,
    pub max_drop: f32,
    pub jump_multiplier: f32,
    pub ladder_multiplier: f32,
    pub crouch_multiplier: f32,
    pub avoid_multiplier: f32,
    pub waypoint_margin: f32,
    pub hull_width: f32,
    pub hull_height: f32,
    pub jump_length: f32,
}

const AS_SET: f32 = -1.0;

// SAFETY: it starts with `struct_size`, and holds only 4-byte numbers.
unsafe impl Options for NavwiseBot {}

impl Default for NavwiseBot {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            number: -1,
            team: 0,
            area: 0,
            position: NavwiseVec3::default(),
            ignores_smoke: 0,
            step_height: AS_SET,
            jump_height: AS_SET,
            max_drop: AS_SET,
            jump_multiplier: AS_SET,
            ladder_multiplier: AS_SET,
            crouch_multiplier: AS_SET,
            avoid_multiplier: AS_SET,
            waypoint_margin: AS_SET,
            hull_width: AS_SET,
            hull_height: AS_SET,
            jump_length: AS_SET,
        }
    }
}

pub(super) fn bot_id(number: i32) -> Outcome<BotId> {
    Ok(BotId::new(number.into())?)
}

/// -1 stands for no bot.
pub(super) fn optional_bot_id(number: i32) -> Outcome<Option<BotId>> {
    (number != -1).then(|| bot_id(number)).transpose()
}

pub(super) unsafe fn read_bot(world: &World, bot: *const NavwiseBot) -> Outcome<Bot> {
    let bot = options::read(bot, "bot")?;
    let settings = world.profile();
    let mut profile = settings;
    for (field, given) in [
        (&mut profile.step_height, bot.step_height),
        (&mut profile.jump_height, bot.jump_height),
        (&mut profile.max_drop, bot.max_drop),
        (&mut profile.jump_multiplier, bot.jump_multiplier),
        (&mut profile.ladder_multiplier, bot.ladder_multiplier),
        (&mut profile.crouch_multiplier, bot.crouch_multiplier),
        (&mut profile.avoid_multiplier, bot.avoid_multiplier),
        (&mut profile.waypoint_margin, bot.waypoint_margin),
        (&mut profile.hull_width, bot.hull_width),
        (&mut profile.hull_height, bot.hull_height),
        (&mut profile.jump_length, bot.jump_length),
    ] {
        if given != AS_SET {
            *field = given;
        }
    }
    Ok(Bot {
        place: NavwisePlace { area: bot.area, position: bot.position }.into(),
        id: optional_bot_id(bot.number)?,
        team: (bot.team != 0).then(|| values::team(bot.team)).transpose()?,
        ignores_smoke: bot.ignores_smoke != 0,
        profile: (profile != settings).then_some(profile),
    })
}

/// Reads a place that is given as an area, a position or both. It is `None` if the area is 0 and the position null.
pub(super) unsafe fn read_place(area: u32, position: *const NavwiseVec3) -> Outcome<Option<Place>> {
    Ok(match optional(position, || input(position, "position"))? {
        Some(position) => Some(NavwisePlace { area, position }.into()),
        None => (area != 0).then_some(Place::Area(AreaId(area))),
    })
}

pub(super) unsafe fn need_place(area: u32, position: *const NavwiseVec3) -> Outcome<Place> {
    read_place(area, position)?
        .ok_or_else(|| fail(NAVWISE_ERROR_BAD_POINTER, "`position` is NULL and `area` is 0"))
}

/// Fills a bot with the defaults: no number, no team and the settings' movement profile. `size` is sizeof(NavwiseBot).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_bot_init(bot: *mut NavwiseBot, size: usize) -> NavwiseStatus {
    guard(|| options::init(bot, size, "bot"))
}

/// Reports that a bot has spawned: it is alive, has all its patience, and has no goal, reservation or stuck episode.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_bot_spawned(world: NavwiseWorld, bot: i32) -> NavwiseStatus {
    with_world(world, |world| {
        world.bot_spawned(bot_id(bot)?);
        Ok(NAVWISE_OK)
    })
}

/// Reports that a bot has died: its goal and reservations end, and it is not stuck until it spawns again.
///
/// The death is charged to `area` or, if that is 0, to the area nearest `position`. The status is NAVWISE_NO_AREA if
/// there is none, or if `position` is NULL too, as for a bot that only left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_bot_died(
    world: NavwiseWorld,
    bot: i32,
    area: u32,
    position: *const NavwiseVec3,
) -> NavwiseStatus {
    with_world(world, |world| {
        Ok(world.bot_died(bot_id(bot)?, read_place(area, position)?)?.map_or(NAVWISE_NO_AREA, |_| NAVWISE_OK))
    })
}

/// Reports that the game calls a bot stuck. Pass on every such event. The status is NAVWISE_NOTHING if the event only
/// extends an episode, or the bot is dead, at spawn or off the mesh.
///
/// - `bot`: the bot's number, from 0 to 255.
/// - `area`: the area it is on, or 0 for the one nearest `position`.
/// - `position`: where it is. It may be NULL if `area` is given.
/// - `charged` (out): the area that a stuck was added to. It may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_bot_stuck(
    world: NavwiseWorld,
    bot: i32,
    area: u32,
    position: *const NavwiseVec3,
    charged: *mut u32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let place = need_place(area, position)?;
        let out = optional(charged, || output(charged, "charged"))?;
        found(
            world.bot_stuck(bot_id(bot)?, place)?.map(|area| area.0),
            out.unwrap_or(&mut 0),
            NAVWISE_NOTHING,
        )
    })
    .zero_on_error(charged)
}
