//! The portals of recent paths. Bots keep taking the same links, and working out a portal is most of a waypoint's cost.

use super::portals::Portal;
use crate::bot::Profile;
use crate::mesh::AreaIndex;

const SLOT_BITS: u32 = 13;

#[derive(Debug, Clone, Copy)]
struct Slot {
    generation: u64,
    from: AreaIndex,
    portal: Portal,
}

/// Each link has one slot, which it shares with others. It serves one mesh.
#[derive(Debug, Default)]
pub(super) struct KnownPortals {
    slots: Vec<Option<Slot>>,
    profile: Option<Profile>,
    /// Rises when the profile changes, which outdates every slot at once.
    generation: u64,
}

fn slot_of(from: AreaIndex, to: AreaIndex) -> usize {
    (from.0.wrapping_mul(0x9e37_79b9).wrapping_add(to.0.wrapping_mul(0x85eb_ca6b)) >> (32 - SLOT_BITS))
        as usize
}

impl KnownPortals {
    pub(super) fn reserve(&mut self) {
        self.slots.resize(1 << SLOT_BITS, None);
    }

    /// Forgets all portals unless they were made for this profile.
    pub(super) fn keep_if(&mut self, profile: &Profile) {
        self.generation += u64::from(self.profile.replace(*profile) != Some(*profile));
    }

    #[inline]
    pub(super) fn get(&self, from: AreaIndex, to: AreaIndex) -> Option<Portal> {
        let slot = self.slots.get(slot_of(from, to))?.as_ref()?;
        ((slot.generation, slot.from, slot.portal.into) == (self.generation, from, to)).then_some(slot.portal)
    }

    pub(super) fn add(&mut self, from: AreaIndex, portal: Portal) {
        if let Some(slot) = self.slots.get_mut(slot_of(from, portal.into)) {
            *slot = Some(Slot { generation: self.generation, from, portal });
        }
    }
}
