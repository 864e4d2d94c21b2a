//! The tracks on which tanks drive to the hatch.

use std::collections::BTreeSet;

use navwise_core::World;
use navwise_maps::{State, TankTrack};

use super::{Evidence, Finding, Rule, Severity, called};
use crate::rule::rules;

rules! {
    TRACK_LOOPS = "track_loops", Warning {
        means: "A track of `path_track` nodes loops. Tracks that a train uses are left alone.",
        why: "A tank on it never deploys its bomb.",
        fix: "Lead the track to the hatch, and leave the last node's target empty.",
    }
    TRACK_ENDS_FAR = "track_ends_far", Warning {
        means: "A track of `path_track` nodes ends over 600 units from the hatch. Tracks that a \
            mission adds are left alone.",
        why: "A tank on it deploys its bomb there.",
        fix: "Continue the track to the hatch.",
    }
}

/// A track that ends this near the hatch ends at it. A tank is about 300 long.
pub(crate) const AT_HATCH: f32 = 600.0;

/// The map's tracks, without those of its trains.
pub fn tank_tracks(state: &State) -> Vec<TankTrack> {
    let map = state.map();
    // Trains, cameras and beams name a node as their target. Tanks are named in missions instead.
    let riders = map.entities.iter().filter(|entity| entity.kind == navwise_maps::Kind::Other);
    let ridden: BTreeSet<_> = riders
        .map(|rider| rider.key("target").to_ascii_lowercase())
        .filter(|name| !name.is_empty())
        .collect();
    let mut tracks = state.run().tank_tracks();
    let is_ridden = |&node: &usize| ridden.contains(&map.entities[node].name.to_ascii_lowercase());
    let of_trains = tracks.iter().filter(|track| track.nodes.iter().any(is_ridden));
    let of_trains: BTreeSet<_> = of_trains.flat_map(|track| &track.nodes).copied().collect();
    tracks.retain(|track| !track.nodes.iter().any(|node| of_trains.contains(node)));
    tracks
}

pub(super) fn check(evidence: &Evidence, world: &World, found: &mut Vec<Finding>) {
    let (map, Some(hatch)) = (evidence.map, world.hatch()) else { return };
    let mut ends = BTreeSet::new();
    for track in tank_tracks(evidence.context.state) {
        let &[first, .., last] = &track.nodes[..] else { continue };
        // A mission's own tracks serve RED tanks, props and trains as well.
        if !ends.insert(last) || map.entities[last].is_from_mission() {
            continue;
        }
        let (start, end) = (called("path_track", &map.entities[first].name), &map.entities[last]);
        let (node, gap) = (called("path_track", &end.name), end.origin.distance(hatch));
        if track.loops {
            let message = format!(
                "The track from the {start} loops back at the {node}, so a tank on it never deploys its bomb."
            );
            let fix = "Lead that node on toward the hatch, and leave the last node's target empty.";
            found.push(Finding::new(Rule::TRACK_LOOPS, Severity::Warning, message, fix).on(end));
        } else if gap > AT_HATCH {
            let message = format!(
                "The track from the {start} ends at the {node}, {gap:.0} units from the hatch. A tank on it deploys \
                 its bomb there, and the defenders lose."
            );
            let fix = match end.key("target") {
                "" => "Continue the track to the hatch.".into(),
                target => format!("Correct its target: there is no other {}.", called("path_track", target)),
            };
            found.push(Finding::new(Rule::TRACK_ENDS_FAR, Severity::Warning, message, fix).on(end));
        }
    }
}
