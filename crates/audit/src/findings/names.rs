//! Nests and hints belong together by name alone.

use std::collections::BTreeMap;

use navwise_core::text::{did_you_mean, printable};
use navwise_core::{HintKind, World};
use navwise_maps::{Entity, Kind};

use super::{Evidence, Finding, Rule, Severity, called};
use crate::Result;
use crate::rule::rules;

rules! {
    NEST_NO_SENTRY_HINT = "nest_no_sentry_hint", Warning {
        means: "No `bot_hint_sentrygun` has the nest's name.",
        why: "Its engineer builds no sentry.",
        fix: "Give the nest and its hint the same name.",
    }
    HINT_NO_NEST = "hint_no_nest", Warning, AnyMode {
        means: "No nest has the hint's name. A note on a map with no nests.",
        why: "No robot engineer builds on it.",
        fix: "Give the hint and its nest the same name, or remove it.",
    }
    NEST_SHARED_NAME = "nest_shared_name", Warning {
        means: "Nests have one name, and so the same hints.",
        why: "Two engineers can be sent to one sentry spot.",
        fix: "Give each nest, with its hints, a name of its own.",
    }
}

/// A hint this near a nest was placed for it.
const BESIDE: f32 = 300.0;
/// Comparing names is slow, so only this many candidates, the nearest, are tried.
const MAX_CANDIDATES: usize = 16;

pub(super) fn check(evidence: &Evidence, world: &World, found: &mut Vec<Finding>) -> Result<()> {
    let nests: Vec<_> = evidence.map.of_kind(Kind::Nest).collect();
    let is_hint = |entity: &&Entity| matches!(entity.kind, Kind::SentryHint | Kind::TeleporterHint);
    let hints: Vec<_> = evidence.map.entities.iter().filter(is_hint).collect();
    let (mut claimed, mut unarmed) = (vec![false; hints.len()], Vec::new());
    for (index, &nest) in nests.iter().enumerate() {
        world.hints_of(index)?.for_each(|hint| claimed[hint] = true);
        if !has_hint(world, index, HintKind::Sentry)? {
            unarmed.push(nest);
        }
    }
    let strays: Vec<_> =
        hints.iter().zip(claimed).filter(|(_, claimed)| !claimed).map(|(hint, _)| *hint).collect();
    let stray_sentries: Vec<_> =
        strays.iter().copied().filter(|hint| hint.kind == Kind::SentryHint).collect();
    found.extend(unarmed.iter().map(|nest| no_sentry(nest, &stray_sentries)));
    for hint in strays {
        let wanting = if hint.kind == Kind::SentryHint { &unarmed } else { &nests };
        found.push(no_nest(hint, wanting, nests.is_empty()));
    }
    found.extend(shared_names(&nests));
    Ok(())
}

pub(crate) fn has_hint(world: &World, nest: usize, kind: HintKind) -> Result<bool> {
    Ok(world.hints_of(nest)?.any(|hint| world.hints()[hint].kind == kind))
}

/// The partner that was likely meant: one that stands beside it, else one whose name is a slip away.
fn near_miss<'a>(entity: &Entity, candidates: &[&'a Entity]) -> Option<&'a Entity> {
    let gap = |other: &Entity| other.origin.distance(entity.origin);
    let mut nearest = candidates.to_vec();
    nearest.sort_by_cached_key(|other| gap(other).to_bits());
    nearest.truncate(MAX_CANDIDATES);
    let name = did_you_mean(&entity.name, nearest.iter().map(|other| other.name.as_str()));
    nearest.into_iter().find(|other| gap(other) < BESIDE || Some(other.name.as_str()) == name)
}

fn no_sentry(nest: &Entity, strays: &[&Entity]) -> Finding {
    let message = format!(
        "The {} has no bot_hint_sentrygun of its name, so its engineer builds no sentry.",
        called("nest", &nest.name)
    );
    let fix = match near_miss(nest, strays) {
        Some(hint) => format!("Did you mean the {}? Give both the same name.", called("hint", &hint.name)),
        None => "Place a bot_hint_sentrygun beside it, with the same name.".into(),
    };
    Finding::new(Rule::NEST_NO_SENTRY_HINT, Severity::Warning, message, fix).on(nest)
}

fn no_nest(hint: &Entity, nests: &[&Entity], map_has_none: bool) -> Finding {
    let message = format!(
        "The {} has no nest of its name, so no robot engineer builds on it.",
        called(hint.kind.class(), &hint.name)
    );
    let fix = match near_miss(hint, nests) {
        Some(nest) => format!("Did you mean the {}? Give both the same name.", called("nest", &nest.name)),
        None => "Place a bot_hint_engineer_nest beside it, with the same name, or remove it.".into(),
    };
    // Maps of other modes have hints for the ordinary engineer bots.
    let severity = if map_has_none { Severity::Note } else { Severity::Warning };
    Finding::new(Rule::HINT_NO_NEST, severity, message, fix).on(hint)
}

fn shared_names<'a>(nests: &[&'a Entity]) -> impl Iterator<Item = Finding> + use<'a> {
    let mut by_name = BTreeMap::<_, Vec<&Entity>>::new();
    nests.iter().for_each(|nest| by_name.entry(nest.name.to_ascii_lowercase()).or_default().push(nest));
    by_name.into_values().filter(|same| same.len() > 1).map(|same| {
        let what = match same[0].name.as_str() {
            "" => "have no name".into(),
            name => format!("are named \"{}\"", printable(name)),
        };
        let message = format!(
            "{} nests {what}, so they share their hints, and two engineers can be sent to one sentry spot.",
            same.len()
        );
        let fix = "Give each nest, with its hints, a name of its own.";
        Finding::new(Rule::NEST_SHARED_NAME, Severity::Warning, message, fix).on(same[same.len() - 1])
    })
}
