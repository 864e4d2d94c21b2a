//! The two ways to name an area: its id in the file, and its dense index.

use std::ops::{Index, IndexMut};

/// An area's id as the `.nav` file and the game's console give it. Never 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AreaId(pub u32);

impl std::fmt::Display for AreaId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// An area's place in its mesh. It indexes any per-area `Vec`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub(crate) struct AreaIndex(pub(crate) u32);

impl AreaIndex {
    #[inline]
    pub(crate) fn get(self) -> usize {
        self.0 as usize
    }
}

impl<T> Index<AreaIndex> for Vec<T> {
    type Output = T;

    #[inline]
    fn index(&self, area: AreaIndex) -> &T {
        &self[area.get()]
    }
}

impl<T> IndexMut<AreaIndex> for Vec<T> {
    #[inline]
    fn index_mut(&mut self, area: AreaIndex) -> &mut T {
        &mut self[area.get()]
    }
}
