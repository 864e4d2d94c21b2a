//! The way from a player to the objective or to the hatch.
//!
//! Unlike a follower it has no memory, so that the same state gives the same values everywhere. It also pays no
//! penalties, which lets a whole team share one flood of the mesh.

use glam::{Vec2, Vec3};

use super::motion::bearing;
use super::{Body, Player};
use crate::bot::Profile;
use crate::field::{Field, WalkGraph};
use crate::level::Level;
use crate::mesh::{AreaIndex, Edge};
use crate::path::{Move, Waypoint, WaypointFinder};
use crate::player::Team;

/// The line is pulled taut through this many areas. The rest of its length is measured from centre to centre.
const LOOK_AHEAD_AREAS: usize = 16;
/// A waypoint this near counts as passed.
const PASSED: f32 = 16.0;
/// A jump, a drop or a crouch that starts within this distance is part of the next step.
const NEXT_STEP: f32 = 32.0;

/// What a way leads to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Target {
    Objective,
    Hatch,
}

/// The way as one player sees it. With no way, all is 0.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Way {
    pub(super) found: bool,
    /// From the player's facing to the next waypoint, in radians and positive to the left.
    pub(super) angle: f32,
    /// The same as a unit vector: forward, and to the right.
    pub(super) direction: [f32; 2],
    pub(super) waypoint_distance: f32,
    pub(super) distance: f32,
    pub(super) jump: bool,
    pub(super) drop: bool,
    pub(super) crouch: bool,
}

/// One team's links, and its costs to each [`Target`] with the area that they were flooded from.
#[derive(Debug)]
struct TeamFields {
    /// The level's revision and the profile that the links were priced under.
    priced_for: (u64, Profile),
    graph: WalkGraph,
    floods: [Option<(AreaIndex, Field)>; 2],
}

/// Finds ways, and keeps each flood until its target moves to another area or the level changes.
#[derive(Debug, Default)]
pub(super) struct WayFinder {
    teams: [Option<TeamFields>; 2],
    corridor: Vec<AreaIndex>,
    finder: WaypointFinder,
    waypoints: Vec<Waypoint>,
}

fn link_cost(level: &Level, profile: &Profile, team: Team, edge: &Edge) -> Option<f32> {
    profile.cost(level.mesh(), edge).filter(|_| !level.is_closed(edge.to, Some(team)))
}

impl WayFinder {
    /// The way of a player who is on `area` to `goal`, a position with its area.
    pub(super) fn find(
        &mut self,
        level: &Level,
        player: &Player,
        area: AreaIndex,
        target: Target,
        (goal, goal_area): (Vec3, AreaIndex),
    ) -> Option<Way> {
        let (mesh, team) = (level.mesh(), player.team);
        let profile = Profile::of(level).with_body(mesh);
        let priced_for = (level.revision(), profile);
        let fields = &mut self.teams[team.index()];
        fields.take_if(|fields| fields.priced_for != priced_for);
        let fields = fields.get_or_insert_with(|| TeamFields {
            priced_for,
            graph: WalkGraph::priced(mesh, |edge| link_cost(level, &profile, team, edge)),
            floods: [None, None],
        });
        let flood = &mut fields.floods[target as usize];
        flood.take_if(|(source, _)| *source != goal_area);
        let (_, field) = flood.get_or_insert_with(|| (goal_area, fields.graph.flood(&[goal_area], &[])));

        let goal = mesh.quads[goal_area].floor_point(goal);
        self.corridor.clear();
        self.corridor.push(area);
        let (mut here, mut end, mut rest) = (area, goal, 0.0);
        while here != goal_area {
            let links = mesh.edges(here).iter();
            let next = field.downhill(
                here,
                links.filter_map(|edge| Some((edge.to, link_cost(level, &profile, team, edge)?))),
            )?;
            if self.corridor.len() < LOOK_AHEAD_AREAS {
                self.corridor.push(next);
            } else {
                end = mesh.centers[self.corridor[LOOK_AHEAD_AREAS - 1]];
                rest +=
                    mesh.centers[here].distance(if next == goal_area { goal } else { mesh.centers[next] });
            }
            here = next;
        }
        self.waypoints.clear();
        self.finder.pull(mesh, &profile, &self.corridor, [player.body.position, end], &mut self.waypoints);
        let legs = self.waypoints.windows(2).map(|leg| leg[0].position.distance(leg[1].position));
        Some(Way { distance: legs.sum::<f32>() + rest, ..next_step(player, &self.waypoints)? })
    }
}

/// Reads the next step off a line that starts under the player.
fn next_step(player: &Player, line: &[Waypoint]) -> Option<Way> {
    let Body { position, .. } = player.body;
    let offset = |waypoint: &Waypoint| (waypoint.position - position).truncate();
    let last = line.len().checked_sub(1)?;
    let is_passed = |&index: &usize| {
        let (here, next) = (&line[index], &line[index + 1]);
        // The run-up to a ledge starts behind a bot that is already on the ledge, and must not call it back.
        let is_run_up = here.leave_by != Move::Walk || next.leave_by != Move::Walk;
        let along = (next.position - here.position).truncate().normalize_or(Vec2::ZERO);
        let is_on_leg = along.dot(offset(here)) < 0.0 && along.perp_dot(offset(here)).abs() < PASSED;
        index == 0 || offset(here).length() < PASSED || is_run_up && is_on_leg
    };
    let ahead = (0..last).find(|index| !is_passed(index)).unwrap_or(last);
    let near = line[ahead..].iter().take_while(|waypoint| offset(waypoint).length() < NEXT_STEP).count();
    let step = &line[..ahead + near];
    let is_jumping_up = step.iter().any(|waypoint| waypoint.leave_by == Move::Jump && !waypoint.over_gap);

    let [angle, waypoint_distance] = bearing(&player.body, line[ahead].position);
    let (sin, cos) = libm::sincosf(angle);
    Some(Way {
        found: true,
        angle,
        direction: if offset(&line[ahead]) == Vec2::ZERO { [0.0; 2] } else { [cos, 0.0 - sin] },
        waypoint_distance,
        distance: 0.0,
        jump: step.iter().any(|waypoint| waypoint.leave_by == Move::Jump) && player.on_ground,
        // A drop's waypoint hangs well past the ledge, so it counts as soon as its run-up does.
        drop: line.iter().take(ahead + near + 1).any(|waypoint| waypoint.leave_by == Move::Drop),
        crouch: step.iter().any(|waypoint| waypoint.crouch) || is_jumping_up && !player.on_ground,
    })
}
