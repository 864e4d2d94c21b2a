//! The teams' spawn rooms.

use navwise_core::{Area, Vec3};
use navwise_maps::Kind;

use super::{Finding, Rule, Severity, StageEvidence, counted, listed};
use crate::context::robot_spawns;
use crate::rule::rules;

rules! {
    NO_ROBOT_ROOM = "no_robot_room", Warning, RightMesh {
        means: "No area is in a robot spawn room.",
        why: "Robots can be shot as they appear, and the game marks no legal place for a dropped bomb.",
        fix: "Put an enabled `func_respawnroom` around the robots' spawn points.",
    }
    RED_ROOM_ON_ROUTE = "red_room_on_route", Error, RightMesh {
        means: "Every walk from a spawn to the hatch crosses areas of RED's spawn room.",
        why: "Robots never path through that room.",
        fix: "Pull the `func_respawnroom` back, or cut the areas at its edge with `nav_split`.",
    }
    RED_ROOM_LEAK = "red_room_leak", Warning, RightMesh {
        means: "RED's room holds a corner of an area whose centre is over 80 units outside it.",
        why: "Robots keep off that open ground, and may fail to fetch a bomb that falls there.",
        fix: "Pull the `func_respawnroom` back, or cut the area at its edge with `nav_split`.",
    }
}

/// The area in front of each door has a corner in the room. One whose centre is this far out holds open ground.
const FAR_OUT: f32 = 80.0;
const SPLIT: &str = "The game gives a room each area of which it holds the centre or a corner. Pull the \
    func_respawnroom back from those corners, or cut the area at the room's edge with nav_split.";

pub(super) fn check(evidence: &StageEvidence, found: &mut Vec<Finding>) {
    let (map, context) = (evidence.map, evidence.context);
    let has_shapes = map.of_kind(Kind::SpawnRoom).all(|room| room.bounds.is_some());
    if let Some(spawn) = robot_spawns(map).next().filter(|_| {
        has_shapes
            && context.spawns.iter().any(|place| place.area.is_some())
            && !context.in_blue_room.contains(&true)
    }) {
        let message = "No area is in a robot spawn room. Robots can be shot as they appear, and the game marks no \
            place where a bomb may be dropped, so it never moves one back from where robots cannot reach it.";
        let fix = "Put an enabled func_respawnroom around the robots' spawn points and the areas under them.";
        found.push(Finding::new(Rule::NO_ROBOT_ROOM, Severity::Warning, message, fix).at(spawn.origin));
    }
    if !found.iter().any(|finding| finding.rule == Rule::RED_ROOM_ON_ROUTE) {
        found.extend(leak(evidence));
    }
}

/// `areas` are RED's on the shortest walk, and not empty.
pub(super) fn red_room_in_the_way(areas: &[Area], whence: &str, severity: Severity) -> Finding {
    let message = format!(
        "Robots never path through RED's spawn room, and every walk to the hatch from {whence} crosses it. On the \
         shortest, the game counts {} ({}) as that room.",
        counted(areas.len(), "area"),
        listed(areas.iter().map(|area| area.id().to_string()))
    );
    Finding::new(Rule::RED_ROOM_ON_ROUTE, severity, message, SPLIT).at(areas[0].center())
}

fn leak(evidence: &StageEvidence) -> Option<Finding> {
    let context = evidence.context;
    let rooms: Vec<_> = evidence.state.enabled(Kind::SpawnRoom).collect();
    let is_far_out = |area: &Area| {
        let center = area.center() + Vec3::Z * context.movement.step_height;
        let gaps = rooms.iter().flat_map(|room| &room.solids).map(|solid| {
            solid.planes.iter().map(|plane| plane.normal.dot(center) - plane.distance).fold(0.0, f32::max)
        });
        gaps.fold(f32::INFINITY, f32::min) > FAR_OUT
    };
    let far_out: Vec<_> = context
        .areas
        .iter()
        .copied()
        .filter(|area| context.in_red_room[area.index()] && is_far_out(area))
        .collect();
    far_out.first()?;
    let reached = context.reach(&context.starts, |area| context.is_open(area));
    let mut beside = vec![false; reached.len()];
    for &area in context.areas.iter().filter(|area| reached[area.index()]) {
        context.ways(area).for_each(|link| beside[link.to.index()] = true);
    }
    let leaked: Vec<_> = far_out.into_iter().filter(|area| beside[area.index()]).collect();
    let message = format!(
        "RED's spawn room holds only corners of {} on the battlefield ({}), but the game counts all of that ground \
         as the room. Robots never path onto it, and may fail to fetch a bomb that falls there.",
        counted(leaked.len(), "area"),
        listed(leaked.iter().map(|area| area.id().to_string()))
    );
    Some(Finding::new(Rule::RED_ROOM_LEAK, Severity::Warning, message, SPLIT).at(leaked.first()?.center()))
}
