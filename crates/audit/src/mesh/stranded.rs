//! The link that is missing or too high where robots have no way from a spawn to the hatch.

use navwise_core::{Area, Link};

use super::flaw::{Flaw, Kind, Subject};
use super::parts::seam_beside;
use super::survey::Survey;
use crate::Rule;
use crate::rule::rules;

rules! {
    LINK_MISSING = "link_missing", Warning, RightMesh {
        means: "Robots have no way from a spawn to the hatch, and their last area meets one that has a way edge to \
            edge, with no link to it.",
        why: "This is where their way ends.",
        fix: "Add the link with `nav_connect`, or with `navwise mend --link FROM:TO`.",
    }
}

const MISSING: Kind = Kind {
    rule: Rule::LINK_MISSING,
    names: ["missing link", "missing links"],
    effect: "That leaves the robots of a spawn no way to the hatch.",
    suspicion: Some(2),
};

/// Bounds the floods. Real maps have a few dozen spawn points.
const MOST_SPAWNS: usize = 64;

/// Adds the links that are missing, and returns the indices of those that are refused and would be the way.
pub(super) fn check(survey: &Survey, flaws: &mut Vec<Flaw>) -> Vec<usize> {
    let (network, mut refused) = (&survey.network, Vec::new());
    let Some(routes) = survey.site.routes.as_ref().filter(|routes| !routes.stranded.is_empty()) else {
        return refused;
    };
    let has_way = network.leading_to(routes.hatches.iter().copied());
    let mut is_done = has_way.clone();
    let mut floods = 0;
    for &start in &routes.stranded {
        if is_done[start] || floods == MOST_SPAWNS {
            continue;
        }
        floods += 1;
        let reached = network.reached_from([start].into_iter());
        is_done.iter_mut().zip(&reached).for_each(|(is_done, reached)| *is_done |= reached);
        let mut areas = network.areas.iter().filter(|area| reached[area.index()]);
        let seam = areas.find_map(|&from| {
            Some((from, seam_beside(survey, from, |to| has_way[to.index()] && !is_linked(from, to))?))
        });
        if let Some((from, (to, position))) = seam {
            let what = format!(
                "No link leads from area {} to {}, although they meet edge to edge.",
                from.id(),
                to.id()
            );
            let flaw = Flaw::new(&MISSING, Subject::Link(from.id(), to.id()), position, what);
            flaws.push(Flaw { matters: true, ..flaw });
        } else {
            let is_way_out = |(from, link): &(Area, Link)| reached[from.index()] && has_way[link.to.index()];
            let least = network.links().filter(is_way_out).min_by_key(|(_, link)| link.rise.abs().to_bits());
            refused.extend(least.map(|(_, link)| link.index));
        }
    }
    refused
}

fn is_linked(from: Area, to: Area) -> bool {
    from.links().any(|link| link.to.id() == to.id())
}
