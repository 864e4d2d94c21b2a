//! The tracks that tanks follow: chains of `path_track` nodes.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Entity, Kind, Run};

/// A node's spawn flags: its branch is switched on, and that branch is for travel in reverse.
pub(crate) const ALTERNATE: u32 = 0x8000;
const BRANCH_REVERSE: u32 = 4;

/// The way of a tank from one node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TankTrack {
    /// Indices in [`Run::entities`], each once; never empty. A tank deploys its bomb at the last, unless it loops.
    pub nodes: Vec<usize>,
    /// The last node leads back to an earlier one.
    pub loops: bool,
}

impl Run {
    /// The track from the `path_track` with this index. Tanks pass disabled nodes too.
    pub fn tank_track(&self, node: usize) -> TankTrack {
        follow(&self.next_nodes(), node)
    }

    /// The track from each node to which no other leads, then each closed loop. Carts and trains use such tracks too.
    pub fn tank_tracks(&self) -> Vec<TankTrack> {
        /// Real maps have up to a thousand nodes on all their tracks together.
        const MAX_NODES: usize = 1_000_000;
        let next = self.next_nodes();
        let led_to: BTreeSet<_> = next.values().flatten().collect();
        let (heads, others): (Vec<usize>, Vec<usize>) = next.keys().partition(|node| !led_to.contains(node));
        let (mut tracks, mut covered, mut count) = (Vec::new(), BTreeSet::new(), 0);
        for node in heads.into_iter().chain(others) {
            if !covered.contains(&node) && count < MAX_NODES {
                let track = follow(&next, node);
                count += track.nodes.len();
                covered.extend(track.nodes.iter().copied());
                tracks.push(track);
            }
        }
        tracks
    }

    /// Each node with the one that follows it. A node that names itself ends its track.
    fn next_nodes(&self) -> BTreeMap<usize, Option<usize>> {
        let nodes =
            || self.entities().iter().enumerate().filter(|(_, entity)| entity.kind == Kind::PathTrack);
        let named = nodes().rev().filter(|(_, node)| !node.name.is_empty());
        let first_named: BTreeMap<_, _> =
            named.map(|(index, node)| (node.name.to_ascii_lowercase(), index)).collect();
        let next = |index: usize, node: &Entity| {
            let by_key = |key| first_named.get(&node.key(key).to_ascii_lowercase()).copied();
            let branches = self.is_switched(index) && !node.has_spawn_flag(BRANCH_REVERSE);
            by_key("altpath").filter(|_| branches).or_else(|| by_key("target")).filter(|&next| next != index)
        };
        nodes().map(|(index, node)| (index, next(index, node))).collect()
    }
}

fn follow(next: &BTreeMap<usize, Option<usize>>, first: usize) -> TankTrack {
    let (mut nodes, mut seen, mut at) = (Vec::new(), BTreeSet::new(), Some(first));
    while let Some(node) = at.filter(|&node| seen.insert(node)) {
        nodes.push(node);
        at = next.get(&node).copied().flatten();
    }
    TankTrack { nodes, loops: at.is_some() }
}
