//! Paths between random pairs of areas: ours beside petgraph's and pathfinding's A* and Detour's findPath.
//!
//! Everyone is given both areas and returns a list of areas. Ours is timed after `prepare_paths`, whose cost is shown
//! apart. Pairs with no way between them are part of the work; the ratios are also given without them.

mod calls;
mod detour;
mod peers;

use std::hint::black_box;

use detour::Detour;
use navwise_bench::{Random, Sample, geometric_mean, race, samples};
use navwise_core::tactics::{Bot, Path, PathEnd, PathRequest};
use navwise_core::{AreaId, World};
use peers::Peers;

const PAIRS: usize = 300;
const ROUNDS: usize = 5;

/// A world in which one area in twenty, if any, has one or two stucks and up to 20 deaths.
fn world(sample: &Sample, penalties: bool) -> World {
    let (mut world, mut random) = (World::new(sample.mesh.clone()), Random::new(2));
    for area in sample.mesh.areas().filter(|_| penalties) {
        if random.below(20) == 0 {
            (0..=random.below(2)).for_each(|_| world.record_stuck(area.id()).unwrap());
            (0..random.below(21)).for_each(|_| world.record_death(area.id()).unwrap());
        }
    }
    world.prepare_paths();
    world
}

fn ours(world: &mut World, from: AreaId, to: AreaId) -> &Path {
    world.find_path(&Bot::at(from), &PathRequest { waypoints: false, ..PathRequest::to(to) }).unwrap()
}

/// Panics unless all agree on a pair. Returns whether it is connected.
fn check(path: &Path, peers: &Peers, detour: Option<&Detour<'_>>, (from, to): (usize, usize)) -> bool {
    let exact = peers.exact(from, to);
    assert_eq!(path.end, if exact.is_some() { PathEnd::Complete } else { PathEnd::NoWay }, "{from} to {to}");
    assert!(
        exact.is_none_or(|exact| (path.cost - exact).abs() < 0.5),
        "{from} to {to}: {} for {exact:?}",
        path.cost
    );
    for cost in [peers.petgraph(from, to), peers.pathfinding(from, to)] {
        assert_eq!(cost.is_some(), exact.is_some());
        assert!(cost.is_none_or(|cost| cost > path.cost - 0.5), "a peer found a cheaper way");
    }
    assert!(
        detour.is_none_or(|detour| detour.connects(from, to) == exact.is_some()),
        "Detour: {from} to {to}"
    );
    exact.is_some()
}

/// Seconds for all the pairs: ours, petgraph, pathfinding, Detour.
fn time(
    world: &mut World,
    ids: &[AreaId],
    peers: &Peers,
    detour: Option<&Detour<'_>>,
    pairs: &[(usize, usize)],
) -> [f64; 4] {
    fn each<T>(pairs: &[(usize, usize)], mut find: impl FnMut(usize, usize) -> T) -> impl FnMut() {
        move || pairs.iter().for_each(|&(from, to)| drop(black_box(find(from, to))))
    }
    race(
        ROUNDS,
        [
            &mut each(pairs, |from, to| ours(world, ids[from], ids[to]).cost),
            &mut each(pairs, |from, to| peers.petgraph(from, to)),
            &mut each(pairs, |from, to| peers.pathfinding(from, to)),
            &mut each(pairs, |from, to| detour.map(|detour| detour.connects(from, to))),
        ],
    )
}

/// Prints a row. Returns the ratios to the faster A* and to Detour, for all pairs and for the connected ones.
fn compare(sample: &Sample, penalties: bool, detour: Option<&Detour<'_>>) -> [[f64; 2]; 2] {
    let mut world = world(sample, penalties);
    let peers = Peers::new(&world);
    let ids: Vec<_> = sample.mesh.areas().map(|area| area.id()).collect();
    let mut random = Random::new(1);
    let (mut connected, mut apart, mut expanded) = (Vec::new(), Vec::new(), 0);
    for _ in 0..PAIRS {
        let pair = (random.below(ids.len()), random.below(ids.len()));
        let path = ours(&mut world, ids[pair.0], ids[pair.1]);
        expanded += path.expanded as usize;
        if check(path, &peers, detour, pair) { &mut connected } else { &mut apart }.push(pair);
    }
    let [connected_times, apart_times] =
        [&connected, &apart].map(|pairs| time(&mut world, &ids, &peers, detour, pairs));
    let all_times: [f64; 4] = std::array::from_fn(|runner| connected_times[runner] + apart_times[runner]);
    let ratios = [all_times, connected_times].map(|[ours, a, b, detour]| [a.min(b) / ours, detour / ours]);

    let if_detour = |value: f64| if detour.is_some() { format!("{value:.1}") } else { "-".into() };
    let [ours, petgraph, pathfinding, theirs] = all_times.map(|seconds| seconds * 1e6 / PAIRS as f64);
    println!(
        "{:<14} {:>9} {:>6} {:>8} {ours:>7.1} {petgraph:>8.1} {pathfinding:>11.1} {:>7} {:>6.1} {:>6} {:>9.1}",
        sample.name,
        if penalties { "5%" } else { "none" },
        apart.len(),
        expanded / PAIRS,
        if_detour(theirs),
        ratios[0][0],
        if_detour(ratios[0][1]),
        ratios[1][0],
    );
    ratios
}

fn main() {
    let library = detour::load()
        .inspect_err(|cause| println!("Detour is left out; is librecast-dev installed? {cause}"));
    let samples = samples();
    println!("Microseconds a path over {PAIRS} random pairs, best of {ROUNDS} in CPU time");
    println!(
        "mesh           penalties no way expanded    ours petgraph pathfinding  Detour   path detour connected"
    );
    let (mut plain, mut penalised) = (Vec::new(), Vec::new());
    for sample in &samples {
        let detour = library.as_ref().ok().map(|library| Detour::new(library, &sample.mesh));
        plain.push(compare(sample, false, detour.as_ref()));
        penalised.push(compare(sample, true, None));
    }
    calls::print_heading();
    let allocations: u64 = samples.iter().map(calls::measure).sum();
    assert_eq!(allocations, 0, "warm paths and searches must not allocate");

    let mean = |rows: &[[[f64; 2]; 2]], pairs: usize, peer: usize| {
        geometric_mean(&rows.iter().map(|row| row[pairs][peer]).collect::<Vec<_>>())
    };
    let both = [&plain[..], &penalised[..]].concat();
    let detour =
        |pairs| if library.is_ok() { format!("{:.2}", mean(&plain, pairs, 1)) } else { "null".into() };
    println!("\npath without penalties {:.2}, with them {:.2}", mean(&plain, 0, 0), mean(&penalised, 0, 0));
    println!("connected pairs alone: path {:.2}, detour {}", mean(&both, 1, 0), detour(1));
    println!(r#"{{"path": {:.2}, "detour": {}}}"#, mean(&both, 0, 0), detour(0));
}
