//! The scripts that are missing, and those that do more than a run follows.

use navwise_maps::{Mission, Origin, Script};

use super::{WaveAudit, wave_list};
use crate::rule::rules;
use crate::words::listed;
use crate::{Finding, Rule, Severity};

rules! {
    MISSION_SCRIPT_MISSING = "mission_script_missing", Warning {
        means: "A VScript or Lua file that the mission runs is not beside it, in the map, or in a game folder. \
            A note if there is no map and several are missing, as the map or the server then most likely has them.",
        why: "The game stops the script that includes it. If the server has the file, the audit cannot tell what it does.",
        fix: "Correct the name, or name the folder that holds `scripts/vscripts` with `--game-dir`.",
    }
    SCRIPT_NOT_FOLLOWED = "script_not_followed", Note {
        means: "A wave has Lua, or VScript that does more than fire inputs with literal arguments.",
        why: "Scripts are read and not run. What such a script names may be switched at any time.",
        fix: "Play-test what the scripts do.",
    }
}

/// The scripts of a wave that do more than a run follows. A file's functions outlive the wave that includes it.
pub(super) fn unfollowed(mission: &Mission, number: usize) -> Vec<String> {
    let is_active = |script: &&Script| match script.origin {
        Origin::File(..) => script.waves.first().is_some_and(|&first| first <= number),
        Origin::Inline(..) => script.waves.contains(&0) || script.waves.contains(&number),
    };
    let scripts = mission.scripts.iter().filter(is_active);
    let scripts =
        scripts.filter(|script| !(script.is_followed() || (script.is_missing && script.is_optional)));
    let mut names: Vec<_> = scripts.map(ToString::to_string).collect();
    names.dedup();
    names
}

pub(super) fn check(mission: &Mission, has_map: bool, waves: &[WaveAudit], found: &mut Vec<Finding>) {
    if let Some(first) = mission.scripts.first_missing() {
        let missing = mission.scripts.iter().filter(|script| script.is_missing && !script.is_optional);
        let missing: Vec<_> = missing.map(|script| format!("{script} ({})", script.place)).collect();
        let (rule, Origin::File(_, name) | Origin::Inline(_, name)) =
            (Rule::MISSION_SCRIPT_MISSING, &first.origin);
        let (severity, doubt) = match has_map || missing.len() == 1 {
            true => (Severity::Warning, ""),
            false => (Severity::Note, " They may be packed into the map, and were not checked."),
        };
        let message =
            format!("The mission runs files that were not found: {}.{doubt}", listed(missing.into_iter()));
        let finding = Finding::new(rule, severity, message, rule.fix()).naming(name).written_at(&first.place);
        found.push(Finding { wave: first.waves.iter().copied().find(|&wave| wave > 0), ..finding });
    }
    for alike in
        waves.chunk_by(|a, b| a.unfollowed == b.unfollowed).filter(|alike| !alike[0].unfollowed.is_empty())
    {
        let (rule, first) = (Rule::SCRIPT_NOT_FOLLOWED, &alike[0]);
        let message = format!(
            "In {}, scripts are read and not run, and these do more than the audit follows: {}.",
            wave_list(alike.iter().map(|wave| wave.number)),
            listed(first.unfollowed.iter().cloned())
        );
        found.push(
            Finding::new(rule, Severity::Note, message, rule.fix())
                .in_wave(first.number)
                .written_at(&first.place),
        );
    }
}
