//! What all runs of one wave share: who waits for whom, and where each block's robots appear.

use std::collections::{BTreeMap, HashMap};

use super::{COUNTLESS, FOREVER, Hold};
use crate::mission::{Mission, Populator, Robots, Spawner, Support, Wave, WaveSpawn};
use crate::{BLU, Kind, Run};

/// The TF attribute of an area on which the game spawns no robot.
const NO_SPAWNING: u32 = 0x0200_0000;

/// What the game's finder offers to engineers in one state of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NestSupply {
    /// It has a nest for an engineer that walks.
    pub for_walkers: bool,
    /// It has one for a teleporting engineer while the bombs lie where the map has them.
    pub at_home: bool,
    /// It has one with the bomb at home, or anywhere that robots can carry it.
    pub anywhere: bool,
}

impl NestSupply {
    /// What is assumed where nothing is known.
    pub const FULL: Self = Self { for_walkers: true, at_home: true, anywhere: true };
}

/// Tells a run what the nests offer. It is asked only when an engineer is about to spawn.
pub type Nests<'a> = &'a mut dyn FnMut(&Run) -> NestSupply;

/// Where a block's robots appear.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::mission) struct Site {
    /// `None` for a place that is always there: a relative one, or any with no map.
    pub(super) point: Option<usize>,
    pub(super) refuses: bool,
    pub(super) is_in_spawn_room: bool,
}

/// One block's robots, with its names looked up.
pub(super) struct Source<'a> {
    /// `None` if the game has dropped it.
    pub(super) spawner: Option<&'a Spawner>,
    pub(super) sites: Vec<Site>,
    pub(super) needs_site: bool,
    pub(super) has_bots: bool,
}

impl Source<'_> {
    /// An enabled site, the worst for a robot that stands still; and an enabled one that refuses robots.
    pub(super) fn find_site(&self, map: &Run) -> Result<(Site, Option<usize>), Hold> {
        let enabled = self.sites.iter().filter(|site| site.point.is_none_or(|point| map.is_enabled(point)));
        let refusing = enabled.clone().find(|site| site.refuses && self.has_bots);
        match enabled.max_by_key(|site| (!site.refuses, site.is_in_spawn_room)) {
            Some(&site) => Ok((site, refusing.and_then(|site| site.point))),
            None if self.sites.is_empty() => Err(Hold::NoSpawnPoint),
            None => Err(Hold::DisabledSpawnPoints),
        }
    }
}

/// The WaveSpawns of one name.
pub(super) struct Group {
    pub(super) members: Vec<usize>,
    pub(super) waiters: Vec<usize>,
}

pub(super) struct SpawnPlan<'a> {
    pub(super) block: &'a WaveSpawn,
    pub(super) source: Source<'a>,
    /// The groups of its own name, of its `WaitForAllSpawned` and of its `WaitForAllDead`.
    pub(super) group: Option<usize>,
    pub(super) after_spawned: Option<usize>,
    pub(super) after_dead: Option<usize>,
    /// It is no support, or one that is waits for it.
    pub(super) is_needed: bool,
    /// Each robot that it spawns brings the wave's end, or one of its outputs, nearer.
    pub(super) makes_progress: bool,
}

pub(in crate::mission) struct Plan<'a> {
    pub(super) mission: &'a Mission,
    pub(super) number: usize,
    pub(super) wave: &'a Wave,
    pub(super) spawns: Vec<SpawnPlan<'a>>,
    pub(super) groups: Vec<Group>,
    pub(super) blocks: Vec<(&'a Populator, Source<'a>)>,
}

impl<'a> Plan<'a> {
    /// `sites` remembers the sites of each name in lower case, as finding a point's area searches the mesh.
    pub(in crate::mission) fn new(
        mission: &'a Mission,
        number: usize,
        map: &Run,
        sites: &mut HashMap<String, Vec<Site>>,
    ) -> Self {
        let wave = &mission.waves[number - 1];
        let (names, mut groups): (Vec<_>, Vec<_>) = wave
            .groups()
            .into_iter()
            .map(|(name, members)| (name, Group { members, waiters: Vec::new() }))
            .unzip();
        let mut spawns = Vec::new();
        for (index, block) in wave.spawns.iter().enumerate() {
            // A name that no WaveSpawn has is no wait.
            let [group, after_spawned, after_dead] =
                [&block.name, &block.wait_for_spawned, &block.wait_for_dead]
                    .map(|name| names.binary_search(&name.to_ascii_lowercase()).ok());
            after_spawned.into_iter().chain(after_dead).for_each(|on| groups[on].waiters.push(index));
            let source = source(&block.robots, map, sites);
            let (is_needed, makes_progress) = (false, false);
            spawns.push(SpawnPlan {
                block,
                source,
                group,
                after_spawned,
                after_dead,
                is_needed,
                makes_progress,
            });
        }
        let mut pending: Vec<_> =
            (0..spawns.len()).filter(|&at| wave.spawns[at].support == Support::No).collect();
        let mut is_awaited = vec![false; groups.len()];
        while let Some(index) = pending.pop() {
            spawns[index].is_needed = true;
            for group in spawns[index].after_spawned.into_iter().chain(spawns[index].after_dead) {
                if !std::mem::replace(&mut is_awaited[group], true) {
                    pending.extend(&groups[group].members);
                }
            }
        }
        for spawn in &mut spawns {
            let WaveSpawn { last_output, done_output, .. } = spawn.block;
            let has_waiters = spawn.group.is_some_and(|group| !groups[group].waiters.is_empty());
            let matters = spawn.is_needed || has_waiters || last_output.is_some() || done_output.is_some();
            spawn.makes_progress = matters && !spawn.block.is_endless();
        }
        let blocks = mission.populators_of(number).map(|block| (block, source(&block.robots, map, sites)));
        Self { mission, number, wave, spawns, groups, blocks: blocks.collect() }
    }

    /// Whether the WaveSpawn of this index is no support, or one that is waits for it.
    pub(in crate::mission) fn is_needed(&self, spawn: usize) -> bool {
        self.spawns[spawn].is_needed
    }
}

impl Wave {
    /// The indices of the WaveSpawns of each name in lower case. A wait is for all of a name.
    pub fn groups(&self) -> BTreeMap<String, Vec<usize>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (index, spawn) in self.spawns.iter().enumerate().filter(|(_, spawn)| !spawn.name.is_empty()) {
            groups.entry(spawn.name.to_ascii_lowercase()).or_default().push(index);
        }
        groups
    }
}

impl WaveSpawn {
    /// Whether it is written to spawn something, and not as a timer, a holder or an icon.
    pub fn brings_robots(&self) -> bool {
        let has_place =
            self.robots.is_relative || self.robots.spawn_points.iter().any(|point| !point.name.is_empty());
        (has_place || self.robots.bots().next().is_none())
            && self.robots.spawner.is_some()
            && self.max_active > 0
            && self.spawn_count > 0
            && self.delay < FOREVER
    }

    /// Whether it never runs out of robots.
    pub fn is_endless(&self) -> bool {
        self.support == Support::Endless || self.total_count >= COUNTLESS
    }
}

impl Robots {
    /// Whether the block has a `Where`, whatever it names.
    pub fn has_where(&self) -> bool {
        self.is_relative || !self.spawn_points.is_empty()
    }

    /// The `Where` after the spawner block that names no spawn point, if there is one.
    ///
    /// The game then takes the key for a spawner of an unknown kind, and drops the one that it had.
    pub fn erased_by(&self, map: &Run) -> Option<&crate::Reference> {
        let late = self.spawn_points.get(self.before_spawner..).filter(|_| self.spawner.is_some())?;
        late.iter().find(|point| map.has_map() && map.spawn_points(&point.name).next().is_none())
    }

    /// Whether the game has a spawner for this block.
    pub fn has_spawner(&self, map: &Run) -> bool {
        self.spawner.is_some() && self.erased_by(map).is_none()
    }
}

fn source<'a>(robots: &'a Robots, map: &Run, known: &mut HashMap<String, Vec<Site>>) -> Source<'a> {
    let mut sites = Vec::new();
    if robots.is_relative || (!map.has_map() && !robots.spawn_points.is_empty()) {
        sites.push(Site::default());
    } else {
        let mut names: Vec<_> =
            robots.spawn_points.iter().map(|point| point.name.to_ascii_lowercase()).collect();
        names.sort_unstable();
        names.dedup();
        for name in names {
            let sites_of = |name: &String| map.spawn_points(name).map(|point| site(map, point)).collect();
            sites.extend(known.entry(name).or_insert_with_key(sites_of).iter());
        }
    }
    let needs_site = match &robots.spawner {
        Some(Spawner::Tank(_)) => false,
        Some(Spawner::Other(prop)) => prop.needs_where,
        _ => true,
    };
    let spawner = robots.spawner.as_ref().filter(|_| robots.has_spawner(map));
    Source { spawner, sites, needs_site, has_bots: robots.bots().next().is_some() }
}

/// A robot appears at the centre of the area nearest to its spawn point.
fn site(map: &Run, point: usize) -> Site {
    let area = map.map().mesh.nearest_area(map.entities()[point].origin, crate::SPAWN_SEARCH_RADIUS);
    let mut rooms = map.entities().iter().filter(|room| room.kind == Kind::SpawnRoom && room.team == BLU);
    let is_inside = |center| rooms.any(|room| room.contains(center + glam::Vec3::Z * 18.0));
    Site {
        point: Some(point),
        refuses: area.is_none_or(|area| area.tf_flags() & NO_SPAWNING != 0),
        is_in_spawn_room: area.map(|area| area.center()).is_some_and(is_inside),
    }
}
