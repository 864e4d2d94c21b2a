//! Which robots heed `func_nav_avoid` and `func_nav_prefer` volumes, and the routes of carriers that do.

use std::collections::BTreeSet;

use navwise_core::{Area, PricedLinks};
use navwise_maps::{BLU, Entity, Kind, Map};

use crate::context::{AuditContext, is_walkable};
use crate::{Result, Route, RouteKind, within};

/// The game multiplies the cost of entering an area by this for each avoid volume, and divides for each prefer.
const COST_FACTOR: f32 = 25.0;
/// Keeps a cost finite under any stack of volumes.
const MAX_STACK: i32 = 16;
const CARRIER: &str = "bomb_carrier";
/// Real maps have ten.
const MAX_ROUTES: usize = 256;
/// Real maps need a hundred thousand.
const MAX_PLANE_TESTS: usize = 1_000_000_000;

/// A nav volume with a known shape.
pub(crate) struct Volume {
    /// Its index among the map's entities.
    pub(crate) entity: usize,
    /// The areas it applies to: those whose centre it holds.
    pub(crate) areas: Vec<usize>,
}

impl Volume {
    pub(crate) fn all(context: &AuditContext) -> Result<Vec<Self>> {
        Self::those(context, |_| true)
    }

    pub(crate) fn enabled(context: &AuditContext) -> Result<Vec<Self>> {
        Self::those(context, |index| context.state.is_enabled(index))
    }

    fn those(context: &AuditContext, wanted: impl Fn(usize) -> bool) -> Result<Vec<Self>> {
        let is_volume = |&(index, entity): &(usize, &Entity)| {
            matches!(entity.kind, Kind::NavAvoid | Kind::NavPrefer)
                && !entity.solids.is_empty()
                && wanted(index)
        };
        let (mut volumes, mut tests) = (Vec::new(), 0usize);
        for (index, entity) in context.map.entities.iter().enumerate().filter(is_volume) {
            let Some(mut bounds) = entity.bounds else { continue };
            // Brush coordinates are not exact.
            (bounds.min, bounds.max) = (bounds.min - 0.5, bounds.max + 0.5);
            let near: Vec<_> = context.areas.iter().filter(|area| bounds.contains(area.center())).collect();
            let planes: usize = entity.solids.iter().map(|solid| solid.planes.len()).sum();
            tests =
                tests.saturating_add(near.len().saturating_mul(planes)).saturating_add(context.areas.len());
            within(tests, MAX_PLANE_TESTS, "tests of areas against nav volumes")?;
            let inside = near.into_iter().filter(|area| entity.contains(area.center()));
            volumes.push(Self { entity: index, areas: inside.map(|area| area.index()).collect() });
        }
        Ok(volumes)
    }
}

/// What decides which volumes and filters apply to a robot.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Robot<'a> {
    /// In lower case, such as `heavy`.
    pub(crate) class: &'a str,
    pub(crate) tags: Vec<&'a str>,
    pub(crate) carries_bomb: bool,
}

impl Robot<'_> {
    pub(crate) fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own.eq_ignore_ascii_case(tag))
    }

    /// A carrier heeds `bomb_carrier`, and longer tags that contain it if it has them too. Any other robot of a
    /// WaveSpawn heeds `common`, its class and its own tags.
    pub(crate) fn heeds(&self, volume: &Entity) -> bool {
        let class = if self.class == "heavy" { "heavyweapons" } else { self.class };
        tags_for_robots(volume).any(|tag| match self.carries_bomb {
            true => tag == CARRIER || tag.contains(CARRIER) && self.has_tag(&tag),
            false => tag == "common" || tag == class || self.has_tag(&tag),
        })
    }
}

/// A volume's tags in lower case; none if it is for the other team.
fn tags_for_robots(volume: &Entity) -> impl Iterator<Item = String> {
    let is_for_robots = volume.team <= 0 || volume.team == BLU;
    volume.tags.iter().filter(move |_| is_for_robots).map(|tag| tag.to_ascii_lowercase())
}

/// For each area, what these volumes multiply the cost of entering it by.
pub(crate) fn cost_factors<'a>(map: &Map, volumes: impl Iterator<Item = &'a Volume>) -> Vec<f32> {
    let mut stack = vec![0i32; map.mesh.area_count()];
    for volume in volumes {
        let sign = if map.entities[volume.entity].kind == Kind::NavAvoid { 1 } else { -1 };
        volume.areas.iter().for_each(|&area| stack[area] += sign);
    }
    let factor = |count: i32| {
        let factor: f32 = (0..count.abs().min(MAX_STACK)).map(|_| COST_FACTOR).product();
        if count < 0 { 1.0 / factor } else { factor }
    };
    stack.into_iter().map(factor).collect()
}

/// The bomb route of a stage, and those of carriers with other tags. With no usable spawn, all areas stand in.
pub(crate) fn bomb_routes(context: &AuditContext, enabled: &[Volume]) -> Result<Vec<Route>> {
    let mut routes = routes_by_tag(context, enabled)?;
    let crosses_red_room = |&start| context.walk(start).any(|area| context.in_red_room[area.index()]);
    if routes.is_empty() && context.starts.iter().any(crosses_red_room) {
        routes.extend(cheapest_route(context, RouteKind::Shortest, &vec![1.0; context.areas.len()]));
    }
    Ok(if routes.is_empty() { Vec::from_iter(Route::main(context)) } else { routes })
}

/// One route for each tag by which the enabled volumes steer carriers.
fn routes_by_tag(context: &AuditContext, enabled: &[Volume]) -> Result<Vec<Route>> {
    let entity = |volume: &Volume| &context.map.entities[volume.entity];
    let tags = enabled.iter().map(entity).flat_map(tags_for_robots);
    let tags: BTreeSet<_> = tags.filter(|tag| tag.contains(CARRIER)).collect();
    within(tags.len(), MAX_ROUTES, "tags of nav volumes for bomb carriers")?;
    let route = |tag: String| {
        let carrier = Robot { tags: vec![&tag], carries_bomb: true, ..Robot::default() };
        let factors =
            cost_factors(context.map, enabled.iter().filter(|volume| carrier.heeds(entity(volume))));
        cheapest_route(context, RouteKind::Avoiding { tag: (tag != CARRIER).then_some(tag) }, &factors)
    };
    Ok(tags.into_iter().filter_map(route).collect())
}

/// The walks from the spawns over areas that have a route and are not RED's.
fn cheapest_route(context: &AuditContext, kind: RouteKind, factors: &[f32]) -> Option<Route> {
    let is_open = |area: Area| context.distance[area.index()].is_some() && !context.in_red_room[area.index()];
    let links = PricedLinks::new(&context.map.mesh, |from, link| {
        let is_taken = is_open(from) && is_open(link.to) && is_walkable(&context.movement, link);
        is_taken.then(|| link.length * factors[link.to.index()])
    });
    let walks = links.walks_to(context.hatch?);
    Route::following(context, kind, &Vec::from_iter(context.areas.iter().map(|&area| walks.next(area))))
}
