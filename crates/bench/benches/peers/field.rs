//! A whole route field, against petgraph and pathfinding.
//!
//! The peers get their graphs ready made, with the links already filtered and turned around, and the quicker of
//! petgraph's Dijkstra and its SPFA counts.

use std::hint::black_box;

use navwise_bench::{Random, Sample, race};
use navwise_core::{Area, Metric, World};
use petgraph::algo::{dijkstra, spfa};
use petgraph::csr::Csr;

const HATCHES: usize = 16;
/// pathfinding needs ordered costs, and is quickest with integers.
const FIXED_POINT: f32 = 1024.0;

pub(crate) fn measure(sample: &Sample) -> f64 {
    let mut world = World::new(sample.mesh.clone());
    let areas: Vec<Area<'_>> = sample.mesh.areas().collect();
    let mut graph = Csr::<(), f32>::with_nodes(areas.len());
    let mut lists = vec![Vec::new(); areas.len()];
    let mut links: Vec<_> =
        areas.iter().flat_map(|&from| from.links().map(move |link| (from.index() as u32, link))).collect();
    // Of two links between one pair, petgraph keeps the first.
    links.sort_by(|a, b| {
        (a.1.to.index(), a.0).cmp(&(b.1.to.index(), b.0)).then(a.1.length.total_cmp(&b.1.length))
    });
    for (from, link) in links.into_iter().filter(|(_, link)| world.settings().movement.allows(link.rise)) {
        graph.add_edge(link.to.index() as u32, from, link.length);
        lists[link.to.index()].push((from, (link.length * FIXED_POINT).round() as u32));
    }
    let by_dijkstra = |hatch| dijkstra(&graph, hatch, None, |edge| *edge.weight());
    let by_spfa = |hatch| spfa(&graph, hatch, |edge| *edge.weight()).unwrap().distances;
    let by_pathfinding = |hatch| {
        pathfinding::prelude::dijkstra_all(&hatch, |&area: &u32| lists[area as usize].iter().copied())
    };

    let mut random = Random::new(1);
    let mut hatches = Vec::new();
    for _ in 0..HATCHES {
        let position = areas[random.below(areas.len())].center();
        world.set_hatch(Some(position)).unwrap();
        let hatch = sample.mesh.area(world.hatch_area().unwrap()).unwrap().index() as u32;
        let (first, second, third) = (by_dijkstra(hatch), by_spfa(hatch), by_pathfinding(hatch));
        for (index, area) in (0..).zip(&areas).filter(|&(index, _)| index != hatch) {
            let ours = world.distance(area.id(), Metric::Route).unwrap();
            let theirs = [
                first.get(&index).copied(),
                Some(second[index as usize]).filter(|&distance| distance < f32::MAX),
                third.get(&index).map(|&(_, cost)| cost as f32 / FIXED_POINT),
            ];
            for theirs in theirs {
                assert!(
                    ours.zip(theirs).map_or(ours == theirs, |(a, b)| (a - b).abs() < 0.5),
                    "{area:?}: {ours:?}, {theirs:?}"
                );
            }
        }
        hatches.push((position, hatch));
    }

    let each = |flood: &dyn Fn(u32)| hatches.iter().for_each(|&(_, hatch)| flood(hatch));
    let [ours, dijkstra, spfa, pathfinding] = race(
        9,
        [
            &mut || {
                for &(position, _) in &hatches {
                    world.set_hatch(Some(position)).unwrap();
                    black_box(world.distance(areas[0].id(), Metric::Route).unwrap());
                }
            },
            &mut || each(&|hatch| drop(black_box(by_dijkstra(hatch)))),
            &mut || each(&|hatch| drop(black_box(by_spfa(hatch)))),
            &mut || each(&|hatch| drop(black_box(by_pathfinding(hatch)))),
        ],
    )
    .map(|seconds| seconds * 1e6 / HATCHES as f64);
    let ratio = dijkstra.min(spfa).min(pathfinding) / ours;
    println!(
        "{:16} ours {ours:7.1}  petgraph dijkstra {dijkstra:7.1}, spfa {spfa:8.1}  pathfinding {pathfinding:7.1}  ratio {ratio:.2}",
        sample.name
    );
    ratio
}
