//! Turns a path's areas into gates: the stretches of their shared edges that the line may pass through.

use glam::Vec3;

use super::Move;
use super::known_gates::KnownGates;
use crate::bot::Profile;
use crate::geometry::{Quad, Side};
use crate::mesh::{AreaIndex, Doorway, Edge, MAX_WALKED_GAP, Mesh, Via};

/// Areas nearer than this touch.
const LEAST_GAP: f32 = 1.0;
/// A bot that runs off a ledge covers this distance times the root of the drop, at 200 units a second.
const RUN_OFF_REACH: f32 = 10.0;

/// How a gate is passed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Crossing {
    Walk,
    /// Up a ledge on this side of the area before.
    Up(Side),
    Down(Side),
    Gap(Side),
    /// Onto a ladder, facing this way.
    Ladder(Side),
}

impl Crossing {
    pub(super) fn as_move(self) -> Move {
        match self {
            Self::Walk => Move::Walk,
            Self::Up(_) | Self::Gap(_) => Move::Jump,
            Self::Down(_) => Move::Drop,
            Self::Ladder(_) => Move::Climb,
        }
    }
}

/// Something that the path must pass through: a shared edge, or a single point.
#[derive(Debug, Clone, Copy)]
pub(super) struct Gate {
    /// Left and right, for one who passes.
    pub(super) ends: [Vec3; 2],
    pub(super) into: AreaIndex,
    pub(super) crossing: Crossing,
}

/// Positive if `point` is to the left of the line from `from` through `through`.
pub(super) fn leftness(from: Vec3, through: Vec3, point: Vec3) -> f64 {
    let offset = |to: Vec3| (f64::from(to.x) - f64::from(from.x), f64::from(to.y) - f64::from(from.y));
    let (line, to_point) = (offset(through), offset(point));
    line.0 * to_point.1 - line.1 * to_point.0
}

impl Gate {
    fn point(position: Vec3, into: AreaIndex, crossing: Crossing) -> Self {
        Self { ends: [position; 2], into, crossing }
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

/// The gates of the last path.
#[derive(Debug, Default)]
pub(super) struct Gates {
    list: Vec<Gate>,
    known: KnownGates,
    doorway: Doorway,
}

impl Gates {
    pub(super) fn reserve(&mut self, gates: usize) {
        self.list.reserve(gates);
        self.known.reserve();
        self.doorway.reserve();
    }

    /// The gates through `corridor`. The last is the floor nearest `goal`.
    pub(super) fn along(
        &mut self,
        mesh: &Mesh,
        profile: &Profile,
        corridor: &[AreaIndex],
        goal: Vec3,
    ) -> &[Gate] {
        self.list.clear();
        self.known.keep_if(profile);
        for pair in corridor.windows(2) {
            if let Some(gate) = self.known.get(pair[0], pair[1]) {
                self.list.push(gate);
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
        self.list.extend(
            corridor
                .last()
                .map(|&last| Gate::point(mesh.quads[last].floor_point(goal), last, Crossing::Walk)),
        );
        &self.list
    }

    fn add(&mut self, mesh: &Mesh, profile: &Profile, from: AreaIndex, edge: &Edge) {
        let into = edge.to;
        let side = match edge.via {
            Via::Side(side) => side,
            Via::Ladder(climb) => {
                let [mount, dismount] = mesh.climbs[usize::from(climb)];
                let mounting = Crossing::Ladder(mesh.ladder_facing(climb, from, into));
                return self.list.extend([
                    Gate::point(mount, into, mounting),
                    Gate::point(dismount, into, Crossing::Walk),
                ]);
            }
        };
        let (source, target) = (&mesh.quads[from], &mesh.quads[into]);
        let gap = source.gap(side, target);
        let crossing = match edge.rise {
            rise if gap > MAX_WALKED_GAP && gap * gap > -rise * RUN_OFF_REACH * RUN_OFF_REACH => {
                Crossing::Gap(side)
            }
            rise if rise.abs() < profile.step_height || rise == 0.0 => Crossing::Walk,
            rise if rise > 0.0 => Crossing::Up(side),
            _ => Crossing::Down(side),
        };
        let mut add = |quad: &Quad, portal: [Vec3; 2], crossing| {
            let [low, high] = match profile.clearance() {
                Some(radius) => {
                    self.doorway.fit(mesh, mesh.outline(), (from, edge), side, portal, 2.0 * radius).1
                }
                None => narrowed(quad, portal, profile.waypoint_margin),
            };
            let ends = if matches!(side, Side::South | Side::West) { [low, high] } else { [high, low] };
            self.list.push(Gate { ends, into, crossing });
        };
        add(source, source.portal(side, target), crossing);
        // Linked areas often do not touch, and a line across the gap must still land on the second. A hull's jumps and
        // drops get their landings later.
        if gap > LEAST_GAP && (crossing == Crossing::Walk || profile.clearance().is_none()) {
            add(target, target.portal(side.opposite(), source), Crossing::Walk);
        }
    }
}

/// A stretch of an area's edge, less `margin` at each end, or its middle if it is too short for that.
fn narrowed(quad: &Quad, [low, high]: [Vec3; 2], margin: f32) -> [Vec3; 2] {
    let span = (high - low).with_z(0.0);
    match span.length() {
        _ if margin == 0.0 => [low, high],
        width if width <= 2.0 * margin => [quad.floor_point((low + high) * 0.5); 2],
        width => [low + span / width * margin, high - span / width * margin].map(|end| quad.floor_point(end)),
    }
}
