//! The four meshes that every ratio is taken on.

use std::path::Path;
use std::sync::Arc;

use navwise_core::Mesh;

/// Each real mesh, and the size of the generated one that stands in for it.
const MESHES: [(&str, &str, usize); 4] = [
    ("mvm/mvm_decoy", "mvm_decoy", 900),
    ("nav/tf2", "pl_badwater", 2_000),
    ("nav/neotokyo", "ntre_dusk_ctg", 3_000),
    ("nav/csgo", "dz_county", 19_500),
];

/// A mesh to measure on.
pub struct Sample {
    /// The map's name, or `town_N` for a generated mesh.
    pub name: String,
    /// Its `.nav` file.
    pub bytes: Vec<u8>,
    /// The same, read.
    pub mesh: Arc<Mesh>,
}

/// Decoy, pl_badwater, ntre_dusk_ctg and dz_county from `../shared/maps`, or generated towns where those are absent
/// or the benchmark is given `--generated`.
pub fn samples() -> Vec<Sample> {
    let maps = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/maps");
    let generated = std::env::args().any(|argument| argument == "--generated");
    let sample = |&(folder, name, areas): &(&str, &str, usize)| {
        let (name, bytes) = match std::fs::read(maps.join(folder).join(name).with_extension("nav")) {
            Ok(bytes) if !generated => (name.to_owned(), bytes),
            _ => (format!("town_{areas}"), crate::town(areas, 1).to_nav()),
        };
        let mesh = Mesh::from_nav(&bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
        Sample { name, bytes, mesh: mesh.into() }
    };
    MESHES.iter().map(sample).collect()
}
