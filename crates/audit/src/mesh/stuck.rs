//! Ties the places where bots got stuck on a server to the link or area that explains them.

use navwise_core::{Area, Crossing, Vec3};

use super::flaw::{Flaw, edge_of};
use super::survey::Survey;
use crate::rule::rules;
use crate::words::counted;
use crate::{Finding, Rule, Severity};

rules! {
    STUCK_SPOT = "stuck_spot", Warning, AnyMode {
        means: "With `--journal`: one of the ten places where bots got stuck or gave up most often, three times or \
            more, with the link or area that explains it. A note if nothing in the mesh does.",
        why: "It has happened on a server, so it comes before every other finding.",
        fix: "Go there with the `setpos`, and mend what the finding names.",
    }
}

/// How many spots are reported.
const WORST: usize = 10;
/// Bots get stuck once or twice anywhere.
const LEAST_COUNT: u64 = 3;
/// A flaw this near a spot can explain it. A stuck bot stands half its width from the obstacle, and shuffles.
const NEAR: f32 = 100.0;
/// A position this far from every area is off the mesh.
const OFF_MESH: f32 = 48.0;

/// A place where bots got stuck, and how often.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StuckSpot {
    /// Where their feet were.
    pub position: Vec3,
    /// How many stucks and give-ups lie around it.
    pub count: u64,
}

fn distance_to_edge(point: Vec3, [a, b]: [Vec3; 2]) -> f32 {
    point.max(a.min(b)).min(a.max(b)).distance(point)
}

/// `found` are the audit's other findings.
pub(super) fn check(survey: &Survey, flaws: &[Flaw], found: &[Finding], spots: &[StuckSpot]) -> Vec<Finding> {
    let mut worst: Vec<_> = spots.iter().filter(|spot| spot.count >= LEAST_COUNT).collect();
    worst.sort_by_key(|spot| std::cmp::Reverse(spot.count));
    let finding = |spot: &StuckSpot| {
        let area = survey.site.mesh.nearest_area(spot.position, OFF_MESH);
        let cause = explained_by_finding(found, spot.position, area)
            .or_else(|| explained_by_flaw(flaws, spot.position))
            .or_else(|| explained_by_jump(survey, spot.position))
            .unwrap_or_else(|| unexplained(survey, area));
        let place = area.map_or(", off the mesh".into(), |area| format!(", on area {}", area.id()));
        let message =
            format!("Bots got stuck here {}{place}. {}", counted(spot.count as usize, "time"), cause.message);
        Finding { message, ..cause.at(spot.position) }
    };
    worst.into_iter().take(WORST).map(finding).collect()
}

fn explained(cause: impl Into<String>, fix: impl Into<String>) -> Finding {
    Finding::new(Rule::STUCK_SPOT, Severity::Warning, cause, fix)
}

/// A trap that holds the spot, or a place beside it that is too tight for large robots.
fn explained_by_finding(found: &[Finding], position: Vec3, area: Option<Area>) -> Option<Finding> {
    let cause = found.iter().find(|finding| match finding.rule {
        Rule::TRAP => area.is_some_and(|area| finding.areas.contains(&area.id())),
        Rule::GIANT_NO_ROOM | Rule::ROBOT_NO_ROOM => {
            finding.position.is_some_and(|at| at.distance(position) < 2.0 * NEAR)
        }
        _ => false,
    })?;
    Some(Finding { areas: cause.areas.clone(), ..explained(&cause.message, &cause.fix) })
}

fn explained_by_flaw(flaws: &[Flaw], position: Vec3) -> Option<Finding> {
    let near = flaws.iter().filter_map(|flaw| {
        let distance = distance_to_edge(position, flaw.edge).min(flaw.position.distance(position));
        (distance < NEAR).then_some((flaw.kind.suspicion?, distance.to_bits(), flaw))
    });
    let (_, _, flaw) = near.min_by_key(|&(suspicion, distance, _)| (suspicion, distance))?;
    let finding = explained(format!("{} {}", flaw.what, flaw.kind.effect), flaw.kind.rule.fix());
    Some(Finding { entity: flaw.entity.clone(), areas: flaw.areas(), cure: flaw.cure(flaws), ..finding })
}

fn explained_by_jump(survey: &Survey, position: Vec3) -> Option<Finding> {
    let near = survey.site.mesh.areas_in_radius(position, OFF_MESH).ok()?;
    let links = near.into_iter().flat_map(|(from, _)| from.links().map(move |link| (from, link)));
    let jumps = links.filter_map(|(from, link)| {
        let jump = match survey.network.movement.crossing(&link).ok()? {
            Crossing::Jump if link.rise > 0.0 => format!("up {:.0} units", link.rise),
            Crossing::Gap => format!("across {:.0} units", link.gap),
            _ => return None,
        };
        let distance = distance_to_edge(position, edge_of(from, &link));
        (distance < OFF_MESH).then_some((distance.to_bits(), from.id(), link.to.id(), jump))
    });
    let (_, from, to, jump) = jumps.min()?;
    let cause = format!("The link from area {from} to {to} takes a jump {jump}, which bots may be missing.");
    let fix = format!(
        "Add a step or a clip ramp. If there is another way, `navwise mend --cut {from}:{to}` cuts the link."
    );
    Some(Finding { areas: vec![from, to], ..explained(cause, fix) })
}

fn unexplained(survey: &Survey, area: Option<Area>) -> Finding {
    if area.is_none() {
        let fix = "Draw areas there and link them to the rest, or fence the place off with a clip brush.";
        return explained("A bot with no area under it finds no path.", fix);
    }
    let unseen = if survey.site.solids.is_some() { "Props are" } else { "Walls and props are" };
    let cause = format!("Nothing in the mesh explains it. {unseen} not seen.");
    let fix = "Look for something that stands on the area, and cut it out of the mesh with nav_split and nav_delete.";
    Finding::new(Rule::STUCK_SPOT, Severity::Note, cause, fix)
}
