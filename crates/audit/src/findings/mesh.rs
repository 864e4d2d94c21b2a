//! The mesh itself, and the distances that the game makes of it.

use navwise_core::{Area, Link, Metric, World};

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
        found.extend(wrong_distance(route, reachable, &stock, ground));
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
        "The game measures outward from the hatch and climbs at most {:.0} units. Keep nests off ground that \
         robots leave by a drop, as at area {}, or link it to a way back up. The Navwise plugin is not affected.",
        ground.movement.stock_jump_height, exit.area
    );
    Some(Finding::new(Rule::StockDistanceMissing, severity(share), message, fix).at(exit.center))
}

fn wrong_distance(
    route: &Route,
    reachable: &Route,
    stock: &[Option<f32>],
    ground: &Ground,
) -> Option<Finding> {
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
    let fix = match false_shortcut(ground, stock) {
        Some((from, to)) => format!(
            "The game measures outward from the hatch, down drops that robots cannot climb. The worst is from \
             area {} to {}. If no bot needs that ledge, remove all its links down with nav_disconnect (the game \
             takes any that is left) and audit again. The Navwise plugin is not affected.",
            from.id(),
            to.id()
        ),
        None => format!(
            "The game measures outward from the hatch, climbs at most {:.0} units and ignores blocking, so it \
             misses the robots' own drops. Link them to a short way back up, or use the Navwise plugin.",
            ground.movement.stock_jump_height
        ),
    };
    Some(Finding::new(Rule::StockDistanceWrong, severity(share), message, fix).at(worst.center))
}

/// Of the links that the game's distance came down, the one that saves most over the walk back.
fn false_shortcut<'a>(ground: &Ground<'a>, stock: &[Option<f32>]) -> Option<(Area<'a>, Area<'a>)> {
    let saving = |from: Area, link: Link| {
        let across =
            |field: &[Option<f32>]| Some(field[link.to.index()]? - field[from.index()]? - link.length);
        let is_one_way = !ground.ways(ground.areas[link.to.index()]).any(|back| back.to.id() == from.id());
        let came_down =
            is_one_way && link.rise <= ground.movement.stock_jump_height && across(stock)?.abs() < 1.0;
        across(&ground.distance).filter(|&saving| came_down && saving > FAR_OFF)
    };
    let links = ground.areas.iter().flat_map(|&from| from.links().map(move |link| (from, link)));
    let savings = links.filter_map(|(from, link)| Some((saving(from, link)?.to_bits(), (from, link.to))));
    savings.max_by_key(|&(saving, _)| saving).map(|(_, link)| link)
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
        "The mesh has {} that no link joins to the rest ({}; see area {}). A bot there finds no path, and a \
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
