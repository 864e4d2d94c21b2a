//! Brush entities that steer or stop bots.

use navwise_core::text::printable;
use navwise_maps::{Entity, Kind};

use super::{Evidence, Finding, Rule, Severity, called};
use crate::context::AuditContext;
use crate::mesh::filters::named;
use crate::mesh::robots::sends_bots;
use crate::rule::rules;

rules! {
    AVOID_NO_TAGS = "avoid_no_tags", Warning, AnyMode {
        means: "A `func_nav_avoid` or `func_nav_prefer` has no tags.",
        why: "No bot heeds it.",
        fix: "Set its tags, such as `common bomb_carrier`.",
    }
    AVOID_NO_AREAS = "avoid_no_areas", Warning, AnyMode, RightMesh {
        means: "A `func_nav_avoid` or `func_nav_prefer` holds no area's centre.",
        why: "It does nothing.",
        fix: "Enlarge it, or split the areas under it with `nav_split`.",
    }
    PREREQUISITE_NO_TARGET = "prerequisite_no_target", Warning, AnyMode {
        means: "A `func_nav_prerequisite` is to send bots to an entity that the map does not have.",
        why: "Bots go on as if it were not there.",
        fix: "Set its `Entity` to the name of the place to go to.",
    }
    BLOCKER_TEAM = "blocker_team", Warning, AnyMode {
        means: "A `func_nav_blocker` has team -1.",
        why: "In TF2 that blocks nobody.",
        fix: "Set `teamToBlock` to -2 for everyone, 2 for RED or 3 for BLU.",
    }
}

/// A volume that floats less than this over an area's centre was meant to hold it.
const HOVER: f32 = 72.0;

pub(super) fn check(evidence: &Evidence, found: &mut Vec<Finding>) {
    for entity in &evidence.map.entities {
        match entity.kind {
            Kind::NavAvoid | Kind::NavPrefer if entity.tags.is_empty() => found.push(no_tags(entity)),
            Kind::NavBlocker if entity.team == -1 => found.push(blocks_nobody(entity)),
            _ if sends_bots(entity) => found.extend(no_target(entity, &evidence.map.entities)),
            _ => {}
        }
    }
    let empty = evidence.volumes.iter().filter(|volume| volume.areas.is_empty());
    found.extend(empty.map(|volume| no_areas(evidence.context, &evidence.map.entities[volume.entity])));
}

fn no_tags(volume: &Entity) -> Finding {
    let message =
        format!("The {} has no tags, so no bot heeds it.", called(volume.kind.class(), &volume.name));
    let fix = "Set its tags, such as \"common bomb_carrier\".";
    Finding::new(Rule::AVOID_NO_TAGS, Severity::Warning, message, fix).on(volume)
}

fn no_areas(context: &AuditContext, volume: &Entity) -> Finding {
    let name = called(volume.kind.class(), &volume.name);
    let message = format!("The {name} holds no area's centre, so it does nothing.");
    let hover = volume.bounds.and_then(|bounds| {
        let centers = context.areas.iter().map(|area| area.center());
        let under = centers.filter(|center| bounds.contains(center.with_z(bounds.min.z)));
        under.map(|center| bounds.min.z - center.z).filter(|gap| (0.0..HOVER).contains(gap)).reduce(f32::min)
    });
    let fix = match hover {
        Some(gap) => {
            format!(
                "If it is meant for the floor under it, extend it down by {:.0} units or more.",
                gap.floor() + 1.0
            )
        }
        None => "Enlarge it, or split the areas under it with nav_split, until it holds a centre.".into(),
    };
    Finding::new(Rule::AVOID_NO_AREAS, Severity::Warning, message, fix).on(volume)
}

fn no_target(prerequisite: &Entity, entities: &[Entity]) -> Option<Finding> {
    let (rule, target) = (Rule::PREREQUISITE_NO_TARGET, prerequisite.key("Entity"));
    let message = format!(
        "The {} sends bots to \"{}\", and no entity has that name. They go on as if it were not there.",
        called(&prerequisite.class, &prerequisite.name),
        printable(target)
    );
    named(entities, target)
        .is_none()
        .then(|| Finding::new(rule, Severity::Warning, message, rule.fix()).on(prerequisite))
}

fn blocks_nobody(blocker: &Entity) -> Finding {
    let message = format!(
        "The {} has teamToBlock -1, which blocks neither team in TF2.",
        called(blocker.kind.class(), &blocker.name)
    );
    let fix = "Set teamToBlock to -2 for everyone, 2 for RED or 3 for BLU.";
    Finding::new(Rule::BLOCKER_TEAM, Severity::Warning, message, fix).on(blocker)
}
