//! Places on a bomb route where the map's brushes leave a giant no room.
//!
//! The game plans a giant's path as it does anyone's, and its bots never crouch to get through. So a giant that meets
//! a low or narrow place stays there. This looks for any way along the route on which its box is free, by a search over
//! a fine grid. Every doubt goes in the map's favour.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};

use navwise_core::{Area, Vec3};
use navwise_maps::{Bounds, Solids};

use super::{Finding, Rule, Severity};
use crate::rule::rules;
use crate::{Route, RouteKind, StageAudit};

rules! {
    GIANT_NO_ROOM = "giant_no_room", Warning {
        means: "A brush or displacement leaves a giant (84 wide, 143.5 high) no way along a bomb route, within \
            64 units of its areas. Only for a `.bsp`; props and brush entities are not seen, and a place that \
            misses by under 4 units may pass.",
        why: "Giants do not crouch or seek a wider way, so they stay there.",
        fix: "Make room, or steer giants elsewhere with a `func_nav_avoid`.",
    }
}

/// A player's box of 48 by 82, scaled by `tf_mvm_miniboss_scale`.
const WIDTH: f32 = 84.0;
const HEIGHT: f32 = 143.5;
const PLAYER_HEIGHT: f32 = 82.0;
const STEP_HEIGHT: f32 = 18.0;
/// The spacing of the positions that are tried. The box is narrowed by nearly as much, so that no opening that a giant
/// fits through lies between two of them.
const GRID: f32 = 4.0;
/// The search moves this many positions at a time while it can, and singly only where it must.
const STRIDE: i32 = 4;
/// How far beside the route's areas a giant may walk. It is more than half its width, so that it can leave a ledge.
const MARGIN: f32 = 64.0;
/// How far above the mesh its feet may be. On stairs and slopes so wide a box rests well above the floor at its middle.
const LIFTS: [f32; 4] = [-4.0, 14.0, 32.0, 50.0];
/// How many areas back the search looks for another way on.
const LOOK_BACK: usize = 4;
/// The most positions that are tried for one step of a route. Past that nothing is reported there.
const MOST_TRIES: usize = 200_000;
/// Tight places nearer each other than this are one.
const SAME_PLACE: f32 = 300.0;

/// A position of the grid.
type Cell = [i32; 2];

fn position([x, y]: Cell) -> Vec3 {
    Vec3::new(x as f32 * GRID, y as f32 * GRID, 0.0)
}

/// A box of some height that is to walk along a list of areas.
struct Walker<'a> {
    solids: &'a Solids,
    areas: &'a [Area<'a>],
    height: f32,
}

impl Walker<'_> {
    /// The least and the greatest cell within the margin of an area.
    fn cells(&self, step: usize) -> [Cell; 2] {
        let quad = self.areas[step].quad();
        let low = ((quad.nw.min(quad.se) - MARGIN) / GRID).ceil();
        let high = ((quad.nw.max(quad.se) + MARGIN) / GRID).floor();
        [low, high].map(|corner| [corner.x as i32, corner.y as i32])
    }

    fn floor(&self, step: usize, cell: Cell) -> f32 {
        self.areas[step].quad().floor_point(position(cell)).z
    }

    fn is_free(&self, step: usize, cell: Cell) -> bool {
        let [low, high] = self.cells(step);
        let half = (WIDTH - GRID) / 2.0 + 0.1;
        // The lowest part is left out, since the box steps over what is there.
        let hull =
            Bounds { min: Vec3::new(-half, -half, STEP_HEIGHT), max: Vec3::new(half, half, self.height) };
        let floor = self.floor(step, cell);
        (0..2).all(|axis| (low[axis]..=high[axis]).contains(&cell[axis]))
            && LIFTS.iter().any(|lift| !self.solids.overlaps(hull, position(cell).with_z(floor + lift)))
    }

    /// Whether a walker gets from one area to the next without leaving their margins, as it does not over a wide gap.
    fn touches_next(&self, step: usize) -> bool {
        let ([low, high], [next_low, next_high]) = (self.cells(step), self.cells(step + 1));
        (0..2).all(|axis| low[axis].max(next_low[axis]) + STRIDE <= high[axis].min(next_high[axis]))
    }

    /// The last area that the box gets to from anywhere around area `first`, with its position there that is nearest
    /// the next area. `None` if it has no room at the start.
    ///
    /// The search always goes on from the position that is furthest along.
    fn furthest(&self, first: usize) -> Option<(usize, Vec3)> {
        let last = self.areas.len() - 1;
        let entry = |is_fine: bool, step: usize, cell: Cell| {
            let ahead = self.areas[(step + 1).min(last)].quad().floor_point(position(cell));
            let gap = ahead.truncate().distance(position(cell).truncate());
            (!is_fine, step, Reverse(gap.to_bits()), cell)
        };
        let [low, high] = self.cells(first);
        let along = |axis: usize| (low[axis]..=high[axis]).step_by(STRIDE as usize);
        let starts = along(0).flat_map(|x| along(1).map(move |y| [x, y])).take(MOST_TRIES);
        let mut open: BinaryHeap<_> = starts.map(|cell| entry(false, first, cell)).collect();
        let mut seen: HashSet<_> = open.iter().map(|&(_, step, _, cell)| (step, cell)).collect();
        let (mut best, mut tries) = (None, 0);
        while let Some((is_coarse, step, gap, cell @ [x, y])) = open.pop() {
            let furthest = best.map(|(step, _, _)| step);
            if furthest.is_some_and(|furthest| step + LOOK_BACK < furthest)
                || is_coarse && !self.is_free(step, cell)
            {
                continue;
            }
            tries = if Some(step) > furthest { 0 } else { tries + 1 };
            best = best.max(Some((step, gap, cell)));
            if step == last || tries > MOST_TRIES {
                return Some((last, position(cell)));
            }
            let by = if is_coarse { STRIDE } else { 1 };
            open.extend(is_coarse.then(|| entry(true, step, cell)));
            let moves = [[x + by, y], [x - by, y], [x, y + by], [x, y - by]].map(|cell| (step, cell));
            for (step, cell) in moves.into_iter().chain([(step + 1, cell)]) {
                open.extend(seen.insert((step, cell)).then(|| entry(false, step, cell)));
            }
        }
        best.map(|(step, _, cell)| (step, position(cell).with_z(self.floor(step, cell))))
    }
}

/// Where a giant is stopped on a walk, and whether it is for its height alone.
fn tight_places(solids: &Solids, areas: &[Area<'_>]) -> Vec<(Vec3, bool)> {
    let (giant, mut places, mut first) = (Walker { solids, areas, height: HEIGHT }, Vec::new(), 0);
    while first < areas.len() {
        let Some((stopped, place)) = giant.furthest(first) else {
            first += 1;
            continue;
        };
        if stopped + 1 < areas.len() && giant.touches_next(stopped) {
            let around = &areas[stopped.saturating_sub(LOOK_BACK).max(first)..(stopped + 3).min(areas.len())];
            let short = Walker { solids, areas: around, height: PLAYER_HEIGHT };
            places.push((place, short.furthest(0).is_some_and(|(step, _)| step + 1 == around.len())));
        }
        first = stopped + 1;
    }
    places
}

/// The walks that make up a route: one from each of its beginnings to the hatch.
fn walks<'a>(areas: &[Area<'a>], route: &Route) -> Vec<Vec<Area<'a>>> {
    let followers: HashSet<_> = route.steps.iter().map(|step| step.next).collect();
    let walk = |first: usize| {
        let indices =
            std::iter::successors(Some(first), |&index| Some(route.steps[route.position(index)?].next));
        indices.take(route.steps.len() + 1).map(|index| areas[index]).collect()
    };
    route.steps.iter().map(|step| step.index).filter(|index| !followers.contains(index)).map(walk).collect()
}

/// Adds a finding to each stage for each tight place on its bomb routes.
pub(crate) fn check(solids: &Solids, stages: &mut [StageAudit]) {
    let (mut by_walk, mut known) = (BTreeMap::new(), Vec::<(Vec3, bool)>::new());
    for stage in stages {
        let (areas, mut found) = (Vec::from_iter(stage.state.map().mesh.areas()), Vec::new());
        for route in stage.routes.iter().filter(|route| route.kind != RouteKind::Reachable) {
            for walk in walks(&areas, route) {
                let ids = Vec::from_iter(walk.iter().map(|area| area.id()));
                for &place in by_walk.entry(ids).or_insert_with(|| tight_places(solids, &walk)).iter() {
                    let same = known.iter().find(|other| other.0.distance(place.0) < SAME_PLACE).copied();
                    known.extend(same.is_none().then_some(place));
                    found.extend(Some(same.unwrap_or(place)).filter(|place| !found.contains(place)));
                }
            }
        }
        stage.findings.extend(found.into_iter().map(finding));
        crate::catalog::sort(&mut stage.findings);
    }
}

fn finding((place, is_only_low): (Vec3, bool)) -> Finding {
    let (fault, cure) = if is_only_low { ("low", "Raise the ceiling") } else { ("narrow", "Widen the way") };
    let message = format!(
        "The bomb route is too {fault} here for a giant, whose box is {WIDTH} wide and {HEIGHT} high. \
         A giant that takes this route gets stuck."
    );
    let fix = format!("{cure}, or lead giants and bomb carriers around it with a func_nav_avoid.");
    Finding::new(Rule::GIANT_NO_ROOM, Severity::Warning, message, fix).at(place)
}
