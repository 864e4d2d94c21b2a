//! Writes a mesh as TF2 stores it, for synthetic maps.

use super::{COMPLETELY_VISIBLE, MAGIC, POTENTIALLY_VISIBLE};
use crate::geometry::Side;
use crate::mesh::{Mesh, Sight, Via};

fn put(out: &mut Vec<u8>, numbers: impl IntoIterator<Item = u32>) {
    out.extend(numbers.into_iter().flat_map(u32::to_le_bytes));
}

impl Mesh {
    /// The mesh as a version 16.2 file. TF2 has no ladders, so none are written.
    #[doc(hidden)]
    pub fn to_nav(&self) -> Vec<u8> {
        let mut out = Vec::new();
        put(&mut out, [MAGIC, 16, 2, 0]);
        // Analysed, no place names, has unnamed areas.
        out.extend([u8::from(self.has_visibility()), 0, 0, 1]);
        put(&mut out, [self.area_count() as u32]);
        for area in self.indices() {
            let quad = &self.quads[area];
            put(&mut out, [self.id_of(area).0, self.flags[area]]);
            let corners =
                quad.nw.to_array().into_iter().chain(quad.se.to_array()).chain([quad.ne_z, quad.sw_z]);
            put(&mut out, corners.map(f32::to_bits));
            for &side in Side::ALL {
                let links = self.edges(area).iter().filter(|edge| edge.via == Via::Side(side));
                put(&mut out, [links.clone().count() as u32]);
                put(&mut out, links.map(|edge| self.id_of(edge.to).0));
            }
            // No hiding spots, encounters, place, ladders or occupy times; full light.
            out.extend([0; 1 + 4 + 2 + 8 + 8]);
            put(&mut out, [1f32.to_bits(); 4]);
            put(&mut out, [self.visibility.seen_from(area).count() as u32]);
            for (seen, sight) in self.visibility.seen_from(area) {
                put(&mut out, [self.id_of(seen).0]);
                out.push(POTENTIALLY_VISIBLE | if sight == Sight::Complete { COMPLETELY_VISIBLE } else { 0 });
            }
            put(&mut out, [0, self.tf_flags[area]]);
        }
        put(&mut out, [0]);
        out
    }
}
