//! Reads waves and the other blocks that spawn robots.

use super::additions::PointTemplates;
use super::tree::{Key, Tree};
use super::{Bot, MissionOutput, Populator, Reference, Robots, Spawner, Support, Tank, Wave, WaveSpawn};
use crate::error::{Result, refuse};

/// The most `TFBot` blocks in use. A real mission has a few hundred.
const MAX_BOTS: usize = 20_000;
/// The most waves, the most WaveSpawns in one wave, and the most `Mission` blocks.
const MAX_BLOCKS: usize = 1000;
/// The most WaveSpawns in all waves together.
const MAX_WAVE_SPAWNS: usize = 5000;
const CLASSES: [&str; 9] =
    ["scout", "soldier", "pyro", "demoman", "heavy", "engineer", "medic", "sniper", "spy"];
/// The default of `tf_mvm_miniboss_scale`.
const GIANT_SCALE: f32 = 1.75;

pub(super) struct WaveReader<'t, 'a> {
    tree: &'t Tree<'a>,
    bots: usize,
}

impl<'t, 'a> WaveReader<'t, 'a> {
    pub(super) fn new(tree: &'t Tree<'a>) -> Self {
        Self { tree, bots: 0 }
    }

    pub(super) fn waves(&mut self, templates: &PointTemplates<'a>) -> Result<Vec<Wave>> {
        let blocks = self.tree.top("Wave");
        if blocks.len() > MAX_BLOCKS {
            refuse!("the mission has more waves than the limit of {MAX_BLOCKS}");
        }
        if blocks.iter().flat_map(Key::children).filter(|key| key.is("WaveSpawn")).count() > MAX_WAVE_SPAWNS {
            refuse!("the mission has more WaveSpawns than the limit of {MAX_WAVE_SPAWNS}");
        }
        blocks.iter().map(|block| self.wave(block, templates)).collect()
    }

    fn wave(&mut self, block: &Key<'a>, templates: &PointTemplates<'a>) -> Result<Wave> {
        let keys = self.tree.keys(block)?;
        let named = |name| keys.iter().filter(move |key| key.is(name));
        if named("WaveSpawn").count() > MAX_BLOCKS {
            refuse!("a wave has more WaveSpawns than the limit of {MAX_BLOCKS}");
        }
        Ok(Wave {
            place: self.tree.place(block),
            init_output: self.output(&keys, "InitWaveOutput")?,
            start_output: self.output(&keys, "StartWaveOutput")?,
            done_output: self.output(&keys, "DoneOutput")?,
            spawns: named("WaveSpawn").map(|key| self.wave_spawn(key)).collect::<Result<_>>()?,
            additions: templates.spawn(self.tree, named("SpawnTemplate"))?,
        })
    }

    fn wave_spawn(&mut self, block: &Key<'a>) -> Result<WaveSpawn> {
        let keys = self.tree.expand(block)?;
        let text = |name| last(&keys, name).map_or("", Key::value).to_owned();
        let count = |name, default| last(&keys, name).map_or(default, |key| key.number() as i32);
        Ok(WaveSpawn {
            name: text("Name"),
            place: self.tree.place(block),
            robots: self.robots(&keys)?,
            max_active: count("MaxActive", 999),
            spawn_count: count("SpawnCount", 1),
            random_spawn: count("RandomSpawn", 0) != 0,
            // Any value but Limited makes endless support, even 0.
            support: match last(&keys, "Support") {
                None => Support::No,
                Some(key) if key.has_value("Limited") => Support::Limited,
                Some(_) => Support::Endless,
            },
            wait_for_spawned: text("WaitForAllSpawned"),
            wait_for_dead: text("WaitForAllDead"),
            start_output: self.output(&keys, "StartWaveOutput")?,
            first_output: self.output(&keys, "FirstSpawnOutput")?,
            last_output: self.output(&keys, "LastSpawnOutput")?,
            done_output: self.output(&keys, "DoneOutput")?,
        })
    }

    pub(super) fn populators(&mut self) -> Result<Vec<Populator>> {
        let mut populators = Vec::new();
        for key in ["Mission", "PeriodicSpawn", "RandomPlacement"] {
            for block in self.tree.top(key) {
                if populators.len() == MAX_BLOCKS {
                    refuse!("the mission has more Mission blocks than the limit of {MAX_BLOCKS}");
                }
                let keys = self.tree.keys(&block)?;
                let count = |name, default| last(&keys, name).map_or(default, |key| key.number() as i32);
                let first = i64::from(count("BeginAtWave", 1));
                let waves = first..first + i64::from(count("RunForThisManyWaves", i32::MAX));
                let mut robots = self.robots(&keys)?;
                robots.is_relative |= key == "RandomPlacement";
                populators.push(Populator { key, place: self.tree.place(&block), waves, robots });
            }
        }
        Ok(populators)
    }

    fn robots(&mut self, keys: &[Key<'a>]) -> Result<Robots> {
        let mut robots = Robots::default();
        for key in keys {
            if key.is("Where") || key.is("ClosestPoint") {
                // A block in place of the name is sigsegv-mvm's way to give a position.
                if key.is_block() || ["Ahead", "Behind", "Anywhere"].iter().any(|word| key.has_value(word)) {
                    robots.is_relative = true;
                } else {
                    robots.spawn_points.push(self.tree.reference(key));
                }
            } else if let Some(spawner) = self.spawner(key, false)? {
                robots.spawner = Some(spawner);
                robots.before_spawner = robots.spawn_points.len();
            }
        }
        Ok(robots)
    }

    /// `None` for a key that is no spawner. The reader's limit on nesting bounds the recursion.
    fn spawner(&mut self, key: &Key<'a>, follows_leader: bool) -> Result<Option<Spawner>> {
        if !key.is_block() {
            return Ok(None);
        }
        Ok(Some(match key.name().to_ascii_lowercase().as_str() {
            "tfbot" => Spawner::Bot(self.bot(key, follows_leader)?),
            "tank" => Spawner::Tank(Box::new(self.tank(key)?)),
            kind @ ("squad" | "randomchoice" | "mob") => {
                let (is_squad, mut members) = (kind == "squad", Vec::new());
                for member in self.tree.keys(key)? {
                    members
                        .extend(self.spawner(&member, follows_leader || (is_squad && !members.is_empty()))?);
                }
                if is_squad { Spawner::Squad(members) } else { Spawner::Choice(members) }
            }
            "sentrygun" | "pointtemplate" | "halloweenboss" | "botnpc" => Spawner::Other,
            _ => return Ok(None),
        }))
    }

    fn bot(&mut self, block: &Key<'a>, follows_leader: bool) -> Result<Bot> {
        self.bots += 1;
        if self.bots > MAX_BOTS {
            refuse!("the mission has more TFBot blocks than the limit of {MAX_BOTS}");
        }
        let keys = self.tree.expand(block)?;
        let is_attribute = |key: &Key| key.is("Attributes") || key.is("BehaviorModifiers");
        let (mut attributes, mut tags, mut has_events) = (Vec::new(), Vec::new(), false);
        for key in &keys {
            if is_attribute(key) {
                attributes.push(key.clone());
            } else if key.is("Tag") {
                tags.push(self.tree.reference(key));
            } else if key.is("EventChangeAttributes") {
                has_events = true;
                for event in self.tree.keys(key)? {
                    let keys = self.tree.keys(&event)?;
                    tags.extend(keys.iter().filter(|key| key.is("Tag")).map(|key| self.tree.reference(key)));
                    // The Default event replaces the attributes that came before it.
                    if event.is("Default") {
                        attributes = keys.into_iter().filter(is_attribute).collect();
                    }
                }
            }
        }
        let has = |attribute| attributes.iter().any(|key| key.has_value(attribute));
        // The game compares only as many letters as the class's name has.
        let class = last(&keys, "Class").map_or("", Key::value).to_ascii_lowercase();
        let is_engineer = class.starts_with("engineer");
        let has_action = last(&keys, "Action").is_some_and(|key| !key.has_value("Default"))
            || last(&keys, "InterruptAction").is_some();
        let fetches_bomb = has_action || !(is_engineer || class.starts_with("spy"));
        let teleport_where = keys.iter().filter(|key| key.is("TeleportWhere"));
        let name = ["Name", "Template", "Class"].into_iter().find_map(|name| last(&keys, name));
        Ok(Bot {
            name: name.map_or("TFBot", Key::value).into(),
            place: self.tree.place(block),
            class: CLASSES.into_iter().find(|name| class.starts_with(name)).unwrap_or(""),
            scale: last(&keys, "Scale")
                .map(Key::number)
                .filter(|&scale| scale > 0.0)
                .unwrap_or(if has("MiniBoss") { GIANT_SCALE } else { 1.0 }),
            is_aggressive: ["Aggressive", "Push", "Mobber"].into_iter().any(has),
            has_action,
            is_engineer,
            teleports: is_engineer && has("TeleportToHint"),
            seeks_nest: is_engineer && !has_action && !follows_leader,
            can_carry: fetches_bomb && (has_events || !has("IgnoreFlag")),
            teleport_where: teleport_where.map(|key| self.tree.reference(key)).collect(),
            tags,
        })
    }

    fn tank(&self, block: &Key<'a>) -> Result<Tank> {
        let keys = self.tree.expand(block)?;
        let unnamed = || Reference { name: String::new(), place: self.tree.place(block) };
        Ok(Tank {
            name: last(&keys, "Name").map_or("Tank", Key::value).into(),
            start: last(&keys, "StartingPathTrackNode").map_or_else(unnamed, |key| self.tree.reference(key)),
            killed_output: self.output(&keys, "OnKilledOutput")?,
            deployed_output: self.output(&keys, "OnBombDroppedOutput")?,
        })
    }

    /// A block keeps only the last of its outputs of one kind.
    fn output(&self, keys: &[Key<'a>], key: &'static str) -> Result<Option<MissionOutput>> {
        last(keys, key).map_or(Ok(None), |block| output(self.tree, block, key))
    }
}

/// `None` for a block with no target.
pub(super) fn output<'a>(
    tree: &Tree<'a>,
    block: &Key<'a>,
    key: &'static str,
) -> Result<Option<MissionOutput>> {
    let keys = tree.keys(block)?;
    let text = |name| last(&keys, name).map_or("", Key::value).to_owned();
    Ok(last(&keys, "Target").map(|target| MissionOutput {
        key,
        target: tree.reference(target),
        input: text("Action"),
        parameter: text("Param"),
        delay: last(&keys, "Delay").map_or(0.0, Key::number),
    }))
}

fn last<'k, 'a>(keys: &'k [Key<'a>], name: &str) -> Option<&'k Key<'a>> {
    keys.iter().rfind(|key| key.is(name))
}
