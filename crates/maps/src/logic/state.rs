//! One moment of a map's logic, as bots see it.

use glam::Vec3;
use navwise_core::{Area, AreaId, Team};

use super::{Block, Run};
use crate::{Entity, Kind, Map};

/// How far from a spawn point the game looks for an area to put a robot on.
pub const SPAWN_SEARCH_RADIUS: f32 = 10_000.0;

/// A map at one moment: which entities are enabled, and which areas are blocked. A clone shares the map.
#[derive(Clone, Debug)]
pub struct State {
    run: Run,
    blocks: Vec<Block>,
}

impl Run {
    /// The present moment.
    pub fn state(&self) -> State {
        State { blocks: self.blocks(), run: self.clone() }
    }
}

impl State {
    /// The map as it is stored, with the entities that have been created since.
    pub fn map(&self) -> &Map {
        self.run.map()
    }

    /// The map's logic at this moment. Clone it to play on.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Whether the entity with this index exists and is enabled.
    pub fn is_enabled(&self, entity: usize) -> bool {
        self.run.is_enabled(entity)
    }

    /// The entities of one kind, in entity order, each with whether it is enabled.
    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = (&Entity, bool)> + Clone {
        let all = self.map().entities.iter().enumerate().filter(move |(_, entity)| entity.kind == kind);
        all.map(|(index, entity)| (entity, self.is_enabled(index)))
    }

    /// The enabled entities of one kind, in entity order.
    pub fn enabled(&self, kind: Kind) -> impl Iterator<Item = &Entity> + Clone {
        self.of_kind(kind).filter_map(|(entity, enabled)| enabled.then_some(entity))
    }

    /// The areas that the game has blocked, in order of area and team.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The areas that the game or an edit has blocked for a team, in order.
    pub fn blocked_for(&self, team: Team) -> Vec<AreaId> {
        let by_game = self.blocks.iter().filter(|block| block.team == team).map(|block| block.area);
        let mut areas: Vec<_> = by_game.chain(self.run.blocked_by_hand.iter().copied()).collect();
        areas.sort();
        areas.dedup();
        areas
    }

    /// Whether an area is blocked for either team.
    pub fn is_blocked(&self, area: AreaId) -> bool {
        self.run.blocked_by_hand.contains(&area)
            || self.blocks.binary_search_by_key(&area, |block| block.area).is_ok()
    }

    /// The area at whose centre the game puts a robot that spawns at `point`: the nearest that no team has blocked.
    pub fn spawn_area(&self, point: Vec3) -> Option<Area<'_>> {
        let mesh = &self.map().mesh;
        let is_open = |area: &Area| !self.is_blocked(area.id());
        let nearest = mesh.nearest_area(point, SPAWN_SEARCH_RADIUS)?;
        Some(nearest).filter(is_open).or_else(|| {
            let gaps = mesh
                .areas()
                .filter(is_open)
                .map(|area| (area.quad().floor_point(point).distance(point), area));
            gaps.filter(|(gap, _)| *gap < SPAWN_SEARCH_RADIUS)
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .map(|(_, area)| area)
        })
    }
}
