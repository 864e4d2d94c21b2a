//! The game's own rule, asked beside whatever policy is in force.

use super::entities::Nests;
use super::front::Front;
use super::verdict::{Engineer, NestContext};
use crate::error::{Error, Result};
use crate::level::Level;
use crate::settings::{Metric, NestSettings, Policy};

/// The stock policy and metric, with given ranges.
pub(crate) struct StockRule(NestSettings);

impl StockRule {
    /// With the ranges in force.
    pub(crate) fn of(level: &Level) -> Self {
        Self(NestSettings {
            policy: Policy::Stock,
            metric: Some(Metric::Stock),
            ..level.settings().nests.clone()
        })
    }

    pub(crate) fn with_ranges(
        self,
        forward_range: f32,
        backward_range: f32,
        min_distance: f32,
    ) -> Result<Self> {
        if ![forward_range, backward_range, min_distance].iter().all(|range| range.is_finite()) {
            return Err(Error::NotFinite("a range"));
        }
        Ok(Self(NestSettings { forward_range, backward_range, min_distance, ..self.0 }))
    }

    /// The nests as a teleporting engineer sees them. `None` on a mesh past the stock flood's limit.
    pub(crate) fn context<'a>(&'a self, level: &'a Level, nests: &'a Nests) -> Option<NestContext<'a>> {
        let front = Front::under(level, level.bombs(), Policy::Stock, Metric::Stock).ok()?;
        NestContext::under(level, nests, &self.0, front, Engineer::Teleport).ok()
    }

    /// Whether the game could draw this nest for some kind of engineer.
    pub(crate) fn allows(&self, level: &Level, nests: &Nests, nest: usize) -> Option<bool> {
        let context = self.context(level, nests)?;
        // An engineer that has teleported in draws from the same nests as one that walks, or from none.
        let mut contexts =
            [Engineer::Teleport, Engineer::Walk].into_iter().map(|engineer| context.for_engineer(engineer));
        Some(
            contexts
                .any(|context| context.rank(nest).is_some_and(|rank| context.best(|_| true) == Some(rank))),
        )
    }
}

#[cfg(test)]
#[path = "stock_rule_test.rs"]
mod tests;
