//! Whether a walk in a straight line stays on the mesh.

use glam::Vec3;

use crate::bot::{Bot, Place};
use crate::error::Result;
use crate::level::Level;
use crate::mesh::{AreaId, Ray};

/// A bot stands up to this far beyond the mesh's edge, since its box still rests on the floor there.
const OVERHANG: f32 = 25.0;

/// How far a straight walk gets.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct StraightWalk {
    /// Whether it gets all the way.
    pub is_clear: bool,
    /// The last point of the floor that it reaches; the bot's own position if that is off the mesh.
    pub end: Vec3,
    /// The area of that point.
    pub area: Option<AreaId>,
}

pub(crate) fn straight_walk(level: &Level, bot: &Bot, goal: Place) -> Result<StraightWalk> {
    let ((at, profile), goal, mesh) = (bot.locate(level)?, goal.resolve_goal(level)?, level.mesh());
    let start = at.area.map(|area| (area, mesh.quads[area].floor_point(at.position).truncate()));
    let Some((area, from)) = start.filter(|(_, from)| from.distance(at.position.truncate()) <= OVERHANG)
    else {
        return Ok(StraightWalk { is_clear: false, end: at.position, area: None });
    };
    let line = goal.position.truncate() - from;
    let ray = Ray { from, area, direction: line.normalize_or_zero(), length: line.length() };
    let (walked, last) = mesh.cast(ray, &profile.agility(), |area| !level.is_closed(area, bot.team));
    let end = if walked == ray.length { goal.position } else { (from + ray.direction * walked).extend(0.0) };
    let end = mesh.quads[last].floor_point(end);
    // The goal's own area tells its floor from those above and below it.
    let is_on_its_floor = goal.area.is_some_and(|area| {
        area == last || (mesh.quads[area].floor_point(end).z - end.z).abs() < profile.step_height
    });
    Ok(StraightWalk { is_clear: walked == ray.length && is_on_its_floor, end, area: Some(mesh.id_of(last)) })
}
