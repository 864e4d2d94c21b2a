//! What a `.nav` file says about areas besides their shape and links. No rule reads it; it is kept for callers.

use glam::Vec3;

use super::Area;

/// A place that `nav_analyze` found fit for hiding or sniping.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct HidingSpot {
    /// On the floor.
    pub position: Vec3,
    /// The engine's bits: 1 in cover, 2 a good sniper spot, 4 an ideal one, 8 exposed.
    pub flags: u8,
}

/// A table per area is empty if no area has an entry.
#[derive(Debug, Default)]
pub(crate) struct Annotations {
    pub(crate) hiding_spots: Vec<HidingSpot>,
    /// Per area: where its run of `hiding_spots` ends.
    pub(crate) hiding_spot_ends: Vec<u32>,
    pub(crate) place_names: Vec<String>,
    /// Per area: its place among `place_names`, counted from 1, or 0 for none.
    pub(crate) places: Vec<u16>,
    pub(crate) spawn_attributes: Vec<u32>,
}

impl<'a> Area<'a> {
    /// Its hiding spots, in stored order.
    pub fn hiding_spots(self) -> &'a [HidingSpot] {
        let Annotations { hiding_spots, hiding_spot_ends: ends, .. } = &self.mesh.annotations;
        let Some(&end) = ends.get(self.index()) else { return &[] };
        let start = self.index().checked_sub(1).map_or(0, |before| ends[before]);
        &hiding_spots[start as usize..end as usize]
    }

    /// The name of the place that it belongs to, such as `BombsiteA`.
    pub fn place_name(self) -> Option<&'a str> {
        let Annotations { place_names, places, .. } = &self.mesh.annotations;
        place_names.get(usize::from(places.get(self.index())?.checked_sub(1)?)).map(String::as_str)
    }

    /// Left 4 Dead's spawn attribute bits; 0 in other games' meshes.
    pub fn spawn_attributes(self) -> u32 {
        self.mesh.annotations.spawn_attributes.get(self.index()).copied().unwrap_or(0)
    }
}
