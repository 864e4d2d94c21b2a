//! Overlays for an admin, as line segments and as text. Looking at one changes nothing.
//!
//! A server can show only about a hundred segments, so the most useful come first.

pub(crate) mod distances;
pub(crate) mod penalties;
pub(crate) mod searches;

use glam::Vec3;

use crate::error::{Result, finite};
use crate::level::Level;
use crate::mesh::AreaIndex;

/// The most areas that a text lists.
const LISTED: usize = 20;

/// Up to `count` of the wanted areas, nearest `at` first.
fn areas_around(
    level: &Level,
    at: Vec3,
    count: usize,
    want: impl Fn(AreaIndex) -> bool,
) -> Result<Vec<AreaIndex>> {
    level.need_mesh()?;
    finite(at, "the viewpoint")?;
    let gap = |area: AreaIndex| level.mesh().quads[area].floor_point(at).distance_squared(at).to_bits();
    let mut areas: Vec<(u32, AreaIndex)> =
        level.mesh().indices().filter(|&area| want(area)).map(|area| (gap(area), area)).collect();
    if count < areas.len() {
        areas.select_nth_unstable(count);
        areas.truncate(count);
    }
    areas.sort_unstable();
    Ok(areas.into_iter().map(|(_, area)| area).collect())
}
