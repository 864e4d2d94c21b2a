//! Whether a box can get along a list of areas between the map's solids.
//!
//! This looks for any way on which the box is free, by a search over a fine grid. Every doubt goes in the map's favour.

use std::cell::Cell as Counter;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use navwise_core::{Area, Vec3};
use navwise_maps::{Bounds, Solids};

/// The engine's.
pub(super) const STEP_HEIGHT: f32 = 18.0;
/// The search moves this far at a time while it can, and by single positions only where it must.
const STRIDE: f32 = 16.0;
/// How far beside the areas the box may walk.
const MARGIN: f32 = 64.0;
/// How far above the mesh its feet may be. On stairs and slopes a box rests well above the floor at its middle.
const LIFTS: [f32; 4] = [-4.0, 14.0, 32.0, 50.0];
/// How many areas back the search looks for another way on.
pub(super) const LOOK_BACK: usize = 4;
/// The most positions that are tried for one area. Past that the box is taken to get through.
const MOST_TRIES: usize = 200_000;

/// A position of the grid.
pub(super) type Cell = [i32; 2];

/// Whether a cell lies between the least and the greatest.
fn holds([low, high]: [Cell; 2], cell: Cell) -> bool {
    (0..2).all(|axis| (low[axis]..=high[axis]).contains(&cell[axis]))
}

/// The size of a box, and how finely a way for it is sought.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub(super) width: f32,
    pub(super) height: f32,
    /// The spacing of the positions that are tried. The box is narrowed by nearly as much, so that no opening that it
    /// fits through lies between two of them.
    pub(super) grid: f32,
}

impl Body {
    /// The box around a position. The lowest part is left out, since the box steps over what is there.
    pub(super) fn hull(self) -> Bounds {
        let half = (self.width - self.grid) / 2.0 + 0.1;
        Bounds { min: Vec3::new(-half, -half, STEP_HEIGHT), max: Vec3::new(half, half, self.height) }
    }
}

/// A box that is to walk along a list of areas.
#[derive(Clone, Copy)]
pub(super) struct Walker<'a> {
    pub(super) solids: &'a [&'a Solids],
    pub(super) areas: &'a [Area<'a>],
    pub(super) body: Body,
    /// Counts the positions that are tested.
    pub(super) tests: &'a Counter<usize>,
}

impl Walker<'_> {
    fn position(&self, [x, y]: Cell) -> Vec3 {
        Vec3::new(x as f32, y as f32, 0.0) * self.body.grid
    }

    fn on_floor(&self, step: usize, cell: Cell) -> Vec3 {
        let position = self.position(cell);
        position.with_z(self.areas[step].quad().floor_point(position).z)
    }

    fn stride(&self) -> i32 {
        (STRIDE / self.body.grid) as i32
    }

    /// The least and the greatest cell within a margin of an area.
    fn cells(&self, step: usize, margin: f32) -> [Cell; 2] {
        let quad = self.areas[step].quad();
        let low = ((quad.nw.min(quad.se) - margin) / self.body.grid).ceil();
        let high = ((quad.nw.max(quad.se) + margin) / self.body.grid).floor();
        [low, high].map(|corner| [corner.x as i32, corner.y as i32])
    }

    /// The box falls only once all of it has passed the ledge, and a railing may lie between that and the area.
    fn margin(&self, step: usize) -> f32 {
        let (here, next) = (self.areas[step], self.areas.get(step + 1));
        let drops =
            |next: &Area| here.links().any(|link| link.to.id() == next.id() && link.rise <= -STEP_HEIGHT);
        if next.is_some_and(drops) { MARGIN + self.body.width } else { MARGIN }
    }

    fn is_free(&self, step: usize, cell: Cell) -> bool {
        let (hull, floor) = (self.body.hull(), self.on_floor(step, cell));
        let is_clear =
            |lift: &f32| !self.solids.iter().any(|solids| solids.overlaps(hull, floor + Vec3::Z * lift));
        self.tests.set(self.tests.get() + 1);
        holds(self.cells(step, self.margin(step)), cell) && LIFTS.iter().any(is_clear)
    }

    /// Whether the box gets from one area to the next without leaving their margins, as it does not over a wide gap.
    pub(super) fn touches_next(&self, step: usize) -> bool {
        let [[low, high], [next_low, next_high]] = [step, step + 1].map(|step| self.cells(step, MARGIN));
        (0..2).all(|axis| low[axis].max(next_low[axis]) + self.stride() <= high[axis].min(next_high[axis]))
    }

    /// The free position nearest to an area's centre at which the box covers some of the area.
    pub(super) fn anchor(&self, step: usize) -> Option<Cell> {
        let center = (self.areas[step].center() / self.body.grid).round();
        let [x, y] = [center.x as i32, center.y as i32];
        let [low, high] = self.cells(step, self.body.width / 2.0);
        let reach = (high[0] - low[0]).max(high[1] - low[1]) / 2 + 1;
        let ring = |radius: i32| {
            let sides = move |at| {
                [[x + at, y - radius], [x + at, y + radius], [x - radius, y + at], [x + radius, y + at]]
            };
            (0..=radius).flat_map(|at| [at, -at]).flat_map(sides)
        };
        let is_inside = |cell: &Cell| holds([low, high], *cell);
        (0..=reach).flat_map(ring).take(MOST_TRIES).filter(is_inside).find(|&cell| self.is_free(step, cell))
    }

    /// The last area that the box gets to from anywhere around area `first`, with its position there that is nearest
    /// the next area. `None` if it has no room at the start.
    pub(super) fn furthest(&self, first: usize) -> Option<(usize, Vec3)> {
        let [low, high] = self.cells(first, MARGIN);
        let along = |axis: usize| (low[axis]..=high[axis]).step_by(self.stride() as usize);
        let starts = along(0).flat_map(|x| along(1).map(move |y| [x, y])).take(MOST_TRIES);
        let last = self.areas.len() - 1;
        match self.search(first, starts, None) {
            Ok(position) => Some((last, position)),
            Err(stop) => stop,
        }
    }

    /// Where the box is stopped on its way from `start` on the first area to `goal` on the last; `None` if it is not.
    pub(super) fn stop_between(&self, start: Cell, goal: Cell) -> Option<Vec3> {
        Some(self.search(0, [start].into_iter(), Some(goal)).err()??.1)
    }

    /// Always goes on from the position that is furthest along. The error is that area and position.
    fn search(
        &self,
        first: usize,
        starts: impl Iterator<Item = Cell>,
        goal: Option<Cell>,
    ) -> Result<Vec3, Option<(usize, Vec3)>> {
        let last = self.areas.len() - 1;
        let entry = |is_fine: bool, step: usize, cell: Cell| {
            let here = self.position(cell);
            let ahead = || self.areas[(step + 1).min(last)].quad().floor_point(here);
            let gap =
                goal.map_or_else(ahead, |goal| self.position(goal)).truncate().distance(here.truncate());
            (!is_fine, step, Reverse(gap.to_bits()), cell)
        };
        let mut open: BinaryHeap<_> = starts.map(|cell| entry(false, first, cell)).collect();
        let mut seen: HashSet<_> = open.iter().map(|&(_, step, _, cell)| (step, cell)).collect();
        // The place that is told is on an area, since a margin may reach to the far side of a room.
        let (mut best, mut best_on_area, mut tries) = (None, None, 0);
        while let Some((is_coarse, step, gap, cell @ [x, y])) = open.pop() {
            let furthest = best.map(|(step, _, _)| step);
            if furthest.is_some_and(|furthest| step + LOOK_BACK < furthest)
                || is_coarse && !self.is_free(step, cell)
            {
                continue;
            }
            tries = if Some(step) > furthest { 0 } else { tries + 1 };
            best = best.max(Some((step, gap, cell)));
            if holds(self.cells(step, self.body.width / 2.0), cell) {
                best_on_area = best_on_area.max(Some((step, gap, cell)));
            }
            // Two free boxes that are a stride apart overlap, so nothing stands between them.
            if step == last && (goal.is_none() || f32::from_bits(gap.0) <= STRIDE) || tries > MOST_TRIES {
                return Ok(self.on_floor(step, cell));
            }
            let by = if is_coarse { self.stride() } else { 1 };
            open.extend(is_coarse.then(|| entry(true, step, cell)));
            let moves = [[x + by, y], [x - by, y], [x, y + by], [x, y - by]].map(|cell| (step, cell));
            for (step, cell) in moves.into_iter().chain((step < last).then_some((step + 1, cell))) {
                open.extend(seen.insert((step, cell)).then(|| entry(false, step, cell)));
            }
        }
        let place = best_on_area.or(best).map(|(step, _, cell)| self.on_floor(step, cell));
        Err(best.map(|(step, _, _)| step).zip(place))
    }
}
