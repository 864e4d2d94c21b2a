//! Paths against a plain Dijkstra in double precision, written from the rules.

use proptest::prelude::*;

use crate::tactics::test_support::*;
use crate::tactics::{Bot, Hazard, PathEnd, PathRequest, Profile};
use crate::testing::{cell, grid, seeded};
use crate::{Area, Link, Team, Vec3, World};

/// What lies on one area.
#[derive(Debug, Clone, Copy)]
struct Load {
    stucks: u32,
    deaths: u32,
    blocked: bool,
    hazard: bool,
    reserved: bool,
    multiplier: f32,
}

fn load() -> impl Strategy<Value = Load> {
    let rare = || prop::bool::weighted(0.06);
    let stucks = prop_oneof![8 => Just(0), 1 => 1..3u32];
    (stucks, 0..30u32, rare(), rare(), rare(), 1f32..4.0).prop_map(
        |(stucks, deaths, blocked, hazard, reserved, multiplier)| Load {
            stucks,
            deaths,
            blocked,
            hazard,
            reserved,
            multiplier,
        },
    )
}

/// Up to 10 by 10, with walls, jumps, cliffs, and ladders of any length between any two areas.
fn terrain() -> impl Strategy<Value = World> {
    let height = prop_oneof![6 => 0f32..15.0, 3 => 0f32..150.0, 1 => -1200f32..0.0];
    let heights =
        prop::collection::vec(prop::collection::vec(prop::option::weighted(0.85, height), 2..=10), 1..=10);
    let ladders = prop::collection::vec((0..100usize, 0..100usize, 0f32..300.0), 0..4);
    (heights, ladders).prop_map(|(mut heights, ladders)| {
        heights[0][0] = Some(0.0);
        let mut builder = grid(&heights);
        let ids: Vec<_> = builder.build().unwrap().areas().map(Area::id).collect();
        for (from, to, length) in ladders {
            builder
                .add_ladder(ids[from % ids.len()], ids[to % ids.len()], Vec3::ZERO, Vec3::Z * length)
                .unwrap();
        }
        world(&builder)
    })
}

struct Oracle {
    loads: Vec<Load>,
    jump_height: f32,
    reservation_cost: f64,
}

impl Oracle {
    fn cost(&self, link: Link<'_>) -> f64 {
        let load = self.loads[link.to.index()];
        let effort = match link.side {
            _ if load.blocked || load.hazard => return f64::INFINITY,
            None => 3.0,
            Some(_) if link.rise >= self.jump_height || link.rise < -1000.0 => return f64::INFINITY,
            Some(_) if link.rise >= 18.0 => 2.0,
            Some(_) => 1.0,
        };
        f64::from(link.length) * effort * f64::from(load.multiplier)
            + f64::from(1000 * load.stucks + 10 * load.deaths)
            + f64::from(load.reserved) * self.reservation_cost
    }

    fn dijkstra(&self, areas: &[Area<'_>], start: usize) -> Vec<f64> {
        let (mut costs, mut open) = (vec![f64::INFINITY; areas.len()], Vec::from_iter(0..areas.len()));
        costs[start] = 0.0;
        while let Some(at) = (0..open.len()).min_by(|&a, &b| costs[open[a]].total_cmp(&costs[open[b]])) {
            let area = open.swap_remove(at);
            for link in areas[area].links() {
                costs[link.to.index()] = costs[link.to.index()].min(costs[area] + self.cost(link));
            }
        }
        costs
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn paths_cost_what_dijkstra_finds_and_partial_ones_end_nearest(
        mut world in terrain(),
        mut loads in prop::collection::vec(load(), 100),
        start in 0..100usize,
        jump_height in prop_oneof![3 => Just(72f32), 1 => Just(40f32), 1 => Just(120f32)],
        multiplied: bool,
    ) {
        let mesh = world.mesh().clone();
        let areas: Vec<_> = mesh.areas().collect();
        // Before the penalties, as in a game.
        world.find_path(&red(cell(0, 0)), &PathRequest::to(cell(0, 0))).unwrap();
        for (area, load) in areas.iter().zip(&mut loads) {
            add_stucks(&mut world, area.id(), load.stucks);
            (0..load.deaths).for_each(|_| world.record_death(area.id()).unwrap());
            world.set_blocked(area.id(), load.blocked).unwrap();
            world.mark_hazard(Team::Red, area.id(), Hazard::Deadly, load.hazard.into(), false).unwrap();
            load.multiplier = if multiplied { load.multiplier } else { 1.0 };
        }
        let loaded = || areas.iter().map(|area| (area.id(), loads[area.index()]));
        world.reserve(id(2), Team::Red, loaded().filter(|(_, load)| load.reserved).map(|(area, _)| area)).unwrap();
        let reservation_cost = world.settings().tactics.reservation_cost.into();
        let oracle = Oracle { loads: loads.clone(), jump_height, reservation_cost };
        let start = areas[start % areas.len()];
        let costs = oracle.dijkstra(&areas, start.index());
        let bot = Bot { profile: Some(Profile { jump_height, ..Profile::new(world.settings()) }), ..red(start.id()) };

        for goal in &areas {
            let request = PathRequest { avoid_hazards: true, ..PathRequest::to(goal.id()) };
            let path = world.find_path_with(&bot, &request, loaded().map(|(area, load)| (area, load.multiplier))).unwrap();
            let walked: Vec<_> = path.areas.iter().map(|&area| mesh.area(area).unwrap()).collect();
            let last = walked[walked.len() - 1];
            let gap = |area: &Area<'_>| area.quad().floor_point(goal.center()).distance(goal.center());
            let nearest = areas.iter().filter(|area| costs[area.index()].is_finite()).map(gap).fold(f32::MAX, f32::min);
            prop_assert_eq!(path.end, if costs[goal.index()].is_finite() { PathEnd::Complete } else { PathEnd::NoWay });
            prop_assert_eq!((walked[0].id(), gap(&last)), (start.id(), nearest));

            let step = |pair: &[Area<'_>]| {
                let links = pair[0].links().filter(|link| link.to.id() == pair[1].id());
                links.map(|link| oracle.cost(link)).fold(f64::INFINITY, f64::min)
            };
            for cost in [f64::from(path.cost), walked.windows(2).map(step).sum()] {
                prop_assert!((cost - costs[last.index()]).abs() < 0.05, "{} for {}", cost, costs[last.index()]);
            }
        }
    }
}
