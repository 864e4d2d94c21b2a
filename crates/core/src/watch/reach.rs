//! Who can get where: robots to a defender or a bomb, and defenders to a robot.

use std::cell::OnceCell;

use glam::Vec3;

use super::facts::Robot;
use super::memory::Memory;
use crate::field::{Direction, Field};
use crate::level::Level;
use crate::mesh::{AreaIndex, Via};
use crate::player::Team;

/// A defender who is further than this from any floor that a robot can walk to is on a perch.
const PERCH_GAP: f32 = 40.0;
/// A robot that finds no path to a defender walks to about the nearest place, and on into the wall.
const PERCH_SLACK: f32 = 400.0;
/// A robot this near to a floor that defenders can walk on can probably be shot from there.
const SHOT_RANGE: f32 = 500.0;
/// Further than any map is wide.
const ANYWHERE: f32 = 1e5;

/// The areas of a team's spawn points.
pub(super) fn spawn_areas(level: &Level, team: Team) -> Vec<AreaIndex> {
    let points = level.spawn_points().iter().filter(|(own, _)| *own == team);
    points.filter_map(|&(_, point)| level.any_area_at(point)).collect()
}

/// Whether a robot has come as near as it can to a defender whom it cannot reach. Most robots chase a defender
/// whether or not there is a way.
pub(super) fn is_under_a_perch(level: &Level, memory: &Memory, defenders: &[Vec3]) -> bool {
    let (Some(robot), Some(area)) = (memory.robot, memory.area) else { return false };
    if defenders.is_empty() || !memory.has_route(level) {
        return false;
    }
    let walks = level.flood(&[area], Direction::From, Some(robot.team));
    let can_walk_to = |area| walks.get(area).is_some() && !level.in_spawn_room(area, robot.team.other());
    defenders.iter().any(|&defender| {
        let nearest = level.mesh().nearest(defender, ANYWHERE, can_walk_to);
        let gap =
            nearest.map_or(0.0, |area| level.mesh().quads[area].floor_point(defender).distance(defender));
        gap > PERCH_GAP && robot.position.distance(defender) <= gap + PERCH_SLACK
    })
}

/// Where the defenders can walk. The flood is made when it is first needed.
pub(super) struct PlayersReach<'a> {
    level: &'a Level,
    walks: OnceCell<Field>,
}

impl<'a> PlayersReach<'a> {
    pub(super) fn new(level: &'a Level) -> Self {
        Self { level, walks: OnceCell::new() }
    }

    fn has(&self, area: AreaIndex) -> bool {
        let flood = || {
            let mut starts = spawn_areas(self.level, Team::Red);
            starts.extend(self.level.hatch_area());
            self.level.flood(&starts, Direction::From, Some(Team::Red))
        };
        self.walks.get_or_init(flood).get(area).is_some()
    }

    /// Whether the defenders can surely kill a robot where it is. It is invulnerable in its spawn room.
    pub(super) fn can_kill(&self, memory: &Memory) -> bool {
        !memory.is_in_spawn(self.level)
            && (memory.hurt_at >= memory.placed_at
                || memory.look.is_some_and(|look| look.sees_enemy)
                || memory.area.is_some_and(|area| memory.is_on_mesh && self.has(area)))
    }

    /// Whether they might, from a place nearby.
    pub(super) fn may_kill(&self, memory: &Memory) -> bool {
        let is_near = |robot: Robot| {
            self.level.mesh().nearest(robot.position, SHOT_RANGE, |area| self.has(area)).is_some()
        };
        self.can_kill(memory) || (!memory.is_in_spawn(self.level) && memory.robot.is_some_and(is_near))
    }
}

/// The walks from the robots' spawn points around what is blocked for them; `None` while they have no spawn point.
pub(super) fn from_robots_spawn(level: &Level) -> Option<Field> {
    let starts = spawn_areas(level, Team::Blue);
    (!starts.is_empty()).then(|| level.flood(&starts, Direction::From, Some(Team::Blue)))
}

/// The nearest place where the game lets a bomb lie, and from which it can be carried on to the hatch.
///
/// The game allows the areas outside spawn rooms to which robots can walk from their spawn without a jump.
pub(super) fn nearest_legal_place(level: &Level, position: Vec3) -> Option<Vec3> {
    let (mesh, movement) = (level.mesh(), &level.settings().movement);
    let (mut is_reached, mut open) = (vec![false; mesh.area_count()], spawn_areas(level, Team::Blue));
    while let Some(area) = open.pop() {
        if !std::mem::replace(&mut is_reached[area.get()], true) {
            let steps = mesh.edges(area).iter().filter(|edge| matches!(edge.via, Via::Side(_)));
            open.extend(steps.filter(|edge| edge.seam.rise <= movement.step_height).map(|edge| edge.to));
        }
    }
    let is_legal = |area: AreaIndex| {
        is_reached[area.get()]
            && !level.in_any_spawn_room(area)
            && !level.blocked().contains(area, None)
            && level.hatch_area() != Some(area)
            && level.unblocked_field().get(area).is_some()
    };
    mesh.nearest(position, ANYWHERE, is_legal).map(|area| mesh.centers[area])
}
