//! One bot's follower: its goal, and when it needs a new path.

use glam::Vec3;

use super::route::Route;
use super::steer::steer;
use super::unstick::{Pace, Slip, StuckMonitor};
use super::{Follow, FollowStatus, Guidance, Motion, RepathBudget, Surroundings};
use crate::bot::{Bot, Place, Profile, ResolvedPlace};
use crate::error::Result;
use crate::level::Level;
use crate::mesh::AreaIndex;
use crate::path::{PathEnd, PathRequest, Waypoint};
use crate::player::BotId;

/// The least seconds between two paths to a goal that moves, or for a bot that is off its path.
const REPATH_SECONDS: f64 = 0.3;
/// The seconds between two tries for a goal with no route, or for a bot that is off the mesh.
const RETRY_SECONDS: f64 = 1.5;
/// A bot that is off the ground for longer than this is swimming or flying, and does not wait to land.
const MAX_FLIGHT_SECONDS: f64 = 2.0;
/// A bot at the end of its path brakes down to this speed. Friction alone would let it slide some 75 units on.
const SLIDING_SPEED: f32 = 100.0;
/// A goal needs a new path when it has moved by this share of the length that is left.
const GOAL_DRIFT_SHARE: f32 = 0.15;
/// A bot avoids a link on which it was stuck for this many seconds.
const AVOID_SECONDS: f64 = 30.0;
/// The most links that a bot avoids.
const AVOIDED_LINKS: usize = 16;

/// Who follows, and where to.
#[derive(Debug, Clone, Copy)]
struct Task {
    id: BotId,
    /// With a profile that has a hull.
    bot: Bot,
    profile: Profile,
    follow: Follow,
    goal: ResolvedPlace,
}

#[derive(Debug, Default)]
pub(super) struct Follower {
    task: Option<Task>,
    route: Route,
    /// The time of the last path, and the goal's position then.
    planned: (f64, Vec3),
    /// Whether the path has been found unusable.
    must_repath: bool,
    /// The updates for which it has been refused a path.
    waited: u32,
    monitor: StuckMonitor,
    is_stuck: bool,
    /// When it last stood or hung still, and whether it has been in the air for a short time since.
    landed_at: f64,
    is_in_flight: bool,
    /// Whether it has been on the present path at all. A bot beside the mesh starts off it.
    was_on_path: bool,
    was_at_end: bool,
    jumped: bool,
    /// The links on which it was stuck, oldest first, each with the time.
    avoided: Vec<([AreaIndex; 2], f64)>,
    /// The link that it was trying when it last left its path.
    left_path_at: Option<[AreaIndex; 2]>,
}

impl Follower {
    pub(super) fn stop(&mut self) -> Option<Follow> {
        self.route.clear();
        (self.monitor, self.is_stuck) = (StuckMonitor::default(), false);
        self.task.take().map(|task| task.follow)
    }

    pub(super) fn reset(&mut self) {
        self.stop();
        self.avoided.clear();
        self.left_path_at = None;
    }

    pub(super) fn waypoints(&self) -> &[Waypoint] {
        &self.route.waypoints[self.route.next.saturating_sub(1)..]
    }

    /// A bot that is already walking keeps its stuck clock, since plugins give the goal anew every so often.
    pub(super) fn start(
        &mut self,
        around: &mut Surroundings<'_>,
        id: BotId,
        bot: &Bot,
        follow: &Follow,
    ) -> Result<PathEnd> {
        let (from, profile) = bot.locate(around.level)?;
        let goal = follow.goal.resolve_goal(around.level)?;
        let profile = profile.with_body(around.level.mesh());
        if self.task.is_none() {
            self.route.reserve(around.level.mesh());
            self.avoided.reserve(AVOIDED_LINKS - self.avoided.len());
        }
        let task = Task { id, bot: Bot { profile: Some(profile), ..*bot }, profile, follow: *follow, goal };
        let end = self.plan(around, &task, bot.place, from.position)?;
        if self.task.is_none() {
            self.landed_at = around.level.now();
        }
        (self.task, self.was_at_end) = (Some(task), false);
        Ok(end)
    }

    pub(super) fn move_goal(&mut self, level: &Level, goal: Place) -> Result<bool> {
        let Some(task) = &mut self.task else { return Ok(false) };
        task.goal = goal.resolve_goal(level)?;
        task.follow.goal = goal;
        Ok(true)
    }

    fn plan(
        &mut self,
        around: &mut Surroundings<'_>,
        task: &Task,
        from: Place,
        position: Vec3,
    ) -> Result<PathEnd> {
        let (level, follow) = (&*around.level, task.follow);
        self.avoided.retain(|&(_, time)| level.now() - time < AVOID_SECONDS);
        let request = PathRequest {
            avoid_hazards: follow.avoid_hazards,
            reserve: follow.reserve,
            ..PathRequest::to(follow.goal)
        };
        let (bot, avoided) = (Bot { place: from, ..task.bot }, self.avoided.iter().map(|&(link, _)| link));
        let path = around.planner.find_avoiding(level, around.reservations, &bot, &request, avoided)?;
        (self.planned, self.must_repath, self.waited) = ((level.now(), task.goal.position), false, 0);
        self.was_on_path = false;
        if path.waypoints.is_empty() {
            self.route.clear();
        } else {
            self.route.set(level.mesh(), path);
            self.monitor.path_changed(self.route.length_left(position));
        }
        Ok(path.end)
    }

    pub(super) fn update(
        &mut self,
        around: &mut Surroundings<'_>,
        budget: &mut RepathBudget,
        motion: &Motion,
    ) -> Result<Guidance> {
        let mut out = Guidance::stand(FollowStatus::Idle, motion.position);
        let Some(task) = self.task else { return Ok(out) };
        let (now, is_level) = (around.level.now(), motion.on_ground || motion.velocity.z == 0.0);
        self.landed_at = if is_level { now } else { self.landed_at };
        self.is_in_flight = !is_level && now - self.landed_at < MAX_FLIGHT_SECONDS;
        let off_path = !self.route.is_empty() && self.track(around, &task, motion);
        if self.wants_path(now, &task, motion, off_path) {
            if budget.take(now, self.waited) {
                if off_path && self.was_on_path {
                    self.note_leaving_path(around, &task, motion);
                }
                let from = self.place(around.level, &task, motion.position, off_path);
                self.plan(around, &task, from, motion.position)?;
                out.repathed = true;
            } else {
                self.waited += 1;
            }
        }
        if self.route.is_empty() {
            out.status = FollowStatus::OffMesh;
            return Ok(out);
        }
        out.distance_left = self.route.length_left(motion.position);
        out.look_at = task.goal.position + Vec3::Z * task.profile.hull_height / 2.0;
        let has_let_go = self.was_at_end;
        self.was_at_end = !off_path && self.is_at_end(&task, motion, out.distance_left);
        if self.was_at_end {
            (self.monitor, self.is_stuck) = (StuckMonitor::default(), false);
            let onward = motion.velocity.truncate().dot(self.route.leg(motion.position).direction);
            let is_sliding = motion.on_ground && onward > SLIDING_SPEED;
            // Only a bot that slides on after it has let go has momentum to brake against.
            if is_sliding && has_let_go {
                out.direction = -motion.velocity.with_z(0.0).normalize();
            }
            out.status = match self.route.complete {
                _ if is_sliding => FollowStatus::Moving,
                false => FollowStatus::NoWay,
                true if self.goal_drift(&task) > task.follow.radius => FollowStatus::Moving,
                true => FollowStatus::Arrived,
            };
            return Ok(out);
        }
        out.status = match (self.is_stuck, off_path) {
            (true, _) => FollowStatus::Stuck,
            (_, true) => FollowStatus::OffPath,
            _ => FollowStatus::Moving,
        };
        let slip = self.safe_slip(around.level, &task, motion);
        steer(&self.route, motion, slip, task.profile.hull_height, self.jumped, &mut out);
        self.jumped = out.jump;
        Ok(out)
    }

    /// Follows the bot and its goal along the route. Returns whether the bot is off it.
    fn track(&mut self, around: &mut Surroundings<'_>, task: &Task, motion: &Motion) -> bool {
        let (level, mesh) = (&*around.level, around.level.mesh());
        self.route.find_area(mesh, motion.position);
        // A teleport must not count as having passed the waypoints.
        let off_path = self.route.is_left_behind(mesh, motion);
        if !off_path {
            self.route.advance(motion, task.profile.hull_width);
            self.was_on_path = true;
        }
        self.must_repath |= self.route.areas_to_check().any(|area| {
            level.is_closed(area, task.bot.team)
                || task.follow.avoid_hazards && task.bot.has_hazard_at(level, area)
        });
        let pace = self.monitor.update(level.now(), self.route.length_left(motion.position));
        if let Some(area) = task.goal.area.filter(|_| !off_path && self.planned.1 != task.goal.position)
            && self.route.move_end(mesh, area, motion.position, task.goal.position)
        {
            self.planned.1 = task.goal.position;
            self.monitor.path_changed(self.route.length_left(motion.position));
        }
        match pace {
            Pace::Progressed => self.is_stuck = false,
            Pace::Stuck => self.charge(around, task, motion),
            Pace::Trying => {}
        }
        off_path
    }

    /// The mesh may reach nearer to a wall than the box can, so a bot that is held up beside the end is there.
    fn is_at_end(&self, task: &Task, motion: &Motion, left: f32) -> bool {
        let held_up = self.monitor.is_held_up() || self.was_at_end;
        let reach =
            if held_up { task.follow.radius.max(task.profile.hull_width) } else { task.follow.radius };
        left <= reach && self.route.is_level_with_leg(motion) && (self.was_at_end || !self.is_in_flight)
    }

    /// Where a new path starts. While all goes well that is on the path's own area, as the nearest may lie behind a wall.
    fn place(&self, level: &Level, task: &Task, position: Vec3, off_path: bool) -> Place {
        if off_path
            || self.is_stuck
            || self.route.is_empty()
            || level.is_closed(self.route.area(), task.bot.team)
        {
            return Place::Point(position);
        }
        Place::On(level.mesh().id_of(self.route.area()), position)
    }

    fn goal_drift(&self, task: &Task) -> f32 {
        task.goal.position.distance(self.planned.1)
    }

    fn wants_path(&self, now: f64, task: &Task, motion: &Motion, off_path: bool) -> bool {
        let age = now - self.planned.0;
        if self.route.is_empty() {
            return age >= REPATH_SECONDS;
        }
        // From the air or a ladder, the nearest area may be one that the bot will never touch.
        if self.is_in_flight || !motion.on_ground && !off_path && !self.is_stuck && self.route.is_on_ladder()
        {
            return false;
        }
        let drift = self.goal_drift(task);
        let drifted = drift > 0.0
            && drift
                > (task.follow.radius / 2.0).max(self.route.length_left(motion.position) * GOAL_DRIFT_SHARE);
        self.must_repath
            || (off_path || drifted) && age >= REPATH_SECONDS
            || !self.route.complete && age >= RETRY_SECONDS
    }

    /// Falling off the path twice at one link is a stuck: the bot would go round in circles.
    fn note_leaving_path(&mut self, around: &mut Surroundings<'_>, task: &Task, motion: &Motion) {
        let link = self.route.link();
        if link.is_some() && std::mem::replace(&mut self.left_path_at, link) == link {
            self.charge(around, task, motion);
        }
    }

    /// Records a stuck on the bot's area and on the link that it was trying.
    fn charge(&mut self, around: &mut Surroundings<'_>, task: &Task, motion: &Motion) {
        (self.is_stuck, self.must_repath) = (true, true);
        let area = self.route.area();
        around.episodes.stuck(
            around.level,
            task.id,
            ResolvedPlace { position: motion.position, area: Some(area) },
        );
        let Some(link) = self.route.link() else { return };
        // In a spawn room it is the crowd that holds a bot up, which says nothing about the link.
        if !around.level.in_any_spawn_room(area) {
            around.level.add_link_stuck(link[0], link[1]);
        }
        if self.avoided.len() == AVOIDED_LINKS {
            self.avoided.remove(0);
        }
        self.avoided.push((link, around.level.now()));
    }

    /// The monitor's attempt, without a sidestep that would take the bot off the mesh and perhaps over a cliff.
    fn safe_slip(&self, level: &Level, task: &Task, motion: &Motion) -> Slip {
        let mut slip = self.monitor.slip;
        if slip.sidestep != 0.0 {
            let aside = self.route.leg(motion.position).direction.perp().extend(0.0) * slip.sidestep.signum();
            let reach = task.profile.hull_width / 2.0;
            if level.mesh().nearest(motion.position + aside * reach / 2.0, reach + 16.0, |_| true).is_none() {
                slip.sidestep = 0.0;
            }
        }
        slip
    }
}
