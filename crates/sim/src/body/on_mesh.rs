//! Moving a body on a bare mesh. The mesh's outer edges are its walls, and they stop the middle of the body.

use navwise_core::{Area, Climb, Link, Side, Vec3, area_flags};
use navwise_maps::Bounds;

use super::ladder::{CLIMB_SPEED, rung};
use super::slide::{CLEARANCE, STEP_HEIGHT};
use super::terrain::Obstacles;

/// A link can be taken from this far beside the area that it leads to, since many linked areas meet only at a corner.
const LINK_SLACK: f32 = 25.0;
/// The most links that one tick crosses along one axis.
const MAX_LINKS: usize = 8;
/// A ladder is in reach from this far beside the point of an area that is nearest to it.
const LADDER_SLACK: f32 = 20.0;

/// A body for the length of one tick.
pub(super) struct MeshMover<'a> {
    pub(super) obstacles: &'a Obstacles<'a>,
    pub(super) hull: Bounds,
    pub(super) crouched: bool,
    pub(super) area: Area<'a>,
    pub(super) position: Vec3,
    pub(super) velocity: Vec3,
    pub(super) on_ground: bool,
}

impl<'a> MeshMover<'a> {
    /// Walks or flies on, and lands if there is floor.
    pub(super) fn travel(&mut self, seconds: f32) {
        self.position.z += self.velocity.z * seconds;
        // Areas and boxes are aligned with the axes, so moving along one axis at a time slides along their edges.
        for axis in 0..2 {
            let wanted = self.position[axis] + self.velocity[axis] * seconds;
            self.move_along(axis, self.stop_at_boxes(axis, wanted));
            if self.position[axis] != wanted {
                self.velocity[axis] = 0.0;
            }
        }
        let floor = self.area.quad().floor_point(self.position).z;
        let keeps_to_ground = self.on_ground && self.position.z - floor <= STEP_HEIGHT;
        self.on_ground = keeps_to_ground || self.position.z <= floor && self.velocity.z <= 0.0;
        if self.on_ground {
            (self.position.z, self.velocity.z) = (floor, 0.0);
        }
        self.position.z = self.position.z.max(floor);
    }

    /// How far toward `wanted` the other boxes let it go. It passes out of one that it is in.
    fn stop_at_boxes(&self, axis: usize, wanted: f32) -> f32 {
        self.obstacles.boxes.iter().fold(wanted, |wanted, other| {
            let (low, high, at) = (other.min - self.hull.max, other.max - self.hull.min, self.position);
            match [1 - axis, 2]
                .into_iter()
                .all(|across| low[across] < at[across] && at[across] < high[across])
            {
                true if at[axis] <= low[axis] => wanted.min(at[axis].max(low[axis] - CLEARANCE)),
                true if at[axis] >= high[axis] => wanted.max(at[axis].min(high[axis] + CLEARANCE)),
                _ => wanted,
            }
        })
    }

    fn move_along(&mut self, axis: usize, wanted: f32) {
        for _ in 0..MAX_LINKS {
            // A body in the gap between two linked areas is outside its own, and may only get nearer to it.
            let (quad, at) = (self.area.quad(), self.position[axis]);
            self.position[axis] = wanted.max(quad.nw[axis].min(at)).min(quad.se[axis].max(at));
            if self.position[axis] == wanted {
                return;
            }
            let side = [[Side::West, Side::East], [Side::North, Side::South]][axis][usize::from(wanted > at)];
            let miss = |to: &Area<'_>| (to.quad().floor_point(self.position) - self.position)[1 - axis].abs();
            let linked = self.area.links().filter(|link| link.side == Some(side)).map(|link| link.to);
            let entered = linked.filter(|to| miss(to) <= LINK_SLACK && self.may_enter(*to));
            let Some(next) = entered.min_by(|a, b| miss(a).total_cmp(&miss(b))) else { return };
            self.area = next;
        }
    }

    fn may_enter(&self, to: Area<'_>) -> bool {
        // The mesh draws stairs as a ramp, which may end well under the next floor.
        let is_smooth = (self.area.flags() | to.flags()) & (area_flags::STAIRS | area_flags::NO_JUMP) != 0;
        let reach = if !self.on_ground {
            0.0
        } else if is_smooth {
            4.0 * STEP_HEIGHT
        } else {
            STEP_HEIGHT
        };
        // On a slope the body has yet to follow its own floor in this tick.
        let feet = self.position.z.max(self.area.quad().floor_point(self.position).z);
        to.quad().floor_point(self.position).z <= feet + reach
            && (self.crouched || to.flags() & area_flags::CROUCH == 0)
            && (self.obstacles.is_open)(to)
    }

    fn ladder_links(&self) -> impl Iterator<Item = (Link<'a>, &'a Climb)> {
        let links =
            self.area.links().filter(|link| link.climb.is_some() && (self.obstacles.is_open)(link.to));
        links.filter_map(|link| Some((link, link.climb?)))
    }

    /// Where the middle of the box is when it hangs on a ladder at its present height.
    fn hanging_place(&self, ladder: &Climb) -> Vec3 {
        (rung(ladder, self.position.z) - ladder.facing.direction() * self.hull.max.x).with_z(self.position.z)
    }

    /// The ladder that the body steps onto by wishing to go this way.
    pub(super) fn ladder_in_reach(&self, wish: Vec3) -> Option<Climb> {
        let is_in_reach = |ladder: &Climb| {
            let hang = self.hanging_place(ladder);
            let entry = self.area.quad().floor_point(hang).with_z(hang.z);
            match ladder.dismount.z >= ladder.mount.z {
                _ if entry.distance(self.position) > LADDER_SLACK => false,
                true => wish.normalize_or_zero().dot(ladder.facing.direction()) > 0.5,
                false => wish.dot(hang - self.position) > 0.0,
            }
        };
        self.ladder_links().map(|(_, ladder)| *ladder).find(is_in_reach)
    }

    /// Moves up or down a ladder. Returns whether the body is still on it, and has not stepped onto a floor.
    pub(super) fn climb(&mut self, ladder: &Climb, wish: Vec3, seconds: f32) -> bool {
        let hang = self.hanging_place(ladder);
        let rise = if self.position.distance(hang) > self.hull.max.x { 0.0 } else { self.velocity.z };
        let next = self.position.move_towards(hang, CLIMB_SPEED * seconds);
        let wanted =
            Vec3::new(self.stop_at_boxes(0, next.x), self.stop_at_boxes(1, next.y), next.z + rise * seconds);
        let [foot, top] = ladder.ends;
        let z = wanted.z.clamp(foot.z.min(self.position.z), top.z.max(self.position.z));
        (self.position, self.velocity) = (wanted.with_z(z), Vec3::Z * rise);
        let is_up = ladder.dismount.z >= ladder.mount.z;
        let is_exit = |(link, exit): &(Link<'_>, &Climb)| match is_up {
            _ if exit.ends != ladder.ends => false,
            true => z >= exit.dismount.z - 1.0 && wish.dot(link.to.quad().floor_point(hang) - hang) >= 0.0,
            false => z <= exit.dismount.z + 1.0,
        };
        let exit = self.ladder_links().find(is_exit).map(|(link, _)| link.to);
        let is_back = match is_up {
            true => z <= ladder.mount.z && rise < 0.0,
            false => {
                z >= ladder.mount.z
                    && rise > 0.0
                    && wish.dot(self.area.quad().floor_point(hang) - hang) >= 0.0
            }
        };
        self.area = exit.unwrap_or(self.area);
        self.on_ground = false;
        if exit.is_some() || is_back {
            (self.velocity, self.on_ground) = (Vec3::ZERO, true);
            self.travel(0.0);
        }
        exit.is_none() && !is_back
    }
}
