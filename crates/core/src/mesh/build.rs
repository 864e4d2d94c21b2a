//! Turns areas and links, from a file or from a game's memory, into a valid mesh.

use glam::Vec3;

use super::ids::Ids;
use super::index::Index;
use super::{AreaId, AreaIndex, Climb, Edge, Mesh, Seam, Sight, Via, Visibility};
use crate::error::{Error, Result, within};
use crate::geometry::{Quad, Side};
use crate::limits;

/// As many visibility entries as the largest accepted file could hold.
const SIGHTS: usize = limits::MESH_BYTES / 5;

/// Collects a mesh area by area. Links and sights may name areas that are added later.
#[derive(Debug, Default, Clone)]
pub struct MeshBuilder {
    ids: Vec<AreaId>,
    quads: Vec<Quad>,
    flags: Vec<u32>,
    links: Vec<(AreaId, AreaId, Via)>,
    climbs: Vec<GivenClimb>,
    sights: Vec<(AreaId, AreaId, Sight)>,
}

#[derive(Debug, Clone, Copy)]
struct GivenClimb {
    areas: [AreaId; 2],
    ends: [Vec3; 2],
    length: f32,
    facing: Option<Side>,
}

fn check_point(point: Vec3, id: AreaId, part: &str) -> Result<()> {
    if point.is_finite() && point.abs().max_element() <= limits::COORDINATE {
        return Ok(());
    }
    let limit = limits::COORDINATE;
    Err(Error::BadMesh(format!(
        "area {id} has {part} at {point}: coordinates must be finite and within {limit}"
    )))
}

impl MeshBuilder {
    /// An empty builder.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an area with the engine's attribute bits.
    pub fn add_area(&mut self, id: AreaId, quad: Quad, flags: u32) -> Result<()> {
        within(self.ids.len() + 1, limits::AREAS, "areas")?;
        if id.0 == 0 {
            return Err(Error::BadMesh("an area has the id 0, which means \"no area\"".into()));
        }
        quad.corners().into_iter().try_for_each(|corner| check_point(corner, id, "a corner"))?;
        self.ids.push(id);
        self.quads.push(quad);
        self.flags.push(flags);
        Ok(())
    }

    /// Adds a one-way link that leaves `from` by `side`. A link from an area to itself is dropped.
    pub fn add_link(&mut self, from: AreaId, to: AreaId, side: Side) -> Result<()> {
        self.push_link(from, to, Via::Side(side))
    }

    /// Adds a one-way climb, up or down, on a ladder that runs from `start` to `end`. It is joined and left at the
    /// heights of the two floors.
    pub fn add_ladder(&mut self, from: AreaId, to: AreaId, start: Vec3, end: Vec3) -> Result<()> {
        self.add_climb(from, to, [start, end], start.distance(end), None)
    }

    /// Says how much of `to` is seen from `from`. Pairs that are never named are hidden.
    pub fn add_sight(&mut self, from: AreaId, to: AreaId, sight: Sight) -> Result<()> {
        within(self.sights.len() + 1, SIGHTS, "visibility entries")?;
        // Hundreds of megabytes may not be had in a 32-bit server, and a failed `push` would abort it.
        self.sights.try_reserve(1).map_err(|_| Error::BadMesh("no memory is left for visibility".into()))?;
        self.sights.push((from, to, sight));
        Ok(())
    }

    /// Like [`MeshBuilder::add_ladder`], with the length and the facing that a file gives.
    #[doc(hidden)]
    pub fn add_climb(
        &mut self,
        from: AreaId,
        to: AreaId,
        ends: [Vec3; 2],
        length: f32,
        facing: Option<Side>,
    ) -> Result<()> {
        ends.into_iter().try_for_each(|end| check_point(end, from, "a ladder"))?;
        if !(0.0..=4.0 * limits::COORDINATE).contains(&length) {
            return Err(Error::BadMesh(format!("area {from} has a ladder of length {length}")));
        }
        within(self.climbs.len() + 1, u16::MAX.into(), "ladder links")?;
        if from != to {
            self.push_link(from, to, Via::Ladder(self.climbs.len() as u16))?;
            self.climbs.push(GivenClimb { areas: [from, to], ends, length, facing });
        }
        Ok(())
    }

    fn push_link(&mut self, from: AreaId, to: AreaId, via: Via) -> Result<()> {
        within(self.links.len() + 1, limits::links(limits::AREAS), "links")?;
        if from != to {
            self.links.push((from, to, via));
        }
        Ok(())
    }

    /// Checks what was added and makes the mesh.
    pub fn build(&self) -> Result<Mesh> {
        let count = self.ids.len();
        if count == 0 {
            return Err(Error::BadMesh("the mesh has no areas".into()));
        }
        within(self.links.len(), limits::links(count), "links for this number of areas")?;
        let ids = Ids::new(self.ids.clone())?;
        let centers: Vec<Vec3> = self.quads.iter().map(Quad::center).collect();
        let (edge_runs, edges) = self.edges(&ids, &centers)?;
        Ok(Mesh {
            visibility: self.visibility(&ids)?,
            index: Index::new(&self.quads),
            quads: self.quads.clone(),
            flags: self.flags.clone(),
            tf_flags: vec![0; count],
            climbs: self.climbs(&ids),
            annotations: Default::default(),
            outline: Default::default(),
            nav_info: None,
            ids,
            centers,
            edge_runs,
            edges,
        })
    }

    /// Call it once the links' areas are known to exist.
    fn climbs(&self, ids: &Ids) -> Vec<Climb> {
        let climb = |given: &GivenClimb| {
            let [from, to] = given.areas.map(|id| ids.find(id).map(|area| &self.quads[area]));
            Some(Climb::new(given.ends, given.facing, from?, to?))
        };
        self.climbs.iter().filter_map(climb).collect()
    }

    fn edges(&self, ids: &Ids, centers: &[Vec3]) -> Result<(Vec<[u32; 6]>, Vec<Edge>)> {
        let mut links = resolve(ids, &self.links, "links to")?;
        let run = |via| if let Via::Side(side) = via { side as usize } else { Side::ALL.len() };
        links.sort_by_key(|&(from, _, via)| (from, run(via)));
        let mut edge_runs = vec![[0u32; 6]; self.ids.len()];
        // Per target, the last source seen and its rise: a neighbour listed on two sides keeps the first side's.
        let mut known = vec![None; self.ids.len()];
        let mut edges = Vec::with_capacity(links.len());
        for (from, to, via) in links {
            edge_runs[from][run(via) + 1] += 1;
            let (length, seam) = match via {
                Via::Ladder(climb) => (self.climbs[usize::from(climb)].length, Seam::default()),
                Via::Side(side) => {
                    let rise = match known[to] {
                        Some((source, rise)) if source == from => rise,
                        _ => self.quads[from].rise(side, &self.quads[to]),
                    };
                    known[to] = Some((from, rise));
                    let [near, far] = [from, to].map(|area| (&self.quads[area], self.flags[area]));
                    (centers[from.get()].distance(centers[to.get()]), Seam::new(near, side, far, rise))
                }
            };
            edges.push(Edge { index: edges.len() as u32, to, length, seam, via });
        }
        let mut total = 0;
        for count in edge_runs.as_flattened_mut() {
            total += *count;
            *count = total;
        }
        Ok((edge_runs, edges))
    }

    fn visibility(&self, ids: &Ids) -> Result<Visibility> {
        if self.sights.is_empty() {
            return Ok(Visibility::default());
        }
        let mut sights = resolve(ids, &self.sights, "sees")?;
        sights.sort_unstable_by_key(|sight| sight.0);
        let mut visibility = Visibility::with_capacity(self.ids.len(), sights.len());
        let mut rest = &sights[..];
        for area in 0..self.ids.len() {
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|sight| sight.0.get() == area));
            visibility.push(own.iter().map(|&(_, to, sight)| (to, sight)), None);
        }
        Ok(visibility)
    }
}

fn resolve<T: Copy>(
    ids: &Ids,
    pairs: &[(AreaId, AreaId, T)],
    verb: &str,
) -> Result<Vec<(AreaIndex, AreaIndex, T)>> {
    let mut resolved = Vec::with_capacity(pairs.len());
    for &(from, to, value) in pairs {
        let find = |id| {
            ids.find(id).ok_or_else(|| {
                Error::BadMesh(format!("area {from} {verb} area {to}, but there is no area {id}"))
            })
        };
        resolved.push((find(from)?, find(to)?, value));
    }
    Ok(resolved)
}

#[cfg(test)]
#[path = "build_test.rs"]
mod tests;
