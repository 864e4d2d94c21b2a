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
    BLUE_ROOM_LEAK = "blue_room_leak", Warning, RightMesh {
        means: "The robots' room holds a corner of an area that they walk over, whose centre is over 200 units outside \
            it.",
        why: "A robot cannot be hurt anywhere on that area, although players can reach it.",
        fix: "Pull the `func_respawnroom` back, or cut the area at its edge with `nav_split`.",
    }
}

/// The area in front of each door has a corner in the room. One whose centre is this far out holds open ground.
const FAR_OUT: f32 = 80.0;
/// Robots leave their room by a drop, and players expect them to be invulnerable for a few steps after it.
const FAR_OUT_OF_BLUE: f32 = 200.0;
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
        found.extend(red_leak(evidence));
    }
    found.extend(blue_leak(evidence));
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

/// How far a point of the floor lies outside every enabled spawn room.
fn outside_rooms(evidence: &StageEvidence, floor: Vec3) -> f32 {
    let point = floor + Vec3::Z * evidence.context.movement.step_height;
    let gaps = evidence.state.enabled(Kind::SpawnRoom).flat_map(|room| &room.solids).map(|solid| {
        solid.planes.iter().map(|plane| plane.normal.dot(point) - plane.distance).fold(0.0, f32::max)
    });
    gaps.fold(f32::INFINITY, f32::min)
}

/// The areas of a room whose centre lies far outside it, and that robots walk onto or up to.
fn leaked<'a>(evidence: &StageEvidence<'a>, in_room: &[bool], far_out: f32) -> Vec<Area<'a>> {
    let context = evidence.context;
    let is_far_out = |area: &&Area| in_room[area.index()] && outside_rooms(evidence, area.center()) > far_out;
    let mut leaked: Vec<_> = context.areas.iter().filter(is_far_out).copied().collect();
    if !leaked.is_empty() {
        let mut is_met = context.reach(&context.starts, |area| context.is_open(area));
        let reached: Vec<_> = context.areas.iter().filter(|area| is_met[area.index()]).collect();
        reached
            .into_iter()
            .flat_map(|&area| context.ways(area))
            .for_each(|link| is_met[link.to.index()] = true);
        leaked.retain(|area| is_met[area.index()]);
    }
    leaked
}

fn blue_leak(evidence: &StageEvidence) -> Option<Finding> {
    let leaked = leaked(evidence, &evidence.context.in_blue_room, FAR_OUT_OF_BLUE);
    let reach = |area: &Area| area.quad().corners().map(|corner| outside_rooms(evidence, corner));
    let message = format!(
        "The robots' spawn room holds only corners of {} ({}), but the game counts all of that ground as the room. \
         Robots cannot be hurt there, up to {:.0} units outside it.",
        counted(leaked.len(), "area"),
        listed(leaked.iter().map(|area| area.id().to_string())),
        leaked.iter().flat_map(reach).fold(0.0, f32::max)
    );
    leak(Rule::BLUE_ROOM_LEAK, message, &leaked)
}

fn leak(rule: Rule, message: String, areas: &[Area]) -> Option<Finding> {
    let finding = Finding::new(rule, Severity::Warning, message, SPLIT).at(areas.first()?.center());
    Some(Finding { areas: areas.iter().map(|area| area.id()).collect(), ..finding })
}

fn red_leak(evidence: &StageEvidence) -> Option<Finding> {
    let leaked = leaked(evidence, &evidence.context.in_red_room, FAR_OUT);
    let message = format!(
        "RED's spawn room holds only corners of {} on the battlefield ({}), but the game counts all of that ground \
         as the room. Robots never path onto it, and may fail to fetch a bomb that falls there.",
        counted(leaked.len(), "area"),
        listed(leaked.iter().map(|area| area.id().to_string()))
    );
    leak(Rule::RED_ROOM_LEAK, message, &leaked)
}
