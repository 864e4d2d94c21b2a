//! The mesh itself: its islands and its visibility.

use navwise_core::Area;

use super::{Evidence, Finding, Rule, Severity, counted, listed};
use crate::context::AuditContext;
use crate::rule::rules;

rules! {
    ISLANDS = "islands", Note, AnyMode, RightMesh {
        means: "Some areas have no link to or from the rest.",
        why: "A bot there finds no path, and a bomb there has no distance.",
        fix: "Join them with `nav_connect`, or delete those that nobody stands on.",
    }
    NO_VISIBILITY = "no_visibility", Warning, AnyMode {
        means: "The mesh was never analysed.",
        why: "Bots cannot tell cover from open ground.",
        fix: "Run `nav_analyze` in the game.",
    }
}

pub(super) fn check(evidence: &Evidence, found: &mut Vec<Finding>) {
    found.extend(islands(evidence.context));
    if !evidence.map.mesh.has_visibility() {
        found.push(Finding::new(
            Rule::NO_VISIBILITY,
            Severity::Warning,
            "The mesh does not say which areas see each other, so bots cannot tell cover from open ground.",
            "Run nav_analyze in the game, and ship the .nav that it saves.",
        ));
    }
}

/// One finding for all, as most real meshes have some.
fn islands(context: &AuditContext) -> Option<Finding> {
    let part_of = parts(&context.areas);
    let mut sizes = vec![0usize; part_of.len()];
    part_of.iter().for_each(|&part| sizes[part] += 1);
    let mut islands: Vec<_> = (0..sizes.len()).filter(|&part| sizes[part] > 0).collect();
    let main = context.hatch.map(|hatch| part_of[hatch.index()]);
    islands.sort_by_key(|&part| (Some(part) != main, std::cmp::Reverse(sizes[part])));
    let islands = islands.get(1..)?;
    let largest = context.areas[*islands.first()?];
    let message = format!(
        "The mesh has {} that no link joins to the rest ({}; see area {}). A bot there finds no path, and a \
         bomb there has no distance.",
        counted(islands.len(), "island"),
        counted(islands.iter().map(|&part| sizes[part]).sum(), "area"),
        listed(islands.iter().map(|&part| context.areas[part].id().to_string()))
    );
    let fix = "Where robots can land, join them with nav_connect. Delete those that nobody stands on.";
    Some(Finding::new(Rule::ISLANDS, Severity::Note, message, fix).at(largest.center()))
}

/// For each area, the first area of the part that links in either direction join it to.
fn parts(areas: &[Area]) -> Vec<usize> {
    fn root(parents: &mut [usize], mut area: usize) -> usize {
        while parents[area] != area {
            parents[area] = parents[parents[area]];
            area = parents[area];
        }
        area
    }
    let mut parents: Vec<_> = (0..areas.len()).collect();
    for area in areas {
        for link in area.links() {
            let (a, b) = (root(&mut parents, area.index()), root(&mut parents, link.to.index()));
            parents[a.max(b)] = a.min(b);
        }
    }
    (0..areas.len()).map(|area| root(&mut parents, area)).collect()
}
