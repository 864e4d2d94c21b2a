//! Whether the map is one for Mann vs. Machine, and whether the mesh is that map's.

use navwise_core::text::printable;
use navwise_maps::{Entity, Kind, Map};

use super::{Finding, Rule, Severity, listed};
use crate::rule::{Scope, rules};

rules! {
    MESH_MISMATCH = "mesh_mismatch", Error {
        means: "A quarter of the nests, packs and capture zones are off the mesh, and at least four or all of \
            them.",
        why: "The mesh is stale or another map's, so the figures mean little. The findings that follow from that \
            are left out.",
        fix: "Name this map's mesh with `--nav`, or bring it up to date in the game.",
    }
    INSTANCE_NOT_FOUND = "instance_not_found", Error, AnyMode {
        means: "A `func_instance` of a `.vmf` names a file that was not found.",
        why: "Its entities and brushes are left out, so any finding may be wrong or missing.",
        fix: "Put the file beside the map, name its game folder with `--game-dir`, or audit the `.bsp`.",
    }
    MESH_ALONE = "mesh_alone", Note {
        means: "A `.nav` was named, and no `.bsp` or `.vmf` lies beside it.",
        why: "Walls, doors, spawns and nests are not checked.",
        fix: "To check those too, name the map with `--entities`.",
    }
    NOT_MVM = "not_mvm", Note {
        means: "The map has no `mvm_` name, `tf_logic_mann_vs_machine`, `spawnbot` or nest.",
        why: "Only its mesh and its nav volumes are checked.",
        fix: "To audit it as a Mann vs. Machine map all the same, give `--hatch`.",
    }
}

/// An entity stands on the mesh if an area is this near it sideways, and it is from a step under to a jump over it.
const ASIDE: f32 = 50.0;
const HEIGHTS: std::ops::RangeInclusive<f32> = -18.0..=72.0;
/// On nine real maps with their own mesh, none of the entities that stand on floors is off it.
const MISMATCH_SHARE: f64 = 0.25;

/// What is known of a map as a whole, and so which findings mean anything.
pub(crate) struct Fit {
    /// Why only the rules for any game mode apply.
    other_mode: Option<Finding>,
    wrong_mesh: Option<Finding>,
}

impl Fit {
    pub(crate) fn of(map: &Map) -> Self {
        Self { other_mode: mesh_alone(map).or_else(|| not_mvm(map)), wrong_mesh: mesh_mismatch(map) }
    }

    pub(crate) fn is_mvm(&self) -> bool {
        self.other_mode.is_none()
    }

    pub(crate) fn has_right_mesh(&self) -> bool {
        self.wrong_mesh.is_none()
    }

    /// Removes the findings that follow from the map being of another mode or having the wrong mesh.
    pub(crate) fn drop_consequences(&self, found: &mut Vec<Finding>) {
        found.retain(|finding| self.is_mvm() || finding.rule.has_scope(Scope::AnyMode));
        found.retain(|finding| self.has_right_mesh() || !finding.rule.has_scope(Scope::RightMesh));
    }

    /// Those reasons, and the parts of the map that are missing.
    pub(crate) fn into_findings(self, map: &Map) -> impl Iterator<Item = Finding> {
        let rule = Rule::INSTANCE_NOT_FOUND;
        let missing = map.missing_instances.iter().map(move |name| {
            let message = format!(
                "The instance \"{}\" was not found, so its entities and brushes are left out.",
                printable(name)
            );
            Finding { entity: Some(name.clone()), ..Finding::new(rule, rule.severity(), message, rule.fix()) }
        });
        self.other_mode.into_iter().chain(self.wrong_mesh).chain(missing)
    }
}

fn mesh_alone(map: &Map) -> Option<Finding> {
    let missing =
        map.entities_source.as_ref().err().filter(|_| map.hatch.is_none() && map.entities.is_empty())?;
    let message = format!("Only the mesh is checked, and no wall, door, spawn or nest: {missing}.");
    Some(Finding::new(Rule::MESH_ALONE, Severity::Note, message, Rule::MESH_ALONE.fix()))
}

fn not_mvm(map: &Map) -> Option<Finding> {
    let shows_mvm = |entity: &Entity| {
        entity.kind == Kind::Nest
            || &*entity.class == "tf_logic_mann_vs_machine"
            || entity.kind == Kind::SpawnPoint && entity.name.to_ascii_lowercase().starts_with("spawnbot")
    };
    let is_mvm = map.hatch.is_some()
        || map.entities_source.is_err()
        || map.name.to_ascii_lowercase().starts_with("mvm_")
        || map.entities.iter().any(shows_mvm);
    let message = "This is not a Mann vs. Machine map: it has no tf_logic_mann_vs_machine, no spawnbot and no nest. \
        Only its mesh and its nav volumes are checked.";
    (!is_mvm).then(|| {
        Finding::new(Rule::NOT_MVM, Severity::Note, message, "To audit it as one all the same, give --hatch.")
    })
}

/// A `.nav` stores the size of its `.bsp`, but repacking changes that. So the entities on the floors must tell.
fn mesh_mismatch(map: &Map) -> Option<Finding> {
    let stands = |entity: &&Entity| match entity.kind {
        Kind::Nest | Kind::HealthPack | Kind::AmmoPack => true,
        Kind::CaptureZone => entity.bounds.is_some(),
        // Spawn points tell nothing: many meshes leave RED's room out, and robots' points may hang in the air.
        _ => false,
    };
    let is_off = |entity: &&Entity| {
        let point = entity.bounds.map_or(entity.origin, |bounds| bounds.center().with_z(bounds.min.z));
        let reach = entity.bounds.map_or(ASIDE, |bounds| (bounds.max - bounds.min).max_element().max(ASIDE));
        map.mesh.nearest_area(point, 1e6).is_none_or(|area| {
            let offset = point - area.quad().floor_point(point);
            offset.truncate().length() > reach
                || !(HEIGHTS.contains(&offset.z) || entity.bounds.is_some() && offset.z.abs() < reach)
        })
    };
    let all = map.entities.iter().filter(stands);
    let (count, off) = (all.clone().count(), all.filter(is_off).collect::<Vec<_>>());
    let is_enough = off.len() >= 4 || off.len() >= 2 && off.len() == count;
    if !is_enough || (off.len() as f64) < MISMATCH_SHARE * count as f64 {
        return None;
    }
    let classes: std::collections::BTreeSet<_> = off.iter().map(|entity| entity.class.to_string()).collect();
    let message = format!(
        "{} of the {count} entities that stand on floors are off the mesh ({}). So {} is stale, or another map's, \
         and the figures mean little. Findings that would follow from this are left out.",
        off.len(),
        listed(classes.into_iter()),
        printable(&map.mesh_source)
    );
    let fix =
        "Name this map's mesh with --nav, or bring it up to date in the game with nav_generate or nav_edit.";
    Some(Finding::new(Rule::MESH_MISMATCH, Severity::Error, message, fix).at(off[0].position()))
}
