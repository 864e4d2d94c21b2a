//! A mission's waves, as text and as JSON.

use navwise_audit::{Ending, WaveAudit, counted, percent};
use serde_json::{Value, json};

use crate::output;
use crate::output::wrap;

/// One sentence on whether the waves end.
pub(super) fn verdict(waves: &[WaveAudit]) -> Option<String> {
    let sentences = [
        (Ending::Never, "Cannot end"),
        (Ending::Conditional, "May not end"),
        (Ending::Unknown, "Not checked"),
        (Ending::Early, "Can end without some robots"),
    ];
    let sentences = sentences.into_iter().filter_map(|(ending, words)| {
        let numbers: Vec<_> =
            waves.iter().filter(|wave| wave.ending == ending).map(|wave| wave.number.to_string()).collect();
        let plural = if numbers.len() == 1 { "" } else { "s" };
        (!numbers.is_empty()).then(|| format!("{words}: wave{plural} {}.", numbers.join(", ")))
    });
    let sentences: Vec<_> = sentences.collect();
    match waves {
        [] => None,
        _ if !sentences.is_empty() => Some(sentences.join(" ")),
        [wave] => Some(format!("Wave {} can end.", wave.number)),
        _ => Some(format!("All {} can end.", counted(waves.len(), "wave"))),
    }
}

/// What installing the plugin changes, for each wave with teleporting engineers.
pub(super) fn plugin(mission: &str, waves: &[WaveAudit]) -> Option<String> {
    let effects: Vec<_> = waves.iter().filter_map(|wave| Some((wave.number, wave.plugin?))).collect();
    if effects.is_empty() {
        return None;
    }
    let rows = effects.iter().map(|(number, effect)| {
        let shares = [
            effect.stock_starved_share,
            effect.plugin_starved_share,
            effect.sooner_share,
            effect.ahead_share,
        ];
        std::iter::once(number.to_string()).chain(shares.map(percent))
    });
    let headings =
        [">Wave", ">Starved (game)", ">Starved (plugin)", ">Come sooner", ">Land ahead of the bomb"];
    let mut text = format!(
        "What the plugin changes for teleporting engineers, as shares of the bomb's route\n{}",
        output::table(&headings, rows)
    );
    if let Some(section) = pacing_section(mission, waves) {
        let advice = "To keep the game's pacing, where engineers wait until the bomb has passed a nest, add this \
                      inside the \"navwise\" block of navwise.cfg:";
        text += &format!("\n\n{}\n{section}", wrap(advice, ""));
    }
    Some(text)
}

/// `None` if no engineer lands ahead of the bomb.
pub(super) fn pacing_section(mission: &str, waves: &[WaveAudit]) -> Option<String> {
    let lands_ahead = waves.iter().filter_map(|wave| wave.plugin).any(|effect| effect.ahead_share > 0.0);
    // In a section's name `?` matches any one character, so it can stand for those that are not safe there.
    let name = mission.replace(|c: char| !c.is_alphanumeric() && !"_-. ".contains(c), "?");
    lands_ahead.then(|| format!("\"missions\"\n{{\n\t\"{name}\" {{ \"teleport_ahead\" \"off\" }}\n}}"))
}

pub(super) fn json(wave: &WaveAudit) -> Value {
    json!({
        "wave": wave.number,
        "file": &*wave.place.file,
        "line": wave.place.line,
        "ending": wave.ending.name(),
        "seconds": wave.seconds,
        "scripts_not_followed": wave.unfollowed,
        "plugin": wave.plugin.map(|effect| json!({
            "stock_starved_share": effect.stock_starved_share,
            "plugin_starved_share": effect.plugin_starved_share,
            "sooner_share": effect.sooner_share,
            "ahead_share": effect.ahead_share,
        })),
    })
}
