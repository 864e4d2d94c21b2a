//! A mission that was written for another map.

use std::collections::BTreeMap;

use super::play::MissionPlay;
use super::{Ending, WaveAudit, quoted, wave_list};
use crate::words::listed;
use crate::{Finding, Rule, Severity};

/// Fewer unknown names than this are slips, unless the file's name is another map's too.
const LEAST_UNKNOWN: usize = 3;

/// The one finding that stands for all others of such a mission.
pub(super) fn check(play: &MissionPlay, waves: &[WaveAudit]) -> Option<Finding> {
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
    let (mission, map) = (&play.mission.name, &play.map.name);
    let is_named_for_other = matches!((theme(mission), theme(map)), (Some(one), Some(other)) if one != other);
    let mostly_unknown = unknown.len() >= LEAST_UNKNOWN && unknown.len() * 2 > is_known.len();
    if !(mostly_unknown || (is_named_for_other && !unknown.is_empty())) || play.mission.unplaced.script_files
    {
        return None;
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
    let finding =
        Finding::new(Rule::MissionWrongMap, severity, message, fix).written_at(&waves.first()?.place);
    Some(Finding { wave: stuck.first().copied(), ..finding })
}

/// `decoy` for `mvm_decoy_advanced`. What follows is a version or a difficulty.
fn theme(name: &str) -> Option<String> {
    Some(name.to_ascii_lowercase().strip_prefix("mvm_")?.split('_').next()?.to_owned())
}
