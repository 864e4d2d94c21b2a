//! Translates between a file's sparse area ids and the dense indices used inside.

use crate::area_id::{AreaId, AreaIndex};
use crate::error::{Error, Result};

const NONE: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(super) struct Ids {
    ids: Vec<AreaId>,
    /// Indexed by id. It covers every id of a real mesh, but never outgrows the number of areas by much.
    direct: Vec<u32>,
    /// The ids beyond `direct`, sorted.
    large: Vec<(AreaId, AreaIndex)>,
}

impl Ids {
    pub(super) fn new(ids: Vec<AreaId>) -> Result<Self> {
        let twice = |id| Error::BadMesh(format!("two areas have the id {id}"));
        let reach = (8 * ids.len() + 4096) as u32;
        let top = ids.iter().map(|id| id.0).filter(|&id| id < reach).max().unwrap_or(0);
        let (mut direct, mut large) = (vec![NONE; top as usize + 1], Vec::new());
        for (index, &id) in (0..).zip(&ids) {
            match direct.get_mut(id.0 as usize) {
                Some(slot) if *slot != NONE => return Err(twice(id)),
                Some(slot) => *slot = index,
                None => large.push((id, AreaIndex(index))),
            }
        }
        large.sort_unstable();
        match large.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(twice(pair[0].0)),
            None => Ok(Self { ids, direct, large }),
        }
    }

    #[inline]
    pub(super) fn find(&self, id: AreaId) -> Option<AreaIndex> {
        match self.direct.get(id.0 as usize) {
            Some(&index) => (index != NONE).then_some(AreaIndex(index)),
            None => self.large.binary_search_by_key(&id, |entry| entry.0).ok().map(|at| self.large[at].1),
        }
    }

    #[inline]
    pub(super) fn of(&self, area: AreaIndex) -> AreaId {
        self.ids[area]
    }
}
