//! The facts that a mesh keeps about the file it came from.

use glam::Vec3;

use crate::area_id::AreaId;

/// A ladder as its file has it, whether or not it links anything.
#[derive(Debug, Clone, PartialEq)]
pub struct StoredLadder {
    /// Its id in the file.
    pub id: u32,
    /// Its upper end.
    pub top: Vec3,
    /// Its lower end.
    pub bottom: Vec3,
    /// The areas ahead of, left of, right of and behind its top. An id may name no area; 0 never does.
    pub top_areas: [AreaId; 4],
    /// The area at its foot, likewise.
    pub bottom_area: AreaId,
}

/// A ladder with an end that is not finite is never kept.
impl Eq for StoredLadder {}

/// What a `.nav` file says of itself. Counts are as stored.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct NavInfo {
    /// 16 in today's Source games.
    pub version: u32,
    /// The game's own number: 2 in TF2. Absent before version 10.
    pub subversion: Option<u32>,
    /// Whether `nav_analyze` has run. Absent before version 14.
    pub analyzed: Option<bool>,
    /// Links on the four sides of all areas.
    pub links: usize,
    /// Ladders, connected or not.
    pub ladders: usize,
    /// The ladders themselves, in order of id.
    #[doc(hidden)]
    pub stored_ladders: Vec<StoredLadder>,
}
