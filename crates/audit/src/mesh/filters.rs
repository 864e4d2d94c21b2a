//! Which robots a trigger's filter lets through.

use navwise_core::text::wildcard_match;
use navwise_maps::{BLU, Entity};

use crate::avoid::Robot;

/// How many filters are asked for one trigger. It also ends a loop of them.
const MOST_FILTERS: usize = 32;
/// TF2's classes, by the number that `filter_tf_class` has for each, from 1.
const CLASSES: [&str; 9] =
    ["scout", "sniper", "soldier", "demoman", "medic", "heavy", "pyro", "spy", "engineer"];

/// The first entity that a name in a key stands for.
pub(crate) fn named<'a>(entities: &'a [Entity], name: &str) -> Option<&'a Entity> {
    let name = Some(name).filter(|name| !name.is_empty())?;
    entities.iter().find(|entity| wildcard_match(name, &entity.name))
}

/// Whether a trigger acts on a robot; `None` if its filter cannot be judged.
pub(super) fn lets_through(trigger: &Entity, robot: &Robot, entities: &[Entity]) -> Option<bool> {
    passes(trigger.key("filtername"), robot, entities, &mut { MOST_FILTERS })
}

/// A name that names nothing is no filter.
fn passes(name: &str, robot: &Robot, entities: &[Entity], budget: &mut usize) -> Option<bool> {
    *budget = budget.checked_sub(1)?;
    let Some(filter) = named(entities, name) else { return Some(true) };
    let passes = match &*filter.class {
        "filter_activator_tfteam" => filter.team == BLU,
        "filter_tf_class" => {
            CLASSES.get((filter.number("tfclass") as usize).wrapping_sub(1)) == Some(&robot.class)
        }
        "filter_tf_bot_has_tag" => {
            let mut held = filter.tags.iter().map(|tag| robot.has_tag(tag));
            let needs_all = filter.number("require_all_tags") != 0.0 && !filter.tags.is_empty();
            if needs_all { held.all(|held| held) } else { held.any(|held| held) }
        }
        "filter_multi" => {
            let names = (1..=10).map(|number| filter.key(&format!("Filter{number:02}")));
            let parts = names.filter(|name| named(entities, name).is_some());
            let verdict = |name| passes(name, robot, entities, budget);
            let verdicts = parts.map(verdict).collect::<Option<Vec<_>>>()?;
            if filter.number("filtertype") == 0.0 {
                !verdicts.contains(&false)
            } else {
                verdicts.contains(&true)
            }
        }
        _ => return None,
    };
    Some(passes != (filter.number("Negated") != 0.0))
}
