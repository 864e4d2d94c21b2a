//! Each nest's verdict, which puts it on one of four lists or on none.

use std::ops::Range;

use super::entities::Nests;
use super::front::Front;
use crate::error::Result;
use crate::field::Field;
use crate::level::Level;
use crate::mesh::{AreaId, AreaIndex};
use crate::named::named_enum;
use crate::settings::{Metric, NestSettings};

/// The game keeps this for an area that its flood never reached, and compares it like any distance.
pub(crate) const STOCK_NO_DISTANCE: f32 = -1.0;

named_enum! {
    /// Who asks for a nest.
    pub enum Engineer {
        /// One that is about to teleport to it.
        Teleport = "teleport",
        /// One that walks from the spawn.
        Walk = "walk",
        /// One that has teleported in and asks again. The lists of a teleporting engineer apply, but nothing blocks it.
        Teleported = "teleported",
    }
}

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
#[derive(Clone, Copy)]
pub(crate) struct NestContext<'a> {
    pub(super) level: &'a Level,
    pub(super) settings: &'a NestSettings,
    pub(super) engineer: Engineer,
    pub(super) front: Front,
    pub(super) field: &'a Field,
    pub(super) nests: &'a Nests,
    pub(super) areas: &'a [Option<AreaIndex>],
    /// The ends of the band, which are not part of it.
    pub(super) near: f32,
    pub(super) far: f32,
    /// The distance that stands in where the field has none.
    unreached: Option<f32>,
}

impl<'a> NestContext<'a> {
    /// For the level's own bombs.
    pub(crate) fn new(level: &'a Level, nests: &'a Nests, engineer: Engineer) -> Result<Self> {
        Self::at(level, nests, Front::of(level, level.bombs())?, engineer)
    }

    pub(crate) fn at(level: &'a Level, nests: &'a Nests, front: Front, engineer: Engineer) -> Result<Self> {
        Self::under(level, nests, &level.settings().nests, front, engineer)
    }

    /// Under other settings than those in force.
    pub(super) fn under(
        level: &'a Level,
        nests: &'a Nests,
        settings: &'a NestSettings,
        front: Front,
        engineer: Engineer,
    ) -> Result<Self> {
        let metric = settings.metric_in_use();
        Ok(Self {
            level,
            settings,
            engineer,
            front,
            field: level.hatch_field(metric, front.ignores_blocking)?,
            nests,
            areas: nests.areas(level),
            near: front.distance - settings.forward_range,
            far: front.distance + settings.backward_range,
            unreached: (metric == Metric::Stock).then_some(STOCK_NO_DISTANCE),
        })
    }

    /// The same, as another kind of engineer sees it.
    pub(crate) fn for_engineer(self, engineer: Engineer) -> Self {
        Self { engineer, ..self }
    }

    pub(super) fn indices(&self) -> Range<usize> {
        0..self.areas.len()
    }

    pub(super) fn verdict(&self, nest: usize) -> Verdict {
        let state = self.nests.all()[nest].state;
        if state.disabled {
            return Verdict::Disabled;
        }
        if state.occupied {
            return Verdict::Occupied;
        }
        let Some(area) = self.areas[nest] else { return Verdict::OffMesh };
        let Some(distance) = self.area_distance(area) else { return Verdict::NoRoute };
        if !self.in_band(distance) {
            if distance > self.far { Verdict::Behind } else { Verdict::Ahead }
        } else if self.is_blocked(nest) {
            Verdict::Blocked
        } else if state.stale {
            Verdict::Stale
        } else if self.is_too_close(nest) {
            Verdict::TooClose
        } else {
            Verdict::Free
        }
    }

    pub(super) fn area_distance(&self, area: AreaIndex) -> Option<f32> {
        self.field.get(area).or(self.unreached)
    }

    pub(super) fn distance(&self, nest: usize) -> Option<f32> {
        self.area_distance(self.areas[nest]?)
    }

    pub(super) fn in_band(&self, distance: f32) -> bool {
        self.near < distance && distance < self.far
    }

    /// How far a nest lies outside the band; 0 inside, infinite with no distance.
    pub(super) fn gap(&self, nest: usize) -> f32 {
        self.distance(nest)
            .map_or(f32::INFINITY, |distance| (distance - self.far).max(self.near - distance).max(0.0).abs())
    }

    pub(crate) fn is_blocked(&self, nest: usize) -> bool {
        self.engineer == Engineer::Teleport && self.nests.all()[nest].state.blocked
    }

    /// The straight line from the bomb to a nest.
    pub(super) fn bomb_gap(&self, nest: usize) -> Option<f32> {
        self.front.keep_away.map(|bomb| bomb.distance(self.nests.all()[nest].origin))
    }

    pub(super) fn is_too_close(&self, nest: usize) -> bool {
        self.bomb_gap(nest).is_some_and(|gap| gap < self.settings.min_distance)
    }
}

#[cfg(test)]
#[path = "verdict_test.rs"]
mod tests;
