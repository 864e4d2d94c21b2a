//! The links on which followers got stuck, and when one of them may try such a link again.
//!
//! A follower takes a failed link only if there is no other way. After a wait the link is open to the first follower
//! whose path leads over it. If that one gets stuck too the wait doubles, and any follower that crosses the link takes
//! back the stucks that followers recorded there.

use std::collections::BTreeMap;

use super::Level;
use crate::mesh::AreaIndex;
use crate::player::BotId;

/// The seconds before a link is first tried again, and the most between two tries.
const FIRST_WAIT: f64 = 20.0;
const LONGEST_WAIT: f64 = 120.0;
/// A follower that sets out to try a link has at least this many seconds to get there.
const TIME_TO_TRY: f64 = 60.0;

/// The area that a link leaves, and the one that it enters. A stuck on a path's last area has that area twice.
pub(crate) type LinkEnds = [AreaIndex; 2];

#[derive(Debug, Clone, Copy)]
struct Failure {
    stucks: u32,
    /// How many of them were also charged to the area that the link leaves.
    area_stucks: u32,
    /// The narrowest hull that got stuck. A narrower one neither minds the failure nor proves it gone.
    hull_width: f32,
    wait: f64,
    retry_at: f64,
    /// The follower that is on its way to try the link.
    scout: Option<BotId>,
}

/// This round's failures.
#[derive(Debug, Default)]
pub(crate) struct Failures {
    links: BTreeMap<LinkEnds, Failure>,
    /// Per area: how many of `links` leave it. Empty until the first failure, like the next table.
    leaving: Vec<u32>,
    /// Per area: the stucks of its penalty that followers recorded.
    area_stucks: Vec<u32>,
}

impl Failures {
    pub(crate) fn is_empty(&self) -> bool {
        self.links.is_empty()
    }

    /// Whether a link out of an area has failed.
    #[inline]
    pub(crate) fn has_any_from(&self, area: AreaIndex) -> bool {
        self.leaving.get(area.get()).is_some_and(|&count| count > 0)
    }

    #[inline]
    fn get(&self, link: LinkEnds) -> Option<&Failure> {
        if self.has_any_from(link[0]) { self.links.get(&link) } else { None }
    }

    #[inline]
    pub(crate) fn stucks(&self, link: LinkEnds) -> u32 {
        self.get(link).map_or(0, |failure| failure.stucks)
    }

    pub(crate) fn area_stucks(&self) -> &[u32] {
        if self.is_empty() { &[] } else { &self.area_stucks }
    }

    /// Whether a follower should keep off a link.
    #[inline]
    pub(crate) fn is_shut(&self, link: LinkEnds, now: f64, bot: BotId, hull_width: f32) -> bool {
        self.get(link).is_some_and(|failure| {
            now < failure.retry_at && failure.scout != Some(bot) && hull_width >= failure.hull_width
        })
    }

    pub(super) fn all_stucks(&self) -> impl Iterator<Item = (LinkEnds, u32)> {
        self.links.iter().map(|(&link, failure)| (link, failure.stucks))
    }

    /// For when the area's penalty is cleared.
    pub(super) fn forget_area_stucks(&mut self, area: AreaIndex) {
        self.area_stucks.get_mut(area.get()).into_iter().for_each(|count| *count = 0);
        let leaving = self.links.range_mut([area, AreaIndex(0)]..=[area, AreaIndex(u32::MAX)]);
        leaving.for_each(|(_, failure)| failure.area_stucks = 0);
    }
}

impl Level {
    #[inline]
    pub(crate) fn failures(&self) -> &Failures {
        &self.failures
    }

    /// A follower is stuck at a link. `area_is_charged` says that this has added a stuck to the area that it leaves.
    pub(crate) fn add_failure(&mut self, link: LinkEnds, bot: BotId, hull_width: f32, area_is_charged: bool) {
        let (now, Failures { links, leaving, area_stucks }) = (self.now, &mut self.failures);
        leaving.resize(self.mesh.area_count(), 0);
        area_stucks.resize(self.mesh.area_count(), 0);
        let failure = links.entry(link).or_insert_with(|| {
            leaving[link[0]] += 1;
            Failure {
                stucks: 0,
                area_stucks: 0,
                hull_width,
                wait: FIRST_WAIT,
                retry_at: f64::MAX,
                scout: None,
            }
        });
        if failure.scout.take() == Some(bot) || now >= failure.retry_at {
            failure.wait = LONGEST_WAIT.min(2.0 * failure.wait);
        }
        failure.retry_at = now + failure.wait;
        failure.hull_width = failure.hull_width.min(hull_width);
        failure.stucks = failure.stucks.saturating_add(1);
        failure.area_stucks += u32::from(area_is_charged);
        area_stucks[link[0]] += u32::from(area_is_charged);
        self.alarms += 1;
    }

    /// A follower has a new path. It becomes the scout of the links on it that are due for a try, and of no others.
    pub(crate) fn claim_tries(&mut self, bot: BotId, hull_width: f32, areas: &[AreaIndex]) {
        for failure in self.failures.links.values_mut().filter(|failure| failure.scout == Some(bot)) {
            (failure.scout, failure.retry_at) = (None, self.now);
        }
        for &link in areas.windows(2).filter_map(|pair| pair.first_chunk()) {
            let is_due = |failure: &Failure| self.now >= failure.retry_at && hull_width >= failure.hull_width;
            if self.failures.get(link).is_some_and(is_due)
                && let Some(failure) = self.failures.links.get_mut(&link)
            {
                (failure.scout, failure.retry_at) = (Some(bot), self.now + failure.wait.max(TIME_TO_TRY));
            }
        }
    }

    /// A follower has crossed a link without getting stuck.
    #[inline]
    pub(crate) fn note_crossing(&mut self, link: LinkEnds, hull_width: f32) {
        let is_remembered = self.extra_costs.has_links();
        if self.failures.get(link).map_or(is_remembered, |failure| hull_width >= failure.hull_width) {
            self.clear_link_stucks(link);
        }
    }

    /// Takes back the stucks of a link, and those that came with them to the area that it leaves.
    pub(crate) fn clear_link_stucks(&mut self, link: LinkEnds) {
        self.extra_costs.forget_link_stucks(link);
        let Some(failure) = self.failures.links.remove(&link) else { return };
        self.failures.leaving[link[0]] -= 1;
        self.failures.area_stucks[link[0]] -= failure.area_stucks;
        self.take_back_stucks(link[0], failure.area_stucks);
    }
}
