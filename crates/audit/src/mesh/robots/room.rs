//! Places on a walk where the map's brushes leave a large robot no room.
//!
//! The game plans a giant's path as it does anyone's, and its bots never crouch to get through. So a giant that meets
//! a low or narrow place stays there.

use std::cell::Cell as Counter;
use std::collections::BTreeMap;

use navwise_core::{Area, Vec3};
use navwise_maps::Solids;

use crate::Result;
use crate::mesh::walker::{Body, LOOK_BACK, Walker};
use crate::mesh::walls::within_limit;

/// `tf_mvm_miniboss_scale`.
pub(super) const GIANT_SCALE: f32 = 1.75;
/// A TF2 player's box.
const WIDTH: f32 = 48.0;
const HEIGHT: f32 = 82.0;
const CROUCHING: f32 = 62.0;
/// Tight places nearer each other than this are one.
pub(super) const SAME_PLACE: f32 = 300.0;

/// Where a robot is stopped.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct TightPlace {
    pub(super) position: Vec3,
    /// It would get through if it were no taller than a crouching player.
    is_only_low: bool,
}

impl TightPlace {
    /// `low` or `narrow`, and the start of a sentence on what to do.
    pub(super) fn fault_and_cure(self) -> (&'static str, &'static str) {
        if self.is_only_low { ("low", "Raise the ceiling") } else { ("narrow", "Widen the way") }
    }
}

/// Such as `84 wide and 143.5 high`.
pub(super) fn size_in_words(scale: f32) -> String {
    let tenths = |size: f32| (size * scale * 10.0).round() / 10.0;
    format!("{} wide and {} high", tenths(WIDTH), tenths(HEIGHT))
}

/// Finds tight places, and remembers them, as many robots share a walk.
pub(super) struct Room<'a> {
    solids: [&'a Solids; 1],
    tests: Counter<usize>,
    /// Per walk: the scales that have been tried, with their tight places.
    known: BTreeMap<Vec<usize>, Vec<(f32, Vec<TightPlace>)>>,
}

impl<'a> Room<'a> {
    pub(super) fn new(solids: &'a Solids) -> Self {
        Self { solids: [solids], tests: Counter::new(0), known: BTreeMap::new() }
    }

    /// Past the limit, no more places are found.
    pub(super) fn within_limit(&self) -> Result<()> {
        within_limit(&self.tests)
    }

    /// Where a robot of this scale is stopped on a walk. It is taken to go on from behind each such place.
    pub(super) fn tight_places(&mut self, areas: &[Area<'_>], scale: f32) -> Vec<TightPlace> {
        let tried = self.known.entry(areas.iter().map(|area| area.index()).collect()).or_default();
        let answers =
            |(other, places): &&(f32, Vec<_>)| *other == scale || *other > scale && places.is_empty();
        if let Some((_, places)) = tried.iter().find(answers) {
            return places.clone();
        }
        let body = Body { width: WIDTH * scale, height: HEIGHT * scale, grid: 4.0 };
        let robot = Walker { solids: &self.solids, areas, body, tests: &self.tests };
        let (mut places, mut first) = (Vec::new(), 0);
        while first < areas.len() && within_limit(&self.tests).is_ok() {
            let Some((stopped, position)) = robot.furthest(first) else {
                first += 1;
                continue;
            };
            if stopped + 1 < areas.len() && robot.touches_next(stopped) {
                let around =
                    &areas[stopped.saturating_sub(LOOK_BACK).max(first)..(stopped + 3).min(areas.len())];
                let gets_through = |body: Body| {
                    Walker { areas: around, body, ..robot }
                        .furthest(0)
                        .is_some_and(|(step, _)| step + 1 == around.len())
                };
                // What stops even a crouching player is a wall across the link, and is reported as that.
                if gets_through(Body { width: WIDTH, height: CROUCHING, grid: 8.0 }) {
                    places.push(TightPlace {
                        position,
                        is_only_low: gets_through(Body { height: CROUCHING, ..body }),
                    });
                }
            }
            first = stopped + 1;
        }
        tried.push((scale, places.clone()));
        places
    }
}
