//! Places that robots can get into and not out of.

use navwise_core::{Area, Vec3};
use navwise_maps::{Entity, Kind};

use super::{Finding, Rule, Severity, StageEvidence, counted, listed};
use crate::rule::rules;

rules! {
    TRAP = "trap", Warning, RightMesh {
        means: "Robots can walk or drop into areas with no walk to the hatch. Not raised for a pit with a \
            `trigger_hurt` in it.",
        why: "A robot that is pushed or lured there holds up the wave until it is killed.",
        fix: "Give the place a way out, fence it off with a clip brush, or fill it with a `trigger_hurt`.",
    }
}

/// A robot's size.
const WIDTH: f32 = 48.0;
const HEIGHT: f32 = 82.0;

pub(super) fn check(evidence: &StageEvidence, found: &mut Vec<Finding>) {
    let context = evidence.context;
    let has_route = |area: Area| context.distance[area.index()].is_some();
    let is_trap = |area: Area| !has_route(area) && context.is_open(area);
    let reached = context.reach(&context.starts, |area| has_route(area) && context.is_open(area));
    let hurts: Vec<_> =
        evidence.state.enabled(Kind::Hurt).filter(|hurt| hurt.number("damage") > 0.0).collect();
    let mut reported = vec![false; reached.len()];
    for &ledge in context.areas.iter().filter(|area| reached[area.index()]) {
        for pit in context.ways(ledge).map(|link| link.to).filter(|&to| is_trap(to)) {
            if reported[pit.index()] {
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
            if !kills_on_the_way_down(&hurts, ledge, pit) && !areas.iter().any(|&area| kills_on(&hurts, area))
            {
                found.push(trap(ledge, &areas, is_shut));
            }
        }
    }
}

fn kills_on_the_way_down(hurts: &[&Entity], ledge: Area, pit: Area) -> bool {
    let landing = pit.quad().floor_point(ledge.center()).lerp(pit.center(), 0.1);
    let depth = (ledge.quad().floor_point(landing).z - landing.z).max(0.0);
    touches(hurts, &[landing + Vec3::Z * depth / 2.0], depth / 2.0)
}

/// Whether a `trigger_hurt` lies on an area, or in a hole at its edge, as Mannhattan's grinder does.
fn kills_on(hurts: &[&Entity], area: Area) -> bool {
    let outward = |corner: Vec3| corner + (corner - area.center()).signum().with_z(0.0) * WIDTH;
    touches(hurts, &area.quad().corners().map(outward), HEIGHT)
}

fn touches(hurts: &[&Entity], polygon: &[Vec3], reach: f32) -> bool {
    hurts.iter().flat_map(|hurt| &hurt.solids).any(|solid| solid.cuts_into(polygon, reach))
}

fn trap(ledge: Area, areas: &[Area], is_shut: bool) -> Finding {
    let message = format!(
        "Robots can get from area {} into {} ({}) from which no walk leads to the hatch{}. One that is pushed or \
         lured there finds no path out, and holds up the wave until it is killed.",
        ledge.id(),
        counted(areas.len(), "area"),
        listed(areas.iter().map(|area| area.id().to_string())),
        if is_shut { ", as the way on is blocked" } else { "" }
    );
    let fix = "Give it a way out and join that with nav_connect, fence it off with a clip brush, or fill it with a \
        trigger_hurt. Removing the link alone does not stop a robot from falling in.";
    Finding::new(Rule::TRAP, Severity::Warning, message, fix).at(areas[0].center())
}
