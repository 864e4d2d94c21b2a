//! What the game makes of a mission's text: dropped spawners, lost waves, and files that are missing.

use std::collections::BTreeMap;

use navwise_core::text::{did_you_mean, escaped, printable};
use navwise_maps::{Misread, Mission, Place, Reference, Robots, Support};

use super::causes::rename;
use super::play::{MissionPlay, WavePlay};
use super::{Ending, quoted, wave_list};
use crate::rule::rules;
use crate::words::{counted, likely_meant, listed};
use crate::{Finding, Rule, Severity};

rules! {
    MISSION_REFUSED = "mission_refused", Error {
        means: "Neither the game nor sigsegv-mvm knows a key at the mission's top level, an `Objective`, or a key of \
            a `When` block.",
        why: "The game stops reading there, and the mission does not load.",
        fix: "Correct the key. If it belongs in another block, look for a spare `}` above it.",
    }
    MISSION_LOST_WAVES = "mission_lost_waves", Error {
        means: "A `Wave` or a `WaveSpawn` stands where the game does not look for one.",
        why: "The game reads only a file's first block, and passes over a wave inside another, so it is never played.",
        fix: "Look for a spare or a missing `}` above it.",
    }
    WAVES_NOT_CHECKED = "waves_not_checked", Error {
        means: "A wave uses a template from a `#base` file that was not found, the map has a mesh and no entities, \
            the file has no wave, or a run reached its limit of work.",
        why: "The audit cannot tell whether the wave ends.",
        fix: "Name the game's `tf` folder with `--game-dir`, or accept this with `--allow waves_not_checked`.",
    }
    WAVE_SPAWNER_ERASED = "wave_spawner_erased", Warning {
        means: "A spawner has a key or a value that neither the game nor sigsegv-mvm knows, or is followed by such a \
            key, by another spawner, or by a `Where` that names no spawn point.",
        why: "The game drops the spawner, and those robots never come.",
        fix: "Correct the word.",
    }
    MISSION_UNKNOWN_TEMPLATE = "mission_unknown_template", Warning {
        means: "A `Template` or a `SpawnTemplate` names no template, although every `#base` file was found.",
        why: "The robot lacks all that the template was to give it, and a point template creates nothing.",
        fix: "Correct the name, or add the `#base` file that defines it.",
    }
    MISSION_SYNTAX = "mission_syntax", Note {
        means: "The mission has a fault of syntax or an unknown key that the game passes over. A warning for an \
            unknown key or a misspelt `Action` in an output, which then does nothing.",
        why: "The game may read it otherwise than it was meant.",
        fix: "Correct the mission.",
    }
    BASE_NOT_FOUND = "base_not_found", Note {
        means: "A `#base` file was not found, and no wave uses a template that is missing.",
        why: "What it adds to the mission is not checked.",
        fix: "Name the game's `tf` folder with `--game-dir`.",
    }
}

/// The most findings of one kind. A mission with more has another fault behind them.
const MOST: usize = 50;
const GAME_DIR: &str = "Name the folder that holds it, such as the game's tf, with --game-dir.";

/// What the text alone says of a wave's ending.
pub(super) fn ending(mission: &Mission, wave: &WavePlay) -> Ending {
    let loses_robots = |robots: &Robots| {
        (robots.spawner.is_none() && !robots.dropped.is_empty()) || robots.erased_by(wave.run()).is_some()
    };
    if !mission.refusals.is_empty() {
        Ending::Never
    } else if !mission.missing_bases.is_empty() && unknown_templates(mission, wave).next().is_some() {
        Ending::Unknown
    } else if !wave.wave.misspelt.is_empty()
        || wave.wave.spawns.iter().any(|spawn| spawn.support == Support::No && loses_robots(&spawn.robots))
    {
        Ending::Early
    } else {
        Ending::Ends
    }
}

fn unknown_templates<'a>(
    mission: &'a Mission,
    wave: &WavePlay,
) -> impl Iterator<Item = &'a Reference> + use<'a> {
    // A point template outside the waves may serve any of them.
    let (number, file) = (wave.number, wave.wave.place.file.clone());
    let is_used = move |name: &&Reference| {
        let owner = mission.waves.partition_point(|wave| wave.place.line <= name.place.line);
        name.place.file != file || owner == 0 || owner == number
    };
    let points = mission.unknown_point_templates.iter().filter(is_used);
    mission.robots_of(number).flat_map(|robots| &robots.unknown_templates).chain(points)
}

pub(super) fn check(play: &MissionPlay, found: &mut Vec<Finding>) {
    let mission = play.mission;
    dropped_spawners(play, found);
    templates(play, found);
    actions(play, found);
    let mut misread = |rule, severity, word: &Misread, result: &str| {
        let message =
            format!("At {}, {} {}. {result}", word.word.place, quoted(&word.word.name), word.problem);
        found.push(
            Finding::new(rule, severity, message, advice(word, rule))
                .naming(&word.word.name)
                .written_at(&word.word.place),
        );
    };
    // The game stops at the first, and those after it often follow from the same brace.
    for word in mission.refusals.iter().take(1) {
        misread(Rule::MISSION_REFUSED, Severity::Error, word, "The game refuses the whole file.");
    }
    for word in distinct(&mission.dropped_outputs) {
        misread(Rule::MISSION_SYNTAX, Severity::Warning, word, "The game drops that output.");
    }
    for word in distinct(&mission.ignored_keys) {
        misread(Rule::MISSION_SYNTAX, Severity::Note, word, "The game passes over it.");
    }
    for (lost, what) in [(&mission.lost_waves, "wave"), (&mission.lost_spawns, "WaveSpawn")] {
        let Some(first) = lost.iter().min() else { continue };
        let message = format!(
            "The game never plays {} from {first} on, as a brace puts {} outside {}.",
            counted(lost.len(), what),
            if lost.len() == 1 { "it" } else { "them" },
            if what == "wave" {
                format!("the mission's own block, which has {}", counted(mission.waves.len(), "wave"))
            } else {
                "its wave's own keys".into()
            }
        );
        let rule = Rule::MISSION_LOST_WAVES;
        found.push(Finding::new(rule, Severity::Error, message, rule.fix()).written_at(first));
    }
    for fault in &mission.notes {
        let message = format!("In the mission: {}.", escaped(fault));
        found.push(
            Finding::new(Rule::MISSION_SYNTAX, Severity::Note, message, "Correct the mission.")
                .written_at(&top(mission)),
        );
    }
}

pub(super) fn top(mission: &Mission) -> Place {
    Place { file: mission.file.as_str().into(), line: 1 }
}

/// A template repeats its faults in each of its uses.
fn distinct(words: &[Misread]) -> impl Iterator<Item = &Misread> {
    words.iter().map(|word| (&word.word.place, word)).collect::<BTreeMap<_, _>>().into_values().take(MOST)
}

fn advice(word: &Misread, rule: Rule) -> String {
    let plain =
        if word.problem.contains("Squad or") { "Put them in a Squad or a RandomChoice." } else { rule.fix() };
    word.likely.map_or(plain.into(), |likely| format!("Did you mean \"{likely}\"?"))
}

fn dropped_spawners(play: &MissionPlay, found: &mut Vec<Finding>) {
    let mut faults = BTreeMap::<_, (_, _, _, Vec<usize>)>::new();
    for wave in &play.waves {
        for word in &wave.wave.misspelt {
            faults.insert((&word.word.place, &word.word.name), (wave, None, Some(word), vec![wave.number]));
        }
        let spawns = wave.wave.spawns.iter().map(|spawn| (&spawn.robots, Some(spawn)));
        for (robots, spawn) in spawns.chain(wave.populators.iter().map(|each| (&each.robots, None))) {
            let words = robots.dropped.iter().map(|word| (&word.word, Some(word)));
            for (word, misread) in words.chain(robots.erased_by(wave.run()).map(|point| (point, None))) {
                faults
                    .entry((&word.place, &word.name))
                    .or_insert((wave, spawn, misread, Vec::new()))
                    .3
                    .push(wave.number);
            }
        }
    }
    for ((place, word), (wave, spawn, misread, numbers)) in faults.into_iter().take(MOST) {
        let rule = Rule::WAVE_SPAWNER_ERASED;
        let (problem, fix) = match misread {
            Some(misread) => (misread.problem.as_str(), advice(misread, rule)),
            None => ("names no spawn point, and follows the spawner", rename(wave.run(), word)),
        };
        let message = format!(
            "In {}, some robots never come: at {place}, {} {problem}, so the game drops a spawner.",
            wave_list(numbers),
            quoted(word)
        );
        let finding = Finding::new(rule, Severity::Warning, message, fix).naming(word).in_wave(wave.number);
        let finding = if let Some(spawn) = spawn { finding.of_spawn(wave, spawn) } else { finding };
        found.push(finding.written_at(place));
    }
}

/// An `Action` that is a slip for one of the inputs that missions commonly send.
fn actions(play: &MissionPlay, found: &mut Vec<Finding>) {
    const COMMON: [&str; 7] = [
        "Trigger",
        "Enable",
        "Disable",
        "RunScriptCode",
        "RunScriptFile",
        "PauseBotSpawning",
        "UnpauseBotSpawning",
    ];
    let outputs =
        play.waves.iter().flat_map(|wave| wave.wave.outputs().map(move |output| (wave.number, output)));
    let others = outputs.filter(|(_, output)| {
        !output.input.starts_with('$') && !COMMON.iter().any(|name| name.eq_ignore_ascii_case(&output.input))
    });
    let mut slips = BTreeMap::<_, (_, Vec<_>)>::new();
    for (number, output) in others {
        if let Some(likely) = did_you_mean(&output.input, COMMON) {
            slips
                .entry(output.input.to_ascii_lowercase())
                .or_insert((likely, Vec::new()))
                .1
                .push((number, output));
        }
    }
    for (likely, uses) in slips.into_values().take(MOST) {
        let (number, first) = uses[0];
        let message = format!(
            "In {} ({}), the Action {} is no input, so it does nothing.",
            wave_list(uses.iter().map(|&(number, _)| number)),
            listed(uses.iter().map(|(_, output)| output.target.place.to_string())),
            quoted(&first.input)
        );
        let finding = Finding::new(
            Rule::MISSION_SYNTAX,
            Severity::Warning,
            message,
            format!("Did you mean \"{likely}\"?"),
        );
        found.push(finding.naming(&first.input).in_wave(number).written_at(&first.target.place));
    }
}

fn templates(play: &MissionPlay, found: &mut Vec<Finding>) {
    let (mission, mut unknown) = (play.mission, BTreeMap::<_, (_, Vec<usize>)>::new());
    for wave in &play.waves {
        for name in unknown_templates(mission, wave) {
            unknown.entry(name.name.to_ascii_lowercase()).or_insert((name, Vec::new())).1.push(wave.number);
        }
    }
    let bases = escaped(&mission.missing_bases.join("; "));
    let first = unknown.values().min_by_key(|(_, numbers)| numbers[0]);
    match first {
        _ if mission.missing_bases.is_empty() => {}
        Some((name, numbers)) => {
            let mut all: Vec<_> = unknown.values().flat_map(|(_, numbers)| numbers).copied().collect();
            all.sort_unstable();
            let names = listed(unknown.values().map(|(name, _)| printable(&name.name)));
            let message = format!(
                "It is unknown whether {} can end, as templates are missing ({names}), and {bases}. Give --game-dir.",
                wave_list(all)
            );
            let finding = Finding::new(Rule::WAVES_NOT_CHECKED, Severity::Error, message, GAME_DIR);
            return found.push(finding.in_wave(numbers[0]).written_at(&name.place));
        }
        None if mission.waves.is_empty() && mission.lost_waves.is_empty() && mission.is_mission() => {
            let message = format!("The mission has no wave of its own, and {bases}. Give --game-dir.");
            found.push(
                Finding::new(Rule::WAVES_NOT_CHECKED, Severity::Error, message, GAME_DIR)
                    .written_at(&top(mission)),
            );
        }
        None => found.extend(mission.missing_bases.iter().map(|base| {
            let message = format!("{}. What it adds to the mission is not checked.", escaped(base));
            Finding::new(Rule::BASE_NOT_FOUND, Severity::Note, message, GAME_DIR).written_at(&top(mission))
        })),
    }
    for (name, numbers) in unknown.into_values().take(MOST) {
        let rule = Rule::MISSION_UNKNOWN_TEMPLATE;
        let likely = likely_meant(&name.name, mission.template_names.iter().take(5000).map(String::as_str));
        let fix = likely.map_or(rule.fix().into(), |likely| format!("Did you mean {}?", quoted(likely)));
        let result = match mission.unknown_point_templates.contains(name) {
            true => "Nothing is created",
            false => "The game goes on without its keys",
        };
        let message = format!(
            "In {} ({}), no template is named {}. {result}.",
            wave_list(numbers.iter().copied()),
            name.place,
            quoted(&name.name)
        );
        found.push(
            Finding::new(rule, Severity::Warning, message, fix)
                .naming(&name.name)
                .in_wave(numbers[0])
                .written_at(&name.place),
        );
    }
}
