//! Making an engineer ask again.
//!
//! The game moves every engineer whose nest has a stock distance above the stock front plus the backward range,
//! whatever our metric. So only the rearmost can be moved, and only to a smaller stock distance. One that is moved
//! and finds no nest stands idle, so the range is lowered only while there is an offer that it accepts.

use super::memory::Masking;
use super::offer::{Offer, steady_pick};
use crate::field::Field;
use crate::level::Level;
use crate::nest::{Front, NestContext, Nests, STOCK_NO_DISTANCE};
use crate::random::Random;
use crate::settings::{Metric, Policy};

/// Stock distances nearer each other than this cannot be told apart by a limit between them.
const MARGIN: f32 = 1.0;

#[derive(Clone, Copy)]
pub(super) struct Eviction {
    pub(super) backward_range: f32,
    /// The nest of the rearmost engineer that is moved.
    pub(super) from: usize,
}

/// Exists only while the rearmost engineer wants to move, and only on a mesh that has stock distances.
pub(super) struct Evictor<'a> {
    level: &'a Level,
    nests: &'a Nests,
    memory: &'a Masking,
    context: NestContext<'a>,
    stock: &'a Field,
    stock_front: f32,
    rearmost: usize,
}

impl<'a> Evictor<'a> {
    pub(super) fn new(
        level: &'a Level,
        nests: &'a Nests,
        context: NestContext<'a>,
        memory: &'a Masking,
    ) -> Option<Self> {
        let stock = level.field(Metric::Stock).ok()?;
        let mut evictor = Self { level, nests, memory, context, stock, stock_front: 0.0, rearmost: 0 };
        let rearmost = evictor.owned().max_by(|a, b| a.1.total_cmp(&b.1));
        let (rearmost, _) = rearmost.filter(|&(nest, _)| evictor.wants_to_move(nest))?;
        let front = Front::under(level, level.bombs(), Policy::Stock, Metric::Stock).ok()?;
        (evictor.rearmost, evictor.stock_front) = (rearmost, front.distance);
        // The game moves nobody while it counts no bomb.
        front.bomb.map(|_| evictor)
    }

    /// The best nest that the rearmost engineer can be sent to.
    pub(super) fn target(&self, random: &mut Random) -> Option<usize> {
        let allow = |nest| self.eviction(Offer { nest, walkers_only: false }).is_some();
        steady_pick(&self.context, self.memory.chosen.map(|offer| offer.nest), random, allow)
    }

    /// A limit midway between those that move to the offer and everything that must stay in range.
    pub(super) fn eviction(&self, offer: Offer) -> Option<Eviction> {
        // We cannot tell whether it teleports.
        if offer.walkers_only || !self.memory.allows_move_to(offer.nest, self.level.now()) {
            return None;
        }
        // An engineer would give up its buildings for a nest where it builds nothing.
        let has_hints = |nest| self.nests.has_hints(nest);
        if has_hints(self.rearmost) && !has_hints(offer.nest) {
            return None;
        }
        let stays = |nest| !(self.wants_to_move(nest) && self.context.may_move(nest, offer.nest));
        let staying = self.owned().filter(|&(nest, _)| stays(nest)).map(|(_, distance)| distance);
        let kept = staying.fold(self.stock_distance(offer.nest)?, f32::max) + MARGIN;
        let moved = self
            .owned()
            .map(|(_, distance)| distance)
            .filter(|&distance| distance > kept)
            .reduce(f32::min)?;
        Some(Eviction { backward_range: (kept + moved) / 2.0 - self.stock_front, from: self.rearmost })
    }

    fn wants_to_move(&self, nest: usize) -> bool {
        self.memory
            .whole_for(nest, self.level.now())
            .is_some_and(|seconds| self.context.wants_to_move(nest, seconds))
    }

    /// The occupied nests with their stock distances. The game never moves one that is off the mesh.
    fn owned(&self) -> impl Iterator<Item = (usize, f32)> {
        let nests = self.nests.all().iter().enumerate().filter(|(_, nest)| nest.state.occupied);
        nests.filter_map(|(nest, _)| Some((nest, self.stock_distance(nest)?)))
    }

    fn stock_distance(&self, nest: usize) -> Option<f32> {
        self.nests.areas(self.level)[nest].map(|area| self.stock.get(area).unwrap_or(STOCK_NO_DISTANCE))
    }
}
