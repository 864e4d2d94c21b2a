//! The mesh's outer edges, and how much room they leave at each link.
//!
//! A player's box and the areas both lie along the axes, so every distance here is the larger of the x and y
//! distances: a box clears an edge if its middle is half its width away.

use glam::{Vec2, Vec3};

use super::{Agility, AreaIndex, Edge, Mesh, Via};
use crate::geometry::{Quad, Side};

/// The widest hull that the outline can tell about.
pub(crate) const MAX_HULL_WIDTH: f32 = 128.0;
/// An area's list of walls holds those within this distance.
pub(crate) const WALL_REACH: f32 = 80.0;
/// Bounds the links and walls that are looked at for one area. Real meshes need a few hundred.
const WORK_PER_AREA: usize = 1024;
/// Bounds the walls that are kept for one area.
const WALLS_PER_AREA: usize = 128;
/// One corner stands for all in a square of this side, which is less than the room that a hull keeps to spare. It keeps
/// the work of a line from growing with the fineness of the mesh.
const CORNER_CELL: f32 = 3.5;
/// Bounds the areas that are looked at above one area. Real meshes have a few.
const FLOORS_PER_AREA: usize = 64;
/// Absorbs rounding, so that a box fits an opening of exactly its width.
const SLACK: f32 = 0.01;

/// A stretch of an area's edge across which the floor does not go on.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Wall {
    pub(crate) min: Vec2,
    pub(crate) max: Vec2,
}

impl Wall {
    pub(crate) fn distance(&self, point: Vec2) -> f32 {
        (self.min - point).max(point - self.max).max_element().max(0.0)
    }

    fn is_near(&self, quad: &Quad) -> bool {
        (self.min - quad.se.truncate()).max(quad.nw.truncate() - self.max).max_element() < WALL_REACH
    }
}

/// Four corners near an area, laid out for vector instructions. An area's last group repeats a corner to fill up.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Corners {
    pub(crate) x: [f32; 4],
    pub(crate) y: [f32; 4],
    /// How far the nearest of them is from the area.
    pub(crate) distance: f32,
}

/// Lists of items, one for each area.
#[derive(Debug, Default)]
struct PerArea<T> {
    ends: Vec<u32>,
    items: Vec<T>,
}

impl<T> PerArea<T> {
    fn new() -> Self {
        Self { ends: vec![0], items: Vec::new() }
    }

    fn end_area(&mut self) {
        self.ends.push(self.items.len() as u32);
    }

    fn range(&self, area: AreaIndex) -> std::ops::Range<usize> {
        self.ends[area.get()] as usize..self.ends[area.get() + 1] as usize
    }

    fn of(&self, area: AreaIndex) -> &[T] {
        &self.items[self.range(area)]
    }
}

/// What hull-aware paths know of a mesh. See [`Mesh::outline`].
#[derive(Debug)]
pub(crate) struct Outline {
    walls: Vec<Wall>,
    /// Indices into `walls`. Only walls on the area's own floor are listed.
    nearby: PerArea<u32>,
    /// The ends of those walls that jut into the floor, each once, nearest first.
    corners: PerArea<Corners>,
    /// Per link: the widest box that fits through, in whole units.
    openings: Vec<u8>,
    /// Per area: the height of the next floor above its centre, up to 255.
    headroom: Vec<u8>,
}

/// Each area's walls, the side of its area that each wall is on, and the areas into which each area's floor goes on.
fn walls_and_neighbors(mesh: &Mesh) -> (PerArea<Wall>, Vec<Side>, PerArea<AreaIndex>) {
    // A one-way link opens the edges of both its areas.
    let mut open = Vec::new();
    for from in mesh.indices() {
        for edge in mesh.edges(from) {
            if let (Via::Side(side), Some(shares)) = (edge.via, Agility::PLAYER.level_stretch(edge)) {
                open.extend([(from, side, edge.to, shares), (edge.to, side.opposite(), from, shares)]);
            }
        }
    }
    open.sort_by_key(|link| (link.0, link.1, link.2));
    open.dedup_by_key(|link| (link.0, link.1, link.2));
    let (mut walls, mut neighbors, mut rest) = (PerArea::new(), PerArea::new(), &mut open[..]);
    let mut sides = Vec::new();
    for area in mesh.indices() {
        let quad = &mesh.quads[area];
        for &side in Side::ALL {
            let (links, along) =
                (rest.partition_point(|link| (link.0, link.1) == (area, side)), side.along());
            let Some(links) = rest.split_off_mut(..links) else { continue };
            links.sort_by(|a, b| mesh.quads[a.2].nw[along].total_cmp(&mesh.quads[b.2].nw[along]));
            neighbors.items.extend(links.iter().map(|link| link.2));
            let [mut from, end] = quad.portal(side, quad).map(Vec3::truncate);
            let portals = links.iter().map(|&(_, _, to, shares)| {
                let [low, high] = quad.portal(side, &mesh.quads[to]).map(Vec3::truncate);
                shares.map(|share| low + (high - low) * share)
            });
            for [low, high] in portals.chain([[end; 2]]) {
                if low[along] - from[along] > 1.0 {
                    walls.items.push(Wall { min: from, max: low });
                    sides.push(side);
                }
                from = from.max(high);
            }
        }
        walls.end_area();
        neighbors.end_area();
    }
    (walls, sides, neighbors)
}

/// Floods from each area over its own floor, as far as [`WALL_REACH`].
fn nearby_walls(mesh: &Mesh, walls: &PerArea<Wall>, neighbors: &PerArea<AreaIndex>) -> PerArea<u32> {
    let (mut nearby, mut queue) = (PerArea::new(), Vec::new());
    let mut reached_from = vec![None; mesh.area_count()];
    for area in mesh.indices() {
        let (quad, most) = (&mesh.quads[area], nearby.items.len() + WALLS_PER_AREA);
        let (mut done, mut work) = (0, WORK_PER_AREA);
        queue.clear();
        queue.push(area);
        reached_from[area] = Some(area);
        while let Some(&other) = queue.get(done).filter(|_| work > 0) {
            done += 1;
            let near = walls.range(other).take(work).filter(|&wall| walls.items[wall].is_near(quad));
            nearby.items.extend(near.map(|wall| wall as u32));
            for &next in neighbors.of(other).iter().take(work) {
                let Quad { nw, se, .. } = mesh.quads[next];
                if reached_from[next].replace(area) != Some(area)
                    && (Wall { min: nw.truncate(), max: se.truncate() }).is_near(quad)
                {
                    queue.push(next);
                }
            }
            work = work.saturating_sub(walls.of(other).len() + neighbors.of(other).len());
        }
        nearby.items.truncate(most);
        nearby.end_area();
    }
    nearby
}

/// One end of a wall.
#[derive(Clone, Copy)]
struct WallEnd {
    /// From the area whose corners are being listed.
    distance: f32,
    point: Vec2,
    /// Of length 1: the way in which the wall runs on from here, and the way from the wall to its floor.
    along: Vec2,
    inward: Vec2,
}

/// Whether the walls that end at one point jut into the floor there. Two that continue each other or that form an
/// inner corner do not, and a line that is clear of their other ends cannot come too near them.
fn juts_out(ends: &[WallEnd]) -> bool {
    let [a, b] = ends else { return true };
    let is_straight = a.along == -b.along && a.inward == b.inward;
    let is_inner_corner = a.along == b.inward && b.along == a.inward;
    !is_straight && !is_inner_corner
}

fn nearby_corners(mesh: &Mesh, walls: &[Wall], sides: &[Side], nearby: &PerArea<u32>) -> PerArea<Corners> {
    let cell = |point: Vec2| (point / CORNER_CELL).floor().to_array().map(|part| part as i32);
    let (mut corners, mut all_ends, mut ends) = (PerArea::new(), Vec::new(), Vec::new());
    for area in mesh.indices() {
        let floor = Wall { min: mesh.quads[area].nw.truncate(), max: mesh.quads[area].se.truncate() };
        all_ends.clear();
        for &wall in nearby.of(area) {
            let (Wall { min, max }, side) = (walls[wall as usize], sides[wall as usize]);
            let (along, inward) = (Vec2::AXES[side.along()], -side.direction().truncate());
            let end = |point, along| WallEnd { distance: floor.distance(point), point, along, inward };
            all_ends.extend([end(min, along), end(max, -along)]);
        }
        // The far end of a long wall is of no concern to a line in this area.
        all_ends.retain(|end| end.distance < WALL_REACH);
        all_ends.sort_unstable_by_key(|end| (cell(end.point), end.point.to_array().map(f32::to_bits)));
        let jutting = all_ends.chunk_by(|a, b| a.point == b.point).filter(|ends| juts_out(ends));
        ends.clear();
        ends.extend(jutting.map(|ends| (ends[0].distance, ends[0].point)));
        ends.dedup_by_key(|(_, point)| cell(*point));
        ends.sort_unstable_by_key(|(distance, end)| [distance.abs(), end.x, end.y].map(f32::to_bits));
        corners.items.extend(ends.chunks(4).map(|group| {
            let points: [Vec2; 4] = std::array::from_fn(|lane| group[lane.min(group.len() - 1)].1);
            Corners { x: points.map(|end| end.x), y: points.map(|end| end.y), distance: group[0].0 }
        }));
        corners.end_area();
    }
    corners.items.shrink_to_fit();
    corners
}

fn headroom(mesh: &Mesh, area: AreaIndex) -> u8 {
    // Areas that overlap by mistake, or on stairs, lie less than two steps apart.
    let (center, least) = (mesh.centers[area], 2.0 * Agility::PLAYER.step_height);
    let covers_center = |&other: &AreaIndex| {
        let Quad { nw, se, .. } = mesh.quads[other];
        nw.x < center.x && center.x < se.x && nw.y < center.y && center.y < se.y
    };
    let above = mesh.index.overlapping(center + Vec3::Z * least, center + Vec3::Z * f32::from(u8::MAX));
    let heights = above
        .take(FLOORS_PER_AREA)
        .filter(covers_center)
        .map(|other| mesh.quads[other].floor_point(center).z - center.z);
    heights.filter(|&height| height > least).map(|height| height as u8).min().unwrap_or(u8::MAX)
}

impl Outline {
    pub(super) fn new(mesh: &Mesh) -> Self {
        let (walls, sides, neighbors) = walls_and_neighbors(mesh);
        let nearby = nearby_walls(mesh, &walls, &neighbors);
        let headroom = mesh.indices().map(|area| headroom(mesh, area)).collect();
        let corners = nearby_corners(mesh, &walls.items, &sides, &nearby);
        let mut outline = Self { walls: walls.items, nearby, corners, openings: Vec::new(), headroom };
        let mut doorway = Doorway::default();
        for from in mesh.indices() {
            for edge in mesh.edges(from) {
                let width = match edge.via {
                    Via::Side(side) => {
                        let ends = mesh.quads[from].portal(side, &mesh.quads[edge.to]);
                        doorway.fit(&outline, (from, edge), side, ends, MAX_HULL_WIDTH).0
                    }
                    Via::Ladder(_) => MAX_HULL_WIDTH,
                };
                outline.openings.push(width as u8);
            }
        }
        outline
    }

    /// The walls within [`WALL_REACH`] of an area.
    pub(crate) fn walls_near(&self, area: AreaIndex) -> impl Iterator<Item = &Wall> + Clone {
        self.nearby.of(area).iter().map(|&wall| &self.walls[wall as usize])
    }

    /// The jutting corners within [`WALL_REACH`] of an area, nearest first.
    #[inline]
    pub(crate) fn corners_near(&self, area: AreaIndex) -> &[Corners] {
        self.corners.of(area)
    }

    /// The width of the widest box that fits through a link, up to [`MAX_HULL_WIDTH`].
    #[inline]
    pub(crate) fn opening(&self, edge: &Edge) -> f32 {
        self.openings[edge.index as usize].into()
    }

    /// Whether another floor lies over an area's centre at less than this height.
    #[inline]
    pub(crate) fn is_lower_than(&self, area: AreaIndex, height: f32) -> bool {
        let headroom = self.headroom[area];
        headroom < u8::MAX && f32::from(headroom) < height
    }
}

/// Scratch memory for finding where on a shared edge a box fits.
#[derive(Debug, Default)]
pub(crate) struct Doorway {
    /// Per wall, in order along the edge: where it starts and ends, and how far it is from the edge's line.
    walls: Vec<[f32; 3]>,
}

impl Doorway {
    pub(crate) fn reserve(&mut self) {
        self.walls.reserve(2 * WALLS_PER_AREA);
    }

    /// The widest box up to `width` that fits on a link's edge between `ends`, and the longest stretch on which its
    /// middle may be. Both pairs of points have the lesser first.
    pub(crate) fn fit(
        &mut self,
        outline: &Outline,
        (from, edge): (AreaIndex, &Edge),
        side: Side,
        ends: [Vec3; 2],
        width: f32,
    ) -> (f32, [Vec3; 2]) {
        let (along, across) = (side.along(), 1 - side.along());
        let (line, span) = (ends[0][across], ends.map(|end| end[along]));
        // A ledge or a gap is itself a wall on both floors, so only the walls beside the way count there.
        let level = Agility::PLAYER.level_stretch(edge).is_some();
        let walls = outline.walls_near(from).chain(outline.walls_near(edge.to).take(if level {
            0
        } else {
            usize::MAX
        }));
        let walls = walls.filter(|wall| level || wall.min[along] == wall.max[along]).map(|wall| {
            [wall.min[along], wall.max[along], (wall.min[across] - line).max(line - wall.max[across])]
        });
        self.walls.clear();
        self.walls.extend(
            walls.filter(|&[low, high, away]| away.max(low - span[1]).max(span[0] - high) < width / 2.0),
        );
        self.walls.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));

        let mut best = self.free_stretch(span, width / 2.0).map(|stretch| (width, stretch));
        if best.is_none() {
            let (mut fits, mut too_wide) = (0, width.ceil() as u32);
            while too_wide - fits > 1 {
                let middle = (fits + too_wide) / 2;
                match self.free_stretch(span, middle as f32 / 2.0) {
                    Some(stretch) => (fits, best) = (middle, Some((middle as f32, stretch))),
                    None => too_wide = middle,
                }
            }
        }
        let (width, stretch) = best.unwrap_or((0.0, [span[0].midpoint(span[1]); 2]));
        let point = |at: f32| {
            let share = if span[1] > span[0] { (at - span[0]) / (span[1] - span[0]) } else { 0.0 };
            let mut point = ends[0].with_z(ends[0].z + share * (ends[1].z - ends[0].z));
            point[along] = at;
            point
        };
        (width, stretch.map(point))
    }

    /// The longest part of `span` that is `radius` or more from every wall.
    fn free_stretch(&self, [mut from, end]: [f32; 2], radius: f32) -> Option<[f32; 2]> {
        let near = self.walls.iter().filter(|wall| wall[2] < radius - SLACK);
        let mut best: Option<[f32; 2]> = None;
        for [low, high] in near.map(|wall| [wall[0] - radius, wall[1] + radius]).chain([[end; 2]]) {
            let to = low.min(end);
            if to - from > best.map_or(-SLACK, |best| best[1] - best[0]) {
                best = Some([from.min(to), to]);
            }
            from = from.max(high);
        }
        best
    }
}
