//! The answer to a plain distance query.

use std::sync::Arc;

use super::{Field, WalkGraph};
use crate::mesh::{AreaId, Mesh};

/// Which way the walks of a distance query lead. The two differ wherever a link is one-way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// From the given areas to every other.
    From,
    /// From every area to the given ones.
    To,
}

/// Every area's walking distance from, or to, the nearest of some given areas.
#[derive(Debug, Clone)]
pub struct TravelDistances {
    pub(crate) mesh: Arc<Mesh>,
    pub(crate) field: Field,
    /// The links that lead back along the flood.
    pub(crate) backwards: Arc<WalkGraph>,
}

impl TravelDistances {
    /// An area's distance; `None` if there is no walk, or no such area.
    pub fn get(&self, area: AreaId) -> Option<f32> {
        self.field.get(self.mesh.find(area)?)
    }

    /// The neighbour on an area's shortest walk that is one link nearer the given areas; `None` at those areas and
    /// where there is no walk.
    pub fn next(&self, area: AreaId) -> Option<AreaId> {
        let area = self.mesh.find(area)?;
        self.field.downhill(area, self.backwards.rows().links(area)).map(|next| self.mesh.id_of(next))
    }
}
