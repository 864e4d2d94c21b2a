//! Doors and brushes that cut robots off from the hatch.

use navwise_maps::Block;

use super::{Finding, Rule, Severity, StageEvidence, called};
use crate::Result;
use crate::rule::rules;

rules! {
    ROUTE_BLOCKED = "route_blocked", Error, RightMesh {
        means: "A door, brush or mark cuts a spawn off from the hatch, or a door has opened with no \
            `RecomputeBlockers` after it. A warning if an output that has not fired opens it, and a note if that \
            spawn is only a flank.",
        why: "Robots from that spawn find no path.",
        fix: "Open it before they come, then send `RecomputeBlockers` to a `tf_point_nav_interface`.",
    }
}

const RECOMPUTE: &str = "send RecomputeBlockers to a tf_point_nav_interface";

/// `severity` holds for a way that nothing ever opens.
pub(super) fn in_the_way(
    evidence: &StageEvidence,
    block: &Block,
    whence: &str,
    severity: Severity,
    is_flank: bool,
) -> Result<Finding> {
    let effect =
        format!("blocks area {} for the robots, so no walk leads to the hatch from {whence}", block.area);
    let center = evidence.context.area(block.area)?.center();
    let Some(index) = block.by else {
        let fix = "Look at the area and clear its one-way or point-capture mark with tf_mark.";
        return Ok(Finding::new(Rule::ROUTE_BLOCKED, severity, format!("A mark in the mesh {effect}."), fix)
            .at(center));
    };
    let (run, entity) = (evidence.state.run(), &evidence.map.entities[index]);
    let name = called(&entity.class, &entity.name);
    let is_door = entity.class.starts_with("func_door");
    let keeps_red_out =
        evidence.state.blocks().iter().any(|other| other.area == block.area && other.team != block.team);
    let openers: &[&str] = if is_door { &["Open", "Toggle", "Kill"] } else { &["Disable", "Toggle", "Kill"] };
    let (severity, message, fix) = if is_door && !keeps_red_out {
        (
            severity,
            format!("The {name} has a trigger with a filter for RED. It {effect}."),
            "Remove the filter, or mark the area with `tf_mark DOOR_NEVER_BLOCKS`.".into(),
        )
    } else if run.is_open(index) || !run.is_enabled(index) && entity.number("Solidity") != 2.0 {
        (
            severity,
            format!(
                "The {name} has opened, but the game has not recomputed the mesh since. It still {effect}."
            ),
            format!("After opening it, {RECOMPUTE}."),
        )
    } else if run.receives(index, openers) {
        (
            if is_flank { Severity::Note } else { Severity::Warning },
            format!("Until map logic opens it, the {name} {effect}."),
            format!(
                "Before robots use that spawn, open it and {RECOMPUTE}. To audit that state, give --fire."
            ),
        )
    } else if is_door {
        (
            severity,
            format!("The {name} is closed, has no trigger_multiple, and no output opens it. It {effect}."),
            format!(
                "Put an enabled trigger_multiple over it that opens it, or open it as the wave starts and {RECOMPUTE}."
            ),
        )
    } else {
        (
            severity,
            format!("The solid {name} {effect}."),
            "Move it off the area or make it never solid. If robots can walk past it, split the area with nav_split.".into(),
        )
    };
    Ok(Finding::new(Rule::ROUTE_BLOCKED, severity, message, fix).on(entity).at(center))
}
