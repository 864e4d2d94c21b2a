//! A mission that was written for another map.

use std::collections::BTreeMap;

use navwise_maps::Mission;

use super::play::MissionPlay;
use super::{Ending, WaveAudit, quoted, wave_list};
use crate::rule::rules;
use crate::words::listed;
use crate::{Finding, Rule, Severity};

rules! {
    MISSION_WRONG_MAP = "mission_wrong_map", Error {
        means: "The map lacks at least three, and most, of the spawn points that the mission names; or it lacks \
            one and the file is named after another map. A warning if every wave still ends, and a note if only \
            the file's name differs.",
        why: "Robots with no spawn point never come.",
        fix: "Audit the mission with its own map, or change its `Where` keys.",
    }
    MISSION_NO_MAP = "mission_no_map", Note {
        means: "The mission was audited with no map. A warning in a folder that has other maps.",
        why: "Its spawn points, relays, nests and tracks are taken to exist and to be enabled.",
        fix: "Put the map beside it, name the game's `tf` folder with `--game-dir`, or audit the map with `--mission`.",
    }
}

pub(super) fn no_map(mission: &Mission) -> Finding {
    let message =
        "The mission is checked with no map: its spawn points, relays and nests are taken to exist.";
    let finding = Finding::new(Rule::MISSION_NO_MAP, Severity::Note, message, Rule::MISSION_NO_MAP.fix());
    finding.written_at(&super::files::top(mission))
}

/// Fewer unknown names than this are slips, unless the file's name is another map's too.
const LEAST_UNKNOWN: usize = 3;

/// Adds its finding to the mission's others, or puts it in their place if several names are unknown.
pub(super) fn check(play: &MissionPlay, waves: &[WaveAudit], found: &mut Vec<Finding>) {
    let Some(first) = waves.first() else { return };
    let mut is_known = BTreeMap::new();
    for wave in &play.waves {
        let robots = wave.wave.spawns.iter().map(|spawn| &spawn.robots);
        let points = robots
            .chain(wave.populators.iter().map(|each| &each.robots))
            .flat_map(|robots| &robots.spawn_points);
        for point in points {
            *is_known.entry(point.name.to_ascii_lowercase()).or_insert(false) |=
                wave.run().spawn_points(&point.name).next().is_some();
        }
    }
    let unknown: Vec<_> = is_known.iter().filter(|(_, known)| !**known).map(|(name, _)| name).collect();
    let (mission, map) = (&play.mission.name, &play.waves[0].run().map().name);
    let is_named_for_other = matches!((theme(mission), theme(map)), (Some(one), Some(other)) if one != other);
    let mostly_unknown = unknown.len() >= LEAST_UNKNOWN && unknown.len() * 2 > is_known.len();
    if is_named_for_other && unknown.is_empty() {
        let message = format!(
            "The mission {} is named after another map, but {} has all its spawn points. The game offers a map only \
             the missions whose names start with its own.",
            quoted(mission),
            quoted(map)
        );
        let fix = "Audit it with its own map, or rename it.";
        return found.push(
            Finding::new(Rule::MISSION_WRONG_MAP, Severity::Note, message, fix).written_at(&first.place),
        );
    }
    if !(mostly_unknown || is_named_for_other)
        || unknown.iter().any(|name| play.mission.scripts.may_touch(name))
    {
        return;
    }
    if unknown.len() > 1 {
        found.clear();
    }
    let stuck: Vec<_> =
        waves.iter().filter(|wave| wave.ending == Ending::Never).map(|wave| wave.number).collect();
    let message = format!(
        "The mission {} was written for another map: {} lacks {} of the {} spawn points that it names ({}).{}",
        quoted(mission),
        quoted(map),
        unknown.len(),
        is_known.len(),
        listed(unknown.iter().map(|name| quoted(name))),
        if stuck.is_empty() {
            String::new()
        } else {
            format!(" Here {} cannot end.", wave_list(stuck.clone()))
        }
    );
    let severity = if stuck.is_empty() { Severity::Warning } else { Severity::Error };
    let fix = "Audit it with its own map, or change its Where keys to this map's spawn points.";
    let finding = Finding::new(Rule::MISSION_WRONG_MAP, severity, message, fix).written_at(&first.place);
    found.push(Finding { wave: stuck.first().copied(), ..finding });
}

/// `decoy` for `mvm_decoy_advanced`. What follows is a version or a difficulty.
fn theme(name: &str) -> Option<String> {
    Some(name.to_ascii_lowercase().strip_prefix("mvm_")?.split('_').next()?.to_owned())
}
