//! Where the nests stand, and whether engineers get to them.

use navwise_core::{Area, Engineer, Metric, World};
use navwise_maps::{Entity, Kind};

use super::{Evidence, Finding, Rule, Severity, called};
use crate::Result;
use crate::context::robot_spawns;
use crate::rule::rules;

rules! {
    NO_NESTS = "no_nests", Warning {
        means: "The map has no nests. A note if the mission creates its own.",
        why: "Robot engineers cannot be used on it.",
        fix: "Add nests where `navwise tune` suggests.",
    }
    NESTS_DISABLED = "nests_disabled", Note {
        means: "Every nest is disabled in every stage.",
        why: "No engineer gets one.",
        fix: "If a mission's output enables them, audit with `--mission`.",
    }
    NEST_SHARED_SPOT = "nest_shared_spot", Warning {
        means: "Two nests are within a robot's width.",
        why: "An engineer that stands on one blocks teleporting to the other.",
        fix: "Move or remove one of them.",
    }
    NEST_OFF_MESH = "nest_off_mesh", Warning, RightMesh {
        means: "A nest is more than 50 units beside or under the mesh.",
        why: "The game teleports engineers to a spot with no mesh, or never uses the nest.",
        fix: "Move it onto the mesh, or extend the mesh to it.",
    }
    NEST_ABOVE_MESH = "nest_above_mesh", Warning, RightMesh {
        means: "A nest is 72 units or more above the mesh.",
        why: "The game teleports engineers to a spot with no mesh.",
        fix: "Lower it to the floor, or give its ledge an area.",
    }
    NEST_UNREACHABLE = "nest_unreachable", Warning, RightMesh {
        means: "No walk leads from a nest to the hatch. A note if none leads to it from a spawn.",
        why: "Robots that teleport in there cannot leave.",
        fix: "Join its area to the rest with `nav_connect`, or move it.",
    }
    NEST_NEVER_CHOSEN = "nest_never_chosen", Note, RightMesh {
        means: "Wherever the bomb is, and in every stage that enables it, the game teleports no engineer to this \
            nest.",
        why: "It serves only engineers that walk.",
        fix: "Move it, or widen the ranges with `navwise tune`.",
    }
}

/// A robot's width and height: nearer than this, an engineer on one nest stands on the other.
const HULL: [f32; 2] = [48.0, 82.0];
/// A robot this far to the side of the mesh, or under it, is on no area.
const ASIDE: f32 = 50.0;

pub(super) fn check(evidence: &Evidence, world: &World, found: &mut Vec<Finding>) -> Result<()> {
    let (map, context) = (evidence.map, evidence.context);
    let nests: Vec<_> = map.of_kind(Kind::Nest).collect();
    found.extend(none_in_use(evidence, &nests));
    found.extend((0..nests.len()).filter_map(|index| shared_spot(nests[index], &nests[..index])));

    // Any spawn counts and nothing is blocked, as a nest may be meant for another stage.
    let spawns: Vec<_> =
        robot_spawns(map).filter_map(|spawn| context.state.spawn_area(spawn.origin)).collect();
    let walked_to = context.reach(&spawns, |_| true);
    for (index, (nest, report)) in nests.iter().zip(world.nest_reports(Engineer::Walk)?).enumerate() {
        let area = report.area.map(|id| context.area(id)).transpose()?;
        let misplaced = misplaced(evidence, nest, area);
        let (Some(area), None, Some(_)) = (area, &misplaced, context.hatch) else {
            found.extend(misplaced);
            continue;
        };
        let has_route = context.distance[area.index()].is_some() || context.blocked.contains(&true);
        let is_walked_to = walked_to[area.index()] || context.starts.is_empty();
        if !has_route || !is_walked_to {
            found.push(unreachable(nest, has_route));
        } else if is_passed_over(evidence, index) {
            found.push(never_chosen(world, nest, area)?);
        }
    }
    Ok(())
}

/// Whether some stage enables the nest with this number, and the game picks it in none.
fn is_passed_over(evidence: &Evidence, nest: usize) -> bool {
    let stages = || evidence.stages.iter();
    !stages().any(|stage| stage.chosen_nests()[nest]) && stages().any(|stage| stage.is_nest_enabled(nest))
}

fn none_in_use(evidence: &Evidence, nests: &[&Entity]) -> Option<Finding> {
    let Some(first) = nests.first() else {
        let (severity, message, fix) = match (&evidence.map.entities_source, evidence.mission) {
            (Err(missing), _) => (
                Severity::Note,
                format!("No nests are known, as {missing}."),
                "Name the map's .bsp or .vmf with --entities.",
            ),
            (_, Some(mission)) if mission.may_create(Kind::Nest) => (
                Severity::Note,
                "The map has no nests, but the mission creates its own. The figures leave those out.".into(),
                "Nothing, for this mission.",
            ),
            _ => (
                Severity::Warning,
                "The map has no bot_hint_engineer_nest, so robot engineers cannot be used on it.".into(),
                "If missions are to have engineers, add nests: `navwise tune` suggests places.",
            ),
        };
        return Some(Finding::new(Rule::NO_NESTS, severity, message, fix));
    };
    let message = "Every nest is disabled in every stage, so no engineer gets one.";
    let fix = "If a mission's output enables them, audit with --mission, or name that relay with --fire.";
    let finding = Finding::new(Rule::NESTS_DISABLED, Severity::Note, message, fix).on(first);
    evidence.stages.iter().all(|stage| stage.nests_enabled() == 0).then_some(finding)
}

fn shared_spot(nest: &Entity, earlier: &[&Entity]) -> Option<Finding> {
    let other = earlier.iter().find(|other| {
        let gap = (other.origin - nest.origin).abs();
        gap.x.max(gap.y) < HULL[0] && gap.z < HULL[1]
    })?;
    let message = format!(
        "The {} is {:.0} units from the {}, so an engineer that stands on one blocks teleporting to the other.",
        called("nest", &nest.name),
        nest.origin.distance(other.origin),
        called("nest", &other.name)
    );
    Some(
        Finding::new(Rule::NEST_SHARED_SPOT, Severity::Warning, message, "Move or remove one of them.")
            .on(nest),
    )
}

fn misplaced(evidence: &Evidence, nest: &Entity, area: Option<Area>) -> Option<Finding> {
    let (movement, name) = (&evidence.context.movement, called("nest", &nest.name));
    let extend = "Move it onto the mesh, or extend the mesh to it.";
    let Some(area) = area else {
        let radius = movement.area_search_radius;
        let message = format!("No area lies within {radius:.0} units of the {name}, so it is never used.");
        return Some(Finding::new(Rule::NEST_OFF_MESH, Severity::Warning, message, extend).on(nest));
    };
    // The nearest open area may be far from a nest that stands squarely on a blocked one.
    let floor = evidence.map.mesh.nearest_area(nest.origin, movement.area_search_radius).unwrap_or(area);
    let offset = nest.origin - floor.quad().floor_point(nest.origin);
    let (rule, place, fix) = if offset.truncate().length().max(-offset.z) > ASIDE {
        (Rule::NEST_OFF_MESH, "from", extend)
    } else if offset.z >= movement.jump_height {
        (Rule::NEST_ABOVE_MESH, "above", "Lower it to the floor, or give its ledge an area.")
    } else {
        return None;
    };
    let message = format!(
        "The {name} is {:.0} units {place} the nearest area ({}). The game takes that area's distance for it, and \
         teleports engineers to a spot with no mesh.",
        offset.length(),
        floor.id()
    );
    Some(Finding::new(rule, Severity::Warning, message, fix).on(nest))
}

fn unreachable(nest: &Entity, has_route: bool) -> Finding {
    let name = called("nest", &nest.name);
    let (severity, message) = if has_route {
        (
            Severity::Note,
            format!("No walk leads from a robot spawn to the {name}: only teleporting gets there."),
        )
    } else {
        let effect = "Robots that teleport in there cannot leave";
        (Severity::Warning, format!("No walk leads from the {name} to the hatch. {effect}."))
    };
    let fix = "Join its area to the rest with nav_connect, or move it.";
    Finding::new(Rule::NEST_UNREACHABLE, severity, message, fix).on(nest)
}

fn never_chosen(world: &World, nest: &Entity, area: Area) -> Result<Finding> {
    let (why, fix) = match world.distance(area.id(), Metric::Stock)? {
        None => (
            "the game has no distance for its area".into(),
            "Move it to ground that can be walked to from the hatch, or use the Navwise plugin.",
        ),
        Some(distance) => (
            format!("at {distance:.0} from the hatch, it is too close to the bomb or outside the band"),
            "Move it farther from the hatch or from the route, or widen the ranges with `navwise tune`.",
        ),
    };
    let message = format!(
        "Wherever the bomb is, the game never teleports an engineer to the {}: {why}.",
        called("nest", &nest.name)
    );
    Ok(Finding::new(Rule::NEST_NEVER_CHOSEN, Severity::Note, message, fix).on(nest))
}
