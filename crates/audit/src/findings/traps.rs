//! Places that robots can get into and not out of.

use navwise_core::{Area, Vec3};
use navwise_maps::{Entity, Kind};

use super::{Finding, Rule, Severity, StageEvidence, counted, listed};

/// A robot's height.
const HEIGHT: f32 = 82.0;

pub(super) fn check(evidence: &StageEvidence, found: &mut Vec<Finding>) {
    let context = evidence.context;
    let has_route = |area: Area| context.distance[area.index()].is_some();
    let is_trap = |area: Area| !has_route(area) && context.is_open(area);
    let reached = context.reach(&context.starts, |area| has_route(area) && context.is_open(area));
    let hurts: Vec<_> =
        evidence.map.of_kind(Kind::Hurt).filter(|hurt| hurt.enabled && hurt.number("damage") > 0.0).collect();
    let mut reported = vec![false; reached.len()];
    for &ledge in context.areas.iter().filter(|area| reached[area.index()]) {
        for pit in context.ways(ledge).map(|link| link.to).filter(|&to| is_trap(to)) {
            if reported[pit.index()] || kills(&hurts, ledge, pit) {
                continue;
            }
            let mut areas = vec![pit];
            reported[pit.index()] = true;
            for at in 0.. {
                let Some(&area) = areas.get(at) else { break };
                let onward = context.ways(area).map(|link| link.to).filter(|&to| is_trap(to));
                areas.extend(onward.filter(|to| !std::mem::replace(&mut reported[to.index()], true)));
            }
            let is_shut = areas
                .iter()
                .flat_map(|&area| context.ways(area))
                .any(|link| context.blocked[link.to.index()]);
            found.push(trap(ledge, &areas, is_shut));
        }
    }
}

/// Whether a robot touches a `trigger_hurt` as it falls from the ledge, or when it stands in the pit.
fn kills(hurts: &[&Entity], ledge: Area, pit: Area) -> bool {
    let landing = pit.quad().floor_point(ledge.center()).lerp(pit.center(), 0.1);
    let top = ledge.quad().floor_point(landing).z.max(landing.z + HEIGHT);
    [(landing, top - landing.z), (pit.center(), HEIGHT)].into_iter().any(|(floor, height)| {
        let middle = [floor + Vec3::Z * height / 2.0];
        hurts.iter().flat_map(|hurt| &hurt.solids).any(|solid| solid.cuts_into(&middle, height / 2.0 + 1.0))
    })
}

fn trap(ledge: Area, areas: &[Area], is_shut: bool) -> Finding {
    let message = format!(
        "Robots can get from area {} into {} ({}) from which no walk leads to the hatch{}. One that is pushed or \
         lured there stays until it is killed.",
        ledge.id(),
        counted(areas.len(), "area"),
        listed(areas.iter().map(|area| area.id().to_string())),
        if is_shut { ", as the way on is blocked" } else { "" }
    );
    let fix = "Give it a way out and join that with nav_connect, fence it off with a clip brush, or fill it with a \
        trigger_hurt. Removing the link alone does not stop a robot from falling in.";
    Finding::new(Rule::Trap, Severity::Warning, message, fix).at(areas[0].center())
}
