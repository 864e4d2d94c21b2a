//! Everything that the page knows, worked out by the library. Areas are known by their index.

use std::collections::BTreeMap;

use anyhow::Result;
use navwise_audit::{Route, RouteKind};
use navwise_core::{Area, AreaId, Direction, Mesh, Metric, Team, World};
use serde::Serialize;

use super::activity::{Activity, Heat, Track};
use crate::args::Scene;

/// A value for each area; null where it has none.
type Field = Vec<Option<f32>>;

#[derive(Serialize)]
pub(super) struct PageData {
    remarks: Vec<String>,
    rule: Rule,
    area_search_radius: f32,
    /// The id; the nw and se corners and the ne and sw heights; the area that a bomb at its centre is on.
    areas: Vec<(u32, [f32; 8], Option<usize>)>,
    spawn_rooms: Vec<(usize, &'static str)>,
    blocked: Vec<usize>,
    #[serde(flatten)]
    distances: Distances,
    incursion: Field,
    /// The mean direction of the robots' flow, in degrees from +x toward +y.
    flow: Vec<Option<i32>>,
    /// Null too when it is off the mesh.
    hatch: Option<[f32; 3]>,
    nests: Vec<Nest>,
    hints: Vec<Hint>,
    /// Each area with its weight and the next area toward the hatch.
    bomb_route: Vec<(usize, f32, usize)>,
    /// One walk to the hatch, from the far end of the bomb's route.
    walk: Vec<usize>,
    findings: Vec<Finding>,
    heat: Heat,
    tracks: Vec<Track>,
}

#[derive(Serialize)]
struct Rule {
    policy: &'static str,
    metric: Option<&'static str>,
    forward_range: f32,
    backward_range: f32,
    min_distance: f32,
    teleport_ahead: bool,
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

#[derive(Serialize)]
struct Finding {
    rule: &'static str,
    severity: &'static str,
    message: String,
    fix: String,
    position: Option<[f32; 3]>,
    setpos: Option<String>,
}

impl From<&navwise_audit::Finding> for Finding {
    fn from(finding: &navwise_audit::Finding) -> Self {
        Self {
            rule: finding.rule.name(),
            severity: finding.severity.name(),
            message: finding.message.clone(),
            fix: finding.fix.clone(),
            position: finding.position.map(Into::into),
            setpos: finding.position.map(navwise_audit::setpos),
        }
    }
}

pub(super) fn gather(scene: &mut Scene, activity: Activity) -> Result<PageData> {
    let mut remarks: Vec<_> =
        scene.need_hatch().err().map(|why| format!("No distances: {why}.")).into_iter().collect();
    remarks.extend(scene.mission.as_ref().map(|mission| format!("Mission {}.", mission.name)));
    remarks.extend(activity.remarks);
    let audit = scene.audit()?;
    let route = audit.routes.first();
    let bomb_route =
        route.filter(|route| route.kind == RouteKind::Shortest).map_or(&[][..], |route| &route.steps);

    let (mesh, world) = (&scene.map.mesh, &mut scene.world);
    let walk = route.map(|route| walk(world, route)).transpose()?.unwrap_or_default();
    let distances = distances(world)?;
    let settings = world.settings();
    let area_at = |point| index_of(mesh, world.area_at(point).ok()??);
    Ok(PageData {
        remarks,
        rule: Rule {
            policy: settings.nests.policy.name(),
            metric: settings.nests.metric.map(Metric::name),
            forward_range: settings.nests.forward_range,
            backward_range: settings.nests.backward_range,
            min_distance: settings.nests.min_distance,
            teleport_ahead: settings.nests.teleport_ahead,
        },
        area_search_radius: settings.movement.area_search_radius,
        areas: mesh.areas().map(|area| (area.id().0, corners(area), area_at(area.center()))).collect(),
        spawn_rooms: mesh.areas().filter_map(|area| Some((area.index(), spawn_team(world, area)?))).collect(),
        blocked: scene.map.blocked.iter().filter_map(|&id| index_of(mesh, id)).collect(),
        distances,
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
        walk,
        bomb_route: bomb_route.iter().map(|step| (step.index, step.length, step.next)).collect(),
        findings: audit.findings.iter().map(Finding::from).collect(),
        heat: activity.heat,
        tracks: activity.tracks,
    })
}

fn index_of(mesh: &Mesh, id: AreaId) -> Option<usize> {
    mesh.area(id).ok().map(Area::index)
}

fn corners(area: Area) -> [f32; 8] {
    let quad = area.quad();
    [quad.nw.x, quad.nw.y, quad.nw.z, quad.se.x, quad.se.y, quad.se.z, quad.ne_z, quad.sw_z]
}

fn spawn_team(world: &World, area: Area) -> Option<&'static str> {
    let teams = [(Team::Blue, "BLU"), (Team::Red, "RED")];
    teams
        .into_iter()
        .find(|&(team, _)| world.in_spawn_room(area.id(), team) == Ok(true))
        .map(|(_, name)| name)
}

/// Leaves the world with no bomb.
fn distances(world: &mut World) -> Result<Distances> {
    let mesh = world.mesh().clone();
    let field = |world: &World, metric| {
        mesh.areas().map(|area| world.distance(area.id(), metric)).collect::<Result<Field, _>>()
    };
    world.set_bombs(&[])?;
    let (route, stock) = (field(world, Metric::Route)?, field(world, Metric::Stock)?);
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

/// A start that blocking cuts off is walked as if nothing were blocked, as the bomb's distance is then measured.
fn walk(world: &World, route: &Route) -> Result<Vec<usize>> {
    let start = route.steps.iter().max_by(|a, b| a.distance.total_cmp(&b.distance)).map(|step| step.area);
    let to_hatch = |blocking| world.travel_distances(world.hatch_area().as_slice(), Direction::To, blocking);
    let mut walks = to_hatch(Some(Team::Blue))?;
    if start.is_some_and(|start| walks.get(start).is_none()) {
        walks = to_hatch(None)?;
    }
    let steps = std::iter::successors(start, |&id| walks.next(id));
    Ok(steps.filter_map(|id| index_of(world.mesh(), id)).collect())
}
