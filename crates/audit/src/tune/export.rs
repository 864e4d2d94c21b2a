//! New nests as entities, and as texts for Hammer and for a mission.

use std::sync::Arc;

use navwise_maps::{BLU, Entity, Kind, MapBuilder};

use super::NewNest;

const TEMPLATE: &str = "NavwiseNests";

impl NewNest {
    /// The nest, its sentry hint and its teleporter hint.
    pub fn entities(&self) -> [Entity; 3] {
        let keys = Arc::new(vec![("angles".into(), format!("0 {} 0", self.yaw))]);
        [(Kind::Nest, self.origin), (Kind::SentryHint, self.sentry), (Kind::TeleporterHint, self.teleporter)]
            .map(|(kind, origin)| Entity {
                team: BLU,
                keys: keys.clone(),
                ..Entity::point(kind, &self.name, origin)
            })
    }
}

/// A `.vmf` that holds only these nests and their hints, at their places in the map.
pub fn vmf(nests: &[NewNest]) -> String {
    let mut map = MapBuilder::default();
    map.entities.extend(nests.iter().flat_map(NewNest::entities));
    map.to_vmf()
}

/// A `.pop` with a sigsegv-mvm PointTemplate of these nests and their hints, and the key that spawns it.
pub fn point_template(nests: &[NewNest]) -> String {
    let block = |entity: Entity| {
        let [x, y, z] = entity.origin.to_array();
        let pairs = [
            ("targetname", entity.name.clone()),
            ("origin", format!("{x} {y} {z}")),
            ("angles", entity.key("angles").into()),
            ("TeamNum", entity.team.to_string()),
        ];
        let pairs = pairs.map(|(key, value)| format!("\t\t\t\t\"{key}\" \"{value}\"\n"));
        format!("\t\t\t{}\n\t\t\t{{\n{}\t\t\t}}\n", entity.class, pairs.concat())
    };
    let entities: String = nests.iter().flat_map(NewNest::entities).map(block).collect();
    format!(
        "// Copy the two keys inside WaveSchedule into the mission's own WaveSchedule.\n\
         WaveSchedule\n{{\n\tPointTemplates\n\t{{\n\t\t{TEMPLATE}\n\t\t{{\n\t\t\tNoFixup 1\n{entities}\t\t}}\n\t}}\n\
         \tSpawnTemplate {TEMPLATE}\n}}\n"
    )
}
