//! A level's distances. Each field is computed when first asked for, so a burst of changes costs one flood.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::{Bomb, Level};
use crate::error::{Error, Result};
use crate::field::{Direction, Field, TravelDistances, WalkGraph, stock};
use crate::mesh::{AreaId, AreaIndex};
use crate::player::Team;
use crate::settings::Metric;

#[derive(Debug, Default)]
pub(super) struct Fields {
    /// The links to flood along, by [`Direction`].
    graphs: [OnceLock<Arc<WalkGraph>>; 2],
    /// The hatch's area, from which the next three were flooded.
    hatch: Option<AreaIndex>,
    stock: OnceLock<Result<Field>>,
    unblocked: OnceLock<Field>,
    blocked: OnceLock<Field>,
    /// The largest distance outside spawn rooms in `blocked`, `unblocked` and `stock`.
    farthest: [OnceLock<f32>; 3],
    bombs_are_cut_off: OnceLock<bool>,
    incursion: [OnceLock<Field>; 2],
}

impl Fields {
    pub(super) fn forget_bombs(&mut self) {
        self.bombs_are_cut_off.take();
    }

    pub(super) fn forget_incursion(&mut self) {
        self.incursion = Default::default();
    }
}

impl Level {
    pub(crate) fn hatch_area(&self) -> Option<AreaIndex> {
        self.fields.hatch
    }

    /// The distances to the hatch that callers see.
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

    /// The route distances around blocked areas, or without blocking while that cuts every bomb off.
    pub(crate) fn route_field(&self) -> &Field {
        let cut_off = *self.fields.bombs_are_cut_off.get_or_init(|| self.cuts_off(&self.bombs));
        if cut_off { self.unblocked_field() } else { self.blocked_field() }
    }

    /// The route distances around the areas that are blocked for the robots.
    pub(crate) fn blocked_field(&self) -> &Field {
        let flood = || self.flood(self.fields.hatch.as_slice(), Direction::To, Some(Team::Blue));
        self.fields.blocked.get_or_init(flood)
    }

    pub(crate) fn unblocked_field(&self) -> &Field {
        self.fields.unblocked.get_or_init(|| self.flood(self.fields.hatch.as_slice(), Direction::To, None))
    }

    /// The distances to the hatch, where the caller decides whether the route metric heeds blocking.
    pub(crate) fn hatch_field(&self, metric: Metric, ignores_blocking: bool) -> Result<&Field> {
        match metric {
            Metric::Route if ignores_blocking => Ok(self.unblocked_field()),
            Metric::Route => Ok(self.blocked_field()),
            Metric::Stock => self.field(metric),
        }
    }

    /// The largest distance of any area outside spawn rooms in a [`Level::hatch_field`].
    pub(crate) fn farthest(&self, metric: Metric, ignores_blocking: bool) -> Result<f32> {
        let field = self.hatch_field(metric, ignores_blocking)?;
        let slot = if metric == Metric::Stock { 2 } else { usize::from(ignores_blocking) };
        Ok(*self.fields.farthest[slot].get_or_init(|| {
            let outside = self.mesh.indices().filter(|&area| !self.in_any_spawn_room(area));
            outside.filter_map(|area| field.get(area)).fold(0.0, f32::max)
        }))
    }

    /// Whether none of these bombs that is active has a route, though one would have without blocking.
    pub(crate) fn cuts_off(&self, bombs: &[Bomb]) -> bool {
        let active = || bombs.iter().filter(|bomb| !bomb.disabled);
        let areas = || active().filter_map(|bomb| self.area_at(bomb.position, None));
        !self.blocked.is_empty(Some(Team::Blue))
            && !areas().any(|area| self.blocked_field().get(area).is_some())
            && areas().any(|area| self.unblocked_field().get(area).is_some())
    }

    /// Walking distances around the areas that are blocked for `blocking`. `None` ignores blocking.
    pub(crate) fn flood(&self, areas: &[AreaIndex], direction: Direction, blocking: Option<Team>) -> Field {
        self.walk_graph(direction).flood(areas, blocking.map_or(&[], |team| self.blocked.flags(Some(team))))
    }

    pub(crate) fn travel_distances(
        &self,
        areas: &[AreaId],
        direction: Direction,
        blocking: Option<Team>,
    ) -> Result<TravelDistances> {
        self.need_mesh()?;
        let areas = areas.iter().map(|&area| self.mesh.index_of(area)).collect::<Result<Vec<_>>>()?;
        let opposite = if direction == Direction::To { Direction::From } else { Direction::To };
        Ok(TravelDistances {
            mesh: self.mesh.clone(),
            field: self.flood(&areas, direction, blocking),
            backwards: self.walk_graph(opposite).clone(),
        })
    }

    pub(crate) fn next_toward_hatch(&self, area: AreaIndex) -> Option<AreaIndex> {
        let edges = self.mesh.edges(area).iter().filter(|edge| self.settings.movement.walks(edge));
        self.route_field().downhill(area, edges.map(|edge| (edge.to, edge.length)))
    }

    pub(crate) fn incursion_field(&self, team: Team) -> &Field {
        self.fields.incursion[team.index()].get_or_init(|| {
            let points = self.spawn_points.iter().filter(|point| point.0 == team);
            let sources: Vec<_> = points.filter_map(|point| self.any_area_at(point.1)).collect();
            self.flood(&sources, Direction::From, None)
        })
    }

    /// The neighbours that lie further from a team's spawn, each once.
    pub(crate) fn flow(&self, area: AreaIndex, team: Team) -> impl Iterator<Item = AreaIndex> {
        let (field, mut seen) = (self.incursion_field(team), BTreeSet::new());
        let is_further =
            move |to| field.get(area).zip(field.get(to)).is_some_and(|(here, there)| there > here);
        let walked = self.mesh.edges(area).iter().filter(|edge| self.settings.movement.walks(edge));
        walked.map(|edge| edge.to).filter(move |&to| is_further(to) && seen.insert(to))
    }

    fn walk_graph(&self, direction: Direction) -> &Arc<WalkGraph> {
        self.fields.graphs[direction as usize].get_or_init(|| {
            Arc::new(match direction {
                Direction::From => WalkGraph::away(&self.mesh, &self.settings.movement),
                Direction::To => WalkGraph::toward(&self.mesh, &self.settings.movement),
            })
        })
    }

    /// Call after the hatch or the blocked areas change.
    pub(super) fn reroute(&mut self) {
        let radius = self.settings.movement.hatch_search_radius;
        let hatch = self.hatch.and_then(|hatch| {
            // A hatch with only blocked areas around it still has an area, from which it is cut off.
            self.mesh
                .nearest(hatch, radius, |area| !self.blocked.contains(area, None))
                .or_else(|| self.mesh.nearest(hatch, radius, |_| true))
        });
        if std::mem::replace(&mut self.fields.hatch, hatch) != hatch {
            self.fields.stock.take();
            self.fields.unblocked.take();
        }
        self.fields.blocked.take();
        self.fields.farthest = Default::default();
        self.fields.forget_bombs();
        self.revision += 1;
    }

    pub(super) fn spawn_rooms_changed(&mut self) {
        self.fields.farthest = Default::default();
        self.revision += 1;
    }
}

#[cfg(test)]
#[path = "distances_test.rs"]
mod tests;
