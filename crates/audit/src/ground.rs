//! What every part of an audit needs to know of the mesh: where robots start, walk and end.

use navwise_core::{Area, AreaId, Bomb, Link, Metric, MovementSettings, Team, Vec3, World};
use navwise_maps::{BLU, Entity, Kind, Map};

use crate::Result;

/// Tables are indexed by [`Area::index`].
pub(crate) struct Ground<'a> {
    pub(crate) map: &'a Map,
    pub(crate) areas: Vec<Area<'a>>,
    pub(crate) movement: MovementSettings,
    pub(crate) hatch: Option<Area<'a>>,
    /// By route to the hatch.
    pub(crate) distance: Vec<Option<f32>>,
    /// The first link of that route.
    pub(crate) next: Vec<Option<Link<'a>>>,
    pub(crate) in_spawn_room: Vec<bool>,
    /// The areas of the robots' enabled spawn points that have a route.
    pub(crate) starts: Vec<Area<'a>>,
    /// Blocking cuts every spawn off from the hatch, so the distances without it stand in.
    pub(crate) ignores_blocking: bool,
}

impl<'a> Ground<'a> {
    /// Replaces the world's bombs.
    pub(crate) fn new(map: &'a Map, world: &mut World) -> Result<Self> {
        let movement = world.settings().movement.clone();
        let mut starts = Vec::new();
        for spawn in robot_spawns(map).filter(|spawn| spawn.enabled) {
            starts.extend(area_at(map, world, spawn.origin)?);
        }
        starts.sort_by_key(|area| area.index());
        starts.dedup_by_key(|area| area.index());
        let ignores_blocking = face_blocking(world, &starts)?;

        let areas: Vec<_> = map.mesh.areas().collect();
        let (mut distance, mut next, mut in_spawn_room) = (Vec::new(), Vec::new(), Vec::new());
        for area in &areas {
            let id = area.id();
            let toward = world.next_toward_hatch(id)?;
            let links = area.links().filter(|link| Some(link.to.id()) == toward && walks(&movement, link));
            next.push(links.min_by(|a, b| a.length.total_cmp(&b.length)));
            distance.push(world.distance(id, Metric::Route)?);
            in_spawn_room.push(world.in_spawn_room(id, Team::Blue)? || world.in_spawn_room(id, Team::Red)?);
        }
        starts.retain(|area| distance[area.index()].is_some());
        let hatch = world.hatch_area().map(|id| map.mesh.area(id)).transpose()?;
        Ok(Self { map, areas, movement, hatch, distance, next, in_spawn_room, starts, ignores_blocking })
    }

    pub(crate) fn area(&self, id: AreaId) -> Result<Area<'a>> {
        Ok(self.map.mesh.area(id)?)
    }

    /// Whether a bomb here is in play: it has a route and has left the spawn rooms.
    pub(crate) fn is_battlefield(&self, area: Area) -> bool {
        self.distance[area.index()].is_some() && !self.in_spawn_room[area.index()]
    }

    /// The links out of an area that a robot can take.
    pub(crate) fn ways(&self, area: Area<'a>) -> impl Iterator<Item = Link<'a>> {
        area.links().filter(|link| walks(&self.movement, link))
    }

    /// Marks the areas that robots can walk to from `starts` over `open` ones.
    pub(crate) fn reach(&self, starts: &[Area<'a>], open: impl Fn(Area) -> bool) -> Vec<bool> {
        let mut reached = vec![false; self.areas.len()];
        let mut pending = starts.to_vec();
        while let Some(area) = pending.pop() {
            if !std::mem::replace(&mut reached[area.index()], true) {
                let onward = self.ways(area).map(|link| link.to);
                pending.extend(onward.filter(|&to| !reached[to.index()] && open(to)));
            }
        }
        reached
    }
}

/// Leaves a bomb at a spawn if that makes the world fall back on its distances without blocking.
fn face_blocking(world: &mut World, starts: &[Area]) -> Result<bool> {
    world.set_bombs(&[])?;
    for start in starts {
        if world.distance(start.id(), Metric::Route)?.is_some() {
            return Ok(false);
        }
    }
    for start in starts {
        world.set_bombs(&[Bomb::at(start.center())])?;
        if world.distance(start.id(), Metric::Route)?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

fn walks(movement: &MovementSettings, link: &Link) -> bool {
    link.side.is_none() || movement.allows(link.rise)
}

/// The robots' spawn points, disabled ones too.
pub(crate) fn robot_spawns(map: &Map) -> impl Iterator<Item = &Entity> + Clone {
    map.of_kind(Kind::SpawnPoint).filter(|spawn| spawn.team == BLU)
}

/// The area that the world takes a point to be on.
pub(crate) fn area_at<'a>(map: &'a Map, world: &World, point: Vec3) -> Result<Option<Area<'a>>> {
    let id = world.nearest_area(point, world.settings().movement.area_search_radius)?;
    Ok(id.map(|id| map.mesh.area(id)).transpose()?)
}
