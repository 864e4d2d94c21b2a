//! Names that a mission uses and its map lacks. The severity follows from what the game then does.

use std::collections::{BTreeMap, BTreeSet};

use navwise_maps::{Kind, MissionOutput, Reference, Run};

use super::causes::rename;
use super::play::{MissionPlay, WavePlay};
use super::{quoted, wave_list};
use crate::rule::rules;
use crate::words::likely_meant;
use crate::{Finding, Rule, Severity};

rules! {
    MISSION_OUTPUT_TARGET = "mission_output_target", Note {
        means: "The map has no entity named as an output's `Target`. A warning where that changes spawns, bombs, \
            nests or paths.",
        why: "The output does nothing.",
        fix: "Correct the name.",
    }
    MISSION_TELEPORT_WHERE = "mission_teleport_where", Note {
        means: "`TeleportWhere` names no spawn point. A warning if the engineer names no other.",
        why: "No robot uses the teleporter.",
        fix: "Correct the name.",
    }
    MISSION_TAG = "mission_tag", Note {
        means: "Nothing in the map heeds a `Tag`. A warning if a similar tag exists, which no robot has.",
        why: "The robot does not take the way that was meant.",
        fix: "Correct the tag.",
    }
}

/// Comparing a name with all others is slow, and a mission with more unknown names is for another map.
const MAX_NAMES: usize = 50;

pub(super) fn check(play: &MissionPlay, found: &mut Vec<Finding>) {
    outputs(play, found);
    teleporters(play, found);
    spawn_points(play, found);
    tags(play, found);
}

/// The uses of one name: the first, and the waves of all.
pub(super) struct Uses<'a, T> {
    pub(super) first: T,
    pub(super) wave: &'a WavePlay<'a>,
    reference: &'a Reference,
    numbers: Vec<usize>,
}

impl<'a, T> Uses<'a, T> {
    /// Groups what `find` gives for each wave by name. Uses with another `kind` are kept apart.
    pub(super) fn all<I: IntoIterator<Item = (&'a Reference, &'static str, T)>>(
        play: &'a MissionPlay,
        find: impl Fn(&'a WavePlay) -> I,
    ) -> Vec<Self> {
        let mut by_name = BTreeMap::new();
        for wave in &play.waves {
            for (reference, kind, first) in find(wave) {
                let uses = by_name.entry((reference.name.to_ascii_lowercase(), kind));
                uses.or_insert(Self { first, wave, reference, numbers: Vec::new() })
                    .numbers
                    .push(wave.number);
            }
        }
        by_name.into_values().take(MAX_NAMES).collect()
    }

    pub(super) fn name(&self) -> &'a str {
        &self.reference.name
    }

    /// `text` follows the waves and the place.
    pub(super) fn finding(&self, rule: Rule, severity: Severity, text: &str, fix: String) -> Finding {
        let message =
            format!("In {} ({}), {text}", wave_list(self.numbers.iter().copied()), self.reference.place);
        let finding = Finding::new(rule, severity, message, fix).naming(self.name());
        finding.in_wave(self.wave.number).written_at(&self.reference.place)
    }
}

fn outputs(play: &MissionPlay, found: &mut Vec<Finding>) {
    let waves = play.mission.waves.iter();
    let used: BTreeSet<_> = waves
        .flat_map(|wave| wave.outputs())
        .map(|output| (output.target.name.to_ascii_lowercase(), output.key))
        .collect();
    // These exist only while the wave is played.
    let is_dynamic = |name: &str| name.starts_with(['!', '@']) || name.eq_ignore_ascii_case("player");
    let dangling = Uses::all(play, |wave| {
        let outputs = wave.wave.outputs().filter(|output| !is_dynamic(&output.target.name));
        let unknown = outputs.filter(|output| wave.run().find(&output.target.name).is_empty());
        unknown.map(|output| (&output.target, output.key, output)).collect::<Vec<_>>()
    });
    for uses in dangling {
        let (output, run) = (uses.first, uses.wave.run());
        // A relay that the mission fires at other moments is not the one that was meant here.
        let has_other_use = |name: &&str| {
            let name = name.to_ascii_lowercase();
            let keys: Vec<_> =
                used.range((name.clone(), "")..).take_while(|(other, _)| *other == name).collect();
            !keys.is_empty() && keys.iter().all(|(_, key)| *key != output.key)
        };
        let names = run
            .entities()
            .iter()
            .filter(|entity| !entity.outputs.is_empty())
            .map(|entity| entity.name.as_str());
        let likely = likely_meant(uses.name(), names.filter(|name| !has_other_use(name)));
        let is_scripted = play.mission.scripts.may_touch(uses.name());
        let (severity, result) = match consequence(uses.wave, output, likely).filter(|_| !is_scripted) {
            Some(result) => (Severity::Warning, result),
            None => {
                (Severity::Note, "The game skips it, and nothing that robots use was seen to depend on it.")
            }
        };
        let text =
            format!("{} targets {}, which the map does not have. {result}", output.key, quoted(uses.name()));
        let fix = likely.map_or("Name an entity of this map, or remove the block.".into(), |name| {
            format!("Did you mean {}?", quoted(name))
        });
        found.push(uses.finding(Rule::MISSION_OUTPUT_TARGET, severity, &text, fix));
    }
}

fn consequence(wave: &WavePlay, output: &MissionOutput, likely: Option<&str>) -> Option<&'static str> {
    let changes_map = |fire: &dyn Fn(&mut Run)| {
        let mut run = wave.run().clone();
        fire(&mut run);
        run.settle();
        run.key() != wave.run().key()
    };
    let mut tanks = wave.robots().flat_map(|robots| robots.tanks());
    if tanks.any(|tank| !tank.is_red && tank.deployed_output.as_ref() == Some(output)) {
        Some("A tank that deploys its bomb then fires nothing, and only map logic makes the defenders lose.")
    } else if likely.is_some_and(|name| {
        changes_map(&|run| _ = run.fire_first(name, &output.input, &output.parameter, 0.0))
    }) {
        Some(
            "The entity with a similar name would switch spawns, bombs, nests or paths, and they stay as they are.",
        )
    } else if wave.wave.start_output.as_ref() == Some(output) && changes_map(&|run| run.start_wave()) {
        Some(
            "The map's own wave start would switch spawns, bombs, nests or paths, and they stay as they are.",
        )
    } else {
        None
    }
}

fn teleporters(play: &MissionPlay, found: &mut Vec<Finding>) {
    let dangling = Uses::all(play, |wave| {
        let is_unknown = |point: &&Reference| wave.run().spawn_points(&point.name).next().is_none();
        wave.bots().filter(|bot| bot.seeks_nest).flat_map(move |bot| {
            let is_useless = bot.teleport_where.iter().all(|point| is_unknown(&point));
            let kind = if is_useless { "useless" } else { "spare" };
            bot.teleport_where.iter().filter(is_unknown).map(move |point| (point, kind, is_useless))
        })
    });
    for uses in dangling {
        let (severity, result) = match uses.first {
            true => (Severity::Warning, "No robot comes through that engineer's teleporter."),
            false => (Severity::Note, "Its teleporter still serves the other spawn points that it names."),
        };
        let text = format!(
            "TeleportWhere names {}, and no spawn point has that name. {result}",
            quoted(uses.name())
        );
        found.push(uses.finding(
            Rule::MISSION_TELEPORT_WHERE,
            severity,
            &text,
            rename(uses.wave.run(), uses.name()),
        ));
    }
}

/// An unknown `Where` beside a known one. The other cases stall or erase their block.
fn spawn_points(play: &MissionPlay, found: &mut Vec<Finding>) {
    let dangling = Uses::all(play, |wave| {
        let is_known = |point: &Reference| wave.run().spawn_points(&point.name).next().is_some();
        let points = wave
            .robots()
            .map(|robots| &robots.spawn_points)
            .filter(move |points| points.iter().any(is_known));
        points.flatten().filter(move |point| !is_known(point)).map(|point| (point, "", ()))
    });
    for uses in dangling {
        let text = format!(
            "Where names {}, and no spawn point has that name. The robots use their others.",
            quoted(uses.name())
        );
        found.push(uses.finding(
            Rule::WAVE_NO_SPAWN_POINT,
            Severity::Note,
            &text,
            rename(uses.wave.run(), uses.name()),
        ));
    }
}

fn tags(play: &MissionPlay, found: &mut Vec<Finding>) {
    let Some(first) = play.waves.first() else { return };
    let entities = first.run().entities();
    let known: BTreeSet<_> =
        entities.iter().flat_map(|entity| &entity.tags).map(|tag| tag.to_ascii_lowercase()).collect();
    let worn = play.waves.iter().flat_map(WavePlay::bots).flat_map(|bot| &bot.tags);
    let worn: BTreeSet<_> = worn.map(|tag| tag.name.to_ascii_lowercase()).collect();
    // Gates and func_nav_prerequisite choose their robots through a filter.
    let readers = entities.iter().filter(|entity| {
        matches!(entity.kind, Kind::NavAvoid | Kind::NavPrefer) || &*entity.class == "filter_tf_bot_has_tag"
    });
    let unworn =
        readers.flat_map(|reader| &reader.tags).filter(|tag| !worn.contains(&tag.to_ascii_lowercase()));
    let unworn: BTreeSet<_> = unworn.map(String::as_str).collect();
    // The templates of a #base file are written for many maps, so only the mission's own tags are checked.
    let is_dangling = |tag: &&Reference| {
        *tag.place.file == play.mission.file && !known.contains(&tag.name.to_ascii_lowercase())
            // A tag may hold parameters for a script after its name.
            && !tag.name.split(['|', '{']).next().is_some_and(|name| play.mission.scripts.may_touch(name))
    };
    let dangling = Uses::all(play, |wave| {
        wave.bots().flat_map(|bot| &bot.tags).filter(is_dangling).map(|tag| (tag, "", ()))
    });
    for uses in dangling {
        let (severity, result, fix) = match likely_meant(uses.name(), unworn.iter().copied()) {
            Some(tag) => (
                Severity::Warning,
                "The nav volumes or filters that ask for a similar tag pass them over, and no robot of the mission has that one.",
                format!("Did you mean {}?", quoted(tag)),
            ),
            None => (
                Severity::Note,
                "It does not change their route.",
                "Nothing, unless it should steer them.".into(),
            ),
        };
        let text =
            format!("robots have the tag {}, which no entity of the map uses. {result}", quoted(uses.name()));
        found.push(uses.finding(Rule::MISSION_TAG, severity, &text, fix));
    }
}
