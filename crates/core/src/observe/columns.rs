//! The one table of columns. The vector, the C header, the include file, the docs and replays follow it.

/// What a column measures, and what scaling divides it by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Measure {
    pub(super) unit: &'static str,
    /// A power of two wherever no natural bound exists, so that scaling loses no bits.
    pub(super) scale: f32,
}

const fn measure(unit: &'static str, scale: f32) -> Measure {
    Measure { unit, scale }
}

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

/// A row of the table: one column, or one per axis.
pub(super) struct Field {
    pub(super) name: &'static str,
    /// What follows the name in each column.
    pub(super) axes: &'static [&'static str],
    pub(super) measure: Measure,
    pub(super) meaning: &'static str,
}

const ONE: &[&str] = &[""];
const XYZ: &[&str] = &["_x", "_y", "_z"];
const EULER: &[&str] = &["_pitch", "_yaw", "_roll"];

const fn field(
    name: &'static str,
    axes: &'static [&'static str],
    measure: Measure,
    meaning: &'static str,
) -> Field {
    Field { name, axes, measure, meaning }
}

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

pub(super) const GAME: &[Field] =
    &[field("objective_touched", ONE, FLAG, "an objective has been touched this round")];

pub(super) const SCORE: &[Field] = &[
    field("points", ONE, POINTS, "the bot's points"),
    field("captures", ONE, COUNT, "objectives he has delivered"),
    field("self_inflicted_deaths", ONE, COUNT, "deaths by his own hand"),
    field("assists", ONE, COUNT, "kills he has helped with"),
    field("defences", ONE, COUNT, "carriers he has killed"),
    field("shots", ONE, COUNT, "attempts to deliver the objective"),
    field("kills", ONE, COUNT, "players he has killed"),
    field("change", ONE, RATIO, "since the last frame: 1 if his team scored, -1 if another did, else 0"),
];

pub(super) const SELF: &[Field] = &[
    PLACE,
    ROTATION,
    MOTION,
    TURNING,
    field("on_ground", ONE, FLAG, "stands on something"),
    field("speed_boosted", ONE, FLAG, "has a speed boost"),
    DEAD,
    JUMPED,
    DOUBLE_JUMPED,
    SIDE,
    HIT_POINTS,
    TOUCHED_LAST,
];

pub(super) const OBJECTIVE: &[Field] = &[
    PLACE,
    ROTATION,
    MOTION,
    TURNING,
    field("acceleration", XYZ, ACCELERATION, "how its velocity has changed since the last frame"),
    field("touch_position", XYZ, POSITION, "where it was last picked up or dropped"),
    field("touch_normal", XYZ, RATIO, "the direction from that toucher to it"),
];

pub(super) const OTHER: &[Field] =
    &[PLACE, ROTATION, MOTION, TURNING, DEAD, JUMPED, DOUBLE_JUMPED, SIDE, HIT_POINTS, TOUCHED_LAST];

pub(super) const NAVIGATION: &[Field] = &[
    field("has_route", ONE, FLAG, "the bot's area has a route to the hatch"),
    field("bomb_target_distance", ONE, DISTANCE, "the length of that route, 0 without one"),
    field("stucks", ONE, COUNT, "stucks in his area this round"),
    field("deaths", ONE, POINTS, "deaths in his area on this map"),
    field("hazard_time_left", ONE, SECONDS, "until his area is free of hazards for his team"),
    field("turns_without_progress", ONE, TURNS, "since he last got closer to his goal"),
];

pub(super) const CONTEXT: &[Field] = &[
    field("class", ONE, NUMBER, "the game's class number"),
    field("weapon_slot", ONE, NUMBER, "the slot of the weapon in hand, -1 for none"),
    field("round", ONE, NUMBER, "the wave or round number"),
    field("round_ended", ONE, FLAG, "it ended in this frame"),
    field("winner", ONE, TEAM, "the team that won it in this frame, else 0"),
];

pub(super) const PICKUP: &[Field] = &[
    field("available", ONE, FLAG, "can be taken now"),
    field("returns_in", ONE, SECONDS, "until it comes back"),
];

pub(super) const DERIVED: &[Field] = &[
    field(
        "objective_angle",
        ONE,
        measure("radians", std::f32::consts::PI),
        "the horizontal angle from the bot's facing to the objective, in [-pi, pi], positive to his left",
    ),
    field("objective_distance", ONE, DISTANCE, "the straight distance to the objective"),
];

/// The number of columns that `fields` make.
pub(super) const fn width(fields: &[Field]) -> usize {
    let (mut total, mut index) = (0, 0);
    while index < fields.len() {
        total += fields[index].axes.len();
        index += 1;
    }
    total
}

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
