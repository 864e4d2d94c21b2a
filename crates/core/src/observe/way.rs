//! The way from a player to the objective or to the hatch.
//!
//! Unlike a follower it has no memory, so that the same state gives the same values everywhere. It also pays no
//! penalties, which lets a whole team share one flood of the mesh.

use glam::{Vec2, Vec3};

use super::motion::bearing;
use super::{Body, Player};
use crate::astar::Buckets;
use crate::bot::Profile;
use crate::field::WalkGraph;
use crate::level::Level;
use crate::mesh::{AreaIndex, Mesh};
use crate::path::{Move, Waypoint, WaypointFinder};
use crate::player::Team;

/// The line is pulled taut through this many areas. The rest of its length is measured from centre to centre.
const LOOK_AHEAD_AREAS: usize = 16;
/// More than a line through those areas has on any real mesh.
const MOST_WAYPOINTS: usize = 256;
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

/// Every area's way to one goal, for one team.
#[derive(Debug)]
struct Flood {
    /// The goal, and the level's revision.
    made_for: Option<(AreaIndex, u64)>,
    ways: Buckets,
}

/// The links as one profile prices them, with the floods along them.
#[derive(Debug)]
struct Floods {
    profile: Profile,
    graph: WalkGraph,
    /// By [`Team::index`] and [`Target`].
    floods: [[Flood; 2]; 2],
    /// At one revision of the level: whether the same areas are closed to both teams, which then share their floods.
    teams_are_alike: Option<(u64, bool)>,
}

impl Floods {
    fn new(mesh: &Mesh, profile: Profile) -> Self {
        let flood = |_| Flood { made_for: None, ways: Buckets::new(mesh.area_count()) };
        Self {
            profile,
            graph: WalkGraph::priced(mesh, |edge| profile.cost(mesh, edge)),
            floods: std::array::from_fn(|_| std::array::from_fn(flood)),
            teams_are_alike: None,
        }
    }

    /// Floods the mesh only if the target has moved to another area, or the level has changed.
    fn toward(&mut self, level: &Level, team: Team, target: Target, goal: AreaIndex) -> &Buckets {
        let (revision, closed) = (level.revision(), level.closed_to(Some(team)));
        self.teams_are_alike.take_if(|(checked_at, _)| *checked_at != revision);
        let compare = || (revision, closed == level.closed_to(Some(team.other())));
        let is_shared = self.teams_are_alike.get_or_insert_with(compare).1;
        let flood = &mut self.floods[if is_shared { 0 } else { team.index() }][target as usize];
        if flood.made_for.replace((goal, revision)) != Some((goal, revision)) {
            flood.ways.flood(self.graph.rows(), &[goal], closed);
        }
        &flood.ways
    }
}

/// Finds ways, in memory that is made for the first frame and reused.
#[derive(Debug, Default)]
pub(super) struct WayFinder {
    floods: Option<Floods>,
    corridor: Vec<AreaIndex>,
    waypoints: Vec<Waypoint>,
}

impl WayFinder {
    /// The way of a player who is on `area` to `goal`, a position with its area.
    pub(super) fn find(
        &mut self,
        level: &Level,
        finder: &mut WaypointFinder,
        player: &Player,
        area: AreaIndex,
        target: Target,
        (goal, goal_area): (Vec3, AreaIndex),
    ) -> Option<Way> {
        let (mesh, team) = (level.mesh(), player.team);
        let profile = Profile::of(level).with_body(mesh);
        if area != goal_area && level.is_closed(goal_area, Some(team)) {
            return None;
        }
        self.floods.take_if(|floods| floods.profile != profile);
        let floods = self.floods.get_or_insert_with(|| {
            self.waypoints.reserve(MOST_WAYPOINTS);
            finder.reserve(MOST_WAYPOINTS);
            Floods::new(mesh, profile)
        });
        let mut way = floods.toward(level, team, target, goal_area).way_back(area);
        self.corridor.clear();
        self.corridor.extend(way.by_ref().take(LOOK_AHEAD_AREAS));

        let goal = mesh.quads[goal_area].floor_point(goal);
        let middle = |area| if area == goal_area { goal } else { mesh.centers[area] };
        let end = middle(*self.corridor.last()?);
        let (mut rest, _) =
            way.map(middle).fold((0.0, end), |(rest, last), next| (rest + last.distance(next), next));
        let ends @ [position, _] = [player.body.position, end];
        self.waypoints.clear();
        if self.corridor.last() == Some(&goal_area) {
            finder.pull(mesh, &profile, &self.corridor, ends, &mut self.waypoints);
        } else {
            // The first waypoint is the floor under the player, which may be far from one who is off the mesh's edge.
            let start = mesh.quads[area].floor_point(position);
            let is_past_next_step = |waypoint: &Waypoint| {
                let distance = (waypoint.position - position).truncate().length();
                waypoint.leave_by == Move::Walk && distance >= NEXT_STEP && waypoint.position != start
            };
            rest += finder.pull_start(
                mesh,
                &profile,
                &self.corridor,
                ends,
                is_past_next_step,
                &mut self.waypoints,
            );
        }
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
