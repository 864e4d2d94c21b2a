//! Where a mission's tanks start, and whether their tracks end.

use std::collections::{BTreeMap, BTreeSet};

use navwise_core::Vec3;
use navwise_maps::{Kind, Run};

use super::names::Uses;
use super::play::{MissionPlay, WavePlay};
use super::{Ending, quoted, spawn_label};
use crate::findings::AT_HATCH;
use crate::rule::rules;
use crate::words::{called, likely_meant};
use crate::{Finding, Rule, Severity};

rules! {
    WAVE_TANK_LOOP = "wave_tank_loop", Error {
        means: "A tank's track is a loop.",
        why: "The game measures the track as the tank spawns, and never finishes.",
        fix: "End the track at the hatch.",
    }
    MISSION_TANK_START = "mission_tank_start", Note {
        means: "The map has no `StartingPathTrackNode` of this name. A warning if the track that the game takes \
            instead does not end at the hatch.",
        why: "The tank takes the map's first track.",
        fix: "Correct the name.",
    }
}

/// The node that a `StartingPathTrackNode` names. The game looks only at the first entity of that name.
fn named_node(run: &Run, name: &str) -> Option<usize> {
    run.find(name)
        .first()
        .copied()
        .filter(|&index| !name.is_empty() && run.entities()[index].kind == Kind::PathTrack)
}

/// Where a tank with no known node starts: at the head of the track that holds the map's first node.
fn fallback_node(run: &Run) -> Option<usize> {
    let nodes = || run.entities().iter().enumerate().filter(|(_, entity)| entity.kind == Kind::PathTrack);
    let previous: BTreeMap<_, _> =
        nodes().map(|(index, node)| (node.key("target").to_ascii_lowercase(), index)).collect();
    let (mut head, mut seen) = (nodes().next()?.0, BTreeSet::new());
    while seen.insert(head) {
        let name = run.entities()[head].name.to_ascii_lowercase();
        head = previous.get(&name).copied().filter(|_| !name.is_empty()).unwrap_or(head);
    }
    Some(head)
}

/// The length of the track that a tank with this `StartingPathTrackNode` gets, if that is known and ends.
pub(super) fn track_length(run: &Run, start: &str) -> Option<f32> {
    let node = named_node(run, start).or_else(|| fallback_node(run).filter(|_| run.has_map()))?;
    let track = Some(run.tank_track(node)).filter(|track| !track.loops)?;
    let origin = |node: usize| run.entities()[node].origin;
    Some(track.nodes.windows(2).map(|pair| origin(pair[0]).distance(origin(pair[1]))).sum())
}

/// As a tank spawns, the game measures its track node by node, with no test for a loop.
pub(super) fn check_loops(wave: &WavePlay, found: &mut Vec<Finding>) -> Ending {
    let (mut ending, mut loops) = (Ending::Ends, BTreeMap::new());
    for spawn in wave.wave.spawns.iter().filter(|spawn| spawn.robots.has_spawner(wave.run())) {
        let looping = spawn.robots.tanks().find_map(|tank| {
            *loops.entry(&tank.start.name).or_insert_with(|| {
                let node = named_node(wave.run(), &tank.start.name)
                    .or_else(|| fallback_node(wave.run()).filter(|_| wave.run().has_map()))?;
                wave.run().tank_track(node).loops.then_some(node)
            })
        });
        let Some(node) = looping.map(|node| &wave.run().entities()[node]) else { continue };
        let message = format!(
            "Wave {} cannot end: the tank of {} starts at the {}, whose track is a loop. The game follows it for \
             ever as the tank spawns, which hangs the server.",
            wave.number,
            spawn_label(spawn),
            called("path_track", &node.name)
        );
        let fix = "Clear the next stop of the track's last node, or start the tank on another track.";
        found.push(
            Finding::new(Rule::WAVE_TANK_LOOP, Severity::Error, message, fix).on(node).of_spawn(wave, spawn),
        );
        ending = Ending::Never;
    }
    ending
}

pub(super) fn check_starts(play: &MissionPlay, found: &mut Vec<Finding>) {
    let dangling = Uses::all(play, |wave| {
        let tanks = wave.robots().flat_map(|robots| robots.tanks());
        tanks
            .filter(|tank| named_node(wave.run(), &tank.start.name).is_none())
            .map(|tank| (&tank.start, "", tank.is_red))
    });
    for uses in dangling {
        let (run, mission) = (uses.wave.run(), play.mission);
        let (is_harmless, result) = fallback(run);
        let is_scripted = mission.may_create(Kind::PathTrack) || mission.scripts.may_touch(uses.name());
        let lack = match uses.name() {
            "" if is_harmless => continue,
            "" => "a tank has no StartingPathTrackNode".into(),
            name => format!("a tank starts at {}, and no path_track has that name", quoted(name)),
        };
        let unless =
            if is_scripted { " Scripts or templates of the mission may create the node." } else { "" };
        let nodes = run.entities().iter().filter(|entity| entity.kind == Kind::PathTrack);
        let led_to: BTreeSet<_> = nodes.clone().map(|node| node.key("target").to_ascii_lowercase()).collect();
        let heads =
            nodes.map(|node| node.name.as_str()).filter(|name| !led_to.contains(&name.to_ascii_lowercase()));
        let fix = match likely_meant(uses.name(), heads) {
            Some(name) => format!("Did you mean {}?", quoted(name)),
            None => "Name the first path_track of a track that ends at the hatch.".into(),
        };
        let severity =
            if is_harmless || is_scripted || uses.first { Severity::Note } else { Severity::Warning };
        found.push(uses.finding(
            Rule::MISSION_TANK_START,
            severity,
            &format!("{lack}. {result}{unless}"),
            fix,
        ));
    }
}

/// Whether a tank with no known node still reaches the hatch, and a sentence on what it does.
fn fallback(run: &Run) -> (bool, String) {
    let Some(head) = fallback_node(run) else {
        return (false, "The map has no track at all, so the tank stands at the map's origin.".into());
    };
    let map = run.map();
    let track = run.tank_track(head);
    let end = map.entities[track.nodes[track.nodes.len() - 1]].origin;
    // A zone from an entity dump has no shape, and often no origin either.
    let zones =
        map.of_kind(Kind::CaptureZone).filter(|zone| zone.bounds.is_some() || zone.origin != Vec3::ZERO);
    let hatches = zones.map(|zone| zone.position()).chain(map.hatch);
    let gap = hatches.map(|hatch| hatch.distance(end)).min_by(f32::total_cmp);
    let start = format!("It starts at the {} instead", called("path_track", &map.entities[head].name));
    match gap {
        _ if track.loops => (false, format!("{start}, whose track is a loop.")),
        Some(gap) if gap > AT_HATCH => {
            (false, format!("{start}, and deploys its bomb {gap:.0} units from the hatch."))
        }
        Some(_) => (true, format!("{start}, whose track ends at the hatch.")),
        None => (true, format!("{start}.")),
    }
}
