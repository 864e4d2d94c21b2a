//! What is remembered of one bot since it spawned: where it has been, and for how long.

use glam::Vec3;

use super::facts::{Look, Robot, ScriptAnswer};
use crate::level::Level;
use crate::mesh::AreaIndex;
use crate::nest::Nests;
use crate::player::Team;

/// A trapped robot stops asking to move while it plans again, for up to 2 s. A longer pause is its own choice.
const REST_SECONDS: f64 = 3.0;
/// No knock-back is this fast, so a robot that has moved faster was teleported.
const TELEPORT_SPEED: f32 = 2000.0;
/// Nothing knocks a robot back in its spawn room, so there any level speed above a scout's is a teleport.
const SPAWN_TELEPORT_SPEED: f32 = 600.0;
/// A move to end a stall that could not be made, as when a defender stood in the way, is tried again after this.
const RETRY_SECONDS: f64 = 30.0;
/// A robot that hangs within this distance of one point is not falling.
const WEDGE_RADIUS: f32 = 8.0;
/// Longer than the top of any jump.
const WEDGE_SECONDS: f64 = 1.0;
/// The game takes a robot's area from within this distance of its feet.
const AREA_RANGE: f32 = 50.0;
/// A robot is out of a trap when it has changed place this often. The rescue itself is one of the changes.
const MOVES_TO_GET_FREE: u32 = 3;

/// A time on the world's clock. The default is before all others.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Moment(pub(super) f64);

impl Default for Moment {
    fn default() -> Self {
        Self(f64::NEG_INFINITY)
    }
}

impl Moment {
    pub(super) fn now(level: &Level) -> Self {
        Self(level.now())
    }

    /// The seconds since then.
    pub(super) fn age(self, level: &Level) -> f64 {
        level.now() - self.0
    }

    pub(super) fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }
}

/// When something last came nearer to the hatch than it had ever been.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Advance {
    closest: Option<f32>,
    pub(super) at: Moment,
}

impl Advance {
    pub(super) fn note(&mut self, level: &Level, area: Option<AreaIndex>) {
        let distance = area.and_then(|area| level.unblocked_field().get(area));
        if distance.is_some_and(|distance| self.closest.is_none_or(|closest| distance < closest)) {
            *self = Self { closest: distance, at: Moment::now(level) };
        }
    }
}

/// Where a robot last gave up and was to be rescued.
#[derive(Debug, Clone, Copy)]
struct Trap {
    position: Vec3,
    failed_rescues: u32,
    moves_since: u32,
}

/// A *place* is all that lies within `detour_distance` of where the robot entered it.
#[derive(Debug, Clone, Default)]
pub(super) struct Memory {
    /// Its latest report.
    pub(super) robot: Option<Robot>,
    pub(super) reported_at: Moment,
    /// The default for a robot that was there before the watch.
    pub(super) spawned_at: Moment,
    pub(super) spawn_order: u32,
    pub(super) icon: String,

    place: Vec3,
    pub(super) placed_at: Moment,
    /// The sum of its headings in this place. A stuck robot steps left and right, and those steps cancel.
    pub(super) heading: Vec3,
    tried_at: Moment,
    hanging: Option<(Vec3, Moment)>,
    /// The last area that it was on.
    pub(super) area: Option<AreaIndex>,
    pub(super) is_on_mesh: bool,
    /// It has left a place on its route by itself, since it spawned or the map last teleported it.
    has_walked: bool,
    was_teleported: bool,
    pub(super) advance: Advance,
    /// The origin of the nest that it has got to. Nests are renumbered when they are listed again.
    arrived_at: Option<Vec3>,

    pub(super) hurt_at: Moment,
    pub(super) fought_at: Moment,
    pub(super) fired_at: Moment,

    pub(super) look: Option<Look>,
    pub(super) looked_at: Moment,
    pub(super) answer: Option<ScriptAnswer>,
    pub(super) asked_at: Moment,
    /// Its row in a crowd that waits for a gate or stands under a perch, from 1; and whether that is a gate.
    pub(super) queue: Option<(u8, bool)>,

    /// When it last was not trapped, as far as could be told.
    pub(super) sound_at: Moment,
    /// The game goes on logging a bot as stuck for a moment after it was held.
    pub(super) held_at: Moment,
    pub(super) gave_up_at: Moment,
    pub(super) give_ups: u32,
    trap: Option<Trap>,
    /// Since when every look has found it stunned.
    pub(super) stunned_since: Option<Moment>,
    pub(super) moved_at: Moment,
    /// Its changes of place since then.
    changes_since_move: u32,
    /// The move that is asked for is to end a stall, so it must take the robot out of the spawn room.
    pub(super) must_leave_spawn: bool,
    /// When such a move was last asked for, and whether one was made.
    pub(super) unstall_asked_at: Moment,
    was_unstalled: bool,
    pub(super) is_tagged: bool,
}

impl Memory {
    pub(super) fn spawned(level: &Level, spawn_order: u32) -> Self {
        Self { spawned_at: Moment::now(level), spawn_order, ..Self::default() }
    }

    /// Its latest report, unless the reports have stopped.
    pub(super) fn living(&self, level: &Level) -> Option<&Robot> {
        let longest_gap = 2.0 + 2.0 * f64::from(level.settings().watch.turn_interval);
        self.robot.as_ref().filter(|_| self.reported_at.age(level) <= longest_gap)
    }

    pub(super) fn note(&mut self, level: &Level, nests: &Nests, robot: &Robot) {
        let now = Moment::now(level);
        let before = self.living(level).map(|before| before.position);
        let seconds = self.reported_at.age(level).max(level.settings().watch.turn_interval.into()) as f32;
        let has_jumped = before.map(|before| robot.position - before).is_some_and(|step| {
            step.length() > TELEPORT_SPEED * seconds
                || (step.truncate().length() > SPAWN_TELEPORT_SPEED * seconds && self.is_in_spawn(level))
        });
        if has_jumped && self.moved_at < self.reported_at {
            (self.area, self.has_walked, self.was_teleported) = (None, false, true);
        }
        if before.is_none() || self.place.distance(robot.position) > level.settings().tactics.detour_distance
        {
            self.has_walked |= before.is_some() && !has_jumped && self.is_on_mesh && self.has_route(level);
            (self.place, self.placed_at, self.sound_at, self.heading) =
                (robot.position, now, now, Vec3::ZERO);
            self.stunned_since = None;
            self.changes_since_move = self.changes_since_move.saturating_add(1);
            self.was_unstalled &= self.changes_since_move < MOVES_TO_GET_FREE;
            if let Some(trap) = &mut self.trap {
                trap.moves_since = trap.moves_since.saturating_add(1);
            }
        }
        self.note_area(level, robot);
        self.note_arrival(level, nests, robot);

        self.heading += robot.heading;
        let is_still = |(at, _): &(Vec3, Moment)| at.distance(robot.position) <= WEDGE_RADIUS;
        self.hanging = robot.airborne.then(|| self.hanging.filter(is_still).unwrap_or((robot.position, now)));
        let when = |has_happened: bool| if has_happened { now } else { Moment::default() };
        self.tried_at = self.tried_at.max(when(robot.heading != Vec3::ZERO));
        self.hurt_at = self.hurt_at.max(when(robot.was_hurt));
        self.fought_at = self.fought_at.max(when(robot.was_hurt || robot.has_hit));
        self.fired_at = self.fired_at.max(when(robot.has_fired));
        (self.robot, self.reported_at) = (Some(*robot), now);
    }

    pub(super) fn note_move(&mut self, level: &Level) {
        (self.moved_at, self.changes_since_move) = (Moment::now(level), 0);
        self.was_unstalled = self.must_leave_spawn;
    }

    /// Not if it has stayed about where the last such move put it, or that move has just failed.
    pub(super) fn may_be_unstalled(&self, level: &Level) -> bool {
        let has_just_failed =
            self.moved_at < self.unstall_asked_at && self.unstall_asked_at.age(level) < RETRY_SECONDS;
        !self.was_unstalled && !has_just_failed
    }

    /// The game's own answer stands while the robot stays in its place. The game also needs a line of sight.
    fn note_area(&mut self, level: &Level, robot: &Robot) {
        let mesh = level.mesh();
        let range = AREA_RANGE.max(level.settings().movement.jump_height);
        let nearest = mesh.nearest(robot.position, range, |_| true);
        let games = self
            .answer
            .filter(|_| self.asked_at >= self.placed_at)
            .and_then(|answer| mesh.find(answer.area?));
        let is_near =
            |&area: &AreaIndex| mesh.quads[area].floor_point(robot.position).distance(robot.position) < range;
        // For a robot that was teleported off the mesh, the game keeps the area that it came from.
        let games = games.filter(|area| self.has_walked || is_near(area));
        self.area = games.or(nearest).or(self.area);
        self.is_on_mesh = self.area.as_ref().is_some_and(is_near);
        self.advance.note(level, self.area);
    }

    /// An engineer walks to its nest's hints, which may be far from the nest itself.
    fn note_arrival(&mut self, level: &Level, nests: &Nests, robot: &Robot) {
        let nest =
            robot.nest.filter(|_| !robot.carrier).and_then(|nest| Some((nest, nests.get(nest).ok()?.origin)));
        self.arrived_at = nest.and_then(|(nest, origin)| {
            let hints = nests.hints_of(nest).into_iter().flatten().map(|hint| nests.hints()[hint].origin);
            let is_near =
                |place: Vec3| place.distance(robot.position) <= level.settings().watch.arrival_distance;
            (self.arrived_at == Some(origin) || hints.chain([origin]).any(is_near)).then_some(origin)
        });
    }

    /// An engineer that has been to its nest moves about, takes shelter and keeps walking into its own sentry.
    pub(super) fn is_at_nest(&self) -> bool {
        self.arrived_at.is_some()
    }

    pub(super) fn has_route(&self, level: &Level) -> bool {
        self.area.is_some_and(|area| level.unblocked_field().get(area).is_some())
    }

    /// Robots spawn high above the floor in many maps, and have no area until they land.
    pub(super) fn is_in_spawn(&self, level: &Level) -> bool {
        let below = || {
            let position = self.robot.filter(|_| !self.was_teleported)?.position;
            let is_under = |area: &AreaIndex| {
                (level.mesh().quads[*area].floor_point(position) - position).truncate().length() < AREA_RANGE
            };
            level.any_area_at(position).filter(is_under)
        };
        self.area.or_else(below).is_some_and(|area| level.in_spawn_room(area, Team::Blue))
    }

    pub(super) fn is_trying(&self, level: &Level) -> bool {
        self.tried_at.age(level) <= REST_SECONDS
    }

    /// A robot that is off the ground asks for no move, so one that hangs there looks like one that rests.
    pub(super) fn is_wedged(&self, level: &Level) -> bool {
        self.hanging.is_some_and(|(_, since)| since.age(level) >= WEDGE_SECONDS)
            && !self.look.is_some_and(|look| look.swims)
    }

    /// A robot that was knocked into a pit finds no path, so it stops asking to move although it is trapped.
    pub(super) fn is_stranded(&self, level: &Level) -> bool {
        self.has_walked && !self.has_route(level)
    }

    /// Missions shut robots in as timers and props. Such a robot was put off the route, and did not walk there.
    pub(super) fn is_caged(&self, level: &Level) -> bool {
        !(self.has_walked || (self.is_on_mesh && self.has_route(level)) || self.is_in_spawn(level))
    }

    /// Takes note of a give-up that a rescue follows. Returns how many rescues in a row have failed before it.
    ///
    /// A rescue has failed if the robot could not walk on from it, or walked back into the same trap.
    pub(super) fn note_rescue(&mut self, level: &Level, position: Vec3) -> u32 {
        let same_trap = 2.0 * level.settings().tactics.detour_distance;
        let has_failed = |trap: &Trap| {
            trap.moves_since < MOVES_TO_GET_FREE || trap.position.distance(position) <= same_trap
        };
        let failed_rescues =
            self.trap.filter(has_failed).map_or(0, |trap| trap.failed_rescues.saturating_add(1));
        self.trap = Some(Trap { position, failed_rescues, moves_since: 0 });
        failed_rescues
    }

    /// The seconds that a robot may get nowhere before it counts as trapped, after so many give-ups.
    pub(super) fn patience(&self, level: &Level, give_ups: u32) -> f64 {
        let (tactics, watch) = (&level.settings().tactics, &level.settings().watch);
        let worn = tactics.patience.saturating_sub(give_ups.saturating_mul(tactics.patience_loss));
        let turns = worn.max(tactics.min_patience.min(tactics.patience));
        // The slowest giants need longer than that to leave a place, even with nothing in their way.
        let crossing = self.look.map_or(0.0, |look| 3.0 * tactics.detour_distance / look.top_speed.max(1.0));
        let crowd = if self.is_in_spawn(level) { watch.spawn_crowd_time } else { 0.0 };
        f64::from((turns as f32 * watch.turn_interval).max(crossing) + crowd)
    }
}
