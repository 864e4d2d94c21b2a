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
        means: "No wave has an avoid or prefer volume for the bomb's carrier enabled, although the map has a relay \
            that enables one and that nothing fires.",
        why: "The carrier takes the shortest way, whatever the map's arrows show.",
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

fn bomb_path(play: &MissionPlay) -> Option<Finding> {
    /// Each candidate is played through the map's logic.
    const MAX_RELAYS: usize = 200;
    let first = play.waves.first().filter(|_| play.waves.len() == play.mission.waves.len())?;
    let (map, is_path) = (first.run(), |entity: &Entity| {
        matches!(entity.kind, Kind::NavAvoid | Kind::NavPrefer)
            && entity.tags.iter().any(|tag| tag.contains("bomb_carrier"))
    });
    let volumes = (0..map.entities().len()).filter(|&index| is_path(&map.entities()[index]));
    let volumes: Vec<_> = volumes.filter(|&index| map.receives(index, &["Enable"])).collect();
    let has_path = |map: &Run| volumes.iter().any(|&volume| map.is_enabled(volume));
    let mut stages = play.waves.iter().flat_map(|wave| wave.stages);
    if volumes.is_empty() || stages.any(|stage| has_path(stage.state.run())) {
        return None;
    }
    let outputs = play.mission.waves.iter().flat_map(|wave| wave.outputs());
    let fired: BTreeSet<_> = outputs.flat_map(|output| map.find(&output.target.name)).collect();
    let is_unused = |&(index, relay): &(usize, &Entity)| {
        &*relay.class == "logic_relay" && !relay.name.is_empty() && !map.receives(index, &["Trigger"])
    };
    let picks_path = |(_, relay): &(usize, &Entity)| {
        let mut run = map.clone();
        run.fire(&relay.name, "Trigger", "", 0.0);
        run.settle();
        has_path(&run)
    };
    let relays: Vec<_> =
        map.entities().iter().enumerate().filter(is_unused).take(MAX_RELAYS).filter(picks_path).collect();
    let possible = play.mission.possibilities(play.waves.len(), map);
    let is_scripted = |entity: &Entity| possible.script_naming(&entity.name).is_some();
    if relays.iter().any(|(index, relay)| fired.contains(index) || is_scripted(relay))
        || volumes.iter().any(|&volume| possible.enabler_of(&map.entities()[volume], volume).is_some())
    {
        return None;
    }
    let (_, relay) = relays.first()?;
    let message = format!(
        "No wave fires the {}, which picks the bomb's path, so the carrier takes the shortest way.",
        called("relay", &relay.name)
    );
    let fix = format!(
        "Fire {} from each wave's InitWaveOutput.",
        listed(relays.iter().map(|(_, relay)| quoted(&relay.name))).replace(", ", " or ")
    );
    let place = first.wave.init_output.as_ref().map_or(&first.wave.place, |output| &output.target.place);
    Some(
        Finding::new(Rule::MISSION_BOMB_PATH, Severity::Warning, message, fix)
            .naming(&relay.name)
            .in_wave(first.number)
            .written_at(place),
    )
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
