//! A world's distances. Each field is computed when first asked for, so a burst of changes costs one flood.

use std::sync::OnceLock;

use super::walk::SHORTEST_STEP;
use super::{Field, Metric, WalkGraph, stock};
use crate::error::{Error, Result};
use crate::mesh::{AreaId, AreaIndex};
use crate::player::Team;
use crate::world::World;

#[derive(Debug, Default)]
pub(crate) struct Fields {
    toward: OnceLock<WalkGraph>,
    /// The hatch's area, from which the next three were flooded.
    hatch: Option<AreaIndex>,
    stock: OnceLock<Result<Field>>,
    unblocked: OnceLock<Field>,
    route: OnceLock<Field>,
    incursion: [OnceLock<Field>; 2],
}

impl World {
    /// The walking or the game's distance from an area to the hatch; `None` if there is none, or no hatch.
    pub fn distance(&self, area: AreaId, metric: Metric) -> Result<Option<f32>> {
        let area = self.mesh.index_of(area)?;
        Ok(self.field(metric)?.get(area))
    }

    /// The area that the distances lead to; `None` without a hatch, or with no area near it.
    pub fn hatch_area(&self) -> Option<AreaId> {
        self.fields.hatch.map(|area| self.mesh.id_of(area))
    }

    /// The next area on the shortest route to the hatch; `None` at the hatch and where there is no route.
    pub fn next_toward_hatch(&self, area: AreaId) -> Result<Option<AreaId>> {
        Ok(self.downhill(self.mesh.index_of(area)?).map(|next| self.mesh.id_of(next)))
    }

    /// A team's walking distance from its nearest spawn point. As in the game's MvM mode, blocking is ignored.
    pub fn incursion(&self, area: AreaId, team: Team) -> Result<Option<f32>> {
        let area = self.mesh.index_of(area)?;
        Ok(self.incursion_field(team).get(area))
    }

    /// The neighbours that a team can walk to from an area and that lie further from its spawn.
    pub fn flow(&self, area: AreaId, team: Team) -> Result<impl Iterator<Item = AreaId>> {
        let area = self.mesh.index_of(area)?;
        let (field, edges) = (self.incursion_field(team), self.mesh.edges(area));
        let onward = edges.iter().enumerate().filter(move |&(at, edge)| {
            self.settings.movement.walks(edge)
                && field.get(area).zip(field.get(edge.to)).is_some_and(|(here, there)| there > here)
                && !edges[..at]
                    .iter()
                    .any(|earlier| earlier.to == edge.to && self.settings.movement.walks(earlier))
        });
        Ok(onward.map(|(_, edge)| self.mesh.id_of(edge.to)))
    }

    pub(crate) fn field(&self, metric: Metric) -> Result<&Field> {
        match metric {
            Metric::Route => Ok(self.route_field()),
            Metric::Stock => {
                let flood =
                    || stock::flood(&self.mesh, self.fields.hatch, self.settings.movement.stock_jump_height);
                self.fields.stock.get_or_init(flood).as_ref().map_err(Error::clone)
            }
        }
    }

    pub(crate) fn route_field(&self) -> &Field {
        if self.bombs_are_cut_off() { self.unblocked_field() } else { self.blocked_field() }
    }

    pub(crate) fn blocked_field(&self) -> &Field {
        self.fields.route.get_or_init(|| self.toward().flood(self.fields.hatch.as_slice(), &self.blocked))
    }

    pub(crate) fn unblocked_field(&self) -> &Field {
        self.fields.unblocked.get_or_init(|| self.toward().flood(self.fields.hatch.as_slice(), &[]))
    }

    /// The walkable links turned around, for distances to any area.
    pub(crate) fn toward(&self) -> &WalkGraph {
        self.fields.toward.get_or_init(|| WalkGraph::toward(&self.mesh, &self.settings.movement))
    }

    pub(crate) fn downhill(&self, area: AreaIndex) -> Option<AreaIndex> {
        let field = self.route_field();
        let here = field.get(area)?;
        let edges = self.mesh.edges(area).iter().filter(|edge| self.settings.movement.walks(edge));
        let ways = edges.filter_map(|edge| {
            let there = field.get(edge.to).filter(|&there| there < here)?;
            Some(((there + edge.length.max(SHORTEST_STEP)).to_bits(), edge.to))
        });
        ways.min().map(|(_, next)| next)
    }

    fn incursion_field(&self, team: Team) -> &Field {
        self.fields.incursion[team.index()].get_or_init(|| {
            let movement = &self.settings.movement;
            let points = self.spawn_points.iter().filter(|point| point.0 == team);
            let sources: Vec<_> = points
                .filter_map(|point| self.mesh.nearest(point.1, movement.area_search_radius, |_| true))
                .collect();
            WalkGraph::away(&self.mesh, movement).flood(&sources, &[])
        })
    }

    /// Call after the hatch or the blocked areas change.
    pub(crate) fn reroute(&mut self) {
        let radius = self.settings.movement.hatch_search_radius;
        let hatch = self.hatch.and_then(|hatch| {
            // A hatch with only blocked areas around it is cut off, not gone.
            self.mesh
                .nearest(hatch, radius, |area| !self.blocked[area])
                .or_else(|| self.mesh.nearest(hatch, radius, |_| true))
        });
        if std::mem::replace(&mut self.fields.hatch, hatch) != hatch {
            self.fields.stock.take();
            self.fields.unblocked.take();
        }
        self.fields.route.take();
        self.nests.forget_places();
    }

    /// Call after the spawn points change.
    pub(crate) fn forget_incursion(&mut self) {
        self.fields.incursion = Default::default();
    }
}

#[cfg(test)]
#[path = "distances_test.rs"]
mod tests;
