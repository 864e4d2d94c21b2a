//! The distance as TF2 computes it. It floods outward from the hatch, so it is wrong wherever a link is one-way.

use std::collections::VecDeque;

use super::Field;
use crate::error::{Result, within};
use crate::mesh::{AreaIndex, Mesh, Via};

/// The least gain that the game takes for an improvement.
const TOLERANCE: f32 = 0.001;
/// The order of visits decides the result, so no quicker method can stand in, and a mesh can make it take hours.
/// This many visits take about a tenth of a second; the largest real mesh needs a fraction of them.
const MAX_VISITS: usize = 30_000_000;

pub(crate) fn flood(mesh: &Mesh, hatch: Option<AreaIndex>, jump_height: f32) -> Result<Field> {
    let mut distances = vec![f32::INFINITY; mesh.area_count()];
    let mut queued = vec![false; mesh.area_count()];
    let mut queue = VecDeque::from_iter(hatch);
    hatch.into_iter().for_each(|hatch| distances[hatch] = 0.0);
    let mut visits = 0;
    while let Some(area) = queue.pop_front() {
        queued[area] = false;
        visits += mesh.edges(area).len();
        within(visits, MAX_VISITS, "steps in the game's distance flood on this mesh")?;
        for edge in mesh
            .edges(area)
            .iter()
            .filter(|edge| matches!(edge.via, Via::Side(_)) && edge.seam.rise <= jump_height)
        {
            let (here, there) = (distances[area], distances[edge.to]);
            let (improved, distance) = if there > here + edge.length + TOLERANCE {
                (edge.to, here + edge.length)
            } else if there + edge.length + TOLERANCE < here {
                (area, there + edge.length)
            } else {
                continue;
            };
            distances[improved] = distance;
            if !std::mem::replace(&mut queued[improved], true) {
                queue.push_back(improved);
            }
        }
    }
    Ok(Field(distances))
}

#[cfg(test)]
#[path = "stock_test.rs"]
mod tests;
