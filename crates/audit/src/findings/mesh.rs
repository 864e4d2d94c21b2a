//! The mesh itself, and the distances that the game makes of it.

use navwise_core::{Area, Metric, World};

use super::{Evidence, Finding, Rule, Severity, counted, listed, percent};
use crate::ground::Ground;
use crate::{Result, Route, Step};

/// An error of a third of the default band changes which nests are in it.
const FAR_OFF: f32 = 1000.0;
/// A bad distance along this share of the bomb route is a warning.
const FELT_SHARE: f64 = 0.05;

pub(super) fn check(evidence: &Evidence, world: &World, found: &mut Vec<Finding>) -> Result<()> {
    let ground = evidence.ground;
    if let (Some(route), Some(reachable)) = (evidence.routes.first(), evidence.routes.last()) {
        let stock = ground.areas.iter().map(|area| world.distance(area.id(), Metric::Stock));
        let stock = stock.collect::<std::result::Result<Vec<_>, _>>()?;
        found.extend(missing_distance(route, reachable, &stock, ground));
        found.extend(wrong_distance(route, reachable, &stock));
    }
    found.extend(islands(ground));
    if !evidence.map.mesh.has_visibility() {
        found.push(Finding::new(
            Rule::NoVisibility,
            Severity::Warning,
            "The mesh does not say which areas see each other, so bots cannot tell cover from open ground.",
            "Run nav_analyze in the game, and ship the .nav that it saves.",
        ));
    }
    Ok(())
}

fn severity(share: f64) -> Severity {
    if share >= FELT_SHARE { Severity::Warning } else { Severity::Note }
}

fn missing_distance(
    route: &Route,
    reachable: &Route,
    stock: &[Option<f32>],
    ground: &Ground,
) -> Option<Finding> {
    let lacks = |step: &Step| stock[step.index].is_none();
    let missing = reachable.steps.iter().filter(|step| lacks(step));
    // The way out of such a region is where a way back in is wanted.
    let exit = missing.clone().min_by_key(|step| (!route.contains(step.index), step.distance.to_bits()))?;
    let share = route.share(lacks);
    let message = format!(
        "The game has no distance for {} that robots can reach ({} of the route). It ignores a bomb there, and \
         teleports no engineer to a nest there.",
        counted(missing.count(), "area"),
        percent(share)
    );
    let fix = format!(
        "The game measures outward from the hatch and climbs at most {:.0} units. Give places such as area {} a \
         way back up, or keep nests and the bomb's path off them. The Navwise plugin is not affected.",
        ground.movement.stock_jump_height, exit.area
    );
    Some(Finding::new(Rule::StockDistanceMissing, severity(share), message, fix).at(exit.center))
}

fn wrong_distance(route: &Route, reachable: &Route, stock: &[Option<f32>]) -> Option<Finding> {
    let error = |step: &Step| stock[step.index].map_or(0.0, |stock| (stock - step.distance).abs());
    let wrong = reachable.steps.iter().filter(|step| error(step) > FAR_OFF);
    let worst = wrong.clone().max_by_key(|step| error(step).to_bits())?;
    let share = route.share(|step| error(step) > FAR_OFF);
    let message = format!(
        "The game's distance is off by more than {FAR_OFF:.0} on {} that robots can reach ({} of the route). At \
         worst it puts area {} at {:.0} from the hatch, where the walk is {:.0}.",
        counted(wrong.count(), "area"),
        percent(share),
        worst.area,
        stock[worst.index]?,
        worst.distance
    );
    let fix = "The game measures outward from the hatch, so it takes one-way drops backwards and ignores closed \
               gates. Link such drops both ways or not at all, or use the Navwise plugin.";
    Some(Finding::new(Rule::StockDistanceWrong, severity(share), message, fix).at(worst.center))
}

/// One finding for all, as most real meshes have some.
fn islands(ground: &Ground) -> Option<Finding> {
    let part_of = parts(&ground.areas);
    let mut sizes = vec![0usize; part_of.len()];
    part_of.iter().for_each(|&part| sizes[part] += 1);
    let mut islands: Vec<_> = (0..sizes.len()).filter(|&part| sizes[part] > 0).collect();
    let main = ground.hatch.map(|hatch| part_of[hatch.index()]);
    islands.sort_by_key(|&part| (Some(part) != main, std::cmp::Reverse(sizes[part])));
    let islands = islands.get(1..)?;
    let largest = ground.areas[*islands.first()?];
    let message = format!(
        "No link joins the rest of the mesh to {} of {} in all (at area {}). A bot there finds no path, and a \
         bomb there has no distance.",
        counted(islands.len(), "island"),
        counted(islands.iter().map(|&part| sizes[part]).sum(), "area"),
        listed(islands.iter().map(|&part| ground.areas[part].id().to_string()))
    );
    let fix = "Where robots can land, join them with nav_connect. Delete those that nobody stands on.";
    Some(Finding::new(Rule::Islands, Severity::Note, message, fix).at(largest.center()))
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
