//! A map with both its halves, and the world that they make.

use std::path::Path;
use std::sync::Arc;

use glam::Vec3;
use navwise_core::{Area, AreaId, Bomb, CaptureZone, HintKind, Mesh, NestState, Settings, Team, World};

use crate::entities::{self, Includes};
use crate::error::Result;
use crate::files::Source;
use crate::locate::Locator;
use crate::{Block, Entity, Error, GameDirs, Kind, MapFiles, Unfollowed};

/// Bounds the tests of points against planes that finding the spawn rooms takes. Real maps need a million.
const MAX_ROOM_TESTS: usize = 500_000_000;

/// How far from a spawn point the game looks for an area to put a robot on.
pub const SPAWN_SEARCH_RADIUS: f32 = 10_000.0;

/// A mesh with its entities.
#[derive(Clone, Debug)]
pub struct Map {
    /// As the game and the settings know it, such as `mvm_decoy`.
    pub name: String,
    /// The navigation mesh.
    pub mesh: Arc<Mesh>,
    /// Where the mesh was read from.
    pub mesh_source: String,
    /// In entity order. Empty for a bare mesh.
    pub entities: Vec<Entity>,
    /// Where they were read from; for a bare mesh, a sentence that names the places tried.
    pub entities_source: std::result::Result<String, String>,
    /// What was passed over or guessed, for the user to read.
    pub notes: Vec<String>,
    /// Stands in for the map's capture zones.
    pub hatch: Option<Vec3>,
    /// The areas that [`Map::set_stage`] has blocked for both teams, in order.
    pub blocked: Vec<AreaId>,
    /// The areas that the game has blocked for a team. Empty until the map's logic has [run](crate::Run).
    pub blocks: Vec<Block>,
    /// What that run could not follow.
    pub unfollowed: Vec<Unfollowed>,
    /// The branches that random cases are to take, by the index of each case.
    pub branches: Vec<(usize, u8)>,
    /// Whether logic has run or a [`Stage`](crate::Stage) has changed it, so that it is no longer as stored.
    pub is_staged: bool,
}

impl Map {
    /// Reads a map. The half that is not named is sought beside it, then in `game`, then inside the `.bsp`.
    ///
    /// A missing mesh is an error; missing entities are not.
    pub fn load(files: &MapFiles, game: &GameDirs) -> Result<Self> {
        let mut locator = Locator::new(files, game)?;
        let entities = locator.entities()?;
        let nav = locator.mesh()?;
        let mesh = Mesh::from_nav(&nav.content).map_err(|error| Error::new(error).in_file(&nav.source))?;
        let mut map = Self::bare(&locator.name, mesh);
        map.mesh_source = nav.source;
        map.notes = locator.notes;
        map.entities_source = entities.map(|loaded| {
            map.entities = loaded.content.list;
            map.notes.extend(loaded.content.notes.iter().map(|note| format!("{}: {note}", loaded.source)));
            loaded.source
        });
        Ok(map)
    }

    /// Adds the entities of a `.vmf` or an entity dump after the map's own, as pasting them in Hammer would.
    pub fn add_entities_from(&mut self, path: &Path, game: &GameDirs) -> Result<()> {
        let source = Source::Loose(path.into());
        let read = |bytes: Vec<u8>| entities::read(&bytes, Some(Includes { map: &source, game }), None);
        let added = source.read().and_then(read).map_err(|error| error.in_file(&source))?;
        self.entities.extend(added.list);
        self.notes.extend(added.notes.iter().map(|note| format!("{source}: {note}")));
        Ok(())
    }

    /// A mesh that came from no file, with no entities.
    pub fn bare(name: &str, mesh: Mesh) -> Self {
        Self {
            name: name.into(),
            mesh: Arc::new(mesh),
            mesh_source: name.into(),
            entities: Vec::new(),
            entities_source: Err("no entities were given".into()),
            notes: Vec::new(),
            hatch: None,
            blocked: Vec::new(),
            blocks: Vec::new(),
            unfollowed: Vec::new(),
            branches: Vec::new(),
            is_staged: false,
        }
    }

    /// The entities of one kind, in entity order.
    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Entity> + Clone {
        self.entities.iter().filter(move |entity| entity.kind == kind)
    }

    /// The area at whose centre the game puts a robot that spawns at `point`: the nearest that no team has blocked.
    pub fn spawn_area(&self, point: Vec3) -> Option<Area<'_>> {
        let is_open = |area: &Area| !self.is_blocked(area.id());
        let nearest = self.mesh.nearest_area(point, SPAWN_SEARCH_RADIUS)?;
        Some(nearest).filter(is_open).or_else(|| {
            let gaps = self
                .mesh
                .areas()
                .filter(is_open)
                .map(|area| (area.quad().floor_point(point).distance(point), area));
            gaps.filter(|(gap, _)| *gap < SPAWN_SEARCH_RADIUS)
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .map(|(_, area)| area)
        })
    }

    /// Whether an area is blocked for either team.
    pub fn is_blocked(&self, area: AreaId) -> bool {
        self.blocked.binary_search(&area).is_ok()
            || self.blocks.binary_search_by_key(&area, |block| block.area).is_ok()
    }

    /// A world with the map's hatch, spawns, nests, hints, bombs and blocked areas.
    ///
    /// Its nests are those of `of_kind(Kind::Nest)`, in that order. A map with no hatch is no error here.
    pub fn world(&self, settings: &Settings) -> Result<World> {
        self.fill_world(settings).map_err(|error| Error::new(error).in_file(&self.name))
    }

    fn fill_world(&self, settings: &Settings) -> std::result::Result<World, navwise_core::Error> {
        let mut world = World::new(self.mesh.clone());
        world.set_settings(settings.clone())?;
        self.blocked.iter().try_for_each(|&area| world.set_blocked(area, true))?;
        self.blocks.iter().try_for_each(|block| world.set_blocked_for(block.area, block.team, true))?;
        world.set_hatch(self.hatch.or_else(|| CaptureZone::hatch(&self.capture_zones())))?;
        self.add_spawns(&mut world)?;
        let mut bombs = Vec::new();
        for entity in &self.entities {
            match entity.kind {
                Kind::Nest => {
                    let mut state = NestState::default();
                    state.disabled = !entity.enabled;
                    let nest = world.add_nest(&entity.name, entity.origin)?;
                    world.set_nest_state(nest, state)?;
                }
                Kind::SentryHint => _ = world.add_hint(HintKind::Sentry, &entity.name, entity.origin)?,
                Kind::TeleporterHint => {
                    _ = world.add_hint(HintKind::Teleporter, &entity.name, entity.origin)?
                }
                Kind::Bomb => {
                    let mut bomb = Bomb::at(entity.origin);
                    bomb.disabled = !entity.enabled;
                    bombs.push(bomb);
                }
                _ => {}
            }
        }
        world.set_bombs(&bombs)?;
        Ok(world)
    }

    /// A zone from an entity dump has no box, but may have an origin.
    fn capture_zones(&self) -> Vec<CaptureZone> {
        let placed = self
            .of_kind(Kind::CaptureZone)
            .filter(|zone| zone.position() != Vec3::ZERO || zone.bounds.is_some());
        let zones = placed.map(|zone| {
            let (mins, maxs) =
                zone.bounds.map_or((zone.origin, zone.origin), |bounds| (bounds.min, bounds.max));
            CaptureZone { team: zone.team, mins, maxs }
        });
        zones.collect()
    }

    fn add_spawns(&self, world: &mut World) -> std::result::Result<(), navwise_core::Error> {
        let enabled = |kind| self.of_kind(kind).filter(|entity| entity.enabled);
        for point in enabled(Kind::SpawnPoint) {
            if let Ok(team) = Team::new(point.team.into()) {
                world.add_spawn_point(team, point.origin)?;
            }
        }
        let mut tests = 0usize;
        for (room, bounds) in enabled(Kind::SpawnRoom).filter_map(|room| Some((room, room.bounds?))) {
            let probes = world.spawn_room_probes(bounds.min, bounds.max)?;
            let planes: usize = room.solids.iter().map(|solid| solid.planes.len()).sum();
            tests = tests
                .saturating_add(probes.len().saturating_mul(planes))
                .saturating_add(10 * self.mesh.area_count());
            if tests > MAX_ROOM_TESTS {
                return Err(navwise_core::Error::Limit { what: "spawn-room tests", limit: MAX_ROOM_TESTS });
            }
            let inside: Vec<_> = probes.into_iter().map(|point| room.contains(point)).collect();
            world.add_spawn_room(bounds.min, bounds.max, &inside)?;
        }
        Ok(())
    }
}
