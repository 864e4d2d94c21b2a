//! Paths between random connected pairs of areas: ours beside petgraph's and pathfinding's A*, Detour's findPath, and
//! the contraction hierarchies of fast_paths and cch.
//!
//! Everyone is given both areas and returns a list of areas. Each round has fresh pairs, since a processor learns the
//! branches of a search that it repeats. Preparation is timed apart. The peers know no hull, so our bot is a point.

mod calls;
mod detour;
mod hulls;
#[cfg(feature = "routingkit")]
mod live;
mod peers;
mod prepared;

use std::hint::black_box;

use detour::Detour;
use navwise_bench::{Random, Sample, geometric_mean, race, samples};
use navwise_core::tactics::{Bot, Path, PathEnd, PathRequest};
use navwise_core::{AreaId, World};
use peers::Peers;
use prepared::Prepared;

const PAIRS: usize = 100;
const ROUNDS: usize = 7;
const RUNNERS: [&str; 7] = ["ours", "waypoints", "petgraph", "pathfinding", "Detour", "fast_paths", "cch"];

/// Two areas by their place in the mesh, and the cost of the cheapest way from the first to the second.
type Pair = (usize, usize, f32);

/// A world in which one area in twenty, if any, has one or two stucks and up to 20 deaths.
fn world(sample: &Sample, penalties: bool) -> World {
    let (mut world, mut random) = (World::new(sample.mesh.clone()), Random::new(2));
    let mut settings = world.settings().clone();
    settings.tactics.hull_width = Some(0.0);
    settings.tactics.hull_height = Some(0.0);
    world.set_settings(settings).unwrap();
    for area in sample.mesh.areas().filter(|_| penalties) {
        if random.below(20) == 0 {
            (0..=random.below(2)).for_each(|_| world.record_stuck(area.id()).unwrap());
            (0..random.below(21)).for_each(|_| world.record_death(area.id()).unwrap());
        }
    }
    world.prepare_paths();
    world
}

fn ours(world: &mut World, from: AreaId, to: AreaId, waypoints: bool) -> &Path {
    world.find_path(&Bot::at(from), &PathRequest { waypoints, ..PathRequest::to(to) }).unwrap()
}

fn connected_pairs(peers: &Peers, random: &mut Random, count: usize) -> Vec<Pair> {
    let areas = peers.centers.len();
    let any = std::iter::repeat_with(|| (random.below(areas), random.below(areas)));
    any.filter_map(|(from, to)| Some((from, to, peers.exact(from, to)?))).take(count).collect()
}

fn median<const N: usize>(mut values: [f64; N]) -> f64 {
    values.sort_by(f64::total_cmp);
    values[N / 2]
}

/// Runs `find` on every pair. It gives the cost that it found, which must be the cheapest unless it may be worse.
fn runner<'a>(
    pairs: &'a [Pair],
    may_be_worse: bool,
    mut find: impl FnMut(usize, usize) -> Option<f32> + 'a,
) -> impl FnMut() + 'a {
    move || {
        for &(from, to, exact) in pairs {
            let excess = black_box(find(from, to)).expect("the pair is connected") - exact;
            assert!(excess > -0.5 && (may_be_worse || excess < 0.5), "{from} to {to} is off by {excess}");
        }
    }
}

/// The ratios of one mesh: the time of the quicker A*, of Detour and of the quicker hierarchy, each over ours.
struct Ratios {
    connected: f64,
    detour: f64,
    prepared: f64,
}

/// Prints a row of the median round's times.
fn compare(sample: &Sample, penalties: bool, detour: Option<&Detour<'_>>) -> (Ratios, Prepared) {
    let [mut plain, mut with_waypoints] = [(); 2].map(|()| world(sample, penalties));
    let peers = Peers::new(&plain);
    let prepared = Prepared::new(&peers);
    let mut calculator = fast_paths::create_calculator(&prepared.fast_graph);
    let (cch, metric) = (prepared.cch.view(), prepared.metric.view());
    let mut cch_query = cch::PathQuery::new(&cch);
    let ids: Vec<_> = sample.mesh.areas().map(|area| area.id()).collect();
    let cost = |path: &Path| (path.end == PathEnd::Complete).then_some(path.cost);
    let mut random = Random::new(1);
    let rounds = [(); ROUNDS].map(|()| {
        let pairs = &connected_pairs(&peers, &mut random, PAIRS)[..];
        let mut cch_paths = Vec::with_capacity(PAIRS);
        let times = race(
            1,
            [
                &mut runner(pairs, false, |from, to| cost(ours(&mut plain, ids[from], ids[to], false))),
                &mut runner(pairs, false, |from, to| {
                    cost(ours(&mut with_waypoints, ids[from], ids[to], true))
                }),
                &mut runner(pairs, true, |from, to| peers.petgraph(from, to)),
                &mut runner(pairs, true, |from, to| peers.pathfinding(from, to)),
                // Detour has costs of its own, so only its finding a way is checked.
                &mut runner(pairs, true, |from, to| {
                    detour.is_none_or(|it| it.connects(from, to)).then_some(f32::MAX)
                }),
                &mut runner(pairs, false, |from, to| {
                    let path = calculator.calc_path(&prepared.fast_graph, from, to)?;
                    Some(path.get_weight() as f32 / peers::WHOLE)
                }),
                &mut || {
                    cch_paths.extend(
                        pairs.iter().map(|pair| cch_query.path(&metric, pair.0 as u32, pair.1 as u32)),
                    )
                },
            ],
        );
        for (path, pair) in cch_paths.into_iter().zip(pairs) {
            assert!((peers.cost_of(&path.expect("the pair is connected")) - pair.2).abs() < 0.5);
        }
        times
    });
    let median = |value: &dyn Fn([f64; 7]) -> f64| median(rounds.map(value));
    let ratios = Ratios {
        connected: median(&|[ours, _, petgraph, pathfinding, ..]| petgraph.min(pathfinding) / ours),
        detour: median(&|[ours, _, _, _, detour, ..]| detour / ours),
        prepared: median(&|[ours, .., fast_paths, cch]| fast_paths.min(cch) / ours),
    };
    print!("{:<14} {:>9}", sample.name, if penalties { "5%" } else { "none" });
    for (runner, name) in RUNNERS.into_iter().enumerate() {
        match name == "Detour" && detour.is_none() {
            true => print!(" {:>11}", "-"),
            false => print!(" {:>11.1}", median(&|times| times[runner]) * 1e6 / PAIRS as f64),
        }
    }
    println!(" {:>10.2} {:>9.2}", ratios.connected, ratios.prepared);
    (ratios, prepared)
}

fn main() {
    let library = detour::load()
        .inspect_err(|cause| println!("Detour is left out; is librecast-dev installed? {cause}"));
    let samples = samples();
    println!(
        "Microseconds a path in CPU time: the median of {ROUNDS} rounds, each of {PAIRS} fresh connected pairs"
    );
    print!("{:<14} penalties", "mesh");
    RUNNERS.iter().for_each(|name| print!(" {name:>11}"));
    println!("  connected  prepared");
    let (mut plain, mut penalised, mut preparations) = (Vec::new(), Vec::new(), Vec::new());
    for sample in &samples {
        let detour = library.as_ref().ok().map(|library| Detour::new(library, &sample.mesh));
        let (ratios, prepared) = compare(sample, false, detour.as_ref());
        plain.push(ratios);
        preparations.push(prepared.times);
        penalised.push(compare(sample, true, None).0);
    }

    println!("\nMilliseconds to prepare a mesh / to take new costs, which ours does at once");
    println!("{:<14} {:>8} {:>17} {:>17}", "mesh", "ours", "fast_paths", "cch");
    for (sample, peers) in samples.iter().zip(&preparations) {
        let [ours] = race(3, [&mut || World::new(sample.mesh.clone()).prepare_paths()]);
        let [fast_paths, cch] = peers.map(|it| format!("{:.1} / {:.1}", it.prepare * 1e3, it.recost * 1e3));
        println!("{:<14} {:>8.1} {fast_paths:>17} {cch:>17}", sample.name, ours * 1e3);
    }

    calls::print_heading();
    let mut allocations: u64 = samples.iter().map(calls::measure).sum();
    hulls::print_heading();
    allocations += samples.iter().map(hulls::measure).sum::<u64>();
    assert_eq!(allocations, 0, "warm paths and searches must not allocate");
    hulls::wide_bend();

    #[cfg(feature = "routingkit")]
    let live = {
        live::print_heading();
        let quickest = preparations.iter().map(|[fast_paths, cch]| fast_paths.recost.min(cch.recost));
        let ratios = samples.iter().zip(quickest).map(|(sample, recost)| live::compare(sample, recost));
        format!("{:.2}", geometric_mean(&Vec::from_iter(ratios)))
    };
    #[cfg(not(feature = "routingkit"))]
    let live = "null";

    let mean =
        |rows: &[Ratios], ratio: fn(&Ratios) -> f64| geometric_mean(&Vec::from_iter(rows.iter().map(ratio)));
    let connected = [&plain, &penalised].map(|rows| mean(rows, |row| row.connected));
    // The last mesh is too large for a table of next steps, and has a ratio of its own.
    let largest = samples.len() - 1;
    let prepared = [&plain, &penalised].map(|rows| mean(&rows[..largest], |row| row.prepared));
    println!("\nWithout and with penalties: path_connected {connected:.2?}, path_prepared {prepared:.2?}");
    let detour =
        if library.is_ok() { format!("{:.2}", mean(&plain, |row| row.detour)) } else { "null".into() };
    println!(
        r#"{{"detour": {detour}, "path_connected": {:.2}, "path_prepared": {:.2}, "path_prepared_large": {:.2}, "path_live": {live}}}"#,
        geometric_mean(&connected),
        prepared[0],
        plain[largest].prepared
    );
}
