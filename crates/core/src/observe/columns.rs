//! The one table of columns, with the value of each. The vector, the C header, the include file, the docs and
//! replays all follow its order.

use super::field::{Field, Measure, Value, block, field, measure, width};
use super::frame::{Pickup, Player, Score};
use super::motion::Motion;
use super::touch::Touch;
use super::way::Way;
use crate::level::Penalty;
use crate::player::Team;

/// The furthest that the mesh's reach is measured.
pub(super) const MAX_REACH: f32 = 512.0;

const FLAG: Measure = measure("flag", 1.0);
const RATIO: Measure = measure("ratio", 1.0);
const COUNT: Measure = measure("count", 32.0);
const POINTS: Measure = measure("count", 256.0);
const POSITION: Measure = measure("units", 8192.0);
const DISTANCE: Measure = measure("units", 16384.0);
const ANGLE: Measure = measure("degrees", 180.0);
const VELOCITY: Measure = measure("units/s", 1024.0);
const SPIN: Measure = measure("degrees/s", 1024.0);
const ACCELERATION: Measure = measure("units/s^2", 4096.0);
const HEALTH: Measure = measure("hit points", 4096.0);
const SECONDS: Measure = measure("seconds", 32.0);
const TURNS: Measure = measure("turns", 64.0);
const TEAM: Measure = measure("number", 4.0);
const NUMBER: Measure = measure("number", 16.0);

const ONE: &[&str] = &[""];
const XYZ: &[&str] = &["_x", "_y", "_z"];
const EULER: &[&str] = &["_pitch", "_yaw", "_roll"];
const AROUND: &[&str] =
    &["_front", "_front_left", "_left", "_back_left", "_back", "_back_right", "_right", "_front_right"];

const PLACE: Field = field("position", XYZ, POSITION, "where it is");
const ROTATION: Field = field("rotation", EULER, ANGLE, "where it faces, each angle in [-180, 180]");
const MOTION: Field = field("velocity", XYZ, VELOCITY, "how it moves");
const TURNING: Field = field("angular_velocity", EULER, SPIN, "how it has turned since the last frame");
const DEAD: Field = field("dead", ONE, FLAG, "is dead");
const JUMPED: Field = field("jumped", ONE, FLAG, "is in the air from a jump");
const DOUBLE_JUMPED: Field = field("double_jumped", ONE, FLAG, "has jumped again in the air");
const SIDE: Field = field("team", ONE, TEAM, "the game's team number");
const HIT_POINTS: Field = field("health", ONE, HEALTH, "health left");
const TOUCHED_LAST: Field = field("touched_last", ONE, FLAG, "was the last to touch the objective");

block!(GAME, fn game(touched: bool) {
    field("objective_touched", ONE, FLAG, "an objective has been touched this round") => touched;
});

block!(SCORE, fn score(score: &Score, change: i32) {
    field("points", ONE, POINTS, "the bot's points") => score.points;
    field("captures", ONE, COUNT, "objectives it has delivered") => score.captures;
    field("self_inflicted_deaths", ONE, COUNT, "deaths that it caused itself") => score.self_inflicted_deaths;
    field("assists", ONE, COUNT, "kills it has helped with") => score.assists;
    field("defences", ONE, COUNT, "carriers it has killed") => score.defences;
    field("shots", ONE, COUNT, "attempts to deliver the objective") => score.shots;
    field("kills", ONE, COUNT, "players it has killed") => score.kills;
    field("change", ONE, RATIO, "since the last frame: 1 if its team scored, -1 if another did, else 0") => change;
});

block!(SELF, fn own(player: &Player, motion: &Motion, touched_last: bool) {
    PLACE => motion.body.position;
    ROTATION => motion.body.rotation;
    MOTION => motion.body.velocity;
    TURNING => motion.angular_velocity;
    field("on_ground", ONE, FLAG, "stands on something") => player.on_ground;
    field("speed_boosted", ONE, FLAG, "has a speed boost") => player.speed_boosted;
    DEAD => player.dead;
    JUMPED => player.jumped;
    DOUBLE_JUMPED => player.double_jumped;
    SIDE => player.team as u8;
    HIT_POINTS => player.health;
    TOUCHED_LAST => touched_last;
});

block!(OBJECTIVE, fn objective(motion: &Motion, touch: &Touch) {
    PLACE => motion.body.position;
    ROTATION => motion.body.rotation;
    MOTION => motion.body.velocity;
    TURNING => motion.angular_velocity;
    field("acceleration", XYZ, ACCELERATION, "how its velocity has changed since the last frame")
        => motion.acceleration;
    field("touch_position", XYZ, POSITION, "where it was last picked up or dropped") => touch.position;
    field("touch_normal", XYZ, RATIO, "the direction from that toucher to it") => touch.normal;
});

block!(OTHER, fn other(player: &Player, motion: &Motion, touched_last: bool) {
    PLACE => motion.body.position;
    ROTATION => motion.body.rotation;
    MOTION => motion.body.velocity;
    TURNING => motion.angular_velocity;
    DEAD => player.dead;
    JUMPED => player.jumped;
    DOUBLE_JUMPED => player.double_jumped;
    SIDE => player.team as u8;
    HIT_POINTS => player.health;
    TOUCHED_LAST => touched_last;
});

block!(NAVIGATION, fn navigation(distance: Option<f32>, penalty: Penalty, hazard_left: f32, idle_turns: u32) {
    field("has_route", ONE, FLAG, "the bot's area has a route to the hatch") => distance.is_some();
    field("bomb_target_distance", ONE, DISTANCE, "the length of that route, 0 without one") => distance.unwrap_or(0.0);
    field("stucks", ONE, COUNT, "stucks in its area this round") => penalty.stucks;
    field("deaths", ONE, POINTS, "deaths in its area on this map") => penalty.deaths;
    field("hazard_time_left", ONE, SECONDS, "until its area is free of hazards for its team") => hazard_left;
    field("turns_without_progress", ONE, TURNS, "since it last got closer to its goal") => idle_turns;
});

block!(CONTEXT, fn context(player: &Player, round: u32, round_ended: bool, winner: Option<Team>) {
    field("class", ONE, NUMBER, "the game's class number") => player.class;
    field("weapon_slot", ONE, NUMBER, "the slot of the weapon in hand, -1 for none") => player.weapon_slot;
    field("round", ONE, NUMBER, "the wave or round number") => round;
    field("round_ended", ONE, FLAG, "it ended in this frame") => round_ended;
    field("winner", ONE, TEAM, "the team that won it in this frame, else 0") => winner.map_or(0, |team| team as u8);
});

block!(PICKUP, fn pickup(pickup: &Pickup) {
    field("available", ONE, FLAG, "can be taken now") => pickup.available;
    field("returns_in", ONE, SECONDS, "until it comes back") => pickup.returns_in.max(0.0);
});

block!(WAY, fn way(way: &Way) {
    field("found", ONE, FLAG, "there is a way; without one, the way's other columns are 0") => way.found;
    field("angle", ONE, ANGLE, "the turn that would face the next waypoint, in [-180, 180], positive to the left")
        => way.angle.to_degrees();
    field("forward", ONE, RATIO, "the forward part of the direction to that waypoint") => way.direction[0];
    field("side", ONE, RATIO, "its part to the right, which is how wish_side counts") => way.direction[1];
    field("waypoint_distance", ONE, measure("units", 1024.0), "the straight distance to that waypoint")
        => way.waypoint_distance;
    field("distance", ONE, DISTANCE, "the length of the whole way") => way.distance;
    field("jump", ONE, FLAG, "the next step needs a jump, and the bot is on the ground") => way.jump;
    field("drop", ONE, FLAG, "the next step goes over a ledge") => way.drop;
    field("crouch", ONE, FLAG, "the next step needs a crouch: under a low ceiling, or in a jump up a ledge")
        => way.crouch;
});

block!(REACH, fn reach(lengths: [f32; 8]) {
    field("reach", AROUND, measure("units", MAX_REACH), "how far it could walk straight on the mesh, up to 512")
        => lengths;
});

block!(SIGHT, fn sight(in_sight: bool) {
    field("in_sight", ONE, FLAG, "both are alive, and the mesh says that the bot's area sees its area") => in_sight;
});

block!(DERIVED, fn derived(angle: f32, distance: f32) {
    field(
        "objective_angle",
        ONE,
        measure("radians", std::f32::consts::PI),
        "the horizontal angle from the bot's facing to the objective, in [-pi, pi], positive to its left",
    ) => angle;
    field("objective_distance", ONE, DISTANCE, "the straight distance to the objective") => distance;
});

pub(super) const MAX_BLOCK_WIDTH: usize = width(OBJECTIVE);

/// The scale of each column that `fields` make, and then ones.
pub(super) const fn scales(fields: &[Field]) -> [f32; MAX_BLOCK_WIDTH] {
    let (mut scales, mut column, mut index) = ([1.0; MAX_BLOCK_WIDTH], 0, 0);
    while index < fields.len() {
        let end = column + fields[index].axes.len();
        while column < end {
            scales[column] = fields[index].measure.scale;
            column += 1;
        }
        index += 1;
    }
    scales
}
