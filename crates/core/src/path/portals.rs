//! Turns a path's areas into portals: the stretches of their shared edges that the line may pass through.

use glam::Vec3;

use super::known_portals::KnownPortals;
use crate::bot::Profile;
use crate::geometry::Side;
use crate::mesh::{AreaIndex, Crossing, Doorway, Edge, Mesh, Via, area_flags};

/// Areas nearer than this touch.
const LEAST_GAP: f32 = 1.0;

/// Something that the path must pass through: a shared edge, or a single point.
#[derive(Debug, Clone, Copy)]
pub(super) struct Portal {
    /// Left and right, for one who passes.
    pub(super) ends: [Vec3; 2],
    pub(super) into: AreaIndex,
    pub(super) crossing: Crossing,
    /// The way in which it is passed; on a ladder, the way that a climber faces.
    pub(super) side: Side,
}

/// Positive if `point` is to the left of the line from `from` through `through`.
pub(super) fn leftness(from: Vec3, through: Vec3, point: Vec3) -> f64 {
    let offset = |to: Vec3| (f64::from(to.x) - f64::from(from.x), f64::from(to.y) - f64::from(from.y));
    let (line, to_point) = (offset(through), offset(point));
    line.0 * to_point.1 - line.1 * to_point.0
}

impl Portal {
    fn point(position: Vec3, into: AreaIndex, crossing: Crossing, side: Side) -> Self {
        Self { ends: [position; 2], into, crossing, side }
    }

    pub(super) fn closest_to(&self, point: Vec3) -> Vec3 {
        let [left, right] = self.ends;
        let flat = point.clamp(left.min(right), left.max(right));
        let width = (right - left).truncate().abs().max_element();
        let share = if width > 0.0 { (flat - left).truncate().abs().max_element() / width } else { 0.0 };
        flat.with_z(left.z + share * (right.z - left.z))
    }

    /// Where the line between two points passes.
    pub(super) fn passed_at(&self, [from, to]: [Vec3; 2]) -> Vec3 {
        let [before, after] = [from, to].map(|point| leftness(self.ends[0], self.ends[1], point));
        let share = if before == after { 0.0 } else { (before / (before - after)).clamp(0.0, 1.0) };
        self.closest_to(from + (to - from) * share as f32)
    }
}

/// The portals of the last path.
#[derive(Debug, Default)]
pub(super) struct Portals {
    list: Vec<Portal>,
    known: KnownPortals,
    doorway: Doorway,
}

impl Portals {
    pub(super) fn reserve(&mut self, portals: usize) {
        self.list.reserve(portals);
        self.known.reserve();
        self.doorway.reserve();
    }

    /// The portals through `corridor`. The last is the floor nearest `goal`.
    pub(super) fn along(
        &mut self,
        mesh: &Mesh,
        profile: &Profile,
        corridor: &[AreaIndex],
        goal: Vec3,
    ) -> &[Portal] {
        self.list.clear();
        self.known.keep_if(profile);
        for pair in corridor.windows(2) {
            if let Some(portal) = self.known.get(pair[0], pair[1]) {
                self.list.push(portal);
                continue;
            }
            let first = self.list.len();
            let links = mesh.edges(pair[0]).iter().filter(|edge| edge.to == pair[1]);
            let priced = links.filter_map(|edge| Some((profile.cost(mesh, edge)?.to_bits(), edge)));
            if let Some((_, edge)) = priced.min_by_key(|(cost, _)| *cost) {
                self.add(mesh, profile, pair[0], edge);
            }
            if let [only] = self.list[first..] {
                self.known.add(pair[0], only);
            }
        }
        self.list.extend(corridor.last().map(|&last| {
            Portal::point(mesh.quads[last].floor_point(goal), last, Crossing::Walk, Side::North)
        }));
        &self.list
    }

    fn add(&mut self, mesh: &Mesh, profile: &Profile, from: AreaIndex, edge: &Edge) {
        let (into, agility) = (edge.to, profile.agility());
        if let Some(climb) = mesh.climb(edge) {
            self.list.push(Portal::point(climb.mount, into, Crossing::Ladder, climb.facing));
            self.list.push(Portal::point(climb.dismount, into, Crossing::Walk, climb.facing));
        }
        let (Via::Side(side), Ok(crossing)) = (edge.via, agility.crossing(edge)) else { return };
        let (source, target) = (&mesh.quads[from], &mesh.quads[into]);
        let shares = agility.stretch(edge, crossing);
        let is_precise = (mesh.flags[from] | mesh.flags[into]) & area_flags::PRECISE != 0;
        let mut add = |shared: [Vec3; 2], crossing| {
            let [low, high] = match profile.clearance() {
                // The outline has a wall where a walked edge gets too high, but none along a ledge.
                Some(radius) => {
                    let usable = part(shared, shares, if crossing == Crossing::Walk { 0.0 } else { radius });
                    self.doorway.fit(mesh.outline(), (from, edge), side, usable, 2.0 * radius).1
                }
                None => narrowed(part(shared, shares, 0.0), profile.waypoint_margin),
            };
            let ends = match side {
                _ if is_precise => [low.midpoint(high); 2],
                Side::South | Side::West => [low, high],
                Side::North | Side::East => [high, low],
            };
            self.list.push(Portal { ends, into, crossing, side });
        };
        add(source.portal(side, target), crossing);
        // Linked areas often do not touch, and a line across the gap must still land on the second. A hull's jumps and
        // drops get their landings later.
        if edge.seam.gap > LEAST_GAP && (crossing == Crossing::Walk || profile.clearance().is_none()) {
            add(target.portal(side.opposite(), source), Crossing::Walk);
        }
    }
}

/// The part of an edge between two shares of it, less `margin` at each end that was cut off.
fn part([low, high]: [Vec3; 2], [start, end]: [f32; 2], margin: f32) -> [Vec3; 2] {
    if [start, end] == [0.0, 1.0] {
        return [low, high];
    }
    let margin = margin / low.truncate().distance(high.truncate());
    let first = if start > 0.0 { (start + margin).min(end) } else { start };
    let last = if end < 1.0 { (end - margin).max(start) } else { end };
    let shares = if first <= last { [first, last] } else { [start.midpoint(end); 2] };
    shares.map(|share| low + (high - low) * share)
}

/// A stretch of an edge, less `margin` at each end, or its middle if it is too short for that.
fn narrowed([low, high]: [Vec3; 2], margin: f32) -> [Vec3; 2] {
    match low.truncate().distance(high.truncate()) {
        _ if margin == 0.0 => [low, high],
        width if width <= 2.0 * margin => [low.midpoint(high); 2],
        width => [low + (high - low) / width * margin, high - (high - low) / width * margin],
    }
}
