//! One bot's follower: how it is getting on, and when it needs a new path.

use glam::{Vec2, Vec3};

use super::budget::RepathBudget;
use super::guidance::{Follow, FollowStatus, Guidance, Motion};
use super::route::Route;
use super::setbacks::Setbacks;
use super::steer::{Deviation, SLIDING_SPEED, leaning, push, steer, way_among_bodies};
use super::task::{Surroundings, Task};
use super::unstick::{MAX_UPDATE_GAP, Pace, StuckMonitor};
use crate::bot::{Place, ResolvedPlace};
use crate::crowd::{Encounter, Walker};
use crate::error::Result;
use crate::level::{Level, LinkEnds};
use crate::mesh::{AreaIndex, area_flags};
use crate::path::{Multipliers, PathEnd, Waypoint};
use crate::player::BotId;

/// The least seconds between two paths to a goal that moves, or for a bot that is off its path.
const REPATH_SECONDS: f64 = 0.3;
/// The seconds between two tries for a goal with no route.
const RETRY_SECONDS: f64 = 1.5;
/// A bot that is off the ground for longer than this is swimming or flying, and does not wait to land.
const MAX_FLIGHT_SECONDS: f64 = 2.0;
/// A bot that has not got onto any of its paths for this many seconds is stuck.
const MAX_LOST_SECONDS: f64 = 6.0;
/// A goal needs a new path when it has moved by this share of the length that is left.
const GOAL_DRIFT_SHARE: f32 = 0.15;
/// A bot that is given its goal this far from where its last update saw it has been moved, and starts afresh.
const MOVED_DISTANCE: f32 = 400.0;
/// A bot stops this near the end of a path that falls short of the goal, whatever its radius.
const SHORT_PATH_RADIUS: f32 = 24.0;
/// For how many seconds a bot remembers a fall, its own stuck and a jam.
const FALL_MEMORY: f64 = 120.0;
const STUCK_MEMORY: f64 = 10.0;
const JAM_MEMORY: f64 = 15.0;
/// Two falls that are closer together than this many seconds are one.
const FALL_SECONDS: f64 = 1.0;
/// No bot runs or jumps this fast by itself.
const THROWN_SPEED: f32 = 420.0;
/// Bodies are to blame for where a bot is until this many seconds after it last made way for one.
const JOSTLED_SECONDS: f64 = 1.5;

/// The last path that was asked for.
#[derive(Debug, Clone, Copy)]
struct Plan {
    time: f64,
    goal: Vec3,
    end: PathEnd,
}

/// How a bot is getting on with its goal. A new path or a moved goal leaves it as it is.
#[derive(Debug, Default)]
struct Walk {
    monitor: StuckMonitor,
    is_stuck: bool,
    /// The time and the position of the last update.
    seen: (f64, Vec3),
    /// When it last stood or hung still, and whether it has been in the air for a short time since.
    landed_at: f64,
    is_in_flight: bool,
    is_hanging: bool,
    is_off_path: bool,
    /// When it was last on a path. A bot beside the mesh starts off its first.
    on_path_at: f64,
    /// Until when a blast, and not the ground, is to blame for where it is.
    thrown_until: f64,
    /// When it last fell or was thrown back.
    fell_at: f64,
    /// Whether it has come to the end of its route, and where that end was then.
    was_at_end: bool,
    end_reached: Vec3,
    jumped: bool,
    /// What the last update made of the bodies around it.
    encounter: Encounter,
    jostled_until: f64,
}

#[derive(Debug, Default)]
pub(super) struct Follower {
    job: Option<(Task, Plan)>,
    route: Route,
    walk: Walk,
    /// Whether the path has been found unusable.
    must_repath: bool,
    /// The updates for which it has been refused a path.
    waited: u32,
    setbacks: Setbacks,
    multipliers: Multipliers,
}

impl Follower {
    pub(super) fn stop(&mut self) -> Option<Follow> {
        self.route.clear();
        self.job.take().map(|(task, _)| task.follow)
    }

    pub(super) fn reset(&mut self) {
        self.stop();
        (self.setbacks, self.multipliers) = Default::default();
    }

    pub(super) fn waypoints(&self) -> &[Waypoint] {
        &self.route.waypoints[self.route.next.saturating_sub(1)..]
    }

    pub(super) fn swap_multipliers(&mut self, multipliers: &mut Multipliers) {
        self.must_repath |= self.multipliers != *multipliers;
        std::mem::swap(&mut self.multipliers, multipliers);
    }

    /// Plugins give a goal anew every so often, so a bot that is under way treats that as a move of the goal.
    pub(super) fn start(
        &mut self,
        around: &mut Surroundings<'_>,
        task: Task,
        position: Vec3,
    ) -> Result<PathEnd> {
        let (now, (seen_at, seen)) = (around.level.now(), self.walk.seen);
        if self.job.is_some_and(|(old, _)| old.follow.reserve && !task.follow.reserve) {
            around.reservations.release(task.id);
        }
        let is_under_way = now - seen_at <= MAX_UPDATE_GAP && position.distance(seen) <= MOVED_DISTANCE;
        let Some((old, plan)) = self.job.filter(|_| is_under_way) else {
            self.route.reserve(around.level.mesh());
            self.walk = Walk {
                seen: (now, position),
                landed_at: now,
                is_off_path: true,
                on_path_at: now,
                ..Walk::default()
            };
            let area = match task.bot.place {
                Place::Point(_) => task.area_at(around.level, position),
                named => named.resolve(around.level, None, "the bot's position")?.area,
            };
            return self.plan(around, task, area, position);
        };
        self.job = Some((task, plan));
        let is_open = task.goal.area.is_some_and(|area| !around.level.is_closed(area, task.bot.team));
        let is_alike = task.goal.area == old.goal.area || is_open && plan.end == PathEnd::Complete;
        let is_same = task.goal == old.goal || is_alike && !self.has_drifted(&task, &plan);
        if is_same && task.has_options_of(&old) {
            return Ok(plan.end);
        }
        let area = self.start_area(around.level, &task, position);
        let Some(area) = area.filter(|_| self.is_busy()) else {
            return self.plan(around, task, area, position);
        };
        // It lands first. The path that is found here only answers the caller.
        task.find_path(around, (area, position), &self.multipliers, &[])?;
        let end = around.planner.path().end;
        (self.job, self.must_repath) = (Some((task, Plan { end, ..plan })), true);
        Ok(end)
    }

    pub(super) fn move_goal(&mut self, level: &Level, goal: Place) -> Result<bool> {
        let Some((task, _)) = &mut self.job else { return Ok(false) };
        (task.goal, task.follow.goal) = (goal.resolve_goal(level)?, goal);
        Ok(true)
    }

    fn plan(
        &mut self,
        around: &mut Surroundings<'_>,
        task: Task,
        area: Option<AreaIndex>,
        position: Vec3,
    ) -> Result<PathEnd> {
        let (time, mut end) = (around.level.now(), PathEnd::OffMesh);
        if let Some(area) = area {
            let old_link = (!self.route.is_empty()).then(|| self.route.link());
            task.find_path(around, (area, position), &self.multipliers, self.setbacks.jams.at(time))?;
            end = around.planner.path().end;
            self.route.set(around.level, &task, around.planner.path());
            self.walk.monitor.path_changed(self.route.length_left(position));
            if old_link != Some(self.route.link()) {
                self.walk.monitor.link_changed();
            }
        } else {
            self.route.clear();
            if task.follow.reserve {
                around.reservations.release(task.id);
            }
        }
        around.level.claim_tries(task.id, task.profile.hull_width, self.route.areas());
        self.job = Some((task, Plan { time, goal: task.goal.position, end }));
        (self.must_repath, self.waited) = (false, 0);
        Ok(end)
    }

    pub(super) fn update(
        &mut self,
        around: &mut Surroundings<'_>,
        budget: &mut RepathBudget,
        id: BotId,
        motion: &Motion,
    ) -> Result<Guidance> {
        let (now, mut out) = (around.level.now(), Guidance::stand(FollowStatus::Idle, motion.position));
        let Some((task, _)) = self.job else {
            around.crowd.report_again(now, id, motion.position, motion.velocity);
            return Ok(out);
        };
        around.crowd.report(now, id, task.figure(), motion.position, motion.velocity);
        let (walk, is_level) = (&mut self.walk, motion.on_ground || motion.velocity.z == 0.0);
        if now - walk.seen.0 > MAX_UPDATE_GAP {
            walk.on_path_at = now;
        }
        let is_climbing = !self.route.is_empty() && !walk.is_off_path && self.route.is_on_ladder();
        walk.landed_at = if is_level || is_climbing { now } else { walk.landed_at };
        walk.is_hanging = is_climbing && !motion.on_ground && !walk.is_stuck;
        walk.seen = (now, motion.position);
        if motion.velocity.truncate().length() > THROWN_SPEED || motion.velocity.z > THROWN_SPEED {
            walk.thrown_until = now + MAX_FLIGHT_SECONDS;
        }
        walk.is_in_flight = !is_level && now - walk.landed_at < MAX_FLIGHT_SECONDS;
        if !self.route.is_empty() {
            self.track(around, &task, motion);
        }
        if self.wants_path(now, motion) {
            if budget.take(self.waited) {
                let area = self.start_area(around.level, &task, motion.position);
                self.plan(around, task, area, motion.position)?;
                budget.spend(area.map_or(0, |_| around.planner.path().expanded));
                out.repathed = true;
            } else {
                self.waited += 1;
            }
        }
        if self.route.is_empty() {
            out.status = FollowStatus::OffMesh;
        } else {
            self.guide(around, &task, motion, &mut out);
        }
        Ok(out)
    }

    /// Fills in the status, and how to move along the route.
    fn guide(&mut self, around: &mut Surroundings<'_>, task: &Task, motion: &Motion, out: &mut Guidance) {
        let left = self.route.length_left(motion.position);
        let beyond = if self.route.complete { 0.0 } else { self.route.end().distance(task.goal.position) };
        out.distance_left = left + beyond;
        if !self.walk.was_at_end
            || self.walk.end_reached.distance(self.route.end()) > task.follow.radius / 2.0
        {
            (self.walk.was_at_end, self.walk.end_reached) = (false, self.route.end());
        }
        let ending = self.ending(around.level, task, motion, [left, beyond]);
        let has_let_go = std::mem::replace(&mut self.walk.was_at_end, ending.is_some());
        let dodge = self.meet_bodies(around, task, motion, left);
        if let Some(status) = ending {
            (self.walk.monitor, self.walk.is_stuck) = (StuckMonitor::default(), false);
            around.level.note_crossing([self.route.area(); 2], task.profile.hull_width);
            let onward = motion.velocity.truncate().dot(self.route.leg(motion.position).direction);
            let is_sliding = motion.on_ground && onward > SLIDING_SPEED;
            out.look_at = task.goal.position + Vec3::Z * task.profile.hull_height / 2.0;
            out.status = if is_sliding { FollowStatus::Moving } else { status };
            // Only a bot that slides on after it has let go has momentum to brake against.
            if let Some(way) = dodge.or((is_sliding && has_let_go).then_some(Vec2::ZERO)) {
                push(leaning(way, motion), motion.position, out);
            }
            return;
        }
        let Self { route, walk, .. } = self;
        out.status = match (walk.is_stuck, walk.is_off_path) {
            (true, _) => FollowStatus::Stuck,
            (_, true) => FollowStatus::OffPath,
            _ => FollowStatus::Moving,
        };
        let forward = route.leg(motion.position).direction;
        let slip = walk.monitor.slip.made_safe(around.level, &task.profile, route.area(), motion, forward);
        let dodge = dodge.filter(|_| walk.encounter.is_hindered || !walk.monitor.is_held_up());
        steer(route, motion, &task.profile, Deviation { slip, dodge }, walk.jumped, out);
        walk.jumped = out.jump;
    }

    /// Gives the direction that other bodies make the bot take, if they do.
    fn meet_bodies(
        &mut self,
        around: &mut Surroundings<'_>,
        task: &Task,
        motion: &Motion,
        left: f32,
    ) -> Option<Vec2> {
        let (level, Self { route, walk, .. }) = (&*around.level, self);
        let (now, is_committed) = (level.now(), route.is_committed(motion.position));
        let is_free =
            motion.on_ground && !is_committed && level.mesh().flags[route.area()] & area_flags::PRECISE == 0;
        if is_free && !around.crowd.is_due(now, task.id) {
            return walk.encounter.dodge;
        }
        let walker = Walker {
            id: task.id,
            area: route.area(),
            way: if walk.was_at_end { Vec2::ZERO } else { way_among_bodies(route, motion.position) },
            left,
            goal: task.goal.position,
            hindered_for: walk.monitor.hindered_for(),
            is_stalled: walk.monitor.is_held_up(),
            is_free,
            may_stand: !level.is_deadly(route.area(), task.bot.team),
        };
        walk.encounter = around.crowd.meet(level, &walker);
        if walk.encounter.is_hindered || walk.encounter.dodge.is_some() {
            walk.jostled_until = now + JOSTLED_SECONDS;
        }
        walk.encounter.dodge
    }

    /// Follows the bot and its goal along the route.
    fn track(&mut self, around: &mut Surroundings<'_>, task: &Task, motion: &Motion) {
        let (now, was_on_path) = (around.level.now(), !self.walk.is_off_path);
        // In a jump the nearest area may be one that the bot will never touch.
        if !self.walk.is_in_flight && self.route.is_level_with_leg(motion) {
            self.find_area(around.level, task, motion);
        }
        // A teleport must not count as having passed the waypoints.
        self.walk.is_off_path = self.route.is_left_behind(around.level.mesh(), motion)
            || now < self.walk.jostled_until && self.route.is_walled_off(around.level.mesh(), task, motion);
        if !self.walk.is_off_path {
            self.route.advance(motion);
            self.walk.on_path_at = now;
        }
        self.must_repath |= self.route.is_spoilt(around.level, task);
        let left = self.route.length_left(motion.position);
        let pace = self.walk.monitor.update(now, left, self.walk.encounter.is_hindered);
        let is_excused = self.walk.was_at_end || now < self.walk.jostled_until.max(self.walk.thrown_until);
        if was_on_path && (self.walk.is_off_path || pace == Pace::SetBack) && !is_excused {
            self.note_fall(around, task);
        }
        match pace {
            Pace::Progressed => self.walk.is_stuck = false,
            // Making way may have put a wall between the bot and its line, also long after the bodies have gone.
            Pace::Stalled => {
                let is_aside = self.route.distance_aside(motion.position) > task.profile.hull_width;
                self.walk.is_off_path |= self.route.is_walled_off(around.level.mesh(), task, motion);
                self.must_repath |= is_aside || self.walk.is_off_path || now < self.walk.jostled_until;
            }
            Pace::Jammed => {
                self.setbacks.jams.add(self.route.link(), now + JAM_MEMORY);
                self.must_repath = true;
            }
            // The mesh is not to blame for what holds a bot that is not on it.
            Pace::Stuck if self.walk.is_off_path => self.walk.is_stuck = true,
            Pace::Stuck => self.record_stuck(around, task, self.route.link()),
            Pace::Trying | Pace::SetBack => {}
        }
        self.walk.is_stuck |= now - self.walk.on_path_at > MAX_LOST_SECONDS;
        if let (Some(area), Some((_, plan))) = (task.goal.area, &mut self.job)
            && !self.walk.is_off_path
            && plan.goal != task.goal.position
            && self.route.move_end(around.level.mesh(), area, motion.position, task.goal.position)
        {
            plan.goal = task.goal.position;
            self.walk.monitor.path_changed(self.route.length_left(motion.position));
        }
    }

    /// Finds the route's area that the bot is on. The links that it has crossed to get there are sound.
    fn find_area(&mut self, level: &mut Level, task: &Task, motion: &Motion) {
        for link in self.route.find_area(level.mesh(), motion.position) {
            self.setbacks.falls.remove(link);
            if !self.setbacks.stucks.at(level.now()).contains(&link) {
                level.note_crossing(link, task.profile.hull_width);
            }
        }
    }

    /// Falling or being thrown back twice at one link, without having crossed it, is a stuck: the bot would go round in circles.
    fn note_fall(&mut self, around: &mut Surroundings<'_>, task: &Task) {
        let (link, now) = (self.route.first_uncrossed_link(), around.level.now());
        // One fall may set the bot back first, and take it off its path a moment later.
        if now - std::mem::replace(&mut self.walk.fell_at, now) > FALL_SECONDS
            && self.setbacks.falls.at(now).contains(&link)
        {
            self.record_stuck(around, task, link);
        }
        self.setbacks.falls.add(link, now + FALL_MEMORY);
    }

    /// Records a stuck on the link that the bot was trying, and on the area that the link leaves.
    fn record_stuck(&mut self, around: &mut Surroundings<'_>, task: &Task, link @ [area, _]: LinkEnds) {
        (self.walk.is_stuck, self.must_repath) = (true, true);
        let level = &mut *around.level;
        self.setbacks.stucks.add(link, level.now() + STUCK_MEMORY);
        // In a spawn room it is a crowd or a gate that holds a bot up, which says nothing about the link.
        if level.in_any_spawn_room(area) {
            return self.setbacks.jams.add(link, level.now() + JAM_MEMORY);
        }
        // As with a give-up, an episode that the caller has reported accounts for the area already.
        let charged = around.episodes.gave_up(
            level,
            task.id,
            ResolvedPlace { position: self.walk.seen.1, area: Some(area) },
        );
        level.add_failure(link, task.id, task.profile.hull_width, charged.is_some());
    }

    /// The status of a bot that has come to the end of its route; `None` while it walks. The lengths are those left
    /// on the route and beyond it.
    fn ending(
        &self,
        level: &Level,
        task: &Task,
        motion: &Motion,
        [left, beyond]: [f32; 2],
    ) -> Option<FollowStatus> {
        let (walk, radius, (_, plan)) = (&self.walk, task.follow.radius, self.job?);
        // A goal that is on the mesh but cut off is not reached through a wall.
        let is_near = self.route.complete || task.goal.area.is_none() && left + beyond <= radius;
        let mut reach = if is_near { radius } else { radius.min(SHORT_PATH_RADIUS) };
        // The mesh may reach nearer to a wall than the box can, and a body may stand on the goal.
        if walk.monitor.is_held_up() && level.now() >= walk.jostled_until || walk.was_at_end {
            reach = reach.max(task.profile.hull_width);
        }
        if walk.encounter.touches_goal {
            reach = reach.max(2.0 * task.profile.hull_width);
        }
        let is_there = left <= reach
            && !walk.is_off_path
            && self.route.is_level_with_leg(motion)
            && (motion.on_ground || !self.route.is_on_ladder())
            && (walk.was_at_end || !walk.is_in_flight)
            && !(level.is_deadly(self.route.area(), task.bot.team) && left > 1.0);
        is_there.then(|| match is_near {
            false => FollowStatus::NoWay,
            true if task.goal.position.distance(plan.goal) > radius => FollowStatus::Moving,
            true => FollowStatus::Arrived,
        })
    }

    /// Where a new path starts. While all goes well that is on the path's own area, as the nearest may lie behind a wall.
    fn start_area(&self, level: &Level, task: &Task, position: Vec3) -> Option<AreaIndex> {
        let Walk { is_off_path, is_stuck, jostled_until, .. } = self.walk;
        let is_lost = self.route.is_empty() || is_off_path || is_stuck || level.now() < jostled_until;
        let own = (!is_lost).then(|| self.route.area()).filter(|&area| !level.is_closed(area, task.bot.team));
        own.or_else(|| task.area_at(level, position))
    }

    /// Whether a new path must wait. From the air or a ladder, the nearest area may be one that the bot never touches.
    fn is_busy(&self) -> bool {
        self.walk.is_in_flight || self.walk.is_hanging
    }

    fn has_drifted(&self, task: &Task, plan: &Plan) -> bool {
        let drift = task.goal.position.distance(plan.goal);
        drift > task.follow.radius / 2.0
            && (self.route.is_empty() || drift > self.route.length_left(self.walk.seen.1) * GOAL_DRIFT_SHARE)
    }

    fn wants_path(&self, now: f64, motion: &Motion) -> bool {
        let Some((task, plan)) = &self.job else { return false };
        let age = now - plan.time;
        if self.route.is_empty() {
            return age >= REPATH_SECONDS;
        }
        let is_outdated = age >= REPATH_SECONDS && self.has_drifted(task, plan)
            || age >= RETRY_SECONDS && !self.route.complete;
        let is_unusable = self.must_repath || self.walk.is_off_path && age >= REPATH_SECONDS;
        // A path that is merely out of date does not break off a run-up.
        let may_change = || self.walk.was_at_end || !self.route.is_committed(motion.position);
        !self.is_busy() && (is_unusable || is_outdated && may_change())
    }
}
