//! What a follower remembers of the links at which it alone had trouble.

use crate::level::LinkEnds;

/// The most links of one kind that are remembered.
const CAPACITY: usize = 8;

/// A few links, each until a time. The oldest makes room for a new one.
#[derive(Debug, Default)]
pub(super) struct RecentLinks {
    links: [LinkEnds; CAPACITY],
    expiries: [f64; CAPACITY],
    count: usize,
}

impl RecentLinks {
    /// Those that have not expired.
    pub(super) fn at(&mut self, now: f64) -> &[LinkEnds] {
        while self.count > 0 && self.expiries[0] <= now {
            self.remove_at(0);
        }
        &self.links[..self.count]
    }

    pub(super) fn add(&mut self, link: LinkEnds, until: f64) {
        self.remove(link);
        if self.count == CAPACITY {
            self.remove_at(0);
        }
        (self.links[self.count], self.expiries[self.count]) = (link, until);
        self.count += 1;
    }

    /// Returns whether it was there.
    pub(super) fn remove(&mut self, link: LinkEnds) -> bool {
        let found = self.links[..self.count].iter().position(|&known| known == link);
        found.inspect(|&index| self.remove_at(index)).is_some()
    }

    fn remove_at(&mut self, index: usize) {
        self.links.copy_within(index + 1.., index);
        self.expiries.copy_within(index + 1.., index);
        self.count -= 1;
    }
}

#[derive(Debug, Default)]
pub(super) struct Setbacks {
    /// Where it fell or strayed off its path. The second time at one link is a stuck.
    pub(super) falls: RecentLinks,
    /// Where it was stuck. Wriggling through there at last does not show that the way is clear.
    pub(super) stucks: RecentLinks,
    /// Where bodies held it up for long.
    pub(super) jams: RecentLinks,
}
