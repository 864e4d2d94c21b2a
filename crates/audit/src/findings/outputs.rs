//! Outputs that were meant for a navigation entity, and reach nothing.

use std::collections::{BTreeMap, BTreeSet};

use navwise_core::text::printable;
use navwise_maps::{Entity, Kind, Output};

use super::{Evidence, Finding, Rule, Severity, called, counted};
use crate::rule::rules;
use crate::words::likely_meant;

rules! {
    OUTPUT_NO_TARGET = "output_no_target", Warning {
        means: "An output names a navigation entity that does not exist, judged by its input, its name or a \
            similar name. A note if it only disables, and no similar name exists.",
        why: "The nest, spawn, door or bomb path that it was to switch stays as it is.",
        fix: "Correct the name, or remove the output.",
    }
}

/// Inputs that only navigation entities have.
const OWN_INPUTS: [&str; 6] = [
    "RecomputeBlockers",
    "BlockNav",
    "UnblockNav",
    "ForceReset",
    "ForceResetSilent",
    "ForceResetAndDisableSilent",
];
/// Parts of the names that mappers give to navigation entities.
const NAME_PARTS: [&str; 6] = ["nav_avoid", "nav_prefer", "spawnbot", "nest", "capturezone", "bot_hint"];
/// Each missing name is compared with every navigation entity's. Real maps have twenty.
const MAX_COMPARED: usize = 200;

pub(super) fn check(evidence: &Evidence, found: &mut Vec<Finding>) {
    let entities = &evidence.map.entities;
    let names = entities.iter().map(|entity| entity.name.to_ascii_lowercase());
    let mut known: BTreeSet<_> = entities.iter().map(|entity| &*entity.class).collect();
    let names: Vec<_> = names.collect();
    known.extend(names.iter().map(String::as_str));
    let mut missing = BTreeMap::<_, Vec<(&Entity, &Output)>>::new();
    for sender in entities {
        for output in
            sender.outputs.iter().filter(|output| !output.target.starts_with('!') && switches(output))
        {
            let target = output.target.to_ascii_lowercase();
            let exists = match target.split_once('*') {
                Some((prefix, _)) => {
                    known.range(prefix..).next().is_some_and(|name| name.starts_with(prefix))
                }
                None => known.contains(target.as_str()),
            };
            if !exists {
                missing.entry(target).or_default().push((sender, output));
            }
        }
    }
    let outputs = entities.iter().flat_map(|sender| sender.outputs.iter());
    let targets: BTreeSet<_> = outputs.map(|output| output.target.to_ascii_lowercase()).collect();
    for (number, (target, uses)) in missing.iter().enumerate() {
        let is_meant = |(entity, name): &(&Entity, &String)| {
            if !is(uses[0].1, &["Trigger"]) {
                return is_slip(target, name) && is_navigation(entity);
            }
            // A relay that no output names is the more likely to be meant, so its name may differ more.
            let is_unused_twin = || {
                !entity.outputs.is_empty()
                    && !targets.contains(*name)
                    && likely_meant(target, [name.as_str()]).is_some()
            };
            (is_slip(target, name) || is_unused_twin()) && switches_navigation(entity, entities)
        };
        let meant = (number < MAX_COMPARED).then(|| entities.iter().zip(&names).find(is_meant)).flatten();
        found.extend(dangling(target, uses, meant.map(|(entity, _)| entity)));
    }
}

fn is(output: &Output, inputs: &[&str]) -> bool {
    inputs.iter().any(|input| input.eq_ignore_ascii_case(&output.input))
}

fn switches(output: &Output) -> bool {
    is(output, &["Enable", "Disable", "Toggle", "Trigger", "Open", "Close"]) || is(output, &OWN_INPUTS)
}

fn is_navigation(entity: &Entity) -> bool {
    use Kind::*;
    matches!(
        entity.kind,
        Nest | Bomb | CaptureZone | SpawnRoom | SpawnPoint | NavAvoid | NavPrefer | NavBlocker
    ) || entity.class.starts_with("func_door")
        || &*entity.class == "tf_point_nav_interface"
}

fn switches_navigation(relay: &Entity, entities: &[Entity]) -> bool {
    let targets: BTreeSet<_> =
        relay.outputs.iter().map(|output| output.target.to_ascii_lowercase()).collect();
    entities.iter().any(|entity| is_navigation(entity) && targets.contains(&entity.name.to_ascii_lowercase()))
}

/// Whether two names differ in one place only, by at most two characters.
fn is_slip(a: &str, b: &str) -> bool {
    let start = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let (rest_a, rest_b) = (&a.as_bytes()[start..], &b.as_bytes()[start..]);
    let end = rest_a.iter().rev().zip(rest_b.iter().rev()).take_while(|(a, b)| a == b).count();
    start + end >= 3 && rest_a.len().max(rest_b.len()) - end <= 2
}

fn dangling(target: &str, uses: &[(&Entity, &Output)], meant: Option<&Entity>) -> Option<Finding> {
    let has_own_input = uses.iter().any(|(_, output)| is(output, &OWN_INPUTS));
    let is_named_so = NAME_PARTS.iter().any(|part| target.contains(part));
    if !has_own_input && !is_named_so && meant.is_none() {
        return None;
    }
    // In a numbered row, a name that the sender already uses shows the kind of entity, but was not the one meant.
    let is_used = |entity: &&Entity| {
        uses[0].0.outputs.iter().any(|output| output.target.eq_ignore_ascii_case(&entity.name))
    };
    let meant = meant.filter(|entity| !is_used(entity));
    // Switching off what does not exist changes nothing, unless something that exists was meant.
    let wanted = uses.iter().find(|(_, output)| !is(output, &["Disable", "Close"]));
    let severity = if wanted.is_some() || meant.is_some() { Severity::Warning } else { Severity::Note };
    let (sender, output) = wanted.unwrap_or(&uses[0]);
    let message = format!(
        "No entity is named \"{}\", so the {} that the {} sends it does nothing ({} in all).",
        printable(&output.target),
        printable(&output.input),
        called(&printable(&sender.class), &sender.name),
        counted(uses.len(), "output")
    );
    let fix = match meant {
        Some(entity) => format!(
            "Did you mean the {}? If the entity was deleted, remove the outputs.",
            called(&entity.class, &entity.name)
        ),
        None => {
            "Add the entity or correct the name. If it was deleted on purpose, remove the outputs.".into()
        }
    };
    let finding = Finding::new(Rule::OUTPUT_NO_TARGET, severity, message, fix).at(sender.position());
    Some(Finding { entity: Some(output.target.clone()), ..finding })
}
