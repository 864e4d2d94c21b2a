//! Where the nests' hints stand.

use std::collections::BTreeSet;

use navwise_maps::{Entity, Kind};

use super::{Evidence, Finding, Rule, Severity, called};
use crate::rule::rules;

rules! {
    HINT_OFF_MESH = "hint_off_mesh", Warning, RightMesh {
        means: "A hint is more than 50 units beside or under the mesh, or 107 above it.",
        why: "No engineer gets near enough to build.",
        fix: "Move it onto the mesh, or extend the mesh to it.",
    }
    HINT_SHARED_SPOT = "hint_shared_spot", Warning {
        means: "Two hints are less than 44 units apart.",
        why: "Their buildings stand inside each other.",
        fix: "Move them at least 48 units apart.",
    }
}

/// Half the width of a sentry plus half that of a teleporter, and a sentry's height.
const FOOTPRINT: [f32; 2] = [44.0, 66.0];
/// An engineer builds when its body, 48 wide and 82 high, is within 25 units of the hint.
const REACH_ASIDE: f32 = 50.0;
const REACH_UP: f32 = 107.0;
/// Each hint is compared with this many neighbours along the x axis.
const MAX_NEIGHBOURS: usize = 256;

pub(super) fn check(evidence: &Evidence, found: &mut Vec<Finding>) {
    let map = evidence.map;
    let nests: BTreeSet<_> = map.of_kind(Kind::Nest).map(|nest| nest.name.to_ascii_lowercase()).collect();
    let is_used = |entity: &&Entity| {
        matches!(entity.kind, Kind::SentryHint | Kind::TeleporterHint)
            && nests.contains(&entity.name.to_ascii_lowercase())
    };
    let mut hints: Vec<_> = map.entities.iter().filter(is_used).collect();
    // A nest that is off the mesh has its own finding, which covers the hints beside it.
    let misplaced =
        found.iter().filter(|finding| matches!(finding.rule, Rule::NEST_OFF_MESH | Rule::NEST_ABOVE_MESH));
    let misplaced: BTreeSet<_> = misplaced
        .filter_map(|finding| finding.entity.as_ref().map(|name| name.to_ascii_lowercase()))
        .collect();
    let placed = hints.iter().filter(|hint| !misplaced.contains(&hint.name.to_ascii_lowercase()));
    found.extend(placed.filter_map(|hint| off_mesh(evidence, hint)));
    hints.sort_by(|a, b| a.origin.x.total_cmp(&b.origin.x));
    found.extend((0..hints.len()).filter_map(|at| shared_spot(hints[at], &hints[at + 1..])));
}

fn off_mesh(evidence: &Evidence, hint: &Entity) -> Option<Finding> {
    let area = evidence.map.mesh.nearest_area(hint.origin, 1e6)?;
    let offset = hint.origin - area.quad().floor_point(hint.origin);
    let (place, fix) = if offset.truncate().length().max(-offset.z) > REACH_ASIDE {
        ("from", "Move it onto the mesh, or extend the mesh to it.")
    } else if offset.z > REACH_UP {
        ("above", "Lower it to the floor, or give its ledge an area.")
    } else {
        return None;
    };
    let message = format!(
        "The {} is {:.0} units {place} the nearest area ({}). An engineer builds only within 25 units of it, and \
         no path leads that near.",
        called(&hint.class, &hint.name),
        offset.length(),
        area.id()
    );
    Some(Finding::new(Rule::HINT_OFF_MESH, Severity::Warning, message, fix).on(hint))
}

/// A nest builds on only one of its hints of a kind, so those may overlap.
fn shared_spot(hint: &Entity, later: &[&Entity]) -> Option<Finding> {
    let near =
        later.iter().take(MAX_NEIGHBOURS).take_while(|other| other.origin.x - hint.origin.x < FOOTPRINT[0]);
    let other = near.into_iter().find(|other| {
        let gap = (other.origin - hint.origin).abs();
        let is_alternative = other.kind == hint.kind && other.name.eq_ignore_ascii_case(&hint.name);
        gap.y < FOOTPRINT[0] && gap.z < FOOTPRINT[1] && !is_alternative
    })?;
    let message = format!(
        "The {} is {:.0} units from the {}, so their buildings stand inside each other, and the first is in the \
         way of the engineer that builds the second.",
        called(&hint.class, &hint.name),
        hint.origin.distance(other.origin),
        called(&other.class, &other.name)
    );
    Some(
        Finding::new(
            Rule::HINT_SHARED_SPOT,
            Severity::Warning,
            message,
            "Move them at least 48 units apart.",
        )
        .on(hint),
    )
}
