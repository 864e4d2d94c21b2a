//! Finds the area nearest a point: a tree of boxes, eight to a node, laid out so that the compiler tests them at once.
//!
//! Unlike a grid it stays small and quick however the areas are sized or stacked.

use glam::Vec3;

use super::AreaIndex;
use crate::geometry::Quad;

const WIDTH: usize = 8;
/// Marks a child as an area, not a node.
const LEAF: u32 = 1 << 31;
/// The bits that hold a child's place in its node.
const SLOT: i32 = WIDTH as i32 - 1;
/// Rounding can put an interpolated floor a hair outside its corners' heights.
const HEIGHT_SLACK: f32 = 1e-6;

#[derive(Debug, Clone)]
struct Node {
    /// By axis, then by child. An unused child has an inverted, infinite box, which is never near.
    low: [[f32; WIDTH]; 3],
    high: [[f32; WIDTH]; 3],
    /// In the order of their first areas, so that a tie is settled on the first way down.
    children: [u32; WIDTH],
    /// The lowest index of any area below this node.
    first_area: u32,
    /// Whether all areas below this node have the same corners.
    is_one_shape: bool,
}

impl Node {
    /// The squared distance from `point` to each child's box.
    #[inline(always)]
    fn gaps(&self, point: Vec3) -> [f32; WIDTH] {
        let larger = |a: f32, b: f32| if a > b { a } else { b };
        let mut sums = [0.0; WIDTH];
        for axis in 0..3 {
            for (child, sum) in sums.iter_mut().enumerate() {
                let gap = larger(
                    larger(self.low[axis][child] - point[axis], point[axis] - self.high[axis][child]),
                    0.0,
                );
                *sum += gap * gap;
            }
        }
        sums
    }
}

#[derive(Debug, Default)]
pub(super) struct Index {
    /// The root comes last.
    nodes: Vec<Node>,
}

struct Item {
    low: Vec3,
    high: Vec3,
    child: u32,
    first_area: u32,
    is_one_shape: bool,
}

impl Index {
    pub(super) fn new(quads: &[Quad]) -> Self {
        let mut items: Vec<Item> = (0..)
            .zip(quads)
            .map(|(area, quad)| {
                let (low, high) = quad.bounds();
                let slack = Vec3::Z * (low.z.abs().max(high.z.abs()) * HEIGHT_SLACK);
                Item {
                    low: low - slack,
                    high: high + slack,
                    child: area | LEAF,
                    first_area: area,
                    is_one_shape: true,
                }
            })
            .collect();
        let mut index = Self::default();
        index.add_node(quads, &mut items);
        index.nodes.shrink_to_fit();
        index
    }

    /// Recurses once per level of the tree.
    fn add_node(&mut self, quads: &[Quad], items: &mut [Item]) -> Item {
        let mut group = 1;
        while group * WIDTH < items.len() {
            group *= WIDTH;
        }
        arrange(items, group);
        let (mut low, mut high) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
        let child =
            |part: &mut [Item]| if let [only] = part { Item { ..*only } } else { self.add_node(quads, part) };
        let mut children: Vec<Item> = items.chunks_mut(group).map(child).collect();
        children.sort_unstable_by_key(|item| item.first_area);
        let first_area = children.first().map_or(0, |item| item.first_area);
        let is_one_shape = children
            .iter()
            .all(|item| item.is_one_shape && quads[item.first_area as usize] == quads[first_area as usize]);
        let mut node = Node {
            low: [[low.x; WIDTH]; 3],
            high: [[high.x; WIDTH]; 3],
            children: [0; WIDTH],
            first_area,
            is_one_shape,
        };
        for (slot, item) in children.iter().enumerate() {
            for axis in 0..3 {
                node.low[axis][slot] = item.low[axis];
                node.high[axis][slot] = item.high[axis];
            }
            node.children[slot] = item.child;
            (low, high) = (low.min(item.low), high.max(item.high));
        }
        self.nodes.push(node);
        Item { low, high, child: self.nodes.len() as u32 - 1, first_area, is_one_shape }
    }

    /// Every area whose box overlaps this one, and perhaps a few that nearly do.
    pub(super) fn overlapping(&self, low: Vec3, high: Vec3) -> impl Iterator<Item = AreaIndex> {
        let mut pending = Vec::from_iter(self.nodes.len().checked_sub(1).map(|root| root as u32));
        std::iter::from_fn(move || {
            loop {
                let child = pending.pop()?;
                if child & LEAF != 0 {
                    return Some(AreaIndex(child & !LEAF));
                }
                let node = &self.nodes[child as usize];
                for (slot, &child) in node.children.iter().enumerate() {
                    let is_used = node.low[0][slot] <= node.high[0][slot];
                    let overlaps = |axis: usize| {
                        node.low[axis][slot] <= high[axis] && low[axis] <= node.high[axis][slot]
                    };
                    if is_used && overlaps(0) && overlaps(1) && overlaps(2) {
                        pending.push(child);
                    }
                }
            }
        })
    }

    #[inline]
    pub(super) fn nearest(
        &self,
        quads: &[Quad],
        point: Vec3,
        limit: f32,
        allow: impl Fn(AreaIndex) -> bool,
    ) -> Option<AreaIndex> {
        let root = self.nodes.last().filter(|_| point.is_finite() && limit > 0.0)?;
        // Capped so that the unused children, at infinity, are always out of reach.
        let best = (limit * limit).min(f32::MAX);
        let mut search = Search { nodes: &self.nodes, quads, point, allow, best, found: None };
        search.descend(root);
        search.found
    }
}

struct Search<'a, F> {
    nodes: &'a [Node],
    quads: &'a [Quad],
    point: Vec3,
    allow: F,
    /// The squared distance to beat.
    best: f32,
    found: Option<AreaIndex>,
}

impl<F: Fn(AreaIndex) -> bool> Search<'_, F> {
    /// Tries the children nearest first, since a close hit rules out the others. Recurses once per level of the tree.
    fn descend(&mut self, node: &Node) {
        // Gaps sort as their bits do. With the slot in the lowest bits, finding the nearest needs no branch.
        let gaps = node.gaps(self.point);
        let mut keys: [i32; WIDTH] =
            std::array::from_fn(|slot| gaps[slot].to_bits() as i32 & !SLOT | slot as i32);
        loop {
            let key = keys.into_iter().fold(i32::MAX, i32::min);
            if key & !SLOT > self.best.to_bits() as i32 {
                return;
            }
            let slot = (key & SLOT) as usize;
            keys[slot] = i32::MAX;
            match node.children[slot] {
                child if child & LEAF == 0 => self.try_node(&self.nodes[child as usize], gaps[slot]),
                child => self.try_area(AreaIndex(child & !LEAF)),
            }
        }
    }

    /// Passes over a node that could at best lose a tie. Otherwise a search would visit all areas that overlap.
    #[inline]
    fn try_node(&mut self, node: &Node, gap: f32) {
        let first = AreaIndex(node.first_area);
        let least = if node.is_one_shape { self.distance(first) } else { gap };
        if self.would_win(first, least) {
            self.descend(node);
        }
    }

    #[inline]
    fn try_area(&mut self, area: AreaIndex) {
        let distance = self.distance(area);
        if self.would_win(area, distance) && (self.allow)(area) {
            (self.best, self.found) = (distance, Some(area));
        }
    }

    /// Squared.
    #[inline]
    fn distance(&self, area: AreaIndex) -> f32 {
        self.quads[area.get()].floor_point(self.point).distance_squared(self.point)
    }

    #[inline]
    fn would_win(&self, area: AreaIndex, distance: f32) -> bool {
        distance < self.best || distance == self.best && self.found.is_some_and(|other| area < other)
    }
}

/// Orders `items` so that each run of `group` lies close together, by halving along the widest axis.
fn arrange(items: &mut [Item], group: usize) {
    if items.len() <= group {
        return;
    }
    let middles = items.iter().map(|item| item.low + item.high);
    let spread =
        middles.clone().fold(Vec3::NEG_INFINITY, Vec3::max) - middles.fold(Vec3::INFINITY, Vec3::min);
    let axis = spread.max_position();
    let half = items.len().div_ceil(group) / 2 * group;
    let key = |item: &Item| item.low[axis] + item.high[axis];
    items.select_nth_unstable_by(half, |a, b| key(a).total_cmp(&key(b)));
    let (near, far) = items.split_at_mut(half);
    arrange(near, group);
    arrange(far, group);
}

#[cfg(test)]
#[path = "index_test.rs"]
mod tests;
