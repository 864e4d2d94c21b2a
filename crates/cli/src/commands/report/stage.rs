//! What the page knows of one stage. Areas are known by their index.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use navwise_audit::{RouteKind, StageAudit};
use navwise_core::text::printable;
use navwise_core::{Area, AreaId, Direction, Mesh, Metric, Settings, Team, World};
use navwise_maps::State;
use serde::Serialize;

use super::findings::Finding;
use super::paths::Folders;

/// A value for each area; null where it has none.
type Field = Vec<Option<f32>>;

#[derive(Serialize)]
pub(super) struct Stage {
    name: String,
    /// The areas at whose centre a bomb is on another area or on none, each with that one.
    stands_on: Vec<(usize, Option<usize>)>,
    spawn_rooms: Vec<(usize, &'static str)>,
    /// Each with whom it is blocked for.
    blocked: Vec<(usize, &'static str)>,
    #[serde(flatten)]
    distances: Distances,
    incursion: Field,
    /// The mean direction of the robots' flow, in degrees from +x toward +y.
    flow: Vec<Option<i32>>,
    /// Null too when it is off the mesh.
    hatch: Option<[f32; 3]>,
    nests: Vec<Nest>,
    hints: Vec<Hint>,
    spawns: Vec<Spawn>,
    /// The bomb route, then those of carriers with other tags. Empty where no robot appears.
    routes: Vec<Route>,
    /// With no routes, the longest walk to the hatch.
    walk: Vec<usize>,
    /// Lines of nodes. One that joins another ends there.
    tank_tracks: Vec<Vec<[f32; 3]>>,
    findings: Vec<Finding>,
}

#[derive(Serialize)]
struct Distances {
    route: Field,
    stock: Field,
    /// Only where blocking cuts some area off.
    unblocked: Option<Field>,
    /// The front with no bomb, for each of the three.
    far_fronts: BTreeMap<&'static str, f32>,
}

#[derive(Serialize)]
struct Nest {
    name: String,
    origin: [f32; 3],
    area: Option<usize>,
    disabled: bool,
}

#[derive(Serialize)]
struct Hint {
    kind: &'static str,
    origin: [f32; 3],
    area: Option<usize>,
}

/// Where robots appear.
#[derive(Serialize)]
struct Spawn {
    name: String,
    position: [f32; 3],
    has_route: bool,
}

#[derive(Serialize)]
struct Route {
    tag: Option<String>,
    /// Each area with its weight and the next area toward the hatch.
    steps: Vec<(usize, f32, usize)>,
}

impl Stage {
    pub(super) fn new(audit: &StageAudit, settings: &Settings, folders: &Folders) -> Result<Self> {
        let mut world = audit.state.world(settings)?;
        // A bomb that is cut off would make the world give its distances without blocking.
        world.set_bombs(&[])?;
        let (mesh, world) = (&audit.state.map().mesh, &world);
        let area_at = |point| index_of(mesh, world.area_at(point).ok()??);
        let stands_on = mesh.areas().map(|area| (area.index(), area_at(area.center())));
        let routes = routes(audit);
        Ok(Self {
            name: audit.name.clone(),
            stands_on: stands_on.filter(|&(area, on)| on != Some(area)).collect(),
            spawn_rooms: mesh
                .areas()
                .filter_map(|area| Some((area.index(), spawn_team(world, area)?)))
                .collect(),
            blocked: mesh
                .areas()
                .filter_map(|area| Some((area.index(), blocked_for(world, area)?)))
                .collect(),
            distances: distances(world)?,
            incursion: mesh
                .areas()
                .map(|area| world.incursion(area.id(), Team::Blue))
                .collect::<Result<_, _>>()?,
            flow: mesh.areas().map(|area| flow_angle(world, area)).collect(),
            hatch: world.hatch_area().and(world.hatch()).map(Into::into),
            nests: Vec::from_iter(world.nests().iter().map(|nest| Nest {
                name: nest.name.clone(),
                origin: nest.origin.into(),
                area: area_at(nest.origin),
                disabled: nest.state.disabled,
            })),
            hints: Vec::from_iter(world.hints().iter().map(|hint| Hint {
                kind: hint.kind.name(),
                origin: hint.origin.into(),
                area: area_at(hint.origin),
            })),
            spawns: spawns(audit),
            walk: match audit.bomb_route().filter(|_| routes.is_empty()) {
                Some(route) => walk(world, route)?,
                None => Vec::new(),
            },
            routes,
            tank_tracks: tank_tracks(&audit.state),
            findings: audit.findings.iter().map(|finding| Finding::new(finding, mesh, folders)).collect(),
        })
    }
}

fn index_of(mesh: &Mesh, id: AreaId) -> Option<usize> {
    mesh.area(id).ok().map(Area::index)
}

fn spawn_team(world: &World, area: Area) -> Option<&'static str> {
    let teams = [(Team::Blue, "BLU"), (Team::Red, "RED")];
    teams
        .into_iter()
        .find(|&(team, _)| world.in_spawn_room(area.id(), team) == Ok(true))
        .map(|(_, name)| name)
}

fn blocked_for(world: &World, area: Area) -> Option<&'static str> {
    match [Team::Blue, Team::Red].map(|team| world.is_blocked_for(area.id(), team) == Ok(true)) {
        [true, true] => Some("both teams"),
        [true, false] => Some("BLU"),
        [false, true] => Some("RED"),
        [false, false] => None,
    }
}

fn distances(world: &World) -> Result<Distances> {
    let mesh = world.mesh();
    let field =
        |metric| mesh.areas().map(|area| world.distance(area.id(), metric)).collect::<Result<Field, _>>();
    let (route, stock) = (field(Metric::Route)?, field(Metric::Stock)?);
    let to_hatch = world.travel_distances(world.hatch_area().as_slice(), Direction::To, None)?;
    let unblocked: Field = mesh.areas().map(|area| to_hatch.get(area.id())).collect();
    let is_cut_off =
        |(route, unblocked): (&Option<f32>, &Option<f32>)| route.is_none() && unblocked.is_some();
    let unblocked = route.iter().zip(&unblocked).any(is_cut_off).then_some(unblocked);

    let far_front = |field: &Field| {
        let outside = mesh.areas().filter(|&area| spawn_team(world, area).is_none());
        outside.filter_map(|area| field[area.index()]).fold(0.0, f32::max)
    };
    let fields = [("route", &route), ("stock", &stock), ("unblocked", unblocked.as_ref().unwrap_or(&route))];
    Ok(Distances {
        far_fronts: fields.map(|(name, field)| (name, far_front(field))).into(),
        route,
        stock,
        unblocked,
    })
}

fn flow_angle(world: &World, area: Area) -> Option<i32> {
    let onward = world.flow(area.id(), Team::Blue).ok()?.filter_map(|next| world.mesh().area(next).ok());
    let mean = onward
        .map(|next| (next.center() - area.center()).truncate().normalize_or_zero())
        .reduce(|a, b| a + b)?;
    Some(libm::atan2f(mean.y, mean.x).to_degrees().round() as i32)
}

/// One for each area on which robots appear, named after the first spawn point that puts them there.
fn spawns(audit: &StageAudit) -> Vec<Spawn> {
    let mut seen = BTreeSet::new();
    let distinct = audit.spawns.iter().filter(|spawn| spawn.area.is_none_or(|area| seen.insert(area)));
    Vec::from_iter(distinct.map(|spawn| Spawn {
        name: audit.state.map().entities[spawn.entity].name.clone(),
        position: spawn.position.into(),
        has_route: spawn.has_route,
    }))
}

fn routes(audit: &StageAudit) -> Vec<Route> {
    let walked = audit.routes.iter().filter(|route| route.kind != RouteKind::Reachable);
    Vec::from_iter(walked.map(|route| Route {
        tag: match &route.kind {
            RouteKind::Avoiding { tag } => tag.as_deref().map(printable),
            _ => None,
        },
        steps: route.steps.iter().map(|step| (step.index, step.length, step.next)).collect(),
    }))
}

fn tank_tracks(state: &State) -> Vec<Vec<[f32; 3]>> {
    let (mut lines, mut drawn) = (Vec::new(), BTreeSet::new());
    for track in navwise_audit::tank_tracks(state) {
        let new = track.nodes.iter().take_while(|&&node| drawn.insert(node)).count();
        let nodes = track.nodes.iter().take(new + 1);
        lines.push(nodes.map(|&node| state.map().entities[node].origin.to_array()).collect::<Vec<_>>());
    }
    lines.retain(|line| line.len() > 1);
    lines
}

/// A start that blocking cuts off is walked as if nothing were blocked, as the bomb's distance is then measured.
fn walk(world: &World, route: &navwise_audit::Route) -> Result<Vec<usize>> {
    let start = route.steps.iter().max_by(|a, b| a.distance.total_cmp(&b.distance)).map(|step| step.area);
    let to_hatch = |blocking| world.travel_distances(world.hatch_area().as_slice(), Direction::To, blocking);
    let mut walks = to_hatch(Some(Team::Blue))?;
    if start.is_some_and(|start| walks.get(start).is_none()) {
        walks = to_hatch(None)?;
    }
    let steps = std::iter::successors(start, |&id| walks.next(id));
    Ok(steps.filter_map(|id| index_of(world.mesh(), id)).collect())
}
