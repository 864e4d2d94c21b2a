//! The ways of driving a body along a route.

use navwise_core::tactics::{Bot, Follow, FollowStatus, Move, PathRequest, Place};
use navwise_core::{AreaId, BotId, Mesh, Vec3, World};
use navwise_sim::{Body, Controls, IN_DUCK, IN_JUMP, Obstacles, TICK_SECONDS, Terrain};

use crate::maps::SPEED;

/// A walk has arrived within this distance of the goal, and a waypoint is passed within it.
const NEAR_ENOUGH: f32 = 24.0;
/// A mover that heads for points in turn has failed when one takes this many seconds more than it should.
const PATIENCE: f32 = 3.0;

pub(crate) struct Route {
    /// Standing at the start.
    pub(crate) body: Body,
    pub(crate) from: AreaId,
    pub(crate) to: AreaId,
    pub(crate) goal: Vec3,
    /// Of the shortest line through the areas, for a point.
    pub(crate) length: f32,
}

pub(crate) struct Walk {
    pub(crate) arrived: bool,
    pub(crate) seconds: f32,
    pub(crate) end: Vec3,
    /// Whether it ever fell faster than from a jump.
    pub(crate) fell: bool,
}

impl Route {
    pub(crate) fn bot(&self, world: &World) -> Bot {
        let mut profile = world.profile();
        (profile.hull_width, profile.hull_height) = (self.body.hull.width, self.body.hull.height);
        Bot { profile: Some(profile), ..Bot::at(Place::On(self.from, self.body.position)) }
    }

    /// Whether the body is beside the goal and on its floor.
    pub(crate) fn is_done(&self, body: &Body) -> bool {
        let way = self.goal - body.position;
        way.truncate().length() <= NEAR_ENOUGH && way.z.abs() < 48.0
    }
}

/// A point to head for, with whether to jump and to crouch on the way to it.
struct Target {
    position: Vec3,
    jump: bool,
    crouch: bool,
    /// Whether it follows a drop, and so is passed only on the ground below.
    landing: bool,
}

/// Runs straight at each target in turn. It jumps once for a target that says so, and again while it is too low.
fn head_for(terrain: &Terrain, route: &Route, targets: impl Iterator<Item = Target>) -> Walk {
    let (mut body, mut seconds, mut pressed) = (route.body, 0.0, false);
    for Target { position, jump, crouch, landing } in targets {
        let deadline = seconds + PATIENCE + 3.0 * position.distance(body.position) / SPEED;
        let mut has_jumped = false;
        loop {
            let way = position - body.position;
            let too_low = jump && way.z > 18.0;
            if way.truncate().length() < NEAR_ENOUGH
                && !too_low
                && (!landing || body.on_ground && way.z > -32.0)
            {
                break;
            }
            if seconds > deadline {
                return Walk { arrived: false, seconds, end: body.position, fell: false };
            }
            pressed = jump && (too_low || !has_jumped) && body.on_ground && !pressed;
            has_jumped |= pressed;
            let duck = if body.on_ground { crouch && !jump } else { crouch || jump };
            let buttons = if pressed { IN_JUMP } else { 0 } | if duck { IN_DUCK } else { 0 };
            body.step(
                &Obstacles::of(terrain),
                &Controls { buttons, ..Controls::toward(way, SPEED) },
                TICK_SECONDS,
            );
            seconds += TICK_SECONDS;
        }
    }
    // The last target may be passed in mid-fall.
    for _ in 0..200 {
        if !route.is_done(&body) {
            body.step(
                &Obstacles::of(terrain),
                &Controls::toward(route.goal - body.position, SPEED),
                TICK_SECONDS,
            );
            seconds += TICK_SECONDS;
        }
    }
    Walk { arrived: route.is_done(&body), seconds, end: body.position, fell: false }
}

/// From the centre of each area, over the middle of its edge with the next, to the centre of that.
pub(crate) fn by_centers(mesh: &Mesh, terrain: &Terrain, route: &Route, areas: &[AreaId]) -> Walk {
    let targets = areas.windows(2).flat_map(|pair| {
        let [from, to] = [pair[0], pair[1]].map(|id| mesh.area(id).expect("an area of the path"));
        let rise = from.links().find(|link| link.to.id() == to.id()).map_or(0.0, |link| link.rise);
        let overlap = from.quad().nw.max(to.quad().nw).midpoint(from.quad().se.min(to.quad().se));
        let crouch = (from.flags() | to.flags()) & 1 != 0;
        [
            Target { position: from.quad().floor_point(overlap), jump: false, crouch, landing: false },
            Target { position: to.center(), jump: rise >= 18.0, crouch, landing: false },
        ]
    });
    head_for(terrain, route, targets)
}

pub(crate) fn by_waypoints(world: &mut World, terrain: &Terrain, route: &Route) -> Walk {
    let bot = route.bot(world);
    let path = world.find_path(&bot, &PathRequest::to(route.to)).expect("areas of the mesh");
    let targets = path.waypoints.windows(2).map(|leg| Target {
        position: leg[1].position,
        jump: leg[0].leave_by == Move::Jump,
        crouch: leg[0].crouch,
        landing: leg[0].leave_by == Move::Drop,
    });
    head_for(terrain, route, targets)
}

/// Each walk starts a new round, so that it learns nothing from the stucks of the walks before.
///
/// With `repeat`, the goal is given again after every so many ticks. While the goal is far, it also jumps back and
/// forth by the distance given and changes the follower's options, which forces a new path each time.
pub(crate) fn by_follower(
    world: &mut World,
    terrain: &Terrain,
    route: &Route,
    repeat: Option<(u32, f32)>,
) -> Walk {
    let id = BotId::new(1).expect("a bot's number");
    world.new_round();
    let bot = Bot { id: Some(id), ..route.bot(world) };
    world.follow(&bot, &Follow::to(route.to)).expect("areas of the mesh");
    let (mut body, mut seconds, mut ticks, mut fell) = (route.body, 0.0, 0, false);
    while seconds < 20.0 + 3.0 * route.length / SPEED && !route.is_done(&body) {
        world.set_time(world.time() + f64::from(TICK_SECONDS)).expect("a later time");
        ticks += 1;
        if let Some((interval, jump)) = repeat.filter(|(interval, _)| ticks % interval == 0) {
            let is_odd =
                ticks / interval % 2 == 1 && jump > 0.0 && body.position.distance(route.goal) > 200.0;
            let mut follow = Follow::to(Place::On(
                route.to,
                route.goal + if is_odd { Vec3::X * jump } else { Vec3::ZERO },
            ));
            follow.avoid_hazards = is_odd;
            world.follow(&Bot { place: body.position.into(), ..bot }, &follow).expect("a finite body");
        }
        let guidance = world.update_follower(id, &body.motion()).expect("a finite body");
        if guidance.status == FollowStatus::Arrived {
            break;
        }
        body.step(&Obstacles::of(terrain), &body.following(&guidance), TICK_SECONDS);
        fell |= body.velocity.z < -400.0;
        seconds += TICK_SECONDS;
    }
    Walk { arrived: route.is_done(&body), seconds, end: body.position, fell }
}
