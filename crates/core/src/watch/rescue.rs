//! Where to put a robot that has given up.

use glam::Vec3;

use super::WatchedBot;
use super::goals::Destination;
use crate::error::Result;
use crate::field::Direction;
use crate::level::Level;
use crate::nest::Nests;
use crate::settings::Mode;
use crate::tactics::{Bot, GoalKind, PathRequest, Tactics};

pub(super) fn rescues_are_on(level: &Level) -> bool {
    level.settings().watch.rescue && level.settings().steering.mode == Mode::On
}

pub(crate) fn rescue_spots(
    level: &Level,
    nests: &Nests,
    tactics: &mut Tactics,
    bot: &WatchedBot,
) -> Result<Vec<Vec3>> {
    let (mesh, settings) = (level.mesh(), level.settings());
    let is_on = rescues_are_on(level);
    let Some(to) = Destination::of(level, nests, bot)?.filter(|_| is_on) else { return Ok(Vec::new()) };
    let reach = settings.watch.rescue_distance;

    // A robot that was knocked onto a roof or into a pit has no route, so it starts from the nearest area with one.
    let way = level.flood(to.area.as_slice(), Direction::To, Some(bot.team));
    let is_open = |area| way.get(area).is_some() && !level.in_spawn_room(area, bot.team.other());
    let Some(start) = mesh.nearest(bot.position, reach, is_open) else { return Ok(Vec::new()) };
    let is_elsewhere = level.any_area_at(bot.position) != Some(start)
        || mesh.quads[start].floor_point(bot.position).distance(bot.position)
            >= settings.movement.jump_height;
    let mut spots = Vec::new();
    spots.extend((is_elsewhere && level.penalty(start).stucks == 0).then(|| mesh.centers[start]));

    let from = Bot::new(bot.bot, bot.team, mesh.id_of(start));
    spots.extend(rescue_candidates(level, tactics, &from, to.position)?);
    // This is for an engineer that is trapped in the nest's own area. The game teleports engineers there too.
    spots.extend(matches!(to.kind, GoalKind::Nest(_)).then_some(to.position));

    // A winding route comes back within reach much further on, and that would be a short cut.
    let near = spots.into_iter().take_while(|spot| spot.distance(bot.position) <= reach);
    // The bottom of a robot's box is flat, so on a slope it would be in the ground without the lift.
    Ok(near.map(|spot| spot + Vec3::Z * settings.movement.step_height).collect())
}

/// The centres of the areas along a bot's path, after its own, that have no stuck and are no hazard to it.
fn rescue_candidates(level: &Level, tactics: &mut Tactics, bot: &Bot, goal: Vec3) -> Result<Vec<Vec3>> {
    let request = PathRequest { waypoints: false, ..PathRequest::to(goal) };
    let path = tactics.find_path(level, bot, &request, [])?;
    let areas = path.areas.iter().skip(1).filter_map(|&id| level.mesh().find(id));
    let safe = areas.filter(|&area| level.penalty(area).stucks == 0 && !bot.has_hazard_at(level, area));
    Ok(safe.map(|area| level.mesh().centers[area]).collect())
}

#[cfg(test)]
#[path = "rescue_test.rs"]
mod tests;
