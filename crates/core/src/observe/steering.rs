//! The columns of schema 2 that a bot steers by: its two ways, and how far the mesh reaches around it.

use glam::{Vec2, Vec3};

use super::way::{Target, WayFinder};
use super::{Block, Player, columns};
use crate::level::Level;
use crate::mesh::{AreaIndex, Ray};
use crate::path::WaypointFinder;

/// One player's columns. They are 0 for one who is dead or off the mesh.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Steering {
    /// The area that they were worked out for.
    pub(super) area: Option<AreaIndex>,
    pub(super) objective_way: [f32; Block::ObjectiveWay.width()],
    pub(super) hatch_way: [f32; Block::HatchWay.width()],
    pub(super) reach: [f32; Block::Reach.width()],
}

impl Steering {
    pub(super) fn new(
        level: &Level,
        ways: &mut WayFinder,
        finder: &mut WaypointFinder,
        player: &Player,
        area: Option<AreaIndex>,
        objective: Option<(Vec3, AreaIndex)>,
    ) -> Self {
        let Some(area) = area.filter(|_| !player.dead) else {
            return Self::default();
        };
        let mut way = |target, goal: Option<(Vec3, AreaIndex)>| {
            columns::way(
                &goal
                    .and_then(|goal| ways.find(level, finder, player, area, target, goal))
                    .unwrap_or_default(),
            )
        };
        Self {
            area: Some(area),
            objective_way: way(Target::Objective, objective),
            hatch_way: way(Target::Hatch, level.hatch().zip(level.hatch_area())),
            reach: columns::reach(reach(level, player, area)),
        }
    }
}

/// How far a player could walk in a straight line: where it faces, and then at each eighth of a turn to the left.
fn reach(level: &Level, player: &Player, area: AreaIndex) -> [f32; 8] {
    let (mesh, agility) = (level.mesh(), level.settings().movement.agility());
    let closed = level.closed_to(Some(player.team));
    let from = mesh.quads[area].floor_point(player.body.position).truncate();
    let (sin, cos) = libm::sincosf(player.body.rotation.y.to_radians());
    let ahead = Vec2::new(cos, sin);
    let aslant = (ahead + ahead.perp()) * std::f32::consts::FRAC_1_SQRT_2;
    let left_half = [ahead, aslant, ahead.perp(), aslant.perp()];
    std::array::from_fn(|eighth| {
        let direction = if eighth < 4 { left_half[eighth] } else { -left_half[eighth - 4] };
        let ray = Ray { from, area, direction, length: columns::MAX_REACH };
        mesh.cast(ray, &agility, |area| !closed[area.get()]).0
    })
}

#[cfg(test)]
#[path = "steering_test.rs"]
mod tests;
