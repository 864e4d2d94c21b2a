//! The routes of carriers that heed `func_nav_avoid` and `func_nav_prefer` volumes.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use navwise_core::{Area, Link};
use navwise_maps::{BLU, Entity, Kind};

use crate::context::AuditContext;
use crate::{Result, Route, RouteKind, within};

/// The game multiplies the cost of entering an area by this for each avoid volume, and divides for each prefer.
const COST_FACTOR: f64 = 25.0;
/// Keeps a cost finite under any stack of volumes.
const MAX_STACK: i32 = 32;
const CARRIER: &str = "bomb_carrier";
/// Real maps have ten.
const MAX_ROUTES: usize = 256;
/// Real maps need a hundred thousand.
const MAX_PLANE_TESTS: usize = 1_000_000_000;

/// A nav volume with a known shape.
pub(crate) struct Volume<'a> {
    pub(crate) entity: &'a Entity,
    /// The areas it applies to: those whose centre it holds.
    pub(crate) areas: Vec<usize>,
}

impl<'a> Volume<'a> {
    pub(crate) fn all(context: &AuditContext<'a>) -> Result<Vec<Self>> {
        Self::those(context, |_| true)
    }

    pub(crate) fn enabled(context: &AuditContext<'a>) -> Result<Vec<Self>> {
        Self::those(context, |index| context.state.is_enabled(index))
    }

    fn those(context: &AuditContext<'a>, wanted: impl Fn(usize) -> bool) -> Result<Vec<Self>> {
        let is_volume = |&(index, entity): &(usize, &Entity)| {
            matches!(entity.kind, Kind::NavAvoid | Kind::NavPrefer)
                && !entity.solids.is_empty()
                && wanted(index)
        };
        let (mut volumes, mut tests) = (Vec::new(), 0usize);
        for (_, entity) in context.map.entities.iter().enumerate().filter(is_volume) {
            let Some(mut bounds) = entity.bounds else { continue };
            // Brush coordinates are not exact.
            (bounds.min, bounds.max) = (bounds.min - 0.5, bounds.max + 0.5);
            let near: Vec<_> = context.areas.iter().filter(|area| bounds.contains(area.center())).collect();
            let planes: usize = entity.solids.iter().map(|solid| solid.planes.len()).sum();
            tests =
                tests.saturating_add(near.len().saturating_mul(planes)).saturating_add(context.areas.len());
            within(tests, MAX_PLANE_TESTS, "tests of areas against nav volumes")?;
            let inside = near.into_iter().filter(|area| entity.contains(area.center()));
            volumes.push(Self { entity, areas: inside.map(|area| area.index()).collect() });
        }
        Ok(volumes)
    }

    /// A carrier heeds `bomb_carrier`, and longer tags that contain it if it has them too. It ignores the rest.
    fn carrier_tags(&self) -> impl Iterator<Item = String> {
        let for_robots = self.entity.team <= 0 || self.entity.team == BLU;
        let tags = self.entity.tags.iter().map(|tag| tag.to_ascii_lowercase());
        tags.filter(move |tag| for_robots && tag.contains(CARRIER))
    }
}

/// The bomb route of a stage, and those of carriers with other tags. With no usable spawn, all areas stand in.
pub(crate) fn bomb_routes(context: &AuditContext, enabled: &[Volume]) -> Result<Vec<Route>> {
    let mut routes = routes_by_tag(context, enabled)?;
    let crosses_red_room = |&start| context.walk(start).any(|area| context.in_red_room[area.index()]);
    if routes.is_empty() && context.starts.iter().any(crosses_red_room) {
        let links = Graph::new(context).cheapest_links(&vec![0; context.areas.len()]);
        routes.extend(Route::following(context, RouteKind::Shortest, &links));
    }
    Ok(if routes.is_empty() { Vec::from_iter(Route::main(context)) } else { routes })
}

/// One route for each tag by which the enabled volumes steer carriers.
fn routes_by_tag(context: &AuditContext, enabled: &[Volume]) -> Result<Vec<Route>> {
    let tags: BTreeSet<_> = enabled.iter().flat_map(Volume::carrier_tags).collect();
    if tags.is_empty() {
        return Ok(Vec::new());
    }
    within(tags.len(), MAX_ROUTES, "tags of nav volumes for bomb carriers")?;
    let (graph, mut routes) = (Graph::new(context), Vec::new());
    for tag in tags {
        let mut stack = vec![0; context.areas.len()];
        for volume in enabled.iter().filter(|volume| volume.carrier_tags().any(|t| t == CARRIER || t == tag))
        {
            let sign = if volume.entity.kind == Kind::NavAvoid { 1 } else { -1 };
            volume.areas.iter().for_each(|&area| stack[area] += sign);
        }
        let kind = RouteKind::Avoiding { tag: (tag != CARRIER).then_some(tag) };
        routes.extend(Route::following(context, kind, &graph.cheapest_links(&stack)));
    }
    Ok(routes)
}

/// The links between areas that have a route and are not RED's, sorted by where they lead.
struct Graph<'a> {
    hatch: Option<Area<'a>>,
    /// Where each area's run of `links` starts, and one past the last.
    first: Vec<usize>,
    links: Vec<(usize, Link<'a>)>,
}

impl<'a> Graph<'a> {
    fn new(context: &AuditContext<'a>) -> Self {
        let open =
            |area: Area| context.distance[area.index()].is_some() && !context.in_red_room[area.index()];
        let out_of = |&from: &Area<'a>| context.ways(from).map(move |link| (from.index(), link));
        let from_open = context.areas.iter().filter(|area| open(**area)).flat_map(out_of);
        let mut links: Vec<_> = from_open.filter(|(_, link)| open(link.to)).collect();
        links.sort_by_key(|(_, link)| link.to.index());
        let start = |area| links.partition_point(|(_, link)| link.to.index() < area);
        Self { hatch: context.hatch, first: (0..=context.areas.len()).map(start).collect(), links }
    }

    /// Each area's first link toward the hatch. `stack` counts an area's avoid volumes, less its prefer volumes.
    fn cheapest_links(&self, stack: &[i32]) -> Vec<Option<Link<'a>>> {
        let (mut costs, mut next) = (vec![f64::INFINITY; stack.len()], vec![None; stack.len()]);
        // Bits of non-negative floats sort as the floats do.
        let mut heap = BinaryHeap::new();
        if let Some(hatch) = self.hatch {
            costs[hatch.index()] = 0.0;
            heap.push(Reverse((0, hatch.index())));
        }
        while let Some(Reverse((bits, area))) = heap.pop() {
            if bits != costs[area].to_bits() {
                continue;
            }
            let factor: f64 = (0..stack[area].abs().min(MAX_STACK)).map(|_| COST_FACTOR).product();
            let factor = if stack[area] < 0 { 1.0 / factor } else { factor };
            for &(from, link) in &self.links[self.first[area]..self.first[area + 1]] {
                let cost = costs[area] + f64::from(link.length) * factor;
                if cost < costs[from] {
                    (costs[from], next[from]) = (cost, Some(link));
                    heap.push(Reverse((cost.to_bits(), from)));
                }
            }
        }
        next
    }
}
