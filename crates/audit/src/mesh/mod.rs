//! The faults of a mesh in any game, the route of each kind of robot, and the cures.
//!
//! A `Survey` finds where bots get to and how much they use each link. Each check adds `Flaw`s, which become a warning
//! where they matter and one counted note where they do not.

mod areas;
pub(crate) mod filters;
mod flaw;
mod ladders;
mod links;
mod mend;
mod network;
mod parts;
pub(crate) mod robots;
mod stranded;
mod stuck;
mod survey;
mod traffic;
pub(crate) mod traps;
mod walker;
mod walls;

pub use mend::{Change, Mended, Mender, Refusal};
pub use robots::{RobotRoutes, SpawnRoute};
pub use stuck::StuckSpot;
use survey::Survey;
pub(crate) use survey::{Routes, Site};
pub(crate) use walls::walls_not_checked;

use navwise_core::AreaId;

use crate::rule::rules;
use crate::{Finding, Rule, Severity};

rules! {
    NO_VISIBILITY = "no_visibility", Warning, AnyMode {
        means: "The mesh was never analysed.",
        why: "Bots cannot tell cover from open ground.",
        fix: "Run `nav_analyze` in the game.",
    }
}

pub(crate) const RULE_FILES: &[&[Rule]] = &[
    stuck::RULES,
    walls::RULES,
    traps::RULES,
    links::RULES,
    stranded::RULES,
    parts::RULES,
    ladders::RULES,
    areas::RULES,
    RULES,
    flaw::RULES,
];

/// Adds the faults of a mesh to the audit's other findings, which may explain a stuck spot.
///
/// Returns the links that bots plan over and cannot walk, in order.
pub(crate) fn check(
    site: &Site,
    spots: &[StuckSpot],
    progress: &dyn Fn(usize, usize),
    found: &mut Vec<Finding>,
) -> Vec<(AreaId, AreaId)> {
    let (survey, mut flaws) = (Survey::new(site), Vec::new());
    if let Some(solids) = site.solids
        && let Err(error) = walls::check(&survey, solids, progress, &mut flaws)
    {
        found.push(walls_not_checked(error));
    }
    let cut_off = parts::check(&survey, &mut flaws);
    let ways_out = stranded::check(&survey, &mut flaws);
    links::check(&survey, &cut_off, &ways_out, &mut flaws);
    ladders::check(&survey, &mut flaws);
    areas::check(&survey, &mut flaws);
    if site.routes.is_none() {
        found.extend(traps::of_mesh(&survey, &mut flaws));
    }
    let unseen = if site.solids.is_some() { "Props are not seen." } else { "Walls and props are not seen." };
    found.extend(flaw::report(&flaws, unseen));
    found.extend(no_visibility(site));
    let explained = stuck::check(&survey, &flaws, found, spots);
    found.extend(explained);
    let mut impassable: Vec<_> = flaws.iter().flat_map(|flaw| flaw.impassable_links(site.mesh)).collect();
    impassable.sort();
    impassable
}

/// Before version 16 only Left 4 Dead stores visibility.
fn no_visibility(site: &Site) -> Option<Finding> {
    let can_store =
        site.mesh.nav_info().is_none_or(|info| info.version >= 16 || info.analyzed == Some(false));
    let message =
        "The mesh does not say which areas see each other, so bots cannot tell cover from open ground.";
    let fix = "Run nav_analyze in the game, and ship the .nav that it saves.";
    (can_store && !site.mesh.has_visibility())
        .then(|| Finding::new(Rule::NO_VISIBILITY, Severity::Warning, message, fix))
}
