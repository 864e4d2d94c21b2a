//! What stops a player in a compiled map: the world's solid brushes and its displacements.

use glam::Vec3;

use super::{Bsp, MAX_GEOMETRY_BYTES, Models, Record, models};
use crate::Solid;
use crate::brush::{MAX_TRIANGLES, displace};
use crate::error::{Result, refuse};
use crate::limits::Budget;

const VERTICES: usize = 3;
const FACES: usize = 7;
const EDGES: usize = 12;
const FACE_EDGES: usize = 13;
const DISPLACEMENTS: usize = 26;
const DISPLACEMENT_VERTICES: usize = 33;
/// Takes the place of [`FACES`] in a map that was lit for HDR only.
const HDR_FACES: usize = 58;
const LUMPS: [usize; 7] =
    [VERTICES, FACES, EDGES, FACE_EDGES, DISPLACEMENTS, DISPLACEMENT_VERTICES, HDR_FACES];

/// The contents that the engine's `MASK_PLAYERSOLID` tests: solid, window, grate, moveable, player clip, monster.
const PLAYER_SOLID: u32 = 0x1 | 0x2 | 0x8 | 0x4000 | 0x1_0000 | 0x200_0000;
/// In a displacement's `minTess` field: the field holds flags, and one of them is "no hull collision".
const NO_HULL_COLLISION: u32 = 0x8000_0004;

impl Bsp<'_> {
    /// The world's player-solid brushes, and the triangles of its displacements.
    pub(crate) fn player_solids(&mut self) -> Result<(Vec<Solid>, Vec<[Vec3; 3]>)> {
        let mut order: Vec<usize> = models::LUMPS.into_iter().chain(LUMPS).collect();
        if self.lumps[FACES].length > 0 {
            order.retain(|&index| index != HDR_FACES);
        }
        // In file order, so that a .bz2 is unpacked once.
        order.sort_by_key(|&index| self.lumps[index].offset);
        let mut lumps = vec![Vec::new(); self.lumps.len()];
        for index in order {
            lumps[index] = self.lump(index, MAX_GEOMETRY_BYTES)?;
        }
        let faces = if lumps[FACES].is_empty() { HDR_FACES } else { FACES };
        let displacements = lumps[DISPLACEMENTS].len() / 176;
        let geometry = Models::new(lumps, &self.lumps, self.big_endian);
        let brushes = geometry.world_brushes(PLAYER_SOLID, &mut Budget::new())?;
        let mut triangles = Vec::new();
        for index in 0..displacements as u32 {
            let info = geometry.record(DISPLACEMENTS, 176, index)?;
            if info.u32(32) & PLAYER_SOLID != 0 && info.u32(24) & NO_HULL_COLLISION != NO_HULL_COLLISION {
                add_displacement(&geometry, info, faces, &mut triangles)?;
            }
            if triangles.len() > MAX_TRIANGLES {
                refuse!("the map's displacements have more than the limit of {MAX_TRIANGLES} triangles");
            }
        }
        Ok((brushes, triangles))
    }
}

/// The four corners of the face that a displacement replaces.
fn base_corners(geometry: &Models, info: Record<'_>, faces: usize) -> Result<[Vec3; 4]> {
    let first_edge = geometry.record(faces, 56, info.u16(36))?.u32(4);
    let mut corners = [Vec3::ZERO; 4];
    for (offset, corner) in (0..).zip(&mut corners) {
        // A negative edge number means that the face runs along the edge backward.
        let edge = geometry.record(FACE_EDGES, 4, first_edge.saturating_add(offset))?.u32(0) as i32;
        let vertex = geometry.record(EDGES, 4, edge.unsigned_abs())?.u16(if edge < 0 { 2 } else { 0 });
        *corner = geometry.record(VERTICES, 12, vertex)?.vector(0);
    }
    Ok(corners)
}

fn add_displacement(
    geometry: &Models,
    info: Record<'_>,
    faces: usize,
    out: &mut Vec<[Vec3; 3]>,
) -> Result<()> {
    let power = info.u32(20);
    if !(1..=4).contains(&power) {
        refuse!("the .bsp is damaged: a displacement has the power {power}");
    }
    let corners = base_corners(geometry, info, faces)?;
    let offset = |index: u32| {
        let record = geometry.record(DISPLACEMENT_VERTICES, 20, info.u32(12).saturating_add(index))?;
        Ok(record.vector(0) * f32::from_bits(record.u32(12)))
    };
    let offsets = (0..((1 << power) + 1u32).pow(2)).map(offset).collect::<Result<Vec<_>>>()?;
    match displace(corners, info.vector(0), &offsets) {
        Some(triangles) => out.extend(triangles),
        None => refuse!("the .bsp is damaged: a displacement lies far outside any map"),
    }
    Ok(())
}
