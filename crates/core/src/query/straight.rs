//! Whether a walk in a straight line stays on the mesh.

use glam::{Vec2, Vec3};

use super::Queries;
use crate::astar::{AStar, SearchGraph};
use crate::bot::{Bot, Place};
use crate::error::Result;
use crate::level::Level;
use crate::mesh::{AreaId, AreaIndex, Via};
use crate::player::Team;

/// Linked areas often do not touch. A gap up to the step at which the game samples its mesh is still floor.
const GAP: f32 = 25.0;
/// A line along an area's edge is on the area, whatever the rounding.
const SLACK: f32 = 0.05;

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

/// The areas under a line, joined by the links that take no jump or drop.
struct Line<'a> {
    level: &'a Level,
    team: Option<Team>,
    step_height: f32,
    start: Vec2,
    /// Zero for a line of no length.
    direction: Vec2,
    length: f32,
}

impl Line<'_> {
    /// The distances along the line at which it enters and leaves an area, as seen from above.
    fn span(&self, area: AreaIndex) -> Option<(f32, f32)> {
        let (low, high) = self.level.mesh().quads[area].bounds();
        let (mut enters, mut leaves) = (0f32, self.length);
        for axis in 0..2 {
            let (low, high) = (low[axis] - SLACK - self.start[axis], high[axis] + SLACK - self.start[axis]);
            if self.direction[axis] != 0.0 {
                let (a, b) = (low / self.direction[axis], high / self.direction[axis]);
                (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (enters <= leaves).then_some((enters, leaves))
    }
}

impl SearchGraph for Line<'_> {
    fn neighbors(&self, from: AreaIndex) -> impl Iterator<Item = (AreaIndex, f32)> {
        let leaves = self.span(from).map_or(0.0, |span| span.1);
        let onward = self.level.mesh().edges(from).iter().filter(move |edge| {
            matches!(edge.via, Via::Side(_))
                && (edge.rise.abs() < self.step_height || edge.rise == 0.0)
                && self
                    .span(edge.to)
                    .is_some_and(|next| next.0 <= leaves + GAP && next.1 >= leaves - 4.0 * SLACK)
        });
        onward.map(|edge| (edge.to, edge.length))
    }

    fn entry_cost(&self, area: AreaIndex) -> f32 {
        if self.level.is_closed(area, self.team) { f32::INFINITY } else { 0.0 }
    }

    fn heuristic(&self, _: AreaIndex) -> f32 {
        0.0
    }
}

impl Queries {
    pub(crate) fn straight_walk(&mut self, level: &Level, bot: &Bot, goal: Place) -> Result<StraightWalk> {
        let (at, profile) = bot.locate(level)?;
        let goal = goal.resolve(level, bot.team, "the goal's position")?;
        let mesh = level.mesh();
        let is_over = |area: AreaIndex, point: Vec3| {
            mesh.quads[area].floor_point(point).truncate().distance(point.truncate()) <= GAP
        };
        let Some(first) = at.area.filter(|&area| is_over(area, at.position)) else {
            return Ok(StraightWalk { is_clear: false, end: at.position, area: None });
        };
        // A bot stands a little beyond the mesh's edge at times, since its box still rests on the floor there.
        let start = mesh.quads[first].floor_point(at.position).truncate();
        let (direction, length) = (goal.position.truncate() - start).normalize_and_length();
        let direction = if length > 0.0 { direction } else { Vec2::ZERO };
        let line = Line { level, team: bot.team, step_height: profile.step_height, start, direction, length };

        let (mut furthest, mut last, mut is_clear) = (0.0, first, false);
        AStar::made(&mut self.astar, mesh).explore(&line, first, |area, _| {
            let leaves = line.span(area).map_or(0.0, |span| span.1);
            // The goal's own area tells its floor from those above and below it.
            is_clear = Some(area) == goal.area && leaves >= length;
            if is_clear || leaves > furthest {
                (furthest, last) = (leaves, area);
            }
            !is_clear
        });
        let end = if is_clear { goal.position } else { (start + direction * furthest).extend(0.0) };
        Ok(StraightWalk { is_clear, end: mesh.quads[last].floor_point(end), area: Some(mesh.id_of(last)) })
    }
}
