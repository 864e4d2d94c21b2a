//! Each nest's verdict, which puts it on one of four lists or on none.

use std::hint::select_unpredictable;

use super::{Engineer, Front, Nest, NestSettings};
use crate::error::Result;
use crate::field::{Field, Metric};
use crate::mesh::{AreaId, AreaIndex};
use crate::named::named_enum;
use crate::world::World;

/// The game keeps this for an area that its flood never reached, and compares it like any distance.
pub(crate) const STOCK_NO_DISTANCE: f32 = -1.0;

named_enum! {
    /// What a nest is to an engineer. The first that applies is given.
    pub enum Verdict {
        /// The map has switched it off.
        Disabled = "disabled",
        /// An engineer owns it.
        Occupied = "occupied",
        /// No area is near it.
        OffMesh = "off_mesh",
        /// It has no route to the hatch.
        NoRoute = "no_route",
        /// In the band, but something stands where the engineer would teleport in.
        Blocked = "blocked",
        /// In the band, with abandoned buildings: list 1.
        Stale = "stale",
        /// In the band, but too near the bomb.
        TooClose = "too_close",
        /// In the band: list 2.
        Free = "free",
        /// Further from the hatch than the band: list 3.
        Behind = "behind",
        /// Any other: list 4.
        Ahead = "ahead",
    }
}

impl Verdict {
    /// The list it puts a nest on, from 1 (best) to 4.
    #[inline]
    pub fn list(self) -> Option<u8> {
        match self {
            Self::Stale => Some(1),
            Self::Free => Some(2),
            Self::Behind => Some(3),
            Self::Ahead => Some(4),
            _ => None,
        }
    }
}

/// One nest as an engineer sees it now.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct NestReport {
    /// Its verdict.
    pub verdict: Verdict,
    /// The area it is on.
    pub area: Option<AreaId>,
    /// Its distance from the hatch by the metric in force.
    pub distance: Option<f32>,
    /// Whether the policy's pick could be this nest.
    pub candidate: bool,
}

/// All that the verdicts depend on, gathered once per question.
pub(crate) struct Survey<'a> {
    pub(super) world: &'a World,
    pub(super) settings: &'a NestSettings,
    pub(super) engineer: Engineer,
    pub(super) front: Front,
    pub(super) field: &'a Field,
    pub(super) nests: &'a [Nest],
    pub(super) areas: &'a [Option<AreaIndex>],
    /// The ends of the band, which are not part of it.
    pub(super) near: f32,
    pub(super) far: f32,
    unreached: Option<f32>,
}

impl World {
    /// Every nest's verdict, in the order of [`World::nests`].
    pub fn nest_reports(&self, engineer: Engineer) -> Result<impl ExactSizeIterator<Item = NestReport>> {
        let survey = self.survey(engineer)?;
        let best = survey.best(|_| true).map(|best| best.rank);
        Ok((0..survey.nests.len()).map(move |nest| NestReport {
            verdict: survey.verdict(nest),
            area: survey.areas[nest].map(|area| self.mesh.id_of(area)),
            distance: survey.areas[nest].and_then(|area| survey.field.get(area)),
            candidate: best.is_some() && survey.rank(nest) == best,
        }))
    }

    #[inline]
    pub(crate) fn survey(&self, engineer: Engineer) -> Result<Survey<'_>> {
        self.survey_at(self.front()?, engineer)
    }

    #[inline]
    pub(super) fn survey_at(&self, front: Front, engineer: Engineer) -> Result<Survey<'_>> {
        let settings = &self.settings.nests;
        let metric = settings.metric_in_use();
        Ok(Survey {
            world: self,
            settings,
            engineer,
            front,
            field: self.front_field(metric, front.ignores_blocking)?.0,
            nests: &self.nests.list,
            areas: self.nest_areas(),
            near: front.distance - settings.forward_range,
            far: front.distance + settings.backward_range,
            unreached: (metric == Metric::Stock).then_some(STOCK_NO_DISTANCE),
        })
    }
}

impl Survey<'_> {
    #[inline(always)]
    pub(super) fn verdict(&self, nest: usize) -> Verdict {
        let state = self.nests[nest].state;
        if state.disabled {
            return Verdict::Disabled;
        }
        if state.occupied {
            return Verdict::Occupied;
        }
        let Some(area) = self.areas[nest] else { return Verdict::OffMesh };
        let Some(distance) = self.area_distance(area) else { return Verdict::NoRoute };
        // These change with every move of the bomb, so branches on them would be mispredicted.
        let outside = select_unpredictable(distance > self.far, Verdict::Behind, Verdict::Ahead);
        let inside = if self.is_blocked(nest) {
            Verdict::Blocked
        } else if state.stale {
            Verdict::Stale
        } else {
            select_unpredictable(self.is_too_close(nest), Verdict::TooClose, Verdict::Free)
        };
        select_unpredictable(self.in_band(distance), inside, outside)
    }

    #[inline]
    pub(super) fn area_distance(&self, area: AreaIndex) -> Option<f32> {
        self.field.get(area).or(self.unreached)
    }

    #[inline]
    pub(super) fn distance(&self, nest: usize) -> Option<f32> {
        self.area_distance(self.areas[nest]?)
    }

    #[inline]
    pub(super) fn in_band(&self, distance: f32) -> bool {
        (self.near < distance) & (distance < self.far)
    }

    /// How far a nest lies outside the band; 0 inside, infinite with no distance.
    #[inline]
    pub(super) fn gap(&self, nest: usize) -> f32 {
        self.distance(nest)
            .map_or(f32::INFINITY, |distance| (distance - self.far).max(self.near - distance).max(0.0).abs())
    }

    #[inline]
    pub(super) fn is_blocked(&self, nest: usize) -> bool {
        self.engineer == Engineer::Teleport && self.nests[nest].state.blocked
    }

    /// The straight line from the bomb to a nest.
    #[inline]
    pub(super) fn bomb_gap(&self, nest: usize) -> Option<f32> {
        self.front.keep_away.map(|bomb| bomb.distance(self.nests[nest].origin))
    }

    #[inline]
    pub(super) fn is_too_close(&self, nest: usize) -> bool {
        self.bomb_gap(nest).is_some_and(|gap| gap < self.settings.min_distance)
    }
}

#[cfg(test)]
#[path = "verdict_test.rs"]
mod tests;
