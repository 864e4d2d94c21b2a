//! Parts of a mesh that bots cannot get into.

use navwise_core::nav::facing_side;
use navwise_core::{Area, Vec3};

use super::flaw::{Flaw, Kind, Subject};
use super::survey::Survey;
use super::walls;
use crate::Rule;
use crate::rule::rules;
use crate::words::counted;

rules! {
    ISLANDS = "islands", Warning, AnyMode, RightMesh {
        means: "No link leads into a tenth or more of the mesh, although its floor meets the rest edge to edge.",
        why: "Bots find no path to anything there.",
        fix: "Join the two areas with `nav_connect`, or with `navwise mend --link FROM:TO`, in each direction.",
    }
}

const EFFECT: &str = "Bots find no path to anything there.";
const ISLAND: Kind =
    Kind { rule: Rule::ISLANDS, names: ["island", "islands"], effect: EFFECT, suspicion: Some(3) };
const NO_WAY_IN: Kind = Kind {
    rule: Rule::ISLANDS,
    names: ["part that can be left but not entered", "parts that can be left but not entered"],
    effect: EFFECT,
    suspicion: None,
};

/// Returns the areas of each large part that is cut off.
pub(super) fn check(survey: &Survey, flaws: &mut Vec<Flaw>) -> Vec<Vec<usize>> {
    let network = &survey.network;
    let mut parts = network.groups(|area| !survey.entered[area]);
    parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
    let mut cut_off = Vec::new();
    for part in parts {
        let is_left = part.iter().any(|&area| network.targets(area).any(|to| survey.entered[to]));
        let kind = if is_left { &NO_WAY_IN } else { &ISLAND };
        let (first, size) = (network.areas[part[0]], counted(part.len(), "area"));
        let mut seam = None;
        if survey.is_large(&part) {
            cut_off.push(part.clone());
            seam = part.iter().find_map(|&area| missing_link(survey, network.areas[area]));
        }
        flaws.push(match seam {
            Some((outside, inside, position)) => {
                let what = format!(
                    "No link leads into a part of {size}, although its area {inside} meets area {outside} edge to edge.",
                    inside = inside.id(),
                    outside = outside.id()
                );
                Flaw { matters: true, ..Flaw::new(kind, Subject::Pair(outside.id(), inside.id()), position, what) }
            }
            None => {
                let what = format!("Area {} is in a part of {size} that no link leads into.", first.id());
                Flaw::new(kind, Subject::Area(first.id()), first.center(), what)
            }
        });
    }
    cut_off
}

/// An area that bots get to and whose floor goes on into `inside` with no link, and the place where the two meet.
fn missing_link<'a>(survey: &Survey<'a>, inside: Area<'a>) -> Option<(Area<'a>, Area<'a>, Vec3)> {
    // A link in the other direction alone is the mapper's one-way door.
    let is_unlinked = |outside: Area| inside.links().all(|link| link.to.id() != outside.id());
    let (outside, place) =
        seam_beside(survey, inside, |area| survey.entered[area.index()] && is_unlinked(area))?;
    Some((outside, inside, place))
}

/// A wanted area onto which a player can step from `from`, linked or not, and the place where the two meet.
pub(super) fn seam_beside<'a>(
    survey: &Survey<'a>,
    from: Area<'a>,
    is_wanted: impl Fn(Area) -> bool,
) -> Option<(Area<'a>, Vec3)> {
    /// The least shared edge that a player fits through.
    const OPENING: f32 = 32.0;
    let (step, (low, high)) = (survey.network.movement.step_height, from.quad().bounds());
    let reach = Vec3::new(1.0, 1.0, step);
    let near = survey.site.mesh.areas_in_box(low - reach, high + reach).ok()?;
    near.into_iter().filter(|&area| is_wanted(area)).find_map(|to| {
        let [start, end] = from.quad().portal(facing_side(from.quad(), to.quad()), to.quad());
        let middle = start.midpoint(end);
        let is_level = (to.quad().floor_point(middle).z - middle.z).abs() < step;
        (start.distance(end) >= OPENING && is_level && !walls::stands_between(survey, from, to))
            .then_some((to, middle))
    })
}
