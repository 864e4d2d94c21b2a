//! Reads waves and the other blocks that spawn robots.

use super::spawners::SpawnerReader;
use super::tree::{Key, last, number};
use super::vocabulary as known;
use super::{Misread, Populator, Support, Wave, WaveSpawn};
use crate::error::{Result, refuse};
use crate::limits::{MAX_BLOCKS, MAX_WAVE_SPAWNS};

pub(super) fn waves(reader: &mut SpawnerReader) -> Result<Vec<Wave>> {
    let blocks = reader.tree.top("Wave");
    if blocks.len() > MAX_BLOCKS {
        refuse!("the mission has more waves than the limit of {MAX_BLOCKS}");
    }
    if blocks.iter().flat_map(Key::children).filter(|key| key.is("WaveSpawn")).count() > MAX_WAVE_SPAWNS {
        refuse!("the mission has more WaveSpawns than the limit of {MAX_WAVE_SPAWNS}");
    }
    blocks.iter().map(|block| wave(reader, block)).collect()
}

fn wave<'a>(reader: &mut SpawnerReader<'_, 'a>, block: &Key<'a>) -> Result<Wave> {
    let (tree, keys) = (reader.tree, reader.tree.keys(block)?);
    let named = |name| keys.iter().filter(move |key| key.is(name));
    if named("WaveSpawn").count() > MAX_BLOCKS {
        refuse!("a wave has more WaveSpawns than the limit of {MAX_BLOCKS}");
    }
    let unknown = keys.iter().filter(|key| !tree.knows(&known::WAVE, key.name()) && !key.is("Wave"));
    let holds_spawner =
        |key: &&Key| key.children().any(|key| known::SPAWNERS.is_extended(key.name()).is_some());
    let (misspelt, ignored): (Vec<_>, Vec<_>) = unknown.partition(holds_spawner);
    let misread = |key: &Key| tree.misread(key, key.name(), &[&known::WAVE]);
    reader.ignored_keys.extend(ignored.into_iter().map(misread));
    Ok(Wave {
        place: tree.place(block),
        init_output: reader.output(&keys, "InitWaveOutput")?,
        start_output: reader.output(&keys, "StartWaveOutput")?,
        done_output: reader.output(&keys, "DoneOutput")?,
        spawns: named("WaveSpawn").map(|key| wave_spawn(reader, key)).collect::<Result<_>>()?,
        templates: reader.templates.placed(named("SpawnTemplate"))?,
        misspelt: misspelt.into_iter().map(misread).collect(),
        has_boss: named("HalloweenBoss").next().is_some(),
    })
}

fn wave_spawn<'a>(reader: &mut SpawnerReader<'_, 'a>, block: &Key<'a>) -> Result<WaveSpawn> {
    let keys = reader.tree.expand(block)?;
    let text = |name| last(&keys, name).map_or("", Key::value).to_owned();
    let count = |name, default| number(&keys, name).map_or(default, |number| number as i32);
    // Of the two keys for an interval, the game keeps the kind that first sets one.
    let (mut interval, mut waits_for_deaths) = (0.0, false);
    for key in &keys {
        if key.is("WaitBetweenSpawns") && (interval == 0.0 || !waits_for_deaths) {
            interval = key.number();
        } else if key.is("WaitBetweenSpawnsAfterDeath") && interval == 0.0 {
            (interval, waits_for_deaths) = (key.number(), true);
        }
    }
    let announces = |key: &Key| {
        let ending = key.name().get(key.name().len().saturating_sub(5)..).unwrap_or("");
        ending.eq_ignore_ascii_case("Sound") || ending.eq_ignore_ascii_case("ssage")
    };
    Ok(WaveSpawn {
        name: text("Name"),
        place: reader.tree.place(block),
        robots: reader.robots(block, &keys, &known::WAVE_SPAWN)?,
        total_count: count("TotalCount", 0),
        currency: count("TotalCurrency", 0).max(0),
        delay: number(&keys, "WaitBeforeStarting").unwrap_or(0.0),
        interval,
        waits_for_deaths,
        starts_disabled: last(&keys, "StartDisabled").is_some(),
        announces: keys.iter().any(announces),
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
        start_output: reader.output(&keys, "StartWaveOutput")?,
        first_output: reader.output(&keys, "FirstSpawnOutput")?,
        last_output: reader.output(&keys, "LastSpawnOutput")?,
        done_output: reader.output(&keys, "DoneOutput")?,
    })
}

/// The words for which the game refuses the whole mission are added to `refusals`.
pub(super) fn populators(reader: &mut SpawnerReader, refusals: &mut Vec<Misread>) -> Result<Vec<Populator>> {
    let (tree, mut populators) = (reader.tree, Vec::new());
    let kinds = [
        ("Mission", &known::MISSION),
        ("PeriodicSpawn", &known::PERIODIC_SPAWN),
        ("RandomPlacement", &known::RANDOM_PLACEMENT),
    ];
    for (key, own) in kinds {
        for block in tree.top(key) {
            if populators.len() == MAX_BLOCKS {
                refuse!("the mission has more Mission blocks than the limit of {MAX_BLOCKS}");
            }
            let keys = tree.keys(&block)?;
            let count = |name, default| number(&keys, name).map_or(default, |number| number as i32);
            let first = i64::from(count("BeginAtWave", 1));
            let mut robots = reader.robots(&block, &keys, own)?;
            robots.is_relative |= key == "RandomPlacement";
            let objective = last(&keys, "Objective").filter(|_| key == "Mission");
            let unknown = objective.filter(|key| !tree.knows(&known::OBJECTIVES, key.value()));
            refusals.extend(unknown.map(|key| tree.misread(key, key.value(), &[&known::OBJECTIVES])));
            let when = last(&keys, "When").filter(|_| key == "PeriodicSpawn");
            let unknown =
                when.into_iter().flat_map(Key::children).find(|key| !tree.knows(&known::WHEN, key.name()));
            refusals.extend(unknown.map(|key| tree.misread(&key, key.name(), &[&known::WHEN])));
            populators.push(Populator {
                key,
                place: tree.place(&block),
                waves: first..first + i64::from(count("RunForThisManyWaves", i32::MAX)),
                objective: objective.map_or("", Key::value).to_ascii_lowercase(),
                count: count("DesiredCount", (key == "PeriodicSpawn").into()),
                delay: number(&keys, "InitialCooldown").unwrap_or(0.0),
                cooldown: if key == "Mission" {
                    number(&keys, "CooldownTime").unwrap_or(0.0)
                } else {
                    period(when)
                },
                robots,
            });
        }
    }
    Ok(populators)
}

/// The mean seconds between the spawns of a `PeriodicSpawn`.
fn period(when: Option<&Key>) -> f32 {
    const DEFAULT: f32 = 30.0;
    when.map_or(DEFAULT, |when| {
        let bound = |name| when.child(name).map_or(DEFAULT, |key| key.number());
        if when.is_block() { (bound("MinInterval") + bound("MaxInterval")) / 2.0 } else { when.number() }
    })
}
