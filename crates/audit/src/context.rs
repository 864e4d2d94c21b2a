//! What every part of an audit needs to know of the mesh: where robots start, walk and end.

use navwise_core::{Area, AreaId, Direction, Link, MovementSettings, Team, TravelDistances, Vec3, World};
use navwise_maps::{BLU, Entity, Kind, Map, State};

use crate::Result;

/// An enabled spawn point of the robots, and where the game puts those who use it.
#[derive(Clone, Debug, PartialEq)]
pub struct SpawnPlace {
    /// The index of the `info_player_teamspawn` among the map's entities.
    pub entity: usize,
    /// The area on which they appear; `None` if there is none near enough.
    pub area: Option<AreaId>,
    /// That area's centre, or else the entity's origin.
    pub position: Vec3,
    /// Whether robots can walk from there to the hatch, around blocked areas and RED's spawn rooms.
    pub has_route: bool,
}

/// Tables are indexed by [`Area::index`].
pub(crate) struct AuditContext<'a> {
    pub(crate) state: &'a State,
    pub(crate) map: &'a Map,
    pub(crate) areas: Vec<Area<'a>>,
    pub(crate) movement: MovementSettings,
    pub(crate) hatch: Option<Area<'a>>,
    /// By route to the hatch.
    pub(crate) distance: Vec<Option<f32>>,
    /// The first link of that route.
    pub(crate) next: Vec<Option<Link<'a>>>,
    pub(crate) in_red_room: Vec<bool>,
    pub(crate) in_blue_room: Vec<bool>,
    /// Blocked for the robots.
    pub(crate) blocked: Vec<bool>,
    pub(crate) spawns: Vec<SpawnPlace>,
    /// The areas on which robots appear, and from which there is a route.
    pub(crate) starts: Vec<Area<'a>>,
    /// Blocking cuts every spawn off from the hatch, so the distances without it stand in.
    pub(crate) ignores_blocking: bool,
}

impl<'a> AuditContext<'a> {
    pub(crate) fn new(state: &'a State, world: &World) -> Result<Self> {
        let (map, movement) = (state.map(), world.settings().movement.clone());
        let areas: Vec<_> = map.mesh.areas().collect();
        let points = map
            .entities
            .iter()
            .enumerate()
            .filter(|&(index, entity)| is_robot_spawn(entity) && state.is_enabled(index));
        let placed: Vec<_> = points.map(|(index, point)| (index, state.spawn_area(point.origin))).collect();
        let mut starts: Vec<_> = placed.iter().filter_map(|&(_, area)| area).collect();
        starts.sort_by_key(|area| area.index());
        starts.dedup_by_key(|area| area.index());

        let to_hatch =
            |blocking| world.travel_distances(world.hatch_area().as_slice(), Direction::To, blocking);
        let has_start = |walks: &TravelDistances| starts.iter().any(|start| walks.get(start.id()).is_some());
        let mut walks = to_hatch(Some(Team::Blue))?;
        let mut ignores_blocking = false;
        if !has_start(&walks)
            && let Some(unblocked) = Some(to_hatch(None)?).filter(has_start)
        {
            (walks, ignores_blocking) = (unblocked, true);
        }
        starts.retain(|start| walks.get(start.id()).is_some());

        let per_area = |ask: &dyn Fn(AreaId) -> std::result::Result<bool, navwise_core::Error>| {
            areas.iter().map(|area| ask(area.id())).collect::<std::result::Result<Vec<_>, _>>()
        };
        let mut context = Self {
            state,
            map,
            hatch: world.hatch_area().map(|id| map.mesh.area(id)).transpose()?,
            distance: areas.iter().map(|area| walks.get(area.id())).collect(),
            next: areas.iter().map(|&area| link_to(&movement, area, walks.next(area.id())?)).collect(),
            in_red_room: per_area(&|id| world.in_spawn_room(id, Team::Red))?,
            in_blue_room: per_area(&|id| world.in_spawn_room(id, Team::Blue))?,
            blocked: per_area(&|id| world.is_blocked_for(id, Team::Blue))?,
            spawns: Vec::new(),
            areas,
            movement,
            starts,
            ignores_blocking,
        };
        let mut spawns = Vec::new();
        let mut known = std::collections::BTreeMap::new();
        for (entity, area) in placed {
            let position = area.map_or(map.entities[entity].origin, Area::center);
            let has_route =
                area.is_some_and(|area| *known.entry(area.id()).or_insert_with(|| context.has_route(area)));
            spawns.push(SpawnPlace { entity, area: area.map(Area::id), position, has_route });
        }
        context.spawns = spawns;
        Ok(context)
    }

    pub(crate) fn area(&self, id: AreaId) -> Result<Area<'a>> {
        Ok(self.map.mesh.area(id)?)
    }

    /// Whether a bomb here is in play: it has a route and has left the spawn rooms.
    pub(crate) fn is_battlefield(&self, area: Area) -> bool {
        let index = area.index();
        self.distance[index].is_some() && !self.in_red_room[index] && !self.in_blue_room[index]
    }

    /// Whether a robot's path may enter an area.
    pub(crate) fn is_open(&self, area: Area) -> bool {
        !self.blocked[area.index()] && !self.in_red_room[area.index()]
    }

    /// [`AuditContext::is_open`] for every area.
    pub(crate) fn open(&self) -> Vec<bool> {
        self.areas.iter().map(|&area| self.is_open(area)).collect()
    }

    /// The areas after `start` on the shortest walk to the hatch.
    pub(crate) fn walk(&self, start: Area<'a>) -> impl Iterator<Item = Area<'a>> {
        std::iter::successors(Some(start), |area| self.next[area.index()].map(|link| link.to)).skip(1)
    }

    fn has_route(&self, start: Area<'a>) -> bool {
        let Some(hatch) = self.hatch.filter(|_| self.distance[start.index()].is_some()) else { return false };
        self.walk(start).all(|area| self.is_open(area))
            || self.reach(&[start], |area| self.is_open(area))[hatch.index()]
    }

    /// The links out of an area that a robot can take.
    pub(crate) fn ways(&self, area: Area<'a>) -> impl Iterator<Item = Link<'a>> {
        area.links().filter(|link| is_walkable(&self.movement, link))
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

fn link_to<'a>(movement: &MovementSettings, from: Area<'a>, to: AreaId) -> Option<Link<'a>> {
    let links = from.links().filter(|link| link.to.id() == to && is_walkable(movement, link));
    links.min_by(|a, b| a.length.total_cmp(&b.length))
}

/// Whether the game's bots plan over a link. They judge only its rise, at the middle.
pub(crate) fn is_walkable(movement: &MovementSettings, link: &Link) -> bool {
    link.side.is_none() || movement.allows(link.rise)
}

pub(crate) fn is_robot_spawn(entity: &Entity) -> bool {
    entity.kind == Kind::SpawnPoint && entity.team == BLU
}

/// The robots' spawn points, disabled ones too.
pub(crate) fn robot_spawns(map: &Map) -> impl Iterator<Item = &Entity> + Clone {
    map.entities.iter().filter(|entity| is_robot_spawn(entity))
}
