//! What the page knows of a mission's waves.

use std::collections::BTreeMap;

use navwise_audit::Audit;
use navwise_audit::mesh::SpawnRoute;
use navwise_core::text::printable;
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Wave {
    number: usize,
    ending: &'static str,
    /// The name and the index of each. Null where there is no stage to choose.
    stages: Option<Vec<(String, usize)>>,
    spawns: Vec<WaveSpawn>,
}

#[derive(Serialize)]
struct WaveSpawn {
    name: String,
    /// By the stage's index, the indices of its robots' walks.
    walks: BTreeMap<usize, Vec<usize>>,
}

pub(super) fn all(audit: &Audit) -> Vec<Wave> {
    let waves = audit.waves.iter().map(|wave| Wave {
        number: wave.number,
        ending: wave.ending.name(),
        stages: Some(wave.stages.clone()).filter(|stages| !stages.is_empty()),
        spawns: spawns(audit.robot_routes.spawns.iter().filter(|route| route.wave == wave.number)),
    });
    waves.collect()
}

fn spawns<'a>(routes: impl Iterator<Item = &'a SpawnRoute>) -> Vec<WaveSpawn> {
    let mut by_place = BTreeMap::new();
    for route in routes {
        let spawn = by_place.entry((route.place.line, &route.name, &route.robot)).or_insert_with(|| {
            let words = [route.name.as_str(), route.robot.trim_start_matches("T_TFBot_")].map(printable);
            let words: Vec<_> = words.into_iter().filter(|word| !word.is_empty()).collect();
            WaveSpawn {
                name: format!("line {} {}", route.place.line, words.join(", ")),
                walks: BTreeMap::new(),
            }
        });
        spawn.walks.entry(route.stage).or_default().extend(&route.walks);
    }
    by_place.into_values().collect()
}
