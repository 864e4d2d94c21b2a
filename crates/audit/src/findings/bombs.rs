//! The hatch and the bombs.

use navwise_core::{Bomb, World};
use navwise_maps::{Entity, Kind};

use super::{Evidence, Finding, Rule, Severity, called, percent};
use crate::{Result, Route};

pub(super) fn check(evidence: &Evidence, world: &mut World, found: &mut Vec<Finding>) -> Result<()> {
    found.extend(hatch(evidence, world));
    if let Some(route) = evidence.routes.first() {
        for bomb in evidence.map.of_kind(Kind::Bomb).filter(|bomb| !bomb.enabled) {
            found.extend(pinned_front(world, route, bomb)?);
        }
    }
    Ok(())
}

fn hatch(evidence: &Evidence, world: &World) -> Option<Finding> {
    const EFFECT: &str = "no area has a distance to the hatch and teleporting engineers never spawn";
    let Some(hatch) = world.hatch() else {
        let (message, fix) = match evidence.map.of_kind(Kind::CaptureZone).next() {
            None => (
                format!("The map has no func_capturezone, so {EFFECT}."),
                "Add a func_capturezone of team BLU over the hatch. To audit as if there were one, give --hatch.",
            ),
            Some(_) => (
                "The file gives no shape for the func_capturezone, so nothing can be measured.".into(),
                "Audit the .bsp or the .vmf, or give --hatch.",
            ),
        };
        return Some(Finding::new(Rule::NoHatch, Severity::Error, message, fix));
    };
    let radius = evidence.ground.movement.hatch_search_radius;
    let message = format!("No area lies within {radius:.0} units of the hatch's centre, so {EFFECT}.");
    let fix = "Extend the mesh to the func_capturezone, and check that the .nav is this map's.";
    world
        .hatch_area()
        .is_none()
        .then(|| Finding::new(Rule::HatchOffMesh, Severity::Error, message, fix).at(hatch))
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
    Ok((pinned > 0.0).then(|| Finding::new(Rule::BombPinsFront, Severity::Warning, message, fix).on(entity)))
}
