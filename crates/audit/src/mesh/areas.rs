//! Areas that are doubled or tiny.

use navwise_core::{Area, Vec3};

use super::flaw::{Flaw, Kind, Subject};
use super::survey::Survey;
use crate::Rule;
use crate::rule::rules;

rules! {
    AREA_DOUBLED = "area_doubled", Warning, AnyMode {
        means: "An area with no way out lies on, or within a step over, one that bots walk over.",
        why: "The game may take a bot there to be on the wrong one of the two, and then finds no path for it.",
        fix: "Select the spare area and remove it with `nav_delete`.",
    }
}

const DOUBLED: Kind = Kind {
    rule: Rule::AREA_DOUBLED,
    names: ["pair of areas that overlap", "pairs of areas that overlap"],
    effect: "A bot that is taken to be on the wrong one finds no path.",
    suspicion: Some(5),
};
const TINY: Kind =
    Kind { rule: Rule::MESH_FLAWS, names: ["tiny area", "tiny areas"], effect: "", suspicion: None };

/// An area that is less wide or deep than this is tiny. The mesh generator's least is 25.
const TINY_SIDE: f32 = 4.0;
/// Bounds the pairs that are compared on a mesh whose areas all lie on each other. Real meshes have one for each area.
const MOST_PAIRS: usize = 5_000_000;

fn size(area: Area) -> Vec3 {
    area.quad().se - area.quad().nw
}

pub(super) fn check(survey: &Survey, flaws: &mut Vec<Flaw>) {
    let mut pairs = 0;
    for &area in &survey.network.areas {
        if size(area).truncate().min_element() < TINY_SIDE {
            let what = format!("Area {} is {:.0} by {:.0} units.", area.id(), size(area).x, size(area).y);
            flaws.push(Flaw::new(&TINY, Subject::Area(area.id()), area.center(), what));
        } else if pairs < MOST_PAIRS
            && let Some(host) = area_under(survey, area, &mut pairs)
        {
            flaws.push(doubled(survey, host, area));
        }
    }
}

/// A larger area on whose floor the centre of `area` lies.
fn area_under<'a>(survey: &Survey<'a>, area: Area<'a>, pairs: &mut usize) -> Option<Area<'a>> {
    let (center, step) = (area.center(), survey.network.movement.step_height);
    let rank = |area: Area| (size(area).x * size(area).y, area.index());
    let near = survey.site.mesh.areas_in_box(center - Vec3::Z * step, center + Vec3::Z * step).ok()?;
    *pairs += near.len();
    near.into_iter().find(|&other| {
        let (quad, at) = (other.quad(), center.truncate());
        rank(other) > rank(area)
            && quad.nw.truncate().cmplt(at).all()
            && at.cmplt(quad.se.truncate()).all()
            && (quad.floor_point(center).z - center.z).abs() < step
    })
}

fn doubled(survey: &Survey, host: Area, guest: Area) -> Flaw {
    let is_stranded = |area: &Area| !survey.leads_home[area.index()];
    // The game takes a bot to be on the highest area under its feet.
    let height = |area: Area| area.quad().floor_point(guest.center()).z;
    let is_on_top = |area: &Area| height(*area) >= height(host).max(height(guest)) - 0.01;
    let stranded = [guest, host].into_iter().filter(is_on_top).find(is_stranded);
    let (first, second) = (host.id().min(guest.id()), host.id().max(guest.id()));
    let mut what = format!("Areas {first} and {second} lie on the same floor.");
    what.extend(stranded.map(|area| format!(" Area {} has no way out.", area.id())));
    let load = survey.traffic.of_area(host).max(survey.traffic.of_area(guest));
    let mut flaw = Flaw::new(&DOUBLED, Subject::Pair(first, second), guest.center(), what).under(load);
    flaw.matters &= stranded.is_some();
    flaw
}
