//! Where robots appear in a stage, and whether they get from there to the hatch.

use std::collections::{BTreeMap, BTreeSet};

use navwise_core::text::printable;
use navwise_core::{Area, AreaId, Direction, Team, TravelDistances, World};
use navwise_maps::{Block, Entity, Kind, SPAWN_SEARCH_RADIUS};

use super::{Finding, Rule, Severity, StageEvidence, called, counted, listed};
use crate::context::{is_robot_spawn, robot_spawns};
use crate::rule::rules;
use crate::{Result, SpawnPlace};

rules! {
    NO_ROBOT_SPAWN = "no_robot_spawn", Error {
        means: "BLU has no spawn point. A warning if all are disabled in a stage.",
        why: "No robot spawns.",
        fix: "Add or enable an `info_player_teamspawn` of team BLU.",
    }
    SPAWN_OFF_MESH = "spawn_off_mesh", Warning, RightMesh {
        means: "No area is within 10,000 units of a robot spawn. An error if that is so of all.",
        why: "The game puts robots on an area, so none spawns there.",
        fix: "Extend the mesh to the spawn points.",
    }
    SPAWN_NO_SPAWNING = "spawn_no_spawning", Error, RightMesh {
        means: "All points of a spawn put robots on areas marked `NO_SPAWNING`. A warning if only some do.",
        why: "The game refuses robots there, and a wave that waits for one never ends.",
        fix: "Clear the mark with `tf_mark NO_SPAWNING`, or move the spawn point.",
    }
    SPAWN_OUTSIDE_ROOM = "spawn_outside_room", Warning, RightMesh {
        means: "A spawn point is in a spawn room, but its robots appear outside it.",
        why: "They can be shot as they appear.",
        fix: "Extend the mesh to the spawn point, or the `func_respawnroom` over the area.",
    }
    SPAWN_NO_ROUTE = "spawn_no_route", Error, RightMesh {
        means: "The mesh has no walk from a robot spawn to the hatch. A warning for a disabled, sniper or spy \
            spawn, and with `--block`.",
        why: "Its robots find no path, and stay where players may be unable to kill them.",
        fix: "Join the spawn's areas to the rest with `nav_connect`.",
    }
}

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
    found.extend(by_name.values().filter_map(|places| refused(evidence, places)));
    found.extend(outside_room(evidence, &by_name.values().flatten().copied().collect::<Vec<_>>()));
    let cut_off: Vec<_> = by_name.values().flatten().copied().filter(|(place, _)| !place.has_route).collect();
    if context.hatch.is_some() && !cut_off.is_empty() {
        let unblocked = world.travel_distances(world.hatch_area().as_slice(), Direction::To, None)?;
        let mut by_obstacle = BTreeMap::<_, Vec<_>>::new();
        for (place, start) in cut_off {
            by_obstacle.entry(obstacle(evidence, &unblocked, place, start)).or_default().push((place, start));
        }
        for (obstacle, places) in by_obstacle {
            found.push(no_route(evidence, obstacle, &places)?);
        }
    }
    Ok(())
}

/// Enabled spawn points, with the areas on which their robots appear.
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
    Finding::new(Rule::NO_ROBOT_SPAWN, severity, message, fix)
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
    Some(Finding::new(Rule::SPAWN_OFF_MESH, severity, message, fix).on(lost.first()?))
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
    Some(Finding::new(Rule::SPAWN_NO_SPAWNING, severity, message, fix).on(spawn).at(place.position))
}

/// A point that stands in no room is left alone: its author meant robots to appear in the open.
fn outside_room(evidence: &StageEvidence, places: &Places) -> Option<Finding> {
    let map = evidence.map;
    let is_in_room = |point: &Entity| {
        let holds = |room: &Entity| {
            room.bounds.is_some_and(|b| b.grown(1.0).contains(point.origin)) && room.contains(point.origin)
        };
        evidence.state.enabled(Kind::SpawnRoom).any(holds)
    };
    let is_outside = |(place, area): &(&SpawnPlace, Area)| {
        !evidence.context.in_blue_room[area.index()] && is_in_room(&map.entities[place.entity])
    };
    let outside: Vec<_> = places.iter().copied().filter(is_outside).collect();
    let &(place, area) = outside.first()?;
    let spawn = &map.entities[place.entity];
    let message = format!(
        "Robots from {} appear outside their spawn room, where they can be shot at once. The game puts them at the \
         centre of the nearest open area: for the first point that is area {}, {:.0} units away.",
        describe(evidence, &outside),
        area.id(),
        spawn.origin.distance(place.position)
    );
    let fix = "Extend the mesh to the spawn points, or the func_respawnroom over those areas.";
    Some(Finding::new(Rule::SPAWN_OUTSIDE_ROOM, Severity::Warning, message, fix).on(spawn).at(place.position))
}

/// Such as `the robot spawn "spawnbot" (2 points)`.
fn describe(evidence: &StageEvidence, places: &Places) -> String {
    let names: BTreeSet<_> =
        places.iter().map(|(place, _)| &evidence.map.entities[place.entity].name).collect();
    let points = counted(places.len(), "point");
    match names.first() {
        Some(name) if names.len() == 1 => format!("the {} ({points})", called("robot spawn", name)),
        _ => format!(
            "the robot spawns {} ({points})",
            listed(names.iter().map(|name| format!("\"{}\"", printable(name))))
        ),
    }
}

/// What cuts a spawn point off from the hatch. Points with the same obstacle share a finding.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Obstacle {
    /// The mesh has no walk from the spawn of this name.
    Gap(String),
    /// The first area of RED's room on the shortest walk.
    RedRoom(Option<AreaId>),
    /// The first door, brush or mark on the walk that there would be without blocking.
    Block(Block),
    /// Areas that the user has blocked.
    ByHand,
}

fn obstacle(
    evidence: &StageEvidence,
    unblocked: &TravelDistances,
    place: &SpawnPlace,
    start: Area,
) -> Obstacle {
    let (map, context) = (evidence.map, evidence.context);
    if context.distance[start.index()].is_some() && !context.ignores_blocking {
        return Obstacle::RedRoom(
            context.walk(start).find(|area| context.in_red_room[area.index()]).map(Area::id),
        );
    }
    if unblocked.get(start.id()).is_none() {
        return Obstacle::Gap(map.entities[place.entity].name.to_ascii_lowercase());
    }
    let block_on = |area: AreaId| {
        evidence
            .state
            .blocks()
            .binary_search_by_key(&(area, Team::Blue), |block| (block.area, block.team))
            .ok()
    };
    let mut walk = std::iter::successors(Some(start.id()), |&area| unblocked.next(area));
    walk.find_map(block_on).map_or(Obstacle::ByHand, |at| Obstacle::Block(evidence.state.blocks()[at]))
}

fn no_route(evidence: &StageEvidence, obstacle: Obstacle, places: &Places) -> Result<Finding> {
    let context = evidence.context;
    let (place, start) = places[0];
    let (spawn, whence) = (&evidence.map.entities[place.entity], describe(evidence, places));
    let names =
        || places.iter().map(|(place, _)| evidence.map.entities[place.entity].name.to_ascii_lowercase());
    // Snipers and spies have no business at the hatch.
    let needs_route = names().any(|name| !name.contains("sniper") && !name.contains("spy"));
    let severity = if needs_route { Severity::Error } else { Severity::Warning };
    Ok(match obstacle {
        Obstacle::Gap(_) => no_walk(context, spawn, &whence, severity),
        Obstacle::RedRoom(_) => {
            let areas: Vec<_> =
                context.walk(start).filter(|area| context.in_red_room[area.index()]).collect();
            super::rooms::red_room_in_the_way(&areas, &whence, severity)
        }
        Obstacle::Block(block) => {
            // A flank that opens for some waves is common, but nearly every wave uses the main spawn.
            let is_main = names().any(|name| name == "spawnbot" || name.contains("main"));
            let is_flank = !is_main && context.spawns.iter().any(|place| place.has_route);
            super::doors::in_the_way(evidence, &block, &whence, severity, is_flank)?
        }
        Obstacle::ByHand => {
            let message = format!("No walk leads to the hatch from {whence} with these areas blocked.");
            let fix = "Nothing, if the robots are not meant to spawn there while they are.";
            Finding::new(Rule::SPAWN_NO_ROUTE, Severity::Warning, message, fix).on(spawn)
        }
    })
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
    Finding::new(Rule::SPAWN_NO_ROUTE, severity, format!("No walk leads to the hatch from {whence}."), fix)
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
            && evidence
                .context
                .state
                .spawn_area(spawn.origin)
                .is_some_and(|area| walks.get(area.id()).is_none())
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
