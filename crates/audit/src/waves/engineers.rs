//! Engineers who spawn, and then lack a nest or a teleporter hint.

use navwise_core::text::printable;
use navwise_maps::{Bot, Hold, Kind, Robots};

use super::causes::nest_lack;
use super::play::{MissionPlay, WavePlay};
use super::{quoted, wave_list};
use crate::rule::rules;
use crate::words::{counted, listed};
use crate::{Finding, Rule, Severity};

rules! {
    MISSION_NO_TELEPORTER_HINT = "mission_no_teleporter_hint", Warning {
        means: "An engineer has `TeleportWhere`, and an enabled nest has no teleporter hint.",
        why: "It builds no teleporter there.",
        fix: "Add a `bot_hint_teleporter_exit` with the nest's name.",
    }
}

pub(super) fn check(play: &MissionPlay, found: &mut Vec<Finding>) {
    // An engineer that holds up its wave has been reported with that wave.
    let stalled: Vec<_> = found
        .iter()
        .filter(|finding| finding.rule == Rule::MISSION_NO_NEST)
        .filter_map(|finding| finding.wave)
        .collect();
    found.extend(idle(play, &stalled));
    found.extend(no_teleporter_hint(play));
}

/// The waves that have such an engineer, each with its first.
fn waves_with<'a>(
    play: &'a MissionPlay,
    wanted: fn(&Bot) -> bool,
) -> impl Iterator<Item = (&'a WavePlay<'a>, &'a Bot)> {
    play.waves
        .iter()
        .filter_map(move |wave| Some((wave, wave.bots().find(|bot| bot.seeks_nest && wanted(bot))?)))
}

fn idle(play: &MissionPlay, stalled: &[usize]) -> Option<Finding> {
    let lacks_nests = |wave: &WavePlay| !wave.offers.iter().any(|offer| offer.supply.for_walkers);
    let waves: Vec<_> = waves_with(play, |bot| !bot.teleports)
        .filter(|(wave, _)| lacks_nests(wave) && !stalled.contains(&wave.number))
        .collect();
    let &(wave, bot) = waves.first().filter(|_| !play.mission.may_create(Kind::Nest))?;
    let unless = play.mission.possibilities(wave.number, wave.run()).condition_for(
        &Robots::default(),
        Hold::NoNest,
        wave.run(),
    );
    let message = format!(
        "In {}, engineers such as {} ({}) walk to a nest, but {}. They stand idle{}.",
        wave_list(waves.iter().map(|(wave, _)| wave.number)),
        quoted(&bot.name),
        bot.place,
        nest_lack(wave.run()),
        unless.map_or(String::new(), |switch| format!(" unless {switch}"))
    );
    let fix = "Enable or add nests where `navwise tune` suggests, or take the engineers out of the mission.";
    Some(
        Finding::new(Rule::MISSION_NO_NEST, Severity::Warning, message, fix)
            .in_wave(wave.number)
            .written_at(&bot.place),
    )
}

fn no_teleporter_hint(play: &MissionPlay) -> Option<Finding> {
    let lacking = waves_with(play, |bot| !bot.teleport_where.is_empty()).filter_map(|(wave, bot)| {
        let mut offers = wave.offers.iter();
        Some((wave.number, bot, offers.find(|offer| !offer.without_teleporter.is_empty())?))
    });
    let lacking: Vec<_> = lacking.collect();
    let &(number, bot, offer) = lacking.first().filter(|_| !play.mission.may_create(Kind::TeleporterHint))?;
    let message = format!(
        "In {}, engineers such as {} ({}) have a TeleportWhere, but build no teleporter at {} of the {}, which \
         have no teleporter hint: {}.",
        wave_list(lacking.iter().map(|&(number, ..)| number)),
        quoted(&bot.name),
        bot.place,
        offer.without_teleporter.len(),
        counted(offer.enabled, "enabled nest"),
        listed(offer.without_teleporter.iter().map(|nest| printable(&nest.name)))
    );
    let fix =
        "Place a bot_hint_teleporter_exit with each nest's name, or remove TeleportWhere from the mission.";
    let finding = Finding::new(Rule::MISSION_NO_TELEPORTER_HINT, Severity::Warning, message, fix);
    Some(finding.on(&offer.without_teleporter[0]).in_wave(number).written_at(&bot.place))
}
