//! Hands a state of a map to `navwise-core`.

use glam::Vec3;
use navwise_core::{Bomb, CaptureZone, HintKind, NestState, Settings, Team, World};

use crate::error::Result;
use crate::{Error, Kind, State};

/// Bounds the tests of points against planes that finding the spawn rooms takes. Real maps need a million.
const MAX_ROOM_TESTS: usize = 500_000_000;

impl State {
    /// A world with the map's hatch, spawns, nests, hints, bombs and blocked areas.
    ///
    /// Its nests are those of `of_kind(Kind::Nest)`, in that order. A map with no hatch is no error here.
    pub fn world(&self, settings: &Settings) -> Result<World> {
        self.fill_world(settings).map_err(|error| Error::new(error).in_file(&self.map().name))
    }

    fn fill_world(&self, settings: &Settings) -> std::result::Result<World, navwise_core::Error> {
        let mut world = World::new(self.map().mesh.clone());
        world.set_settings(settings.clone())?;
        for team in [Team::Red, Team::Blue] {
            self.blocked_for(team)
                .into_iter()
                .try_for_each(|area| world.set_blocked_for(area, team, true))?;
        }
        world.set_hatch(self.map().hatch.or_else(|| CaptureZone::hatch(&self.capture_zones())))?;
        self.add_spawns(&mut world)?;
        let mut bombs = Vec::new();
        for (index, entity) in self.map().entities.iter().enumerate() {
            match entity.kind {
                Kind::Nest => {
                    let mut state = NestState::default();
                    state.disabled = !self.is_enabled(index);
                    let nest = world.add_nest(&entity.name, entity.origin)?;
                    world.set_nest_state(nest, state)?;
                }
                Kind::SentryHint => _ = world.add_hint(HintKind::Sentry, &entity.name, entity.origin)?,
                Kind::TeleporterHint => {
                    _ = world.add_hint(HintKind::Teleporter, &entity.name, entity.origin)?
                }
                Kind::Bomb => {
                    let mut bomb = Bomb::at(entity.origin);
                    bomb.disabled = !self.is_enabled(index);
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
            .map()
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
        for point in self.enabled(Kind::SpawnPoint) {
            if let Ok(team) = Team::new(point.team.into()) {
                world.add_spawn_point(team, point.origin)?;
            }
        }
        let mut tests = 0usize;
        for (room, bounds) in self.enabled(Kind::SpawnRoom).filter_map(|room| Some((room, room.bounds?))) {
            let probes = world.spawn_room_probes(bounds.min, bounds.max)?;
            let planes: usize = room.solids.iter().map(|solid| solid.planes.len()).sum();
            tests = tests
                .saturating_add(probes.len().saturating_mul(planes))
                .saturating_add(10 * self.map().mesh.area_count());
            if tests > MAX_ROOM_TESTS {
                return Err(navwise_core::Error::Limit { what: "spawn-room tests", limit: MAX_ROOM_TESTS });
            }
            let inside: Vec<_> = probes.into_iter().map(|point| room.contains(point)).collect();
            world.add_spawn_room(bounds.min, bounds.max, &inside)?;
        }
        Ok(())
    }
}
