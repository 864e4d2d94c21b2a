//! The facts that a mesh keeps about the file it came from.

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
}
