//! A match's paths, each after the reservations, stucks and deaths that came before it, against RoutingKit's
//! customizable contraction hierarchy.
//!
//! The peer keeps a metric for each team and re-costs only the links that have changed. Which those are, and their new
//! costs, is worked out for it beforehand, untimed. Our time includes recording the penalties and reserving the path.

use std::collections::BTreeMap;

use navwise_bench::{Random, Sample, race};
use navwise_core::tactics::{Bot, Path, PathRequest};
use navwise_core::{AreaId, BotId, Team, World};
use routingkit_cch::{CCH, CCHMetric, CCHMetricPartialUpdater, CCHQuery, compute_order_inertial};

use crate::peers::{Peers, WHOLE};

const BOTS: usize = 24;
/// In a round every bot asks twice, which takes a second of the game.
const PATHS: usize = 2 * BOTS;
const ROUNDS: usize = 9;

/// One bot's turn. Areas are given by their place in the mesh.
struct Turn {
    bot: usize,
    ends: [usize; 2],
    stuck: Option<usize>,
    death: Option<usize>,
}

fn play<'a>(world: &'a mut World, ids: &[AreaId], turn: &Turn) -> &'a Path {
    world.set_time(world.time() + 1.0 / PATHS as f64).unwrap();
    turn.stuck.into_iter().for_each(|area| world.record_stuck(ids[area]).unwrap());
    turn.death.into_iter().for_each(|area| world.record_death(ids[area]).unwrap());
    let (id, team) = (BotId::new(turn.bot as i64).unwrap(), [Team::Red, Team::Blue][turn.bot % 2]);
    let request = PathRequest { reserve: true, waypoints: false, ..PathRequest::to(ids[turn.ends[1]]) };
    world.find_path(&Bot::new(id, team, ids[turn.ends[0]]), &request).unwrap()
}

/// The peer's view of the match, written from the rules so that it checks ours.
struct Costs {
    /// Each link's two areas and its own cost.
    links: Vec<(u32, u32, u32)>,
    /// Per area.
    penalties: Vec<u32>,
    /// Per bot: the areas of its last path.
    reserved: [Vec<usize>; BOTS],
    /// Per team and link: the cost that the peer's metric has.
    weights: [Vec<u32>; 2],
}

impl Costs {
    /// The links whose costs this turn's bot sees changed, with their new costs.
    fn changes(&mut self, turn: &Turn) -> BTreeMap<u32, u32> {
        turn.stuck.into_iter().for_each(|area| self.penalties[area] += 1000);
        turn.death.into_iter().for_each(|area| self.penalties[area] += 10);
        let mut entry = self.penalties.clone();
        let teammates = (turn.bot % 2..BOTS).step_by(2).filter(|&bot| bot != turn.bot);
        teammates.flat_map(|bot| &self.reserved[bot]).for_each(|&area| entry[area] += 50);
        let new = self.links.iter().map(|&(_, to, own)| own + entry[to as usize] * WHOLE as u32);
        let all = (0..).zip(new.zip(&mut self.weights[turn.bot % 2]));
        all.filter_map(|(link, (new, old))| (std::mem::replace(old, new) != new).then_some((link, new)))
            .collect()
    }
}

/// Prints a row of the median round's times, and returns the ratio. `whole_recost` is the seconds that the quickest
/// peer takes to re-cost every link, which counts where that beats re-costing the changes.
pub(crate) fn compare(sample: &Sample, whole_recost: f64) -> f64 {
    let [mut world, mut rehearsal] = [(); 2].map(|()| crate::world(sample, false));
    let (peers, ids) = (Peers::new(&world), Vec::from_iter(sample.mesh.areas().map(|area| area.id())));
    let from_each = |from| peers.steps(from).map(move |(to, cost)| (from, to, cost));
    let links = Vec::from_iter((0..ids.len() as u32).flat_map(from_each));
    let (tails, heads, weights): (Vec<_>, Vec<_>, Vec<_>) = links.iter().copied().collect();
    let [xs, ys] = [0, 1].map(|axis| Vec::from_iter(peers.centers.iter().map(|center| center[axis])));
    let order = compute_order_inertial(ids.len() as u32, &tails, &heads, &xs, &ys);
    let cch = CCH::new(&order, &tails, &heads, |_| (), false);
    let mut metrics = [(); 2].map(|()| CCHMetric::new(&cch, weights.clone()));
    let mut updater = CCHMetricPartialUpdater::new(&cch);
    let weights = [weights.clone(), weights];
    let mut costs = Costs { links, penalties: vec![0; ids.len()], reserved: Default::default(), weights };

    let mut random = Random::new(4);
    let rounds = [(); ROUNDS].map(|()| {
        let pairs = crate::connected_pairs(&peers, &mut random, PATHS);
        let script = Vec::from_iter(pairs.iter().enumerate().map(|(number, &(from, to, _))| {
            let [stuck, death] = [24, 12].map(|one_in| (random.below(one_in) == 0).then_some(from));
            let turn = Turn { bot: number % BOTS, ends: [from, to], stuck, death };
            let (changes, path) = (costs.changes(&turn), play(&mut rehearsal, &ids, &turn));
            costs.reserved[turn.bot] =
                path.areas.iter().map(|&id| sample.mesh.area(id).unwrap().index()).collect();
            (turn, changes, path.cost)
        }));
        let [ours] = race(
            1,
            [&mut || {
                script
                    .iter()
                    .for_each(|(turn, _, cost)| assert_eq!(play(&mut world, &ids, turn).cost, *cost));
            }],
        );
        let (mut recost, mut query) = (0.0, 0.0);
        for (turn, changes, cost) in &script {
            let metric = &mut metrics[turn.bot % 2];
            recost += race(1, [&mut || updater.apply(metric, changes)])[0];
            // The bindings tie a query to one state of the metric. Making it is not timed.
            let mut search = CCHQuery::new(metric);
            query += race(
                1,
                [&mut || {
                    search.add_source(turn.ends[0] as u32, 0);
                    search.add_target(turn.ends[1] as u32, 0);
                    let found = search.run();
                    std::hint::black_box(found.node_path());
                    assert!(
                        (found.distance().expect("the pair is connected") as f32 / WHOLE - cost).abs() < 0.5
                    );
                }],
            )[0];
        }
        let [ours, recost, query] = [ours, recost, query].map(|seconds| seconds / PATHS as f64);
        [ours, recost, query, (recost.min(whole_recost) + query) / ours]
    });
    let [ours, recost, query, ratio] =
        [0, 1, 2, 3].map(|column| crate::median(rounds.map(|round| round[column])));
    let [ours, recost, whole, query] = [ours, recost, whole_recost, query].map(|seconds| seconds * 1e6);
    println!("{:<14} {ours:>8.1} {recost:>16.1} {whole:>12.1} {query:>8.1} {ratio:>8.1}", sample.name);
    ratio
}

pub(crate) fn print_heading() {
    println!("\nMicroseconds a path in a match of {BOTS} bots that reserve their paths");
    println!(
        "{:<14} {:>8} {:>16} {:>12} {:>8} {:>8}",
        "mesh", "ours", "re-cost changes", "re-cost all", "query", "live"
    );
}
