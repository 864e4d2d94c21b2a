//! Links whose own shape is wrong: too high, too long, or with no shared edge.

use navwise_core::{Area, Link, Obstacle, Vec3};
use navwise_maps::Bounds;

use super::flaw::{Flaw, Kind};
use super::network::spread;
use super::survey::Survey;
use crate::Rule;
use crate::rule::rules;
use crate::words::counted;

rules! {
    LINK_TOO_LONG = "link_too_long", Warning, AnyMode, RightMesh {
        means: "A link that bots take crosses a wider gap than they can jump. Not raised where there is a floor \
            under it, or a teleporter or a push at its start.",
        why: "The game's bots take no notice of a gap when they plan, so they jump and fall short.",
        fix: "Draw areas on the floor between them, or cut the link. `navwise mend` cuts it if there is another way.",
    }
    LINK_TOO_HIGH = "link_too_high", Warning, AnyMode, RightMesh {
        means: "The only links into a tenth of the mesh, or from a robot spawn to the hatch, rise or drop by more than bots take. Not raised for \
            Left 4 Dead, whose infected climb.",
        why: "Bots refuse such a link, and find no path to anything behind it.",
        fix: "Draw areas on the stairs or the ramp that players use, or add a step. If bots only start there, \
            nothing is needed.",
    }
    LINK_AT_CORNER = "link_at_corner", Warning, AnyMode {
        means: "A link that bots take is the only way into a tenth of the mesh, and its areas share no stretch of edge. With the map's \
            brushes at hand, `link_through_wall` judges it instead.",
        why: "Bots head for the corner itself, and catch on whatever stands beside it.",
        fix: "Draw an area that shares an edge with both, and join the three with `nav_connect`.",
    }
}

const TOO_LONG: Kind = Kind {
    rule: Rule::LINK_TOO_LONG,
    names: ["link that is too long", "links that are too long"],
    effect: "Bots plan over it all the same, and fall short unless a prop or a lift carries them.",
    suspicion: Some(2),
};
const TOO_HIGH: Kind = Kind {
    rule: Rule::LINK_TOO_HIGH,
    names: ["link that is too high or deep", "links that are too high or deep"],
    effect: "A bot that wants to get there finds no path, and stands against the wall.",
    suspicion: Some(7),
};
const AT_CORNER: Kind = Kind {
    rule: Rule::LINK_AT_CORNER,
    names: ["link at a corner", "links at a corner"],
    effect: "Bots head for the corner itself, and catch on whatever stands beside it.",
    suspicion: Some(6),
};

/// `cut_off` are the large parts that bots cannot get into, and `ways_out` the indices of the links that
/// stranded robots would need.
pub(super) fn check(survey: &Survey, cut_off: &[Vec<usize>], ways_out: &[usize], flaws: &mut Vec<Flaw>) {
    let (network, mut corners) = (&survey.network, Vec::new());
    let ways_in: Vec<_> =
        cut_off.iter().filter_map(|part| Some((least_refused_way(survey, part)?, part.len()))).collect();
    for (from, link) in network.links().filter(|(_, link)| link.side.is_some()) {
        if !network.is_planned(&link) {
            let behind = ways_in.iter().find(|(way, _)| *way == link.index).map(|&(_, areas)| areas);
            let is_way_out = ways_out.contains(&link.index);
            let mut flaw = too_high(survey, from, &link, behind.filter(|_| !is_way_out));
            if is_way_out {
                flaw.what += " That leaves the robots of a spawn no way to the hatch.";
                flaw.matters = true;
            }
            flaws.push(flaw);
        } else if network.movement.crossing(&link) == Err(Obstacle::TooFar) {
            flaws.extend(too_long(survey, from, &link));
        } else if is_at_corner(from, &link) {
            corners.push((from, link));
        }
    }
    let mut behind = vec![false; network.areas.len()];
    if survey.site.solids.is_none() && corners.iter().any(|(_, link)| survey.traffic.of_link(link).is_busy())
    {
        behind = behind_corners(survey);
    }
    for (from, link) in corners {
        let what = format!("Areas {} and {} are linked, but meet only at a corner.", from.id(), link.to.id());
        let mut flaw = Flaw::of_link(&AT_CORNER, from, &link, what).under(survey.traffic.of_link(&link));
        flaw.matters &= survey.entered[from.index()] && !behind[from.index()] && behind[link.to.index()];
        flaws.push(flaw);
    }
}

/// The index of the link into a part that is nearest to being taken.
fn least_refused_way(survey: &Survey, part: &[usize]) -> Option<usize> {
    let mut is_inside = vec![false; survey.entered.len()];
    part.iter().for_each(|&area| is_inside[area] = true);
    let links = survey
        .network
        .links()
        .filter(|(from, link)| survey.entered[from.index()] && is_inside[link.to.index()]);
    let least = links.min_by_key(|(_, link)| link.rise.abs().to_bits());
    least.filter(|_| !survey.is_left_4_dead()).map(|(_, link)| link.index)
}

/// `behind` counts the areas of the large part that the link alone would open.
fn too_high(survey: &Survey, from: Area, link: &Link, behind: Option<usize>) -> Flaw {
    let movement = survey.network.movement;
    let (verb, limit) = match link.rise > 0.0 {
        true => ("rises", format!("climb less than {:.0}", movement.jump_height)),
        false => ("drops", format!("drop at most {:.0}", movement.max_drop)),
    };
    let (id, to, height) = (from.id(), link.to.id(), link.rise.abs());
    let mut what = format!("The link from area {id} to {to} {verb} {height:.0} units, and bots {limit}.");
    if let Some(areas) = behind {
        what += &format!(" No link that they take leads to the {} behind it.", counted(areas, "area"));
        if survey.site.entities.is_empty() {
            what += " That is no fault if they are a spawn, which a mesh does not show.";
        }
    }
    Flaw { matters: behind.is_some(), ..Flaw::of_link(&TOO_HIGH, from, link, what) }
}

fn too_long(survey: &Survey, from: Area, link: &Link) -> Option<Flaw> {
    let what = format!(
        "The link from area {} to {} crosses a gap of {:.0} units, which is more than a bot can jump.",
        from.id(),
        link.to.id(),
        link.gap
    );
    let flaw = Flaw::of_link(&TOO_LONG, from, link, what).under(survey.traffic.of_link(link));
    let ends = [flaw.position, link.to.quad().floor_point(flaw.position)];
    let is_carried = survey.is_moved_at(ends[0]) || has_floor(survey, ends);
    // A link that is only a little too long may be within a faster bot's jump.
    let is_certain = link.gap > 2.0 * survey.network.movement.jump_length;
    (!is_carried).then_some(Flaw { is_certain, ..flaw })
}

/// Whether an area or something solid lies under the whole line between two points, within a jump of it.
fn has_floor(survey: &Survey, [from, to]: [Vec3; 2]) -> bool {
    const SPACING: f32 = 64.0;
    let probe = Bounds { min: Vec3::new(-32.0, -32.0, -72.0), max: Vec3::new(32.0, 32.0, 18.0) };
    let count = (from.distance(to) / SPACING).ceil();
    (1..count as usize).map(|step| from.lerp(to, step as f32 / count)).all(|point| {
        let areas = survey.site.mesh.areas_in_box(point + probe.min, point + probe.max);
        areas.is_ok_and(|areas| !areas.is_empty())
            || survey.site.solids.is_some_and(|solids| solids.overlaps(probe, point))
    })
}

fn is_at_corner(from: Area, link: &Link) -> bool {
    let Some(side) = link.side else { return false };
    let (a, b, along) = (from.quad(), link.to.quad(), side.along());
    // An area with no width is a flaw of its own.
    a.se[along].min(b.se[along]) <= a.nw[along].max(b.nw[along])
        && a.se[along] > a.nw[along]
        && b.se[along] > b.nw[along]
}

/// The areas of the large parts that bots get into only over links at a corner.
fn behind_corners(survey: &Survey) -> Vec<bool> {
    let network = &survey.network;
    let mut joined = vec![false; network.areas.len()];
    spread(survey.heart, &mut joined, |area| {
        let from = network.areas[area];
        let links = from.links().filter(move |link| network.is_planned(link) && !is_at_corner(from, link));
        links.map(|link| link.to.index())
    });
    let mut behind = vec![false; joined.len()];
    let parts = network.groups(|area| survey.entered[area] && !joined[area]);
    parts.iter().filter(|part| survey.is_large(part)).flatten().for_each(|&area| behind[area] = true);
    behind
}
