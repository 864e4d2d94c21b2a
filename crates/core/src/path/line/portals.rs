//! Turns a path's areas into portals: the stretches of their shared edges that the line may pass through.

use glam::Vec3;

use super::known_portals::KnownPortals;
use super::portal::Portal;
use crate::bot::Profile;
use crate::geometry::Side;
use crate::mesh::{AreaIndex, Crossing, Doorway, Edge, Mesh, Via, area_flags};

/// Areas nearer than this touch.
const LEAST_GAP: f32 = 1.0;
/// The portals of an area with more links than this are left until a path needs them, as each costs a look at all.
const MOST_PREPARED_LINKS: usize = 64;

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
        self.doorway.reserve();
    }

    /// Works out the portals of all links, so that no path has to.
    pub(super) fn prepare(&mut self, mesh: &Mesh, profile: &Profile) {
        self.known.select(mesh, profile);
        for from in mesh.indices().filter(|&from| mesh.edges(from).len() <= MOST_PREPARED_LINKS) {
            for edge in mesh.edges(from) {
                self.list.clear();
                self.work_out(mesh, profile, [from, edge.to]);
            }
        }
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
        self.known.select(mesh, profile);
        for link in corridor.windows(2).map(|pair| [pair[0], pair[1]]) {
            if !self.known.append(link, &mut self.list) {
                self.work_out(mesh, profile, link);
            }
        }
        self.list.extend(corridor.last().map(|&last| {
            Portal::point(mesh.quads[last].floor_point(goal), last, Crossing::Walk, Side::North)
        }));
        &self.list
    }

    /// Lists the portals of the cheapest link between two areas, and remembers them.
    fn work_out(&mut self, mesh: &Mesh, profile: &Profile, link @ [from, to]: [AreaIndex; 2]) {
        let first = self.list.len();
        let edges = mesh.edges(from).iter().filter(|edge| edge.to == to);
        let priced = edges.filter_map(|edge| Some((profile.cost(mesh, edge)?.to_bits(), edge)));
        if let Some((_, edge)) = priced.min_by_key(|(cost, _)| *cost) {
            self.add(mesh, profile, from, edge);
        }
        self.known.add(link, &self.list[first..]);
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
