//! The four searches for somewhere safer.

use navwise_core::tactics::{Bot, Found, Place, Search, Skip};
use navwise_core::{Error, Sight, Vec3, World, limits};

use super::bot::{NavwiseBot, NavwisePlace, read_bot};
use crate::plumbing::*;

/// The next cover on the way to a goal, from one threat.
pub const NAVWISE_SEARCH_ATTACK: i32 = 0;
/// The area that the fewest of up to 256 threats see.
pub const NAVWISE_SEARCH_RETREAT: i32 = 1;
/// The nearest area that is far from a grenade and hidden from it. The grenade is the one threat.
pub const NAVWISE_SEARCH_GRENADE: i32 = 2;
/// A way out of a hazard. It takes no threat.
pub const NAVWISE_SEARCH_ESCAPE: i32 = 3;

/// In an attack: the bot's own area, or one that is no nearer the goal.
pub const NAVWISE_SKIP_NO_NEARER: i32 = 0;
/// Too close to the grenade.
pub const NAVWISE_SKIP_TOO_CLOSE: i32 = 1;
/// Completely visible to the threat in an attack; visible at all to a grenade.
pub const NAVWISE_SKIP_EXPOSED: i32 = 2;
/// A hazard to the bot.
pub const NAVWISE_SKIP_HAZARD: i32 = 3;
/// Stuck-prone.
pub const NAVWISE_SKIP_STUCK_PRONE: i32 = 4;

same_numbers! {
    NAVWISE_SKIP_NO_NEARER = Skip::NoNearer, NAVWISE_SKIP_TOO_CLOSE = Skip::TooClose,
    NAVWISE_SKIP_EXPOSED = Skip::Exposed, NAVWISE_SKIP_HAZARD = Skip::Hazard,
    NAVWISE_SKIP_STUCK_PRONE = Skip::StuckProne,
}

/// What a search found.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseFound {
    /// The pick; 0 for none.
    pub area: u32,
    /// Its centre.
    pub position: NavwiseVec3,
    /// The travel distance to it.
    pub distance: f32,
    /// How many of the threats may see it.
    pub seen_by: u32,
    /// How many areas were looked at; 0 for a bot off the mesh.
    pub visited: u32,
    /// How many of them could not be picked: the sum of the next five, one for each NAVWISE_SKIP.
    pub skipped: u32,
    pub no_nearer: u32,
    pub too_close: u32,
    pub exposed: u32,
    pub hazard: u32,
    pub stuck_prone: u32,
}

/// An area that a search could not pick.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseSkipped {
    pub area: u32,
    /// A NAVWISE_SKIP.
    pub reason: i32,
}

/// How many threats a kind of search takes; `None` for any number.
fn threats_of(kind: i32) -> Outcome<Option<usize>> {
    match kind {
        NAVWISE_SEARCH_ATTACK | NAVWISE_SEARCH_GRENADE => Ok(Some(1)),
        NAVWISE_SEARCH_RETREAT => Ok(None),
        NAVWISE_SEARCH_ESCAPE => Ok(Some(0)),
        _ => Err(fail(NAVWISE_ERROR_BAD_ARGUMENT, format_args!("{kind} is not a known kind of search"))),
    }
}

fn search_of(kind: i32, threats: &[Place], goal: Vec3) -> Search<'_> {
    match (kind, threats) {
        (NAVWISE_SEARCH_ATTACK, &[threat]) => Search::Attack { threat, goal },
        (NAVWISE_SEARCH_GRENADE, &[grenade]) => Search::Grenade { grenade },
        (NAVWISE_SEARCH_RETREAT, _) => Search::Retreat { threats },
        _ => Search::Escape,
    }
}

fn with_own_sight<'a>(
    world: &'a mut World,
    bot: &Bot,
    search: Search<'_>,
    threats: usize,
    sights: &[i32],
) -> Outcome<&'a Found> {
    let areas = world.search_areas(bot, search)?.len();
    if sights.len() != threats * areas {
        let cause = format!(
            "{threats} threats and {areas} areas take {} sights, not {}",
            threats * areas,
            sights.len()
        );
        return Err(fail(NAVWISE_ERROR_BAD_ARGUMENT, cause));
    }
    sights.iter().try_for_each(|&sight| variant(Sight::ALL, sight, "sight").map(drop))?;
    Ok(world.search_with_sight(bot, search, |look| {
        Sight::ALL[sights[look.threat * areas + look.order] as usize]
    })?)
}

/// Searches around a bot for somewhere safer. The status is NAVWISE_NO_AREA if no area qualifies.
///
/// - `bot`: the bot that searches.
/// - `kind`: a NAVWISE_SEARCH.
/// - `goal`: where an attack should lead. The other searches ignore it, and it may then be NULL.
/// - `threats`, `threat_count`: one threat for an attack or a grenade, up to 256 for a retreat, and none for an
///   escape.
/// - `sights`, `sight_count`: NULL and 0 to use the mesh's visibility. Otherwise, for each threat in turn, the
///   NAVWISE_SIGHT of each area that navwise_search_areas lists.
/// - `found` (out): the pick, and how many areas were skipped for each reason.
/// - `skipped`, `skipped_capacity` (out): the skipped areas, nearest first, for overlays. They may be NULL and 0. It
///   is not an error if some do not fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_search_run(
    world: NavwiseWorld,
    bot: *const NavwiseBot,
    kind: i32,
    goal: *const NavwiseVec3,
    threats: *const NavwisePlace,
    threat_count: usize,
    sights: *const i32,
    sight_count: usize,
    found: *mut NavwiseFound,
    skipped: *mut NavwiseSkipped,
    skipped_capacity: usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        // The goal may lie in `found`, from the search before.
        let goal = if kind == NAVWISE_SEARCH_ATTACK { point(goal, "goal")? } else { Vec3::ZERO };
        let (bot, out) = (read_bot(world, bot)?, output(found, "found")?);
        if let Some(wanted) = threats_of(kind)?.filter(|&wanted| wanted != threat_count) {
            let cause = format!("`threat_count` must be {wanted} for this search, not {threat_count}");
            return Err(fail(NAVWISE_ERROR_BAD_ARGUMENT, cause));
        }
        let mut room = [Place::Point(Vec3::ZERO); limits::BOTS];
        let places =
            room.get_mut(..threat_count).ok_or(Error::Limit { what: "threats", limit: limits::BOTS })?;
        places
            .iter_mut()
            .zip(items(threats, threat_count, "threats")?)
            .for_each(|(place, &threat)| *place = threat.into());
        let search = search_of(kind, places, goal);
        let mut count = 0;
        let skipped = List::new(skipped, skipped_capacity, &mut count)?;
        let found = match items(sights, sight_count, "sights")? {
            _ if sights.is_null() => world.search(&bot, search)?,
            sights => with_own_sight(world, &bot, search, threat_count, sights)?,
        };
        *out = NavwiseFound {
            visited: found.visited,
            skipped: found.skipped.len() as u32,
            no_nearer: found.count(Skip::NoNearer),
            too_close: found.count(Skip::TooClose),
            exposed: found.count(Skip::Exposed),
            hazard: found.count(Skip::Hazard),
            stuck_prone: found.count(Skip::StuckProne),
            ..NavwiseFound::default()
        };
        let listed = found.skipped.iter().take(skipped_capacity);
        skipped.fill(listed.map(|&(area, reason)| NavwiseSkipped { area: area.0, reason: reason as i32 }))?;
        let Some(pick) = found.pick else { return Ok(NAVWISE_NO_AREA) };
        (out.area, out.position, out.distance, out.seen_by) =
            (pick.area.0, pick.position.into(), pick.distance, pick.seen_by);
        Ok(NAVWISE_OK)
    })
    .zero_on_error(found)
}

/// Lists the areas that a NAVWISE_SEARCH would look at, nearest first, for a caller that works out sight itself.
///
/// - `bot`: the bot that would search.
/// - `kind`: a NAVWISE_SEARCH.
/// - `out`, `capacity`, `needed` (out): the areas' ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_search_areas(
    world: NavwiseWorld,
    bot: *const NavwiseBot,
    kind: i32,
    out: *mut u32,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        let list = List::new(out, capacity, needed)?;
        let bot = read_bot(world, bot)?;
        threats_of(kind)?;
        // Which areas are looked at does not depend on the threats or the goal.
        let threats = [bot.place];
        list.fill(world.search_areas(&bot, search_of(kind, &threats, Vec3::ZERO))?.map(|area| area.0))
    })
    .zero_on_error(needed)
}
