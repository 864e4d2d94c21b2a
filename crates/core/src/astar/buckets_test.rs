use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

type Link = (u32, u32, f32);

fn rows(areas: usize, links: &[Link]) -> Rows {
    Rows::new(areas, links.iter().map(|&(from, to, cost)| (AreaIndex(from), AreaIndex(to), cost)))
}

/// Each area's least cost from area 0, by relaxing every link until nothing changes.
fn bellman_ford(areas: usize, links: &[Link], closed: &[bool]) -> Vec<f32> {
    let mut costs = vec![f32::INFINITY; areas];
    costs[0] = 0.0;
    loop {
        let before = costs.clone();
        for &(from, to, cost) in links.iter().filter(|link| link.0 == 0 || !closed[link.0 as usize]) {
            costs[to as usize] = costs[to as usize].min(costs[from as usize] + cost);
        }
        if costs == before {
            return costs;
        }
    }
}

fn cost_along(areas: &[AreaIndex], links: &[Link]) -> f32 {
    let cheapest = |pair: &[AreaIndex]| {
        let between = links.iter().filter(|link| [link.0, link.1] == [pair[0].0, pair[1].0]);
        between.map(|link| link.2).fold(f32::INFINITY, f32::min)
    };
    areas.windows(2).map(cheapest).fold(0.0, |sum, cost| sum + cost)
}

/// Holds a flood, and searches for the last areas, to the plain method.
fn check(areas: usize, links: &[Link], closed: &[bool]) {
    let (rows, expected) = (rows(areas, links), bellman_ford(areas, links, closed));
    let (mut buckets, mut way) = (Buckets::new(areas), Vec::new());
    buckets.flood(&rows, &[AreaIndex(0)], closed);
    assert_eq!(Vec::from_iter(buckets.arrivals()), expected);
    for target in (1..areas).rev().filter(|&area| !closed[area]).take(8) {
        let ends = [AreaIndex(0), AreaIndex(target as u32)];
        let found = buckets.find(&Flooded { rows: &rows, closed }, ends, |area| area, &mut way);
        match expected[target] {
            f32::INFINITY => assert_eq!(way, [AreaIndex(0)]),
            cost => {
                assert_eq!((found.cost, cost_along(&way, links), way[way.len() - 1]), (cost, cost, ends[1]))
            }
        }
    }
}

#[test]
fn a_graph_that_outgrows_the_lists_and_the_bound_on_work_is_finished_by_the_heap() {
    // Every area links to every other, and the more links a way has, the cheaper it is.
    let areas = 80u32;
    let pairs = (0..areas).flat_map(|from| (0..areas).map(move |to| (from, to)));
    let links = Vec::from_iter(pairs.map(|(from, to)| (from, to, from.abs_diff(to).pow(2) as f32 / 64.0)));
    assert!(links.len() / ROW > WORK_PER_AREA * areas as usize);
    check(areas as usize, &links, &[false; 80]);
}

#[test]
fn an_area_with_thousands_of_links_has_all_of_them_followed() {
    let links = Vec::from_iter((0..3000).map(|link| (0, 1 + link % 3, 5000.0 - link as f32)));
    check(4, &links, &[false; 4]);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn floods_and_searches_find_the_least_costs(
        links in prop::collection::vec(
            (0..40u32, 0..40u32, prop_oneof![1 => Just(0f32), 2 => Just(50f32), 8 => 0f32..300.0, 1 => 0f32..1e8]),
            0..200,
        ),
        closed in prop::collection::vec(prop::bool::weighted(0.1), 40),
    ) {
        check(40, &links, &closed);
    }
}
