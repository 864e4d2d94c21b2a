//! Crowds at the narrow places of real maps.

use navwise_bench::Random;
use navwise_core::tactics::{Bot, Move, PathEnd, PathRequest, Place, PointFilter};
use navwise_core::{AreaId, Vec3, World};
use navwise_sim::{Body, Hull};

use crate::maps::{SPEED, WalledMap};

/// Bots start and end this far on foot from the narrow place.
const DISTANCES: [f32; 2] = [300.0, 900.0];
/// Two narrow places of one map lie at least this far apart.
const SPACING: f32 = 400.0;

/// What crowd meets at what kind of place.
#[derive(Clone, Copy)]
pub(crate) struct Kind {
    pub(crate) name: &'static str,
    /// The least and the greatest width of the mesh there.
    pub(crate) widths: [f32; 2],
    /// The bots that pass in each direction.
    pub(crate) bots: [usize; 2],
}

#[derive(Clone, Copy)]
pub(crate) struct Trip {
    pub(crate) body: Body,
    pub(crate) goal: Vec3,
}

pub(crate) struct Scene {
    pub(crate) place: Vec3,
    pub(crate) width: f32,
    pub(crate) trips: Vec<Trip>,
}

/// The middle of the floor across a link, the direction through it, and the floor's width.
fn cross_section(world: &World, area: AreaId, middle: Vec3, through: Vec3) -> Option<(Vec3, f32)> {
    let (bot, across) = (Bot::at(Place::On(area, middle - through)), through.cross(Vec3::Z) * 400.0);
    let [left, right] =
        [across, -across].map(|way| world.straight_walk(&bot, middle - through + way).map(|walk| walk.end));
    let (left, right) = (left.ok()?, right.ok()?);
    Some((left.midpoint(right), (left - right).truncate().length()))
}

/// Whether the path between two points is walked all the way, and passes the narrow place in the given direction.
fn passes(world: &mut World, [from, to]: [Vec3; 2], place: Vec3, through: Vec3, width: f32) -> bool {
    let path = world.find_path(&Bot::at(from), &PathRequest::to(to)).expect("finite points");
    let crosses = |[a, b]: [Vec3; 2]| {
        let (before, after) = ((place - a).dot(through), (b - place).dot(through));
        before >= 0.0
            && after > 0.0
            && a.lerp(b, before / (before + after)).distance(place) < width / 2.0 + 16.0
    };
    path.end == PathEnd::Complete
        && path.waypoints.iter().all(|waypoint| waypoint.leave_by == Move::Walk && !waypoint.crouch)
        && path.waypoints.windows(2).any(|leg| crosses([leg[0].position, leg[1].position]))
}

fn is_free(trips: &[Trip], body: &Body) -> bool {
    trips.iter().all(|trip| (trip.body.position - body.position).abs().max_element() > 52.0)
}

fn populate(
    map: &WalledMap,
    world: &mut World,
    kind: Kind,
    (place, width): (Vec3, f32),
    through: Vec3,
) -> Option<Scene> {
    let mut filter = PointFilter::default();
    [filter.min_distance, filter.max_distance] = DISTANCES;
    filter.margin = 24.0;
    let mut trips: Vec<Trip> = Vec::new();
    for (count, through) in kind.bots.into_iter().zip([through, -through]) {
        let (wanted, mut tries) = (trips.len() + count, 0..60 * count);
        while trips.len() < wanted {
            tries.next()?;
            let mut point = || Some(world.random_point(Some(&Bot::at(place)), &filter).ok()??.1);
            let (from, goal) = (point()?, point()?);
            let place_body = |point| Body::place(&map.terrain, Hull::TF2, SPEED, point);
            if passes(world, [from, goal], place, through, width)
                && place_body(goal).is_some_and(|body| body.position.truncate() == goal.truncate())
            {
                let body = place_body(from).filter(|body| is_free(&trips, body));
                trips.extend(body.map(|body| Trip { body, goal }));
            }
        }
    }
    Some(Scene { place, width, trips })
}

/// Trips between random places of a whole map.
pub(crate) fn scattered(map: &WalledMap, bots: usize) -> Vec<Trip> {
    let (mut world, mut trips) = (World::new(map.mesh.clone()), Vec::<Trip>::new());
    while trips.len() < bots {
        let mut point =
            || world.random_point(None, &PointFilter::default()).expect("a mesh").expect("a floor").1;
        let (from, goal) = (point(), point());
        let is_joined = world.travel_distance(&Bot::at(from), goal).is_ok_and(|length| length > Some(2000.0));
        let body = Body::place(&map.terrain, Hull::TF2, SPEED, from)
            .filter(|body| is_joined && is_free(&trips, body));
        trips.extend(body.map(|body| Trip { body, goal }));
    }
    trips
}

/// Up to `count` scenes at random narrow places of a map.
pub(crate) fn scenes(map: &WalledMap, kind: Kind, count: usize, seed: u64) -> Vec<Scene> {
    let (mut world, mut random) = (World::new(map.mesh.clone()), Random::new(seed));
    world.set_seed(seed);
    let links = Vec::from_iter(map.mesh.areas().flat_map(|area| area.links().map(move |link| (area, link))));
    let mut scenes: Vec<Scene> = Vec::new();
    for _ in 0..600 {
        let (area, link) = links[random.below(links.len())];
        let Some(side) = link.side.filter(|_| scenes.len() < count) else { continue };
        let [low, high] = area.quad().portal(side, link.to.quad());
        let Some(section @ (place, width)) =
            cross_section(&world, area.id(), low.midpoint(high), side.direction())
        else {
            continue;
        };
        let is_new = scenes.iter().all(|scene| scene.place.distance(place) > SPACING);
        if is_new && (kind.widths[0]..=kind.widths[1]).contains(&width) {
            scenes.extend(populate(map, &mut world, kind, section, side.direction()));
        }
    }
    scenes
}
