//! Reads the hiding spots, place and spawn attributes of each area.

use glam::Vec3;

use crate::mesh::{Annotations, HidingSpot};

/// Version 1 stores no flags, and the game takes all its spots to be in cover.
const IN_COVER: u8 = 1;

pub(super) struct StoredAnnotations<'a> {
    pub(super) hiding_spots: &'a [u8],
    pub(super) place: u16,
    pub(super) spawn_attributes: u32,
}

/// A spot is its position. From version 2 on, an id comes before that and the flags after.
pub(super) fn hiding_spot_bytes(version: u32) -> usize {
    if version == 1 { 12 } else { 17 }
}

fn hiding_spot(version: u32, record: &[u8]) -> Option<HidingSpot> {
    let (position, flags) = if version == 1 { (record, IN_COVER) } else { (&record[4..16], record[16]) };
    let words = position.as_chunks().0;
    let position = Vec3::from_array(std::array::from_fn(|axis| f32::from_le_bytes(words[axis])));
    position.is_finite().then_some(HidingSpot { position, flags })
}

fn unless_all_zero<T: Default + PartialEq>(table: Vec<T>) -> Vec<T> {
    if table.iter().all(|entry| *entry == T::default()) { Vec::new() } else { table }
}

pub(super) fn gather<'a>(
    version: u32,
    place_names: Vec<String>,
    areas: impl Iterator<Item = &'a StoredAnnotations<'a>> + Clone,
) -> Annotations {
    let size = hiding_spot_bytes(version);
    let mut hiding_spots = Vec::with_capacity(areas.clone().map(|area| area.hiding_spots.len() / size).sum());
    let ends = areas.clone().map(|area| {
        hiding_spots
            .extend(area.hiding_spots.chunks_exact(size).filter_map(|spot| hiding_spot(version, spot)));
        hiding_spots.len() as u32
    });
    Annotations {
        hiding_spot_ends: unless_all_zero(ends.collect()),
        hiding_spots,
        place_names,
        places: unless_all_zero(areas.clone().map(|area| area.place).collect()),
        spawn_attributes: unless_all_zero(areas.map(|area| area.spawn_attributes).collect()),
    }
}
