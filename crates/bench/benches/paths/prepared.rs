//! The peers that prepare a graph before the first path: contraction hierarchies from fast_paths and from cch.

use cch::{Cch, Metric};
use cpu_time::ProcessTime;
use fast_paths::{FastGraph, InputGraph};

use crate::peers::Peers;

/// One peer's CPU seconds, on all threads, to prepare a mesh and to take new costs for it.
#[derive(Clone, Copy)]
pub(crate) struct Preparation {
    pub(crate) prepare: f64,
    pub(crate) recost: f64,
}

pub(crate) struct Prepared {
    pub(crate) fast_graph: FastGraph,
    pub(crate) cch: Cch,
    pub(crate) metric: Metric,
    /// For fast_paths, then for cch.
    pub(crate) times: [Preparation; 2],
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ProcessTime::now();
    (work(), start.elapsed().as_secs_f64())
}

impl Prepared {
    pub(crate) fn new(peers: &Peers) -> Self {
        let areas = peers.centers.len() as u32;
        let mut input = InputGraph::new();
        let mut graph = cch::graph::Graph { first_out: vec![0], head: Vec::new(), weight: Vec::new() };
        let mut tails = Vec::new();
        for from in 0..areas {
            // fast_paths drops a link that costs nothing.
            for (to, cost) in peers.steps(from).map(|(to, cost)| (to, cost.max(1))) {
                input.add_edge(from as usize, to as usize, cost as usize);
                tails.push(from);
                graph.head.push(to);
                graph.weight.push(cost);
            }
            graph.first_out.push(tails.len() as u32);
        }
        // fast_paths sizes its graph by the links, and the last area may have none.
        input.add_edge(areas as usize, areas as usize + 1, 1);
        input.freeze();

        let (fast_graph, prepare) = timed(|| fast_paths::prepare(&input));
        let order = fast_paths::get_node_ordering(&fast_graph);
        let (_, recost) = timed(|| fast_paths::prepare_with_order(&input, &order).unwrap());
        let fast_times = Preparation { prepare, recost };

        let [xs, ys] = [0, 1].map(|axis| Vec::from_iter(peers.centers.iter().map(|center| center[axis])));
        let (cch, build) =
            timed(|| Cch::build(&graph, &cch::inertial_order(areas, &tails, &graph.head, &xs, &ys)));
        let (mut metric, customize) = timed(|| cch.customize(&graph.weight));
        let customizer = cch.customizer();
        let ((), recost) = timed(|| customizer.customize_into(&graph.weight, &mut metric));
        Self {
            fast_graph,
            times: [fast_times, Preparation { prepare: build + customize, recost }],
            cch,
            metric,
        }
    }
}
