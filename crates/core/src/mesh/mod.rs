//! The immutable, validated mesh. Nothing downstream checks it again.

mod annotations;
mod build;
mod crossing;
mod flags;
mod ids;
mod index;
mod info;
mod ladder;
mod outline;
mod ray;
mod visibility;

use std::sync::OnceLock;

use glam::Vec3;

pub(crate) use annotations::Annotations;
pub use annotations::HidingSpot;
pub use build::MeshBuilder;
pub(crate) use crossing::{Agility, MAX_WALKED_GAP, Seam};
pub use crossing::{Crossing, Obstacle};
pub use flags::{area_flags, tf_flags};
pub use info::{NavInfo, StoredLadder};
pub use ladder::Climb;
pub(crate) use outline::{Corners, Doorway, MAX_HULL_WIDTH, WALL_REACH, Wall};
pub(crate) use ray::Ray;
pub use visibility::Sight;
pub(crate) use visibility::Visibility;

pub(crate) use crate::area_id::{AreaId, AreaIndex};
use crate::error::{Error, Result, finite, not_negative};
use crate::geometry::{Quad, Side};

/// How a link is walked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Via {
    Side(Side),
    /// An index into [`Mesh::climbs`].
    Ladder(u16),
}

/// A one-way connection.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Edge {
    /// Its place among all the links of the mesh.
    pub(crate) index: u32,
    pub(crate) to: AreaIndex,
    /// From centre to centre; on a ladder, the ladder's own length, which may be less.
    pub(crate) length: f32,
    pub(crate) seam: Seam,
    pub(crate) via: Via,
}

/// A navigation mesh: areas, the links between them, and what each can see.
#[derive(Debug, Default)]
pub struct Mesh {
    ids: ids::Ids,
    pub(crate) quads: Vec<Quad>,
    pub(crate) centers: Vec<Vec3>,
    /// The engine's attribute bits: [`area_flags`].
    pub(crate) flags: Vec<u32>,
    pub(crate) tf_flags: Vec<u32>,
    /// Per area: where its run of `edges` starts on each side, where its ladders start, and one past the last.
    edge_runs: Vec<[u32; 6]>,
    /// Per area: north, east, south, west in stored order, then ladders.
    edges: Vec<Edge>,
    /// One for each ladder link.
    climbs: Vec<Climb>,
    pub(crate) visibility: Visibility,
    pub(crate) annotations: Annotations,
    pub(crate) nav_info: Option<NavInfo>,
    index: index::Index,
    outline: OnceLock<outline::Outline>,
}

impl Mesh {
    /// The number of areas.
    pub fn area_count(&self) -> usize {
        self.quads.len()
    }

    /// Every area, in stored order.
    pub fn areas(&self) -> impl ExactSizeIterator<Item = Area<'_>> + Clone {
        self.indices().map(|index| Area { mesh: self, index })
    }

    /// The area with this id.
    pub fn area(&self, id: AreaId) -> Result<Area<'_>> {
        Ok(Area { mesh: self, index: self.index_of(id)? })
    }

    /// The area whose floor is closest to `point`, strictly within `limit`, blocked or not. The first stored wins a tie.
    pub fn nearest_area(&self, point: Vec3, limit: f32) -> Option<Area<'_>> {
        self.nearest(point, limit, |_| true).map(|index| Area { mesh: self, index })
    }

    /// The areas whose bounding box overlaps or touches this one, blocked or not, in stored order.
    pub fn areas_in_box(&self, mins: Vec3, maxs: Vec3) -> Result<Vec<Area<'_>>> {
        let (a, b) = (finite(mins, "the box")?, finite(maxs, "the box")?);
        let (low, high) = (a.min(b), a.max(b));
        let mut areas = Vec::new();
        self.index.overlapping(low, high).for_each(|index| {
            let bounds = self.quads[index].bounds();
            if bounds.0.cmple(high).all() && low.cmple(bounds.1).all() {
                areas.push(Area { mesh: self, index });
            }
        });
        areas.sort_unstable_by_key(|area| area.index);
        Ok(areas)
    }

    /// The areas with a point of their floor within `radius` of `center`, blocked or not. Each comes with that
    /// distance, nearest first.
    pub fn areas_in_radius(&self, center: Vec3, radius: f32) -> Result<Vec<(Area<'_>, f32)>> {
        let (center, radius) = (finite(center, "the position")?, not_negative(radius, "the radius")?);
        let mut areas = Vec::new();
        self.index.overlapping(center - radius, center + radius).for_each(|index| {
            let distance = self.quads[index].floor_point(center).distance(center);
            areas.extend((distance <= radius).then_some((Area { mesh: self, index }, distance)));
        });
        areas.sort_unstable_by(|a, b| a.1.total_cmp(&b.1).then(a.0.index.cmp(&b.0.index)));
        Ok(areas)
    }

    /// Whether the mesh says which areas see each other, as it does after `nav_analyze`.
    pub fn has_visibility(&self) -> bool {
        !self.visibility.is_empty()
    }

    /// What the file said of itself; `None` for a mesh built area by area.
    pub fn nav_info(&self) -> Option<&NavInfo> {
        self.nav_info.as_ref()
    }

    /// Whether it was read from a file in TF2's format.
    pub fn is_tf2(&self) -> bool {
        self.nav_info.as_ref().is_some_and(|info| info.subversion == Some(2))
    }

    /// The width and the height of a standing player in the mesh's game.
    pub(crate) fn player_hull(&self) -> [f32; 2] {
        if self.is_tf2() { [48.0, 82.0] } else { [32.0, 72.0] }
    }

    pub(crate) fn area_at_index(&self, index: AreaIndex) -> Area<'_> {
        Area { mesh: self, index }
    }

    pub(crate) fn indices(&self) -> impl ExactSizeIterator<Item = AreaIndex> + Clone + use<> {
        (0..self.quads.len() as u32).map(AreaIndex)
    }

    #[inline]
    pub(crate) fn index_of(&self, id: AreaId) -> Result<AreaIndex> {
        self.find(id).ok_or(if self.quads.is_empty() { Error::NoMesh } else { Error::UnknownArea(id) })
    }

    #[inline]
    pub(crate) fn find(&self, id: AreaId) -> Option<AreaIndex> {
        self.ids.find(id)
    }

    #[inline]
    pub(crate) fn id_of(&self, area: AreaIndex) -> AreaId {
        self.ids.of(area)
    }

    #[inline]
    pub(crate) fn edges(&self, area: AreaIndex) -> &[Edge] {
        let [first, .., end] = self.edge_runs[area.get()];
        &self.edges[first as usize..end as usize]
    }

    /// The links that leave an area by one side.
    #[inline]
    fn edges_on(&self, area: AreaIndex, side: Side) -> &[Edge] {
        let runs = &self.edge_runs[area.get()];
        &self.edges[runs[side as usize] as usize..runs[side as usize + 1] as usize]
    }

    /// The mesh's outer edges. They are worked out with the tables for paths, which an audit does not need.
    #[inline]
    pub(crate) fn outline(&self) -> &outline::Outline {
        self.outline.get_or_init(|| outline::Outline::new(self))
    }

    #[inline]
    pub(crate) fn climb(&self, edge: &Edge) -> Option<&Climb> {
        match edge.via {
            Via::Ladder(climb) => Some(&self.climbs[usize::from(climb)]),
            Via::Side(_) => None,
        }
    }

    #[inline]
    pub(crate) fn nearest(
        &self,
        point: Vec3,
        limit: f32,
        allow: impl Fn(AreaIndex) -> bool,
    ) -> Option<AreaIndex> {
        self.index.nearest(&self.quads, point, limit, allow)
    }
}

/// One area of a [`Mesh`].
#[derive(Clone, Copy)]
pub struct Area<'a> {
    mesh: &'a Mesh,
    index: AreaIndex,
}

/// A one-way connection out of an [`Area`].
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Link<'a> {
    /// Where it leads.
    pub to: Area<'a>,
    /// From centre to centre, or the length of the ladder.
    pub length: f32,
    /// The step up at the middle of the shared edge; negative for a drop, 0 on a ladder.
    pub rise: f32,
    /// The level distance between the two areas; 0 where they touch, and on a ladder.
    pub gap: f32,
    /// The edge it leaves by; `None` for a ladder.
    pub side: Option<Side>,
    /// Its ladder, if it has one.
    pub climb: Option<&'a Climb>,
    /// Its place among all the links of the mesh.
    #[doc(hidden)]
    pub index: usize,
    pub(crate) edge: &'a Edge,
}

impl<'a> Area<'a> {
    /// Its id in the `.nav` file.
    pub fn id(self) -> AreaId {
        self.mesh.id_of(self.index)
    }

    /// Its place in [`Mesh::areas`], for callers' own per-area tables.
    pub fn index(self) -> usize {
        self.index.get()
    }

    /// Its floor.
    pub fn quad(self) -> &'a Quad {
        &self.mesh.quads[self.index]
    }

    /// The centre of its floor.
    pub fn center(self) -> Vec3 {
        self.mesh.centers[self.index]
    }

    /// The engine's attribute bits.
    pub fn flags(self) -> u32 {
        self.mesh.flags[self.index]
    }

    /// TF2's attribute bits as stored; 0 in other games' meshes.
    pub fn tf_flags(self) -> u32 {
        self.mesh.tf_flags[self.index]
    }

    /// The links out of it: north, east, south, west, then ladders. A neighbour stored on two sides comes twice.
    pub fn links(self) -> impl ExactSizeIterator<Item = Link<'a>> + Clone {
        self.mesh.edges(self.index).iter().map(move |edge| Link {
            to: Area { mesh: self.mesh, index: edge.to },
            length: edge.length,
            rise: edge.seam.rise,
            gap: edge.seam.gap,
            climb: self.mesh.climb(edge),
            index: edge.index as usize,
            edge,
            side: match edge.via {
                Via::Side(side) => Some(side),
                Via::Ladder(_) => None,
            },
        })
    }

    /// Every other area of which anything is seen from here, in stored order.
    pub fn visible_areas(self) -> impl Iterator<Item = (Area<'a>, Sight)> {
        let seen = self.mesh.visibility.seen_from(self.index);
        seen.map(move |(index, sight)| (Area { mesh: self.mesh, index }, sight))
    }

    /// How much of `other`, an area of the same mesh, is seen from here.
    pub fn sight(self, other: Area<'_>) -> Sight {
        self.mesh.visibility.sight(self.index, other.index)
    }
}

impl std::fmt::Debug for Area<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "area {}", self.id())
    }
}
