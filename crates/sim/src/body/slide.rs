//! Moving a box for one tick: along walls, and up steps.

use navwise_core::Vec3;
use navwise_maps::{Bounds, Hit, Solids};

pub(super) const STEP_HEIGHT: f32 = 18.0;
/// A falling body lands on ground that is this near.
pub(super) const GROUND_REACH: f32 = 2.0;
/// A box stops this far short of another.
pub(super) const CLEARANCE: f32 = 1.0 / 32.0;
/// A surface whose normal has a smaller z is too steep to stand on.
const GROUND_NORMAL: f32 = 0.7;
/// The most surfaces that one move meets.
const BUMPS: usize = 4;

/// A box among solids.
pub(super) struct Mover<'a> {
    pub(super) solids: &'a Solids,
    pub(super) boxes: &'a [Bounds],
    pub(super) hull: Bounds,
}

/// Where a box that moves in a straight line meets another. It passes out of one that it starts in.
fn sweep_box(hull: Bounds, from: Vec3, to: Vec3, other: &Bounds) -> Option<Hit> {
    let (low, high, way) = (other.min - hull.max - from, other.max - hull.min - from, to - from);
    let (mut enters, mut leaves, mut first_axis) = (f32::NEG_INFINITY, 1f32, 0);
    for axis in 0..3 {
        if way[axis] == 0.0 {
            leaves = if low[axis] < 0.0 && high[axis] > 0.0 { leaves } else { return None };
            continue;
        }
        let (a, b) = (low[axis] / way[axis], high[axis] / way[axis]);
        if a.min(b) > enters {
            (enters, first_axis) = (a.min(b), axis);
        }
        leaves = leaves.min(a.max(b));
    }
    (enters >= 0.0 && enters < leaves).then(|| Hit {
        fraction: (enters - CLEARANCE / way[first_axis].abs()).max(0.0),
        normal: Vec3::AXES[first_axis] * -way[first_axis].signum(),
    })
}

impl Mover<'_> {
    fn sweep(&self, hull: Bounds, from: Vec3, to: Vec3) -> Option<Hit> {
        let on_boxes = self.boxes.iter().filter_map(|other| sweep_box(hull, from, to, other));
        self.solids
            .sweep(hull, from, to)
            .into_iter()
            .chain(on_boxes)
            .min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }

    /// The place on the ground at or near `position` at which the box fits.
    pub(super) fn room_near(&self, position: Vec3) -> Option<Vec3> {
        let sideways = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y].into_iter();
        let diagonal =
            [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(|(x, y)| Vec3::new(x, y, 0.0));
        let shifts = [0.54, 1.06].into_iter().flat_map(|share| {
            sideways.clone().chain(diagonal).map(move |direction| direction * share * self.hull.max.x)
        });
        [Vec3::ZERO].into_iter().chain(shifts).find_map(|shift| {
            // On a slope the box rests on its uphill edge, above the floor at its middle.
            let mut raised =
                [1.0, STEP_HEIGHT, 2.0 * STEP_HEIGHT].into_iter().map(|z| position + shift.with_z(z));
            let free = raised.find(|&point| !self.solids.overlaps(self.hull, point))?;
            self.ground_under(free, 4.0 * STEP_HEIGHT)
        })
    }

    /// Where the box comes to rest on ground at most `depth` below it.
    pub(super) fn ground_under(&self, position: Vec3, depth: f32) -> Option<Vec3> {
        let hit = self.sweep(self.hull, position, position - Vec3::Z * depth)?;
        let rest = position - Vec3::Z * depth * hit.fraction;
        (hit.normal.z >= GROUND_NORMAL || self.has_a_corner_on_ground(rest)).then_some(rest)
    }

    /// A box that leans on a steep slope still stands if a quarter of it is over level ground.
    fn has_a_corner_on_ground(&self, position: Vec3) -> bool {
        [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].into_iter().any(|(x, y)| {
            let corner = self.hull.max * Vec3::new(x, y, 1.0);
            let quarter = Bounds { min: corner.min(Vec3::ZERO), max: corner.max(Vec3::ZERO) };
            let hit = self.sweep(quarter, position, position - Vec3::Z * GROUND_REACH);
            hit.is_some_and(|hit| hit.normal.z >= GROUND_NORMAL)
        })
    }

    /// Moves along the ground, over a step if that gets further. Returns the position and the level velocity.
    pub(super) fn walk(&self, from: Vec3, velocity: Vec3, seconds: f32) -> (Vec3, Vec3) {
        let to = from + velocity * seconds;
        if self.sweep(self.hull, from, to).is_none() {
            return (to, velocity);
        }
        let low = self.slide(from, velocity, seconds);
        let headroom = self.sweep(self.hull, from, from + Vec3::Z * STEP_HEIGHT);
        // A little more than the step, as the box hovers a little over the ground.
        let lift = headroom.map_or(STEP_HEIGHT + 0.05, |hit| STEP_HEIGHT * hit.fraction);
        let (raised, raised_velocity) = self.slide(from + Vec3::Z * lift, velocity, seconds);
        let high = self.ground_under(raised, lift + STEP_HEIGHT).map(|position| (position, raised_velocity));
        let gain = |position: Vec3| (position - from).truncate().length_squared();
        let (position, velocity) = high.filter(|high| gain(high.0) >= gain(low.0)).unwrap_or(low);
        (position, velocity.with_z(0.0))
    }

    /// Moves until `seconds` are used up, turning along each surface met. Returns the position and the velocity.
    pub(super) fn slide(&self, mut position: Vec3, start_velocity: Vec3, mut seconds: f32) -> (Vec3, Vec3) {
        let (mut velocity, mut normals) = (start_velocity, [Vec3::ZERO; BUMPS]);
        for bump in 0..BUMPS {
            let to = position + velocity * seconds;
            let Some(hit) = self.sweep(self.hull, position, to) else { return (to, velocity) };
            position += velocity * seconds * hit.fraction;
            seconds *= 1.0 - hit.fraction;
            normals[bump] = hit.normal;
            velocity = along_all(velocity, &normals[..=bump]);
            // Turning back would make the box shake in a corner.
            if velocity.dot(start_velocity) <= 0.0 {
                return (position, Vec3::ZERO);
            }
        }
        (position, velocity)
    }
}

/// What is left of a velocity that may go into none of the surfaces: along the last, or along a crease with it.
fn along_all(velocity: Vec3, normals: &[Vec3]) -> Vec3 {
    let Some((&last, earlier)) = normals.split_last() else { return velocity };
    // The slight push away keeps rounding from hitting the same surface again.
    let along = velocity - last * (velocity.dot(last) - 0.1);
    let creases = earlier.iter().filter_map(|&other| {
        let crease = last.cross(other).try_normalize()?;
        Some(crease * velocity.dot(crease) + (last + other) * 0.1)
    });
    let is_free = |velocity: &Vec3| normals.iter().all(|normal| velocity.dot(*normal) >= -0.01);
    [along].into_iter().chain(creases).find(is_free).unwrap_or(Vec3::ZERO)
}
