//! What a mission asks of the map.

use navwise_core::text::printable;
use navwise_core::{HintKind, World};
use navwise_maps::{Kind, Mission, MissionEngineer};

use super::names::has_hint;
use super::{Evidence, Finding, Rule, Severity, counted, listed};
use crate::Result;

pub(super) fn check(evidence: &Evidence, world: &World, found: &mut Vec<Finding>) -> Result<()> {
    let Some(mission) = evidence.mission else { return Ok(()) };
    for base in &mission.missing_bases {
        let message = format!("{base}. Engineers from its templates are not checked.");
        let fix = "Name the game's tf folder with --game-dir.";
        found.push(Finding::new(Rule::BaseNotFound, Severity::Note, message, fix));
    }
    for note in &mission.notes {
        let fix = "Correct the mission, unless a #base file that was not found explains it.";
        found.push(Finding::new(
            Rule::MissionSyntax,
            Severity::Note,
            format!("In the mission: {note}."),
            fix,
        ));
    }
    if evidence.map.entities_source.is_ok() {
        found.extend(no_nest(evidence, world, mission));
        found.extend(no_teleporter_hint(evidence, world, mission)?);
    }
    Ok(())
}

/// Such as `3 engineers (the first is "Tex", wave.pop line 12)`.
fn describe(mission: &Mission, what: &str, wanted: impl Fn(&MissionEngineer) -> bool) -> Option<String> {
    // The game asks for a nest for no other class, even one that has TeleportToHint.
    let mut engineers = mission.engineers.iter().filter(|engineer| engineer.is_engineer && wanted(engineer));
    let MissionEngineer { name, file, line, .. } = engineers.next()?;
    Some(format!("{} (first \"{name}\", {file} line {line})", counted(1 + engineers.count(), what)))
}

fn no_nest(evidence: &Evidence, world: &World, mission: &Mission) -> Option<Finding> {
    // A disabled nest may be the one that map logic opens for this mission.
    let may_serve =
        evidence.stock.chosen.contains(&true) || world.nests().iter().any(|nest| nest.state.disabled);
    if may_serve || mission.own_nests > 0 {
        return None;
    }
    let lack = if world.nests().is_empty() {
        "the map has no nests"
    } else {
        "the game never picks any of the nests"
    };
    let (severity, message) = match describe(mission, "teleporting engineer", |engineer| engineer.teleports) {
        Some(who) => (
            Severity::Error,
            format!(
                "The mission has {who}, but {lack}. They never spawn, and a wave that waits for them never ends."
            ),
        ),
        None => {
            let who = describe(mission, "engineer", |_| world.nests().is_empty())?;
            (Severity::Warning, format!("The mission has {who}, but {lack}. They stand idle."))
        }
    };
    let fix = "Add nests where `navwise tune` suggests, or take the engineers out of the mission.";
    Some(if mission.runs_script_files {
        let fix = format!(
            "The mission runs scripts that were not read: check that they create nests. If not: {fix}"
        );
        Finding::new(Rule::MissionNoNest, Severity::Warning, message, fix)
    } else {
        Finding::new(Rule::MissionNoNest, severity, message, fix)
    })
}

fn no_teleporter_hint(evidence: &Evidence, world: &World, mission: &Mission) -> Result<Option<Finding>> {
    let mut lacking = Vec::new();
    for (index, nest) in evidence.map.of_kind(Kind::Nest).enumerate() {
        if !has_hint(world, index, HintKind::Teleporter)? {
            lacking.push(nest);
        }
    }
    let who = describe(mission, "engineer", |engineer| engineer.builds_teleporter);
    let (Some(who), Some(first), 0) = (who, lacking.first(), mission.own_teleporter_hints) else {
        return Ok(None);
    };
    let message = format!(
        "The mission asks a teleporter of {who}, but none is built at {} of the {}, for want of a teleporter \
         hint: {}.",
        lacking.len(),
        counted(world.nests().len(), "nest"),
        listed(lacking.iter().map(|nest| printable(&nest.name)))
    );
    let fix =
        "Place a bot_hint_teleporter_exit with each nest's name, or remove TeleportWhere from the mission.";
    Ok(Some(Finding::new(Rule::MissionNoTeleporterHint, Severity::Warning, message, fix).on(first)))
}
