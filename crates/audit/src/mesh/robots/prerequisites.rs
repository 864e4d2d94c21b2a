//! The `func_nav_prerequisite` volumes that send a robot somewhere.

use navwise_core::{Area, Vec3};
use navwise_maps::{Bounds, Entity, State};

use crate::avoid::Robot;
use crate::mesh::filters::{self, named};
use crate::{Result, within};

/// The `Task` that sends a robot to an entity. Those that destroy or wait move nobody.
const MOVE_TO_ENTITY: f32 = 2.0;
/// Real maps have a few dozen.
const MAX_PREREQUISITES: usize = 1000;

/// Whether an entity is a prerequisite that sends bots to another.
pub(crate) fn sends_bots(entity: &Entity) -> bool {
    &*entity.class == "func_nav_prerequisite" && entity.number("Task") == MOVE_TO_ENTITY
}

/// An enabled prerequisite whose goal is on the mesh.
pub(super) struct Prerequisite<'a> {
    pub(super) entity: &'a Entity,
    /// The areas that touch its box. A robot that steps on one is sent to the goal.
    pub(super) areas: Vec<Area<'a>>,
    /// The areas that the game may pick as the goal, nearest the target's middle first; never empty.
    pub(super) goals: Vec<Area<'a>>,
}

impl<'a> Prerequisite<'a> {
    pub(super) fn all(state: &'a State) -> Result<Vec<Self>> {
        let (map, mut all, mut count) = (state.map(), Vec::new(), 0);
        for (index, entity) in map.entities.iter().enumerate() {
            let sends = sends_bots(entity);
            let Some(bounds) = entity.bounds.filter(|_| sends && state.is_enabled(index)) else { continue };
            count += 1;
            within(count, MAX_PREREQUISITES, "enabled prerequisites")?;
            let Some(target) = named(&map.entities, entity.key("Entity")) else { continue };
            let goals = goals(state, target)?;
            if !goals.is_empty() {
                all.push(Self { entity, areas: map.mesh.areas_in_box(bounds.min, bounds.max)?, goals });
            }
        }
        Ok(all)
    }

    /// A filter of a class that is not known here is taken to let nobody pass.
    pub(super) fn applies_to(&self, robot: &Robot, entities: &[Entity]) -> bool {
        filters::lets_through(self.entity, robot, entities).unwrap_or(false)
    }
}

/// The game drops a random point of the top of the target's box to the ground. With no area there it lets the robot go.
fn goals<'a>(state: &'a State, target: &Entity) -> Result<Vec<Area<'a>>> {
    const DEEPEST: f32 = 10_000.0;
    /// The game looks for the ground from a little above the point.
    const ABOVE: f32 = 36.0;
    // A brush entity whose shape is not kept has no known place.
    if target.bounds.is_none() && target.origin == Vec3::ZERO {
        return Ok(Vec::new());
    }
    let Bounds { min, max } = target.bounds.unwrap_or(Bounds { min: target.origin, max: target.origin });
    let under = state.map().mesh.areas_in_box(min - Vec3::Z * DEEPEST, max + Vec3::Z * ABOVE)?;
    let covers = |upper: &Area, lower: &Area| {
        let point = lower.quad().floor_point(min.midpoint(max));
        let above = upper.quad().floor_point(point);
        above.truncate() == point.truncate() && above.z > point.z + ABOVE
    };
    // Bounds the pairs under a huge target.
    let highest = |area: &&Area| !under.iter().take(1000).any(|upper| covers(upper, area));
    let mut goals: Vec<_> = under.iter().filter(highest).copied().collect();
    let middle = min.midpoint(max).with_z(max.z);
    goals.sort_by_cached_key(|area| area.quad().floor_point(middle).distance(middle).to_bits());
    Ok(goals)
}
