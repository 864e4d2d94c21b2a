//! The hatch and the bombs.

use navwise_core::{Bomb, World};
use navwise_maps::{BLU, Entity, Kind, RED};

use super::{Evidence, Finding, Rule, Severity, StageEvidence, called, percent};
use crate::rule::rules;
use crate::{Result, Route};

rules! {
    NO_HATCH = "no_hatch", Error {
        means: "There is no `func_capturezone`. A note on a payload map.",
        why: "No area has a distance to the hatch, so teleporting engineers never spawn.",
        fix: "Add a `func_capturezone` of team BLU over the hatch, or give `--hatch`.",
    }
    HATCH_OFF_MESH = "hatch_off_mesh", Error, RightMesh {
        means: "No area is within 500 units of the hatch.",
        why: "No area has a distance to the hatch, so teleporting engineers never spawn.",
        fix: "Extend the mesh to the `func_capturezone`.",
    }
    HATCH_DISABLED = "hatch_disabled", Warning {
        means: "The hatch is disabled in a stage, or is not of team BLU.",
        why: "A robot that brings the bomb cannot deploy it.",
        fix: "Enable it as the wave starts, and set its team to BLU.",
    }
    NO_BOMB = "no_bomb", Warning {
        means: "No `item_teamflag` is enabled in a stage, or none has a team and a `GameType` that robots \
            fetch.",
        why: "Robots have nothing to carry to the hatch, and hunt players instead.",
        fix: "Enable an `item_teamflag` of team BLU with `GameType` 1.",
    }
    BOMB_PINS_FRONT = "bomb_pins_front", Warning, RightMesh {
        means: "A disabled bomb lies on the mesh.",
        why: "While the live bomb is farther from the hatch, the game chooses nests around the disabled one.",
        fix: "Until it is needed, keep it in the robots' first spawn or far from the mesh.",
    }
}

pub(super) fn check_stage(
    evidence: &StageEvidence,
    world: &mut World,
    found: &mut Vec<Finding>,
) -> Result<()> {
    let map = evidence.map;
    if map.entities_source.is_err() || map.of_kind(Kind::CaptureZone).next().is_none() {
        return Ok(());
    }
    found.extend(no_bomb(evidence));
    found.extend(disabled_hatch(evidence));
    if let Some(route) =
        evidence.routes.first().filter(|_| evidence.state.enabled(Kind::Nest).next().is_some())
    {
        for (bomb, _) in evidence.state.of_kind(Kind::Bomb).filter(|(_, enabled)| !enabled) {
            found.extend(pinned_front(world, route, bomb)?);
        }
    }
    Ok(())
}

/// If all that are `wanted` are disabled: the first, and whether some output would enable one.
fn all_disabled<'a>(
    evidence: &StageEvidence<'a>,
    wanted: impl Fn(&Entity) -> bool,
) -> Option<(&'a Entity, bool)> {
    let mut all = evidence.map.entities.iter().enumerate().filter(|(_, entity)| wanted(entity));
    let (_, first) =
        all.clone().next().filter(|_| all.clone().all(|(index, _)| !evidence.state.is_enabled(index)))?;
    Some((first, all.any(|(index, _)| evidence.state.run().could_enable(index))))
}

fn how_to_enable(is_wired: bool) -> &'static str {
    match is_wired {
        true => {
            "An output of the map enables it, but has not fired. If a mission fires it, audit with --mission or --fire."
        }
        false => "Clear its StartDisabled, or send it Enable as the wave starts.",
    }
}

fn no_bomb(evidence: &StageEvidence) -> Option<Finding> {
    const EFFECT: &str = "so robots have nothing to carry to the hatch, and hunt players instead";
    if evidence.map.of_kind(Kind::Bomb).next().is_none() {
        let fix = "Place an item_teamflag of team BLU where the robots spawn.";
        return Some(Finding::new(
            Rule::NO_BOMB,
            Severity::Warning,
            format!("The map has no item_teamflag, {EFFECT}."),
            fix,
        ));
    }
    if let Some((bomb, is_wired)) = all_disabled(evidence, |entity| entity.kind == Kind::Bomb) {
        let message = format!("Every item_teamflag is disabled, {EFFECT}.");
        return Some(
            Finding::new(Rule::NO_BOMB, Severity::Warning, message, how_to_enable(is_wired)).on(bomb),
        );
    }
    let bomb = none_serves(evidence, |entity, enabled| entity.kind == Kind::Bomb && enabled, is_fetched)?;
    let message = format!("No enabled item_teamflag has a team and a GameType that robots fetch, {EFFECT}.");
    let fix = "Set its team to BLU, and its GameType to 1 (Attack/Defend).";
    Some(Finding::new(Rule::NO_BOMB, Severity::Warning, message, fix).on(bomb))
}

/// Robots steal RED's flag in capture the flag, and carry any other in the three modes that follow it.
///
/// Hammer always writes `GameType`, so a bomb that lacks the key is from a reduced file and is not judged.
fn is_fetched(bomb: &Entity) -> bool {
    match bomb.number("GameType") as i32 {
        0 => bomb.team == RED || bomb.key("GameType").is_empty(),
        1..=3 => bomb.team != RED,
        _ => false,
    }
}

/// The first entity that is `wanted`, given whether it is enabled, if none of them `serves` robots and no output changes the team of one.
fn none_serves<'a>(
    evidence: &StageEvidence<'a>,
    wanted: fn(&Entity, bool) -> bool,
    serves: fn(&Entity) -> bool,
) -> Option<&'a Entity> {
    let mut all = evidence
        .map
        .entities
        .iter()
        .enumerate()
        .filter(|&(index, entity)| wanted(entity, evidence.state.is_enabled(index)));
    let (_, first) = all.clone().next()?;
    let may_serve =
        all.any(|(index, entity)| serves(entity) || evidence.state.run().receives(index, &["SetTeam"]));
    (!may_serve).then_some(first)
}

fn disabled_hatch(evidence: &StageEvidence) -> Option<Finding> {
    if let Some(zone) =
        none_serves(evidence, |entity, _| entity.kind == Kind::CaptureZone, |zone| zone.team == BLU)
    {
        let message = format!(
            "The {} is not of team BLU, so a robot that has the bomb finds nowhere to bring it.",
            called("func_capturezone", &zone.name)
        );
        return Some(
            Finding::new(Rule::HATCH_DISABLED, Severity::Warning, message, "Set its team to BLU.").on(zone),
        );
    }
    let has_own = evidence.map.of_kind(Kind::CaptureZone).any(|zone| zone.team == BLU);
    let (zone, is_wired) = all_disabled(evidence, |entity| {
        entity.kind == Kind::CaptureZone && (entity.team == BLU || !has_own)
    })?;
    let message = format!(
        "The {} is disabled, so a robot that brings the bomb cannot deploy it.",
        called("func_capturezone", &zone.name)
    );
    Some(Finding::new(Rule::HATCH_DISABLED, Severity::Warning, message, how_to_enable(is_wired)).on(zone))
}

pub(super) fn hatch(evidence: &Evidence, world: &World) -> Option<Finding> {
    const EFFECT: &str = "no area has a distance to the hatch and teleporting engineers never spawn";
    let Some(hatch) = world.hatch() else {
        let is_payload = evidence.map.entities.iter().any(|entity| &*entity.class == "team_train_watcher");
        let (severity, message, fix) = match evidence.map.of_kind(Kind::CaptureZone).next() {
            None if is_payload => (
                Severity::Note,
                format!(
                    "This is a payload map with no func_capturezone, so {EFFECT}. Routes are not checked."
                ),
                "Nothing, unless a mission has such engineers. To check the routes, give the track's end as --hatch.",
            ),
            None => (
                Severity::Error,
                format!("The map has no func_capturezone, so {EFFECT}."),
                "Add a func_capturezone of team BLU over the hatch. To audit as if there were one, give --hatch.",
            ),
            Some(_) => (
                Severity::Error,
                "The file gives no shape for the func_capturezone, so nothing can be measured.".into(),
                "Audit the .bsp or the .vmf, or give --hatch.",
            ),
        };
        return Some(Finding::new(Rule::NO_HATCH, severity, message, fix));
    };
    let radius = evidence.context.movement.hatch_search_radius;
    let message = format!("No area lies within {radius:.0} units of the hatch's centre, so {EFFECT}.");
    let fix = "Extend the mesh to the func_capturezone, and check that the .nav is this map's.";
    world
        .hatch_area()
        .is_none()
        .then(|| Finding::new(Rule::HATCH_OFF_MESH, Severity::Error, message, fix).at(hatch))
}

/// The game takes the front from whichever bomb is nearest the hatch, enabled or not.
fn pinned_front(world: &mut World, route: &Route, entity: &Entity) -> Result<Option<Finding>> {
    let mut parked = Bomb::at(entity.origin);
    parked.disabled = true;
    world.set_bombs(&[parked])?;
    let front = world.front()?;
    if front.bomb.is_none() {
        return Ok(None);
    }
    let mut pinned = 0.0;
    for step in &route.steps {
        world.set_bombs(&[Bomb::at(step.center), parked])?;
        if world.front()?.bomb == Some(1) {
            pinned += f64::from(step.length);
        }
    }
    let message = format!(
        "The disabled {} lies on the mesh, {:.0} from the hatch. The game counts it, so along {} of the route \
         nests are chosen around it instead of the live bomb.",
        called("bomb", &entity.name),
        front.distance,
        percent(pinned / route.length())
    );
    let radius = world.settings().movement.area_search_radius;
    let fix = format!(
        "Until it is needed, keep it in the robots' first spawn or more than {radius:.0} units from the mesh."
    );
    Ok((pinned > 0.0)
        .then(|| Finding::new(Rule::BOMB_PINS_FRONT, Severity::Warning, message, fix).on(entity)))
}
