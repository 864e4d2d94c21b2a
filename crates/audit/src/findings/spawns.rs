//! Where robots appear in a stage, and whether they get from there to the hatch.

use std::collections::{BTreeMap, BTreeSet};

use navwise_core::text::printable;
use navwise_core::{Area, Direction, Team, World};
use navwise_maps::{Entity, Kind, SPAWN_SEARCH_RADIUS};

use super::{Finding, Rule, Severity, StageEvidence, called, counted, listed};
use crate::context::{is_robot_spawn, robot_spawns};
use crate::{Result, SpawnPlace};

/// TF2's attribute bit for an area that refuses robots.
const NO_SPAWNING: u32 = 0x200_0000;

pub(super) fn check(evidence: &StageEvidence, world: &World, found: &mut Vec<Finding>) -> Result<()> {
    let (map, context) = (evidence.map, evidence.context);
    if map.entities_source.is_err() {
        return Ok(());
    }
    if context.spawns.is_empty() {
        found.push(no_spawn(evidence));
    }
    found.extend(off_the_mesh(evidence));
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for place in &context.spawns {
        if let Some(area) = place.area {
            let name = map.entities[place.entity].name.to_ascii_lowercase();
            by_name.entry(name).or_default().push((place, context.area(area)?));
        }
    }
    for places in by_name.values() {
        found.extend(refused(evidence, places));
        found.extend(outside_room(evidence, places));
        if context.hatch.is_some() {
            found.extend(no_route(evidence, world, places)?);
        }
    }
    Ok(())
}

/// The places of the enabled points of one name.
type Places<'a> = [(&'a SpawnPlace, Area<'a>)];

fn no_spawn(evidence: &StageEvidence) -> Finding {
    let (severity, message, fix) = match robot_spawns(evidence.map).next() {
        None => {
            (Severity::Error, "The map has no info_player_teamspawn of team BLU.", "Add one for the robots.")
        }
        Some(_) => (
            Severity::Warning,
            "Every info_player_teamspawn of team BLU is disabled, so no robot spawns.",
            "Enable one. If a mission's output does so, audit with --mission, or name that relay with --fire.",
        ),
    };
    Finding::new(Rule::NoRobotSpawn, severity, message, fix)
}

fn off_the_mesh(evidence: &StageEvidence) -> Option<Finding> {
    let spawns = &evidence.context.spawns;
    let lost = spawns.iter().filter(|place| place.area.is_none());
    let lost: Vec<_> = lost.map(|place| &evidence.map.entities[place.entity]).collect();
    let names: BTreeSet<_> = lost.iter().map(|spawn| printable(&spawn.name)).collect();
    let message = format!(
        "No area lies within {SPAWN_SEARCH_RADIUS} units of {} of the robots' {} ({}), so no robot spawns there.",
        lost.len(),
        counted(spawns.len(), "spawn point"),
        listed(names.into_iter())
    );
    let severity = if lost.len() == spawns.len() { Severity::Error } else { Severity::Warning };
    let fix = "Extend the mesh to them, and check that the .nav is this map's.";
    Some(Finding::new(Rule::SpawnOffMesh, severity, message, fix).on(lost.first()?))
}

fn refused(evidence: &StageEvidence, places: &Places) -> Option<Finding> {
    let marked: Vec<_> = places.iter().filter(|(_, area)| area.tf_flags() & NO_SPAWNING != 0).collect();
    let &&(place, area) = marked.first()?;
    let spawn = &evidence.map.entities[place.entity];
    let (severity, effect) = match marked.len() == places.len() {
        true => (Severity::Error, "No robot spawns there, and a wave that waits for one never ends"),
        false => {
            (Severity::Warning, "The game refuses them there, so robots come late from the other points")
        }
    };
    let message = format!(
        "The game puts robots from {} of the {} of the {} on an area marked NO_SPAWNING ({}). {effect}.",
        marked.len(),
        counted(places.len(), "point"),
        called("robot spawn", &spawn.name),
        area.id()
    );
    let fix = "Look at the area and run `tf_mark NO_SPAWNING` to clear the mark, or move the spawn point.";
    Some(Finding::new(Rule::SpawnNoSpawning, severity, message, fix).on(spawn).at(place.position))
}

/// A point that stands in no room is left alone: its author meant robots to appear in the open.
fn outside_room(evidence: &StageEvidence, places: &Places) -> Option<Finding> {
    let map = evidence.map;
    let is_in_room = |point: &Entity| {
        let holds = |room: &Entity| {
            room.bounds.is_some_and(|b| b.grown(1.0).contains(point.origin)) && room.contains(point.origin)
        };
        map.of_kind(Kind::SpawnRoom).any(|room| room.enabled && holds(room))
    };
    let mut outside = places.iter().filter(|(_, area)| !evidence.context.in_blue_room[area.index()]);
    let (place, area) = outside.find(|(place, _)| is_in_room(&map.entities[place.entity]))?;
    let spawn = &map.entities[place.entity];
    let message = format!(
        "Robots from the {} appear at the centre of the nearest open area ({}), {:.0} units away and outside \
         their spawn room, where they can be shot at once.",
        called("robot spawn", &spawn.name),
        area.id(),
        spawn.origin.distance(place.position)
    );
    let fix = "Extend the mesh to the spawn point, or the func_respawnroom over that area.";
    Some(Finding::new(Rule::SpawnOutsideRoom, Severity::Warning, message, fix).on(spawn).at(place.position))
}

/// Names what is in the way: a gap in the mesh, a door, or RED's spawn room.
fn no_route(evidence: &StageEvidence, world: &World, places: &Places) -> Result<Option<Finding>> {
    let (map, context) = (evidence.map, evidence.context);
    let cut_off: Vec<_> = places.iter().filter(|(place, _)| !place.has_route).collect();
    let Some(&&(place, start)) = cut_off.first() else { return Ok(None) };
    let spawn = &map.entities[place.entity];
    let whence = format!("the {} ({})", called("robot spawn", &spawn.name), counted(cut_off.len(), "point"));
    let severity = if needs_no_route(spawn) { Severity::Warning } else { Severity::Error };
    if context.distance[start.index()].is_some() && !context.ignores_blocking {
        let room = context.walk(start).find(|area| context.in_red_room[area.index()]);
        return Ok(room.map(|area| super::rooms::red_room_in_the_way(area, &whence, severity)));
    }
    let walks = world.travel_distances(world.hatch_area().as_slice(), Direction::To, None)?;
    if walks.get(start.id()).is_none() {
        return Ok(Some(no_walk(evidence.context, spawn, &whence, severity)));
    }
    let walk: BTreeSet<_> = std::iter::successors(Some(start.id()), |&area| walks.next(area)).collect();
    let in_the_way: Vec<_> =
        map.blocks.iter().filter(|block| block.team == Team::Blue && walk.contains(&block.area)).collect();
    let Some(block) = in_the_way.iter().max_by_key(|block| walks.get(block.area).map(f32::to_bits)) else {
        let message = format!("No walk leads to the hatch from {whence} with these areas blocked.");
        let fix = "Nothing, if the robots are not meant to use this spawn while they are.";
        return Ok(Some(Finding::new(Rule::SpawnNoRoute, Severity::Warning, message, fix).on(spawn)));
    };
    Ok(Some(super::doors::in_the_way(evidence, block, &whence, severity)?))
}

/// Snipers and spies have no business at the hatch.
fn needs_no_route(spawn: &Entity) -> bool {
    let name = spawn.name.to_ascii_lowercase();
    name.contains("sniper") || name.contains("spy")
}

fn no_walk(
    context: &crate::context::AuditContext,
    spawn: &Entity,
    whence: &str,
    severity: Severity,
) -> Finding {
    let fix = format!(
        "Join its areas to the rest with nav_connect. Robots climb less than {:.0} units and drop at most {:.0}.",
        context.movement.jump_height, context.movement.max_drop
    );
    Finding::new(Rule::SpawnNoRoute, severity, format!("No walk leads to the hatch from {whence}."), fix)
        .on(spawn)
}

/// The points that no stage enables may still serve a mission, so the mesh must lead from them too.
pub(super) fn check_disabled(
    evidence: &super::Evidence,
    world: &World,
    found: &mut Vec<Finding>,
) -> Result<()> {
    let (map, Some(hatch)) = (evidence.map, world.hatch_area()) else { return Ok(()) };
    let walks = world.travel_distances(&[hatch], Direction::To, None)?;
    let mut by_name = BTreeMap::<_, Vec<_>>::new();
    for (index, spawn) in map.entities.iter().enumerate().filter(|(_, entity)| is_robot_spawn(entity)) {
        if !evidence.is_ever_enabled(index)
            && map.spawn_area(spawn.origin).is_some_and(|area| walks.get(area.id()).is_none())
        {
            by_name.entry(spawn.name.to_ascii_lowercase()).or_default().push(spawn);
        }
    }
    for spawns in by_name.values() {
        let whence = format!(
            "the {} ({})",
            called("disabled robot spawn", &spawns[0].name),
            counted(spawns.len(), "point")
        );
        found.push(no_walk(evidence.context, spawns[0], &whence, Severity::Warning));
    }
    Ok(())
}
