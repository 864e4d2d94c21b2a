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

/// Removes the findings that follow from the map being of another mode or having the wrong mesh, and returns those reasons.
pub(super) fn drop_consequences(map: &Map, found: &mut Vec<Finding>) -> Vec<Finding> {
    let (other_mode, wrong_mesh) = (not_mvm(map), mesh_mismatch(map));
    found.retain(|finding| other_mode.is_none() || finding.rule.has_scope(Scope::AnyMode));
    found.retain(|finding| wrong_mesh.is_none() || !finding.rule.has_scope(Scope::RightMesh));
    other_mode.into_iter().chain(wrong_mesh).collect()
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
