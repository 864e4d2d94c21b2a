//! Where a match takes place: spawns, bases and the objective, from the map where it has them and synthetic where not.
//!
//! It is laid out under the default settings, so that both arms of a comparison play on the same one.

use navwise_core::{Area, AreaId, Direction, Settings, Team, TravelDistances, Vec3, World};
use navwise_maps::{Kind, Map, Solids, State};

use crate::body::Terrain;
use crate::error::{Error, Result};
use crate::model::{BASE_DEPTH, FLAG_FAIRNESS, SYNTHETIC_SPAWNS};

pub(crate) const TEAMS: [Team; 2] = [Team::Red, Team::Blue];

/// From how many areas the largest connected part of a mesh is sought.
const GROUND_PROBES: usize = 32;

/// A team's place in [`TEAMS`] and other pairs.
pub(crate) fn side(team: Team) -> usize {
    usize::from(team == Team::Blue)
}

/// What a round is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// On a map with a hatch: BLU carries the bomb there, and RED defends.
    Bomb,
    /// On any other: either team carries a flag from the middle to the other's base.
    Flag,
}

/// A map made ready for matches.
#[derive(Debug)]
pub struct Arena<'a> {
    pub(crate) state: &'a State,
    pub(crate) map: &'a Map,
    /// What its rounds are about.
    pub mode: Mode,
    /// The teams for which the map has no usable spawn point, and which start at one end of the mesh.
    pub synthetic_spawns: Vec<Team>,
    pub(crate) spawns: [Vec<Vec3>; 2],
    /// Where the other team delivers the objective; RED's is the hatch, if there is one.
    pub(crate) bases: [Vec3; 2],
    /// Where the objective may start a round.
    pub(crate) sites: Vec<Vec3>,
    /// Per area: whether both teams can walk there and back.
    pub(crate) is_ground: Vec<bool>,
    pub(crate) terrain: Terrain,
}

impl<'a> Arena<'a> {
    /// Lays out a state of a map. Its mesh must store visibility.
    pub fn new(state: &'a State) -> Result<Self> {
        let map = state.map();
        if !map.mesh.has_visibility() {
            return Err(navwise_core::Error::NoVisibility.into());
        }
        let world = state.world(&Settings::default())?;
        let hatch = world.hatch_area().zip(world.hatch());
        let hatch = hatch.map(|(area, at)| map.mesh.area(area).map(|area| area.quad().floor_point(at)));
        let hatch = hatch.transpose()?;
        let (ground, anchor) = ground(map, &world)?;
        let mut spawns = [Vec::new(), Vec::new()];
        for team in TEAMS {
            // A spawn room's doors are blocked for the other team only.
            let to_anchor = world.travel_distances(&[anchor], Direction::To, Some(team))?;
            spawns[side(team)] = usable_spawns(state, &world, &to_anchor, team);
        }
        let synthetic_spawns: Vec<_> =
            TEAMS.into_iter().filter(|&team| spawns[side(team)].is_empty()).collect();
        for &team in &synthetic_spawns {
            let enemy = &spawns[side(team.other())];
            let start = if enemy.is_empty() { &[ground[0].center()][..] } else { enemy };
            let end = match hatch {
                Some(hatch) if team == Team::Red => hatch,
                _ => by_walk(&world, &ground, start)?.pop().ok_or(Error::NoGround)?,
            };
            spawns[side(team)] = by_walk(&world, &ground, &[end])?;
            spawns[side(team)].truncate(SYNTHETIC_SPAWNS.min(ground.len() / 8).max(1));
        }

        let walks = [walks(&world, &ground, &spawns[0])?, walks(&world, &ground, &spawns[1])?];
        let places = || (0..ground.len()).map(|at| (ground[at].center(), walks[0][at], walks[1][at]));
        let span = places().map(|(_, red, blue)| red + blue).fold(f32::INFINITY, f32::min);
        if !span.is_finite() {
            return Err(Error::NoGround);
        }
        let on_the_way = |share: f32| {
            let miss = |&(_, red, blue): &(_, f32, f32)| {
                (red - share * span).abs() + (blue - (1.0 - share) * span).abs()
            };
            places().min_by(|a, b| miss(a).total_cmp(&miss(b))).map_or(Vec3::ZERO, |place| place.0)
        };
        let bases = [hatch.unwrap_or_else(|| on_the_way(BASE_DEPTH)), on_the_way(1.0 - BASE_DEPTH)];
        let (mode, sites) = if hatch.is_some() {
            // Not in the spawn itself: robots mostly drop out of it, and could not fetch a bomb that has returned.
            let nearest = places().min_by(|a, b| a.2.total_cmp(&b.2));
            (Mode::Bomb, nearest.into_iter().map(|place| place.0).collect())
        } else {
            let fair = places().filter(|(_, red, blue)| (red - blue).abs() <= FLAG_FAIRNESS * span);
            (Mode::Flag, fair.map(|place| place.0).chain([on_the_way(0.5)]).collect())
        };
        let mut is_ground = vec![false; map.mesh.area_count()];
        ground.iter().for_each(|area| is_ground[area.index()] = true);
        Ok(Self {
            state,
            map,
            mode,
            synthetic_spawns,
            spawns,
            bases,
            sites,
            is_ground,
            terrain: Terrain::new(map.mesh.clone(), None),
        })
    }

    /// Moves the bots among the map's solids.
    #[must_use]
    pub fn with_walls(self, solids: Solids) -> Self {
        let mesh = &self.map.mesh;
        Self { terrain: Terrain::new(mesh.clone(), Some(solids.with_floors_of(mesh))), ..self }
    }

    /// Whether the bots move among walls, and not on the bare mesh.
    pub fn has_walls(&self) -> bool {
        self.terrain.solids().is_some()
    }

    /// The world of one match.
    pub(crate) fn world(&self, settings: &Settings) -> Result<World> {
        let mut world = self.state.world(settings)?;
        for &team in &self.synthetic_spawns {
            self.spawns[side(team)].iter().try_for_each(|&point| world.add_spawn_point(team, point))?;
        }
        Ok(world)
    }
}

/// The areas outside spawn rooms that lead to the hatch and back, or with no hatch the largest such set around any
/// area. Real meshes have islands and pits, where a match would go nowhere.
///
/// Also gives the hatch's area, or the area that stood in for it.
fn ground<'a>(map: &'a Map, world: &World) -> Result<(Vec<Area<'a>>, AreaId)> {
    let mut open = Vec::new();
    for area in map.mesh.areas() {
        let id = area.id();
        if !(world.is_blocked(id)?
            || world.in_spawn_room(id, Team::Red)?
            || world.in_spawn_room(id, Team::Blue)?)
        {
            open.push(area);
        }
    }
    let probes: Vec<AreaId> = match world.hatch_area() {
        Some(area) => vec![area],
        None => open.iter().step_by(open.len().div_ceil(GROUND_PROBES).max(1)).map(|a| a.id()).collect(),
    };
    let (mut best, mut anchor) = (Vec::new(), None);
    for probe in probes {
        let out = world.travel_distances(&[probe], Direction::From, None)?;
        let back = world.travel_distances(&[probe], Direction::To, Some(Team::Blue))?;
        let is_connected = |area: &&Area| out.get(area.id()).and(back.get(area.id())).is_some();
        let found: Vec<_> = open.iter().filter(is_connected).copied().collect();
        if found.len() > best.len() {
            (best, anchor) = (found, Some(probe));
        }
        if best.len() * 2 > open.len() {
            break;
        }
    }
    anchor.filter(|_| best.len() >= 2).map(|anchor| (best, anchor)).ok_or(Error::NoGround)
}

/// A team's spawn points, on the floor, from which the ground can be reached.
fn usable_spawns(state: &State, world: &World, to_anchor: &TravelDistances, team: Team) -> Vec<Vec3> {
    let points = state.enabled(Kind::SpawnPoint).filter(|point| point.team == team as i32);
    let on_floor = points.filter_map(|point| {
        let area = world.area_at(point.origin).ok()??;
        to_anchor.get(area)?;
        let floor = state.map().mesh.area(area).ok()?.quad().floor_point(point.origin);
        (!world.in_spawn_room(area, team.other()).ok()?).then_some(floor)
    });
    on_floor.collect()
}

/// How far each area is on foot from the nearest of `starts`; infinite if there is no way.
fn walks(world: &World, areas: &[Area<'_>], starts: &[Vec3]) -> Result<Vec<f32>> {
    let starts: Vec<_> = starts
        .iter()
        .filter_map(|&start| world.area_at(start).transpose())
        .collect::<std::result::Result<_, _>>()?;
    let distances = world.travel_distances(&starts, Direction::From, None)?;
    Ok(areas.iter().map(|area| distances.get(area.id()).unwrap_or(f32::INFINITY)).collect())
}

/// The centres of the areas that can be reached from `starts`, nearest first.
fn by_walk(world: &World, areas: &[Area<'_>], starts: &[Vec3]) -> Result<Vec<Vec3>> {
    let mut reached: Vec<_> = walks(world, areas, starts)?.into_iter().zip(areas).collect();
    reached.retain(|(walk, _)| walk.is_finite());
    reached.sort_by(|a, b| a.0.total_cmp(&b.0));
    let centers: Vec<_> = reached.into_iter().map(|(_, area)| area.center()).collect();
    if centers.is_empty() { Err(Error::NoGround) } else { Ok(centers) }
}

#[cfg(test)]
#[path = "arena_test.rs"]
mod tests;
