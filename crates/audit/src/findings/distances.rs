//! The game's own distance to the hatch, where it is missing or wrong, and what cures it.

use navwise_core::nav::Edit;
use navwise_core::{Area, AreaId, Direction, Link, MeshBuilder, Metric, World};

use super::{Finding, Rule, Severity, StageEvidence, called, counted, percent};
use crate::context::AuditContext;
use crate::rule::rules;
use crate::{Result, Route, Step};

rules! {
    STOCK_DISTANCE_MISSING = "stock_distance_missing", Note, RightMesh {
        means: "The game has no distance for areas that robots reach. A warning from 5% of a stage's route.",
        why: "It ignores a bomb there, and teleports no engineer to a nest there.",
        fix: "Keep nests off places that robots leave by a drop, or link them to a way back up.",
    }
    STOCK_DISTANCE_WRONG = "stock_distance_wrong", Note, RightMesh {
        means: "The game's distance is off by over 1000 units on areas that robots reach. A warning from 5% of a \
            stage's route.",
        why: "The game measures outward from the hatch, down drops and through closed doors, and so picks the \
            wrong nests.",
        fix: "Remove the links that the finding names. It names at most eight, and only after trying the mesh \
            without them; otherwise leave the mesh and use `navwise tune` or the plugin.",
    }
}

/// An error of a third of the default band changes which nests are in it.
const FAR_OFF: f32 = 1000.0;
/// A bad distance along this share of a bomb route is a warning.
const FELT_SHARE: f64 = 0.05;
/// The most links that a mapper is asked to remove.
const SMALL_CURE: usize = 8;
const TUNE: &str = "Leave the mesh, and let `navwise tune` place nests by the game's figure.";
const PLUGIN: &str = "The Navwise plugin measures the true walk, and is not affected.";

pub(super) fn check(evidence: &StageEvidence, world: &World, found: &mut Vec<Finding>) -> Result<()> {
    if let Some(reachable) = evidence.routes.last() {
        let stock = stock_distances(evidence.context, world)?;
        found.extend(missing(evidence, reachable, &stock));
        found.extend(wrong(evidence, world, reachable, &stock)?);
    }
    Ok(())
}

fn stock_distances(context: &AuditContext, world: &World) -> Result<Vec<Option<f32>>> {
    context.areas.iter().map(|area| Ok(world.distance(area.id(), Metric::Stock)?)).collect()
}

/// The share of the bomb route on which something holds, in words, and how much that matters.
fn extent(evidence: &StageEvidence, holds: impl Fn(&Step) -> bool) -> (String, Severity) {
    let share = evidence.routes[0].share(holds);
    let words = format!("{} of the route", percent(share));
    (words, if share >= FELT_SHARE { Severity::Warning } else { Severity::Note })
}

fn missing(evidence: &StageEvidence, reachable: &Route, stock: &[Option<f32>]) -> Option<Finding> {
    let lacks = |step: &Step| stock[step.index].is_none();
    let missing = reachable.steps.iter().filter(|step| lacks(step));
    let is_on_route = |step: &Step| evidence.routes[0].contains(step.index);
    // The way out of such a region is where a way back in is wanted.
    let exit = missing.clone().min_by_key(|step| (!is_on_route(step), step.distance.to_bits()))?;
    let (share, severity) = extent(evidence, lacks);
    let message = format!(
        "The game has no distance for {} that robots can reach ({share}). It ignores a bomb there, and teleports \
         no engineer to a nest there.",
        counted(missing.count(), "area"),
    );
    let fix = format!(
        "The game measures outward from the hatch and climbs at most {:.0} units. Keep nests off places that \
         robots leave by a drop, as at area {}, or link them to a way back up. {PLUGIN}",
        evidence.context.movement.stock_jump_height, exit.area
    );
    Some(Finding::new(Rule::STOCK_DISTANCE_MISSING, severity, message, fix).at(exit.center))
}

fn wrong(
    evidence: &StageEvidence,
    world: &World,
    reachable: &Route,
    stock: &[Option<f32>],
) -> Result<Option<Finding>> {
    let context = evidence.context;
    let error = |step: &Step| error_at(context, stock, step.index);
    let wrong = reachable.steps.iter().filter(|step| error(step) > FAR_OFF);
    let Some(worst) = wrong.clone().max_by_key(|step| error(step).to_bits()) else { return Ok(None) };
    let (share, severity) = extent(evidence, |step| error(step) > FAR_OFF);
    let message = format!(
        "The game's distance is off by more than {FAR_OFF:.0} on {} that robots can reach ({share}). At worst it \
         puts area {} at {:.0} from the hatch, where the walk is {:.0}.",
        counted(wrong.count(), "area"),
        worst.area,
        stock[worst.index].unwrap_or_default(),
        worst.distance
    );
    let (fix, cure) = match closed_shortcut(context, world, worst, stock)? {
        Some(obstacle) => (
            format!(
                "The game's distance ignores blocking, and runs through {obstacle}. There is no small cure in the mesh \
             while bots need that way at other times. {TUNE} {PLUGIN}"
            ),
            Vec::new(),
        ),
        None => advice(context, world, reachable, stock)?,
    };
    Ok(Some(Finding {
        cure,
        ..Finding::new(Rule::STOCK_DISTANCE_WRONG, severity, message, fix).at(worst.center)
    }))
}

/// What blocks the walk that the game measures from an area, if its figure would be right without blocking.
fn closed_shortcut(
    context: &AuditContext,
    world: &World,
    step: &Step,
    stock: &[Option<f32>],
) -> Result<Option<String>> {
    if !context.blocked.contains(&true) {
        return Ok(None);
    }
    let open = world.travel_distances(world.hatch_area().as_slice(), Direction::To, None)?;
    let is_right = open
        .get(step.area)
        .zip(stock[step.index])
        .is_some_and(|(walk, stock)| (walk - stock).abs() <= FAR_OFF);
    let mut walk = std::iter::successors(Some(step.area), |&area| open.next(area));
    let (map, state) = (context.map, context.state);
    Ok(walk.find(|&area| is_right && state.is_blocked(area)).map(|area| {
        match state.blocks().iter().find_map(|block| block.by.filter(|_| block.area == area)) {
            Some(by) => format!(
                "area {area}, which the {} blocks",
                called(&map.entities[by].class, &map.entities[by].name)
            ),
            None => format!("the blocked area {area}"),
        }
    }))
}

fn error_at(context: &AuditContext, stock: &[Option<f32>], area: usize) -> f32 {
    stock[area].zip(context.distance[area]).map_or(0.0, |(stock, walk)| (stock - walk).abs())
}

/// Names links only after it has tried the mesh without them, and the finding has gone.
fn advice(
    context: &AuditContext,
    world: &World,
    reachable: &Route,
    stock: &[Option<f32>],
) -> Result<(String, Vec<Edit>)> {
    const CAUSE: &str = "The game measures outward from the hatch, down drops that robots cannot climb.";
    let needed = false_shortcuts(context, stock, FAR_OFF);
    // Smaller savings can add up to a large error.
    for cuts in [&needed, &false_shortcuts(context, stock, FAR_OFF / 4.0)] {
        if (1..=SMALL_CURE).contains(&cuts.len()) && cures(context, world, reachable, stock, cuts)? {
            let links: Vec<_> = cuts.iter().map(|(from, to)| format!("from area {from} to {to}")).collect();
            let fix = format!(
                "{CAUSE} Removing {} with nav_disconnect or `navwise mend` is the whole cure: {}. Bots then stop taking those drops. {PLUGIN}",
                counted(cuts.len(), "link"),
                links.join(", ")
            );
            return Ok((fix, cuts.iter().map(|&(from, to)| Edit::Cut(from, to)).collect()));
        }
    }
    let why = match needed.len() {
        0 => "The game measures outward from the hatch and ignores blocking, so it misses the robots' own drops. \
              There is no small cure in the mesh."
            .into(),
        count if count > SMALL_CURE => {
            format!("{CAUSE} There is no small cure: {count} such links each save it over {FAR_OFF:.0} units, and it takes any that is left.")
        }
        _ => format!("{CAUSE} There is no small cure: without those links it is still wrong, or has no distance."),
    };
    Ok((format!("{why} {TUNE} {PLUGIN}"), Vec::new()))
}

/// The links that the game's flood can take, and that lead more than `saving` farther from the hatch than their length.
///
/// No shortest walk to the hatch uses one, so removing them leaves the true distances as they are.
fn false_shortcuts(context: &AuditContext, stock: &[Option<f32>], saving: f32) -> Vec<(AreaId, AreaId)> {
    let is_shortcut = |from: Area, link: &Link| {
        let is_flooded = stock[from.index()].is_some()
            && link.side.is_some()
            && link.rise <= context.movement.stock_jump_height;
        let walks = context.distance[from.index()].zip(context.distance[link.to.index()]);
        is_flooded && walks.is_some_and(|(here, there)| there - here - link.length > saving)
    };
    let links = context.areas.iter().flat_map(|&from| from.links().map(move |link| (from, link)));
    let mut cuts: Vec<_> = links
        .filter(|(from, link)| is_shortcut(*from, link))
        .map(|(from, link)| (from.id(), link.to.id()))
        .collect();
    cuts.sort();
    cuts.dedup();
    cuts
}

fn cures(
    context: &AuditContext,
    world: &World,
    reachable: &Route,
    before: &[Option<f32>],
    cuts: &[(AreaId, AreaId)],
) -> Result<bool> {
    let mut mesh = MeshBuilder::new();
    for area in &context.areas {
        mesh.add_area(area.id(), *area.quad(), area.flags())?;
        for link in area.links().filter(|link| !cuts.contains(&(area.id(), link.to.id()))) {
            // The game's flood takes no ladder.
            link.side.map(|side| mesh.add_link(area.id(), link.to.id(), side)).transpose()?;
        }
    }
    let mut cut = World::new(mesh.build()?);
    cut.set_settings(world.settings().clone())?;
    cut.set_hatch(context.hatch.map(Area::center))?;
    let after = stock_distances(context, &cut)?;
    let is_right = |area: usize| {
        error_at(context, &after, area) <= FAR_OFF && after[area].is_some() >= before[area].is_some()
    };
    Ok(reachable.steps.iter().all(|step| is_right(step.index)))
}
