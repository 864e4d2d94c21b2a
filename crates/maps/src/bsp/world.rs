//! What stops a player in a compiled map: the world's solid brushes and its displacements.

use glam::Vec3;

use super::{Bsp, MAX_GEOMETRY_BYTES, Models, Record, models};
use crate::Solid;
use crate::error::{Result, refuse};
use crate::limits::{Budget, is_coordinate};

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
/// The engine's limit is 2,048 displacements of 512 triangles each.
const MAX_TRIANGLES: usize = 1 << 21;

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

/// The four corners of the face that a displacement replaces, from the one at which its rows start.
fn base_corners(geometry: &Models, info: Record<'_>, faces: usize) -> Result<[Vec3; 4]> {
    let first_edge = geometry.record(faces, 56, info.u16(36))?.u32(4);
    let mut corners = [Vec3::ZERO; 4];
    for (offset, corner) in (0..).zip(&mut corners) {
        // A negative edge number means that the face runs along the edge backward.
        let edge = geometry.record(FACE_EDGES, 4, first_edge.saturating_add(offset))?.u32(0) as i32;
        let vertex = geometry.record(EDGES, 4, edge.unsigned_abs())?.u16(if edge < 0 { 2 } else { 0 });
        *corner = geometry.record(VERTICES, 12, vertex)?.vector(0);
    }
    let from_start = |corner: &usize| corners[*corner].distance_squared(info.vector(0));
    let first = (0..4).min_by(|a, b| from_start(a).total_cmp(&from_start(b))).unwrap_or(0);
    corners.rotate_left(first);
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
    let [a, b, c, d] = base_corners(geometry, info, faces)?;
    let cells = 1usize << power;
    let side = cells + 1;
    let mut points = Vec::with_capacity(side * side);
    for index in 0..side * side {
        let [row, column] = [index / side, index % side].map(|step| step as f32 / cells as f32);
        let offset = geometry.record(DISPLACEMENT_VERTICES, 20, info.u32(12).saturating_add(index as u32))?;
        let point =
            a.lerp(b, row).lerp(d.lerp(c, row), column) + offset.vector(0) * f32::from_bits(offset.u32(12));
        if !is_coordinate(point) {
            refuse!("the .bsp is damaged: a displacement lies far outside any map");
        }
        points.push(point);
    }
    for index in (0..cells).flat_map(|row| (0..cells).map(move |column| row * side + column)) {
        let [a, b, c, d] = [index, index + 1, index + side + 1, index + side].map(|corner| points[corner]);
        // The diagonals alternate like the squares of a chessboard.
        out.extend(if index % 2 == 0 { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] });
    }
    Ok(())
}
