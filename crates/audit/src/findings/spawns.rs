//! The robots' spawn points.

use navwise_core::text::printable;
use navwise_core::{Metric, World};
use navwise_maps::Entity;

use super::{Evidence, Finding, Rule, Severity, called, counted, listed};
use crate::Result;
use crate::ground::{area_at, robot_spawns};

pub(super) fn check(evidence: &Evidence, world: &World, found: &mut Vec<Finding>) -> Result<()> {
    let map = evidence.map;
    if map.entities_source.is_err() {
        return Ok(());
    }
    if !robot_spawns(map).any(|spawn| spawn.enabled) {
        let (severity, message, fix) = match robot_spawns(map).next() {
            None => (
                Severity::Error,
                "The map has no info_player_teamspawn of team BLU.",
                "Add one for the robots.",
            ),
            Some(_) => (
                Severity::Warning,
                "Every info_player_teamspawn of team BLU is disabled.",
                "If map logic enables them, name them with --enable.",
            ),
        };
        found.push(Finding::new(Rule::NoRobotSpawn, severity, message, fix));
    }
    let (mut off_mesh, mut cut_off) = (Vec::new(), Vec::new());
    for spawn in robot_spawns(map) {
        match area_at(map, world, spawn.origin)? {
            None => off_mesh.push(spawn),
            Some(area) if world.distance(area.id(), Metric::Route)?.is_none() => cut_off.push(spawn),
            Some(_) => {}
        }
    }
    found.extend(off_the_mesh(evidence, &off_mesh));
    if world.hatch_area().is_some() {
        cut_off.sort_by_key(|spawn| (&spawn.name, !spawn.enabled));
        found.extend(cut_off.chunk_by(|a, b| a.name == b.name).map(|spawns| no_route(evidence, spawns)));
    }
    Ok(())
}

/// One finding for all, as Valve's own maps start many robots far from the mesh.
fn off_the_mesh(evidence: &Evidence, spawns: &[&Entity]) -> Option<Finding> {
    let (first, all) = (spawns.first()?, robot_spawns(evidence.map).count());
    let mut names: Vec<_> = spawns.iter().map(|spawn| printable(&spawn.name)).collect();
    names.sort();
    names.dedup();
    let message = format!(
        "No area lies within {:.0} units of {} of the robots' {} ({}). A robot finds no path until it stands on \
         the mesh, and the bomb route leaves these points out.",
        evidence.ground.movement.area_search_radius,
        spawns.len(),
        counted(all, "spawn point"),
        listed(names.into_iter())
    );
    let (severity, fix) = if spawns.len() == all {
        (Severity::Error, "Extend the mesh to them, and check that the .nav is this map's.")
    } else {
        (Severity::Note, "Unless robots fall, slide or are teleported onto the mesh, extend it to them.")
    };
    Some(Finding::new(Rule::SpawnOffMesh, severity, message, fix).on(first))
}

/// `spawns` share a name, and an enabled one comes first.
fn no_route(evidence: &Evidence, spawns: &[&Entity]) -> Finding {
    let (spawn, is_staged) = (spawns[0], !evidence.map.blocked.is_empty());
    // Snipers and spies have no business at the hatch, and gates open.
    let name = spawn.name.to_ascii_lowercase();
    let may_be_meant = is_staged || !spawn.enabled || name.contains("sniper") || name.contains("spy");
    let message = format!(
        "No walk leads to the hatch from the {} ({}){}.",
        called("robot spawn", &spawn.name),
        counted(spawns.len(), "point"),
        if is_staged { " with these areas blocked" } else { "" }
    );
    let fix = format!(
        "Join its areas to the rest with nav_connect. Robots climb less than {:.0} units and drop at most {:.0}.",
        evidence.ground.movement.jump_height, evidence.ground.movement.max_drop
    );
    let severity = if may_be_meant { Severity::Warning } else { Severity::Error };
    Finding::new(Rule::SpawnNoRoute, severity, message, fix).on(spawn)
}
