//! Chooses the direction that takes a follower past the bodies around it.

use glam::Vec2;

use super::bodies::{Body, Claim, Crowd, GUIDED_SECONDS};
use super::neighbors::{Neighbors, Walker};
use super::sweep::{DIRECTIONS, FreeTimes, Obstacle, direction};
use crate::level::Level;
use crate::mesh::{AreaIndex, Wall};
use crate::settings::SolidBodies;

/// A follower that bodies have held up for this many seconds makes a claim, and keeps it until it has been free for
/// this many.
const CLAIM_AFTER: f32 = 0.12;
const CLAIM_KEPT: f32 = 0.7;
/// It leaves its line when it would meet a body within this many seconds.
const NOTICE_SECONDS: f32 = 0.36;
/// The seconds for which it then looks ahead for bodies, and for the mesh's edges.
const BODY_HORIZON: f32 = 0.15;
const WALL_HORIZON: f32 = 0.035;
/// It makes room for a claim that would run into it within this many seconds: that of one ahead in its own line,
/// and any other.
const YIELD_IN_LINE: f32 = 0.12;
const YIELD_SECONDS: f32 = 0.22;
/// Its box may reach over the mesh's edge by this share of its width, since meshes are drawn tighter than the walls.
const WALL_SLACK: f32 = 0.3;
/// A box that moves slower than this in the direction that it chose may have met a wall, and takes no slack.
const BLOCKED_SPEED: f32 = 40.0;
/// While it keeps right, it wants to go this far to the right for each unit ahead.
const KEEP_RIGHT: f32 = 0.5;

// What a direction scores beyond the ground that it gains, which is at most 1.
/// For moving at all, behind a body that goes the same way and before any other.
const RESTLESS_IN_LINE: f32 = 0.3;
const RESTLESS: f32 = 0.4;
/// For leading to the right.
const RIGHT_BONUS: f32 = 0.1;
/// For leading away from a body that touches it. A crowd that keeps some space does not wedge itself into a door.
const SPACE_BONUS: f32 = 0.6;
/// For being the last choice.
const STEADY_BONUS: f32 = 0.1;
/// When making room, keeping clear of the claim scores 1. These are for being free of other bodies, and for progress.
const YIELD_FREE: f32 = 0.4;
const YIELD_PROGRESS: f32 = 1.0;
/// What keeping clear of the claim scores even where that leads back into a queue, which must then make room too.
const YIELD_LEAST: f32 = 0.4;

/// What the bodies around a follower mean for it.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Encounter {
    /// The direction to take in place of its own; zero to wait.
    pub(crate) dodge: Option<Vec2>,
    /// Whether a body is in its way, or it is making way for one.
    pub(crate) is_hindered: bool,
    /// Whether it is up against a body that stands on its goal.
    pub(crate) touches_goal: bool,
}

/// The walker's own direction, as the bodies around it leave it.
struct Outlook {
    /// The seconds until it would meet the first, and whether that one goes the same way.
    free_for: f32,
    is_in_line: bool,
    keeps_right: bool,
    /// The oldest claim in whose way it stands.
    claim: Option<Claim>,
}

impl Outlook {
    fn new(me: &Body, neighbors: &Neighbors) -> Self {
        let keeps_right = neighbors.call_for_keeping_right(me.figure.width);
        let mut outlook = Self { free_for: f32::INFINITY, is_in_line: false, keeps_right, claim: None };
        for neighbor in neighbors.list() {
            let time = neighbor.obstacle.time_to_meet(me.way * me.top_speed);
            if time < outlook.free_for {
                (outlook.free_for, outlook.is_in_line) = (time, neighbor.is_ahead_in_line);
            }
            let is_in_line =
                neighbor.is_ahead_in_line && neighbor.claim.is_some_and(|claim| claim.depth == 0);
            let warning = if is_in_line { YIELD_IN_LINE } else { YIELD_SECONDS };
            if neighbor.claim.is_some() && neighbor.obstacle.time_to_meet(Vec2::ZERO) < warning {
                outlook.claim = Claim::older(outlook.claim, neighbor.claim);
            }
        }
        outlook
    }
}

impl Crowd {
    /// Works out what the other bodies mean for a walker, and tells them what it means to do.
    pub(crate) fn meet(&mut self, level: &Level, walker: &Walker) -> Encounter {
        let (now, solid) = (level.now(), level.settings().tactics.solid_bodies_on(level.mesh()));
        if solid == SolidBodies::None {
            return Encounter::default();
        }
        let me = &mut self.bodies[walker.id.index()];
        // The choice will hold for about as long as the last one did.
        let held_for =
            me.guided_at.replace(now).map_or(0.0, |before| (now - before).min(GUIDED_SECONDS) as f32);
        let is_held = walker.hindered_for as f32 > CLAIM_AFTER || walker.is_stalled;
        let keeps_claim = walker.way != Vec2::ZERO && ((now - me.hindered_at) as f32) < CLAIM_KEPT;
        me.held_since = me.held_since.filter(|_| keeps_claim).or(is_held.then_some(now));
        let own = me.held_since.map(|since| Claim { since, owner: walker.id, depth: 0 });
        (me.way, me.push) = (walker.way, Claim::older(own, me.backing).map(|claim| (claim, walker.way)));

        let neighbors = Neighbors::of(self, now, solid, walker);
        let me = &mut self.bodies[walker.id.index()];
        let (outlook, horizon) =
            (Outlook::new(me, &neighbors), NOTICE_SECONDS.min(walker.left / me.top_speed));
        let must_turn = walker.way != Vec2::ZERO && (outlook.free_for < horizon || outlook.keeps_right);
        let dodges = walker.is_free && (must_turn || outlook.claim.is_some());
        let room = || room_on_mesh(level, walker, me, WALL_HORIZON.max(held_for));
        let dodge = dodges.then(|| best_direction(walker, me, &neighbors, &outlook, room()));
        // Close to others it keeps to the way that was found free. Its own steering would cut back onto the line.
        let is_close = walker.is_free && walker.way != Vec2::ZERO && neighbors.pressure != Vec2::ZERO;
        let keeps_way = !dodges && is_close && !walker.is_stalled && has_room_toward(walker.way, room());
        me.last_dodge = dodge.unwrap_or_default();
        if let Some((claim, direction)) = outlook.claim.zip(dodge) {
            me.push = Some((Claim { depth: claim.depth + 1, ..claim }, direction));
        }
        let is_hindered = outlook.free_for < horizon || outlook.claim.is_some();
        me.backing = neighbors.backing;
        if is_hindered || walker.is_stalled {
            me.hindered_at = now;
        }
        let dodge = dodge.or(keeps_way.then_some(walker.way));
        Encounter { dodge, is_hindered, touches_goal: neighbors.touches_goal }
    }
}

/// For each direction: the share of `seconds` for which the box stays on the mesh and out of hazards.
fn room_on_mesh(level: &Level, walker: &Walker, me: &Body, seconds: f32) -> [f32; DIRECTIONS] {
    let (mesh, position, half) = (level.mesh(), me.position.truncate(), me.figure.width / 2.0);
    let floor_of = |area: AreaIndex| mesh.quads[area].floor_point(me.position).truncate();
    let is_on_path = floor_of(walker.area) == position;
    let nearest = if is_on_path { None } else { mesh.nearest(me.position, me.figure.height, |_| true) };
    let (area, team) = (nearest.unwrap_or(walker.area), me.figure.team);
    // From beyond an edge, which may be a cliff's, the only way is back.
    let (floor, walls) = (floor_of(area), mesh.outline().walls_near(area));
    if floor != position && walls.clone().any(|wall| wall.distance(floor) == 0.0) {
        let back = (floor - position).normalize_or_zero();
        return std::array::from_fn(|index| direction(index).dot(back).max(0.0));
    }
    let is_blocked = me.last_dodge != Vec2::ZERO && me.velocity.dot(me.last_dodge) < BLOCKED_SPEED;
    let margin = if is_blocked { half } else { half - me.figure.width * WALL_SLACK };
    let mut free = FreeTimes::new(me.top_speed, seconds);
    let has_hazards = walker.may_stand && team.is_some_and(|team| level.has_hazards(team));
    let beside = if has_hazards { mesh.edges(area) } else { &[] };
    let hazards =
        beside.iter().filter(|edge| level.is_deadly(edge.to, team)).map(|edge| &mesh.quads[edge.to]);
    let hazards = hazards.map(|quad| Wall { min: quad.nw.truncate(), max: quad.se.truncate() });
    for wall in walls.copied().chain(hazards) {
        let distance = wall.distance(position);
        if distance < margin + me.top_speed * seconds {
            // A box that is nearer than the margin already may move along the edge, or away from it.
            let grown = margin.min(distance - 0.25).max(0.0);
            let (low, high) = (wall.min - position - grown, wall.max - position + grown);
            free.add(&Obstacle { low, high, velocity: Vec2::ZERO });
        }
    }
    free.shares()
}

/// Whether the directions on both sides of `way` have the full room.
fn has_room_toward(way: Vec2, room: [f32; DIRECTIONS]) -> bool {
    (0..DIRECTIONS).all(|index| room[index] == 1.0 || direction(index).dot(way) < direction(1).x)
}

/// Zero if every way is shut.
fn best_direction(
    walker: &Walker,
    me: &Body,
    neighbors: &Neighbors,
    outlook: &Outlook,
    room: [f32; DIRECTIONS],
) -> Vec2 {
    let [mut of_others, mut of_claims] = [FreeTimes::new(me.top_speed, BODY_HORIZON); 2];
    for neighbor in neighbors.list() {
        if neighbor.claim.is_some() {
            of_claims.add(&neighbor.obstacle)
        } else {
            of_others.add(&neighbor.obstacle)
        }
    }
    let (of_others, of_claims) = (of_others.shares(), of_claims.shares());
    let (right, is_yielding) = (-walker.way.perp(), outlook.claim.is_some());
    let wanted = if outlook.keeps_right { (walker.way + right * KEEP_RIGHT).normalize() } else { walker.way };
    let (restless, liked) = match outlook.is_in_line {
        _ if is_yielding => (RESTLESS, wanted * YIELD_PROGRESS + right * RIGHT_BONUS),
        true => (RESTLESS_IN_LINE, wanted),
        false => (RESTLESS, wanted + right * RIGHT_BONUS),
    };
    let liked = liked + me.last_dodge * STEADY_BONUS + neighbors.pressure * SPACE_BONUS;
    let mut best = (0.0, if walker.may_stand { Vec2::ZERO } else { walker.way });
    for index in 0..DIRECTIONS {
        let worth = restless + direction(index).dot(liked);
        let score = match is_yielding {
            true => {
                (2.0 * room[index]).min(1.0)
                    * (of_claims[index] + 0.05)
                    * (1.0 + YIELD_FREE * of_others[index] + worth).max(YIELD_LEAST)
            }
            false => room[index].min(of_claims[index]).min(of_others[index]) * worth,
        };
        if score > best.0 {
            best = (score, direction(index));
        }
    }
    best.1
}
