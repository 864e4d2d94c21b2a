//! The portals that have been worked out. Bots keep taking the same links, and a portal costs more than the rest of a
//! line through it.

use rustc_hash::FxHashMap;

use super::portal::Portal;
use crate::bot::Profile;
use crate::mesh::{AreaIndex, Mesh};

/// The profiles that have portals at one time.
const MOST_PROFILES: usize = 16;
/// The room beyond a portal for each link and a quarter more, which on a small mesh serves the other profiles.
const SPARE_ROOM: usize = 2048;

/// The two areas of a link, the number of a profile, and whether it is the link's second portal, in one word.
fn key([from, to]: [AreaIndex; 2], profile: usize, is_second: bool) -> u64 {
    u64::from(from.0) << 36 | u64::from(to.0) << 8 | (profile as u64) << 1 | u64::from(is_second)
}

/// It serves one mesh, and never grows: when it is full, it starts afresh.
#[derive(Debug, Default)]
pub(super) struct KnownPortals {
    /// Each portal, and whether its link has a second one.
    portals: FxHashMap<u64, (Portal, bool)>,
    profiles: Vec<Profile>,
    /// The place in `profiles` of the one in use.
    selected: usize,
}

impl KnownPortals {
    /// Chooses the profile that the other calls are about.
    pub(super) fn select(&mut self, mesh: &Mesh, profile: &Profile) {
        if self.profiles.is_empty() {
            let links: usize = mesh.indices().map(|area| mesh.edges(area).len()).sum();
            self.portals.reserve(links + links / 4 + SPARE_ROOM);
            self.profiles.reserve(MOST_PROFILES);
        }
        self.selected = self.profiles.iter().position(|known| known == profile).unwrap_or_else(|| {
            if self.profiles.len() == MOST_PROFILES {
                self.profiles.clear();
                self.portals.clear();
            }
            self.profiles.push(*profile);
            self.profiles.len() - 1
        });
    }

    /// Appends a link's portals to `list`. Returns whether they are known.
    #[inline]
    pub(super) fn append(&self, link: [AreaIndex; 2], list: &mut Vec<Portal>) -> bool {
        let Some(&(first, has_second)) = self.portals.get(&key(link, self.selected, false)) else {
            return false;
        };
        list.push(first);
        if has_second {
            list.push(self.portals[&key(link, self.selected, true)].0);
        }
        true
    }

    /// A link has up to two portals.
    pub(super) fn add(&mut self, link: [AreaIndex; 2], portals: &[Portal]) {
        if self.portals.len() + portals.len() > self.portals.capacity() {
            self.portals.clear();
        }
        for (place, &portal) in portals.iter().enumerate() {
            self.portals.insert(key(link, self.selected, place == 1), (portal, place + 1 < portals.len()));
        }
    }
}
