//! What a map expects of its missions: a relay that picks the bomb's path, and a tag on giants.

use std::collections::BTreeSet;

use navwise_maps::{Entity, Kind, Run};

use super::play::MissionPlay;
use super::{quoted, wave_list};
use crate::rule::rules;
use crate::words::{called, listed};
use crate::{Finding, Rule, Severity};

rules! {
    MISSION_BOMB_PATH = "mission_bomb_path", Warning {
        means: "The map has a relay that enables avoid or prefer volumes for the bomb's carrier, and nothing fires it \
            or any other such relay.",
        why: "The bomb's path is never picked, so the carrier takes the same way in every wave.",
        fix: "Fire that relay from `InitWaveOutput`.",
    }
    MISSION_GIANT_TAG = "mission_giant_tag", Warning {
        means: "A trigger of the map stuns robots that lack the tag `bot_giant`, and a giant of the mission lacks it.",
        why: "That giant is stunned with the small robots when a gate falls.",
        fix: "Add `Tag bot_giant`.",
    }
}

const GIANT_TAG: &str = "bot_giant";

pub(super) fn check(play: &MissionPlay, found: &mut Vec<Finding>) {
    found.extend(bomb_path(play));
    found.extend(giant_tag(play));
}

/// Whether a chain of outputs from one of these entities enables one of `volumes`.
fn enables(map: &Run, mut pending: Vec<usize>, volumes: &[usize]) -> bool {
    let mut seen = BTreeSet::new();
    while let Some(entity) = pending.pop() {
        for output in map.entities()[entity].outputs.iter() {
            let is = |input: &str| output.input.eq_ignore_ascii_case(input);
            let targets = map.find(&output.target);
            if is("Enable") && targets.iter().any(|target| volumes.binary_search(target).is_ok()) {
                return true;
            }
            if !["Enable", "Disable", "CancelPending", "Kill"].into_iter().any(is) {
                pending.extend(targets.into_iter().filter(|&target| seen.insert(target)));
            }
        }
    }
    false
}

fn bomb_path(play: &MissionPlay) -> Option<Finding> {
    /// The outputs of each candidate are followed through the map.
    const MAX_RELAYS: usize = 200;
    let first = play.waves.first().filter(|_| play.waves.len() == play.mission.waves.len())?;
    let (map, entities) = (first.run(), first.run().entities());
    let is_path = |&index: &usize| {
        matches!(entities[index].kind, Kind::NavAvoid | Kind::NavPrefer)
            && entities[index].tags.iter().any(|tag| tag.contains("bomb_carrier"))
            && map.receives(index, &["Enable"])
    };
    let volumes: Vec<_> = (0..entities.len()).filter(is_path).collect();
    // A map may start with a path, and then a mission need not pick one. A name that it lacks shows that one was meant.
    let mut stages = play.waves.iter().flat_map(|wave| wave.stages);
    let has_path = stages.any(|stage| volumes.iter().any(|&volume| stage.state.is_enabled(volume)));
    let init = first.wave.init_output.as_ref().map(|output| &output.target);
    if volumes.is_empty() || (has_path && init.is_none_or(|target| !map.find(&target.name).is_empty())) {
        return None;
    }
    let outputs = play.mission.waves.iter().flat_map(|wave| wave.outputs());
    let is_automatic = |&index: &usize| {
        &*entities[index].class == "logic_auto"
            || entities[index].outputs.iter().any(|output| output.event.starts_with("OnSpawn"))
    };
    let fired = outputs
        .flat_map(|output| map.find(&output.target.name))
        .chain((0..entities.len()).filter(is_automatic));
    let possible = play.mission.possibilities(play.waves.len(), map);
    if enables(map, fired.collect(), &volumes)
        || play.mission.scripts.iter().any(|script| script.fires_anything())
        || volumes.iter().any(|&volume| possible.enabler_of(&entities[volume], volume).is_some())
    {
        return None;
    }
    let is_unused = |&index: &usize| {
        &*entities[index].class == "logic_relay"
            && !entities[index].name.is_empty()
            && !map.receives(index, &["Trigger"])
    };
    let relays = (0..entities.len())
        .filter(is_unused)
        .take(MAX_RELAYS)
        .filter(|&relay| enables(map, vec![relay], &volumes));
    let names: Vec<_> = relays.map(|relay| entities[relay].name.as_str()).collect();
    let message =
        format!("No wave fires a relay that picks the bomb's path, such as {}.", quoted(names.first()?));
    let fix =
        format!("Fire one of these from InitWaveOutput: {}.", listed(names.iter().map(|name| quoted(name))));
    let finding = Finding::new(Rule::MISSION_BOMB_PATH, Severity::Warning, message, fix).naming(names[0]);
    Some(finding.in_wave(first.number).written_at(init.map_or(&first.wave.place, |target| &target.place)))
}

fn giant_tag(play: &MissionPlay) -> Option<Finding> {
    let map = play.waves.first()?.run();
    let spares_giants = |filter: &Entity| {
        filter.number("Negated") != 0.0 && filter.tags.iter().any(|tag| tag.eq_ignore_ascii_case(GIANT_TAG))
    };
    let mut stuns = map.entities().iter().filter(|entity| {
        ["trigger_add_tf_player_condition", "trigger_stun"].contains(&&*entity.class)
            && !entity.is_from_mission()
    });
    let stun = stuns.find(|stun| {
        map.find(stun.key("filtername")).first().is_some_and(|&filter| spares_giants(&map.entities()[filter]))
    })?;
    let giants = play.waves.iter().flat_map(|wave| {
        let bots = wave
            .wave
            .spawns
            .iter()
            .filter(|spawn| spawn.brings_robots())
            .flat_map(|spawn| spawn.robots.bots());
        bots.filter(|bot| bot.is_giant && !bot.has_tag(GIANT_TAG)).map(|bot| (wave.number, bot))
    });
    let giants: Vec<_> = giants.collect();
    let &(number, first) = giants.first()?;
    let names: BTreeSet<_> = giants.iter().map(|(_, bot)| quoted(&bot.name)).collect();
    let message = format!(
        "In {}, giants lack the tag {GIANT_TAG}, so the map's {} stuns them with the small robots: {} (first at {}).",
        wave_list(giants.iter().map(|&(number, _)| number)),
        called("trigger", &stun.name),
        listed(names.into_iter()),
        first.place
    );
    let rule = Rule::MISSION_GIANT_TAG;
    Some(
        Finding::new(rule, Severity::Warning, message, rule.fix())
            .naming(GIANT_TAG)
            .in_wave(number)
            .written_at(&first.place),
    )
}
