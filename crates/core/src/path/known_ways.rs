//! The ways that one bot has found to its goal, so that most of its turns need no search.
//!
//! Any tail of a cheapest way is itself a cheapest way. So a bot that follows its path, or stays near it, keeps finding
//! itself on an area from which the way is known.

use crate::bot::{Profile, ResolvedPlace};
use crate::mesh::AreaIndex;
use crate::player::Team;

/// Several of the longest ways on a real mesh.
const CAPACITY: usize = 1024;
const END: u16 = u16::MAX;

/// All that the ways depend on, besides where they start.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Conditions {
    pub(super) goal: ResolvedPlace,
    pub(super) team: Option<Team>,
    pub(super) profile: Profile,
    pub(super) level_revision: u64,
}

#[derive(Debug, Default, Clone)]
pub(crate) struct KnownWays {
    conditions: Option<Conditions>,
    areas: Vec<AreaIndex>,
    /// For each of `areas`, the place of the next area on its way.
    next: Vec<u16>,
}

impl KnownWays {
    /// Forgets all ways unless they were found under these conditions.
    pub(super) fn keep_if(&mut self, conditions: Conditions) {
        if self.conditions.replace(conditions) != Some(conditions) {
            self.clear();
        }
    }

    /// The areas from `start` to the end of its way; none if that is not known.
    pub(super) fn way_from(&self, start: AreaIndex) -> impl Iterator<Item = AreaIndex> {
        let first = self.areas.iter().position(|&area| area == start);
        let next = |&at: &usize| (self.next[at] != END).then(|| self.next[at].into());
        std::iter::successors(first, next).map(|at| self.areas[at])
    }

    /// Adds a way. Where it ends like an earlier one, only its own beginning is stored.
    pub(super) fn add(&mut self, way: &[AreaIndex]) {
        if self.areas.len() + way.len() > CAPACITY {
            self.clear();
        }
        if way.len() > CAPACITY {
            return;
        }
        let joins = |(step, area)| Some((step, self.areas.iter().position(|known| known == area)? as u16));
        let (own, joined) = way.iter().enumerate().find_map(joins).unwrap_or((way.len(), END));
        for (step, &area) in way[..own].iter().enumerate() {
            self.areas.push(area);
            self.next.push(if step + 1 < own { self.areas.len() as u16 } else { joined });
        }
    }

    fn clear(&mut self) {
        self.areas.clear();
        self.next.clear();
        self.areas.reserve(CAPACITY);
        self.next.reserve(CAPACITY);
    }
}
