//! The shapes of brush entities, found by walking each one's own tree down to its brushes.

use std::collections::BTreeSet;

use glam::{DAffine3, Vec3};
use navwise_core::text::printable;

use super::{LumpEntry, Record};
use crate::error::{Result, refuse};
use crate::limits::{Budget, is_coordinate};
use crate::{Bounds, Entities, Entity, Plane, Solid};

const PLANES: usize = 1;
const NODES: usize = 5;
const LEAVES: usize = 10;
const MODELS: usize = 14;
const LEAF_BRUSHES: usize = 17;
const BRUSHES: usize = 18;
const SIDES: usize = 19;
pub(super) const LUMPS: [usize; 7] = [PLANES, NODES, LEAVES, MODELS, LEAF_BRUSHES, BRUSHES, SIDES];

/// The geometry lumps of one map.
pub(crate) struct Models {
    /// By lump number.
    lumps: Vec<Vec<u8>>,
    big_endian: bool,
    /// `None` where a branch of the engine has widened the tree's records.
    leaf_bytes: Option<usize>,
}

impl Record<'_> {
    pub(super) fn vector(self, at: usize) -> Vec3 {
        Vec3::from_array([0, 4, 8].map(|axis| f32::from_bits(self.u32(at + axis))))
    }
}

impl Models {
    pub(super) fn new(lumps: Vec<Vec<u8>>, entries: &[LumpEntry], big_endian: bool) -> Self {
        let usual = [NODES, LEAF_BRUSHES, BRUSHES, SIDES].iter().all(|&lump| entries[lump].version == 0);
        let leaf_bytes = [56, 32].get(entries[LEAVES].version as usize).copied().filter(|_| usual);
        Self { lumps, big_endian, leaf_bytes }
    }

    /// Gives `entity` the box and solids of the model that its `"model" "*N"` names.
    pub(crate) fn shape(
        &self,
        number: &str,
        entity: &mut Entity,
        budget: &mut Budget,
        out: &mut Entities,
    ) -> Result<()> {
        let Some(model) = number.trim().parse().ok().and_then(|index| self.record(MODELS, 48, index).ok())
        else {
            refuse!(
                "{} names the brush model *{}, which the .bsp lacks",
                printable(&entity.class),
                printable(number)
            );
        };
        let bounds = Bounds { min: model.vector(0) + entity.origin, max: model.vector(12) + entity.origin };
        if !is_coordinate(bounds.min) || !is_coordinate(bounds.max) {
            refuse!("the .bsp is damaged: brush model *{} lies far outside any map", printable(number));
        }
        entity.bounds = Some(bounds);
        let Some(leaf_bytes) = self.leaf_bytes else {
            out.note(|| {
                "this branch of the engine stores brushes its own way, so each brush entity counts as a box"
                    .into()
            });
            entity.solids = vec![Solid::from_bounds(bounds)];
            return Ok(());
        };
        let shift = DAffine3::from_translation(entity.origin.as_dvec3());
        for brush in self.brushes_under(model.u32(36), leaf_bytes, budget)? {
            entity.solids.push(self.solid(brush, &shift, budget)?);
        }
        Ok(())
    }

    /// The brushes of the world, which is model 0, that have any of the `contents` bits.
    pub(super) fn world_brushes(&self, contents: u32, budget: &mut Budget) -> Result<Vec<Solid>> {
        let Some(leaf_bytes) = self.leaf_bytes else {
            refuse!("this branch of the engine stores brushes its own way, so its walls cannot be read");
        };
        let mut solids = Vec::new();
        for brush in self.brushes_under(self.record(MODELS, 48, 0)?.u32(36), leaf_bytes, budget)? {
            if self.record(BRUSHES, 12, brush)?.u32(8) & contents != 0 {
                solids.push(self.solid(brush, &DAffine3::IDENTITY, budget)?);
            }
        }
        Ok(solids)
    }

    fn brushes_under(&self, head: u32, leaf_bytes: usize, budget: &mut Budget) -> Result<BTreeSet<u32>> {
        let mut brushes = BTreeSet::new();
        let mut seen = BTreeSet::new();
        let mut pending = vec![head as i32];
        while let Some(child) = pending.pop() {
            budget.spend(Budget::PER_PLANE)?;
            if !seen.insert(child) {
                continue;
            }
            if child >= 0 {
                let node = self.record(NODES, 32, child as u32)?;
                pending.extend([node.u32(4) as i32, node.u32(8) as i32]);
                continue;
            }
            let leaf = self.record(LEAVES, leaf_bytes, !child as u32)?;
            let (first, count) = (leaf.u16(24), leaf.u16(26));
            budget.spend(count as usize * Budget::PER_PLANE)?;
            for index in first..first + count {
                brushes.insert(self.record(LEAF_BRUSHES, 2, index)?.u16(0));
            }
        }
        Ok(brushes)
    }

    fn solid(&self, brush: u32, shift: &DAffine3, budget: &mut Budget) -> Result<Solid> {
        let record = self.record(BRUSHES, 12, brush)?;
        let mut planes = Vec::new();
        for side in 0..record.u32(4) {
            budget.spend(Budget::PER_PLANE)?;
            let side = self.record(SIDES, 8, record.u32(0).saturating_add(side))?;
            let plane = self.record(PLANES, 20, side.u16(0))?;
            planes.push(
                Plane { normal: plane.vector(0), distance: f32::from_bits(plane.u32(12)) }.moved(shift),
            );
        }
        if planes.len() < 4
            || planes.iter().any(|plane| !plane.normal.is_finite() || !plane.distance.is_finite())
        {
            refuse!("the .bsp is damaged: the planes of brush {brush} make no solid");
        }
        Ok(Solid { planes })
    }

    pub(super) fn record(&self, lump: usize, size: usize, index: u32) -> Result<Record<'_>> {
        match self.lumps[lump].chunks_exact(size).nth(index as usize) {
            Some(bytes) => Ok(Record { bytes, big_endian: self.big_endian }),
            None => refuse!("the .bsp is damaged: lump {lump} has no record {index}"),
        }
    }
}
