//! Sizes past which input is refused. All lie well above what real maps and servers bring.

/// The largest `.nav` file, in bytes.
pub const MESH_BYTES: usize = 256 << 20;
/// The most areas in a mesh.
pub const AREAS: usize = 250_000;
/// The most nests in a world, and the most spawn points.
pub const NESTS: usize = 4096;
/// The most sentry and teleporter hints in a world.
pub const HINTS: usize = 4 * NESTS;
/// The most bombs in a world.
pub const BOMBS: usize = 256;
/// Bots are numbered from 0 to one less than this.
pub const BOTS: usize = 256;

/// Keeps sums of lengths far from overflow. Source maps end at 16,384.
pub(crate) const COORDINATE: f32 = 1e6;
/// The longest nest or hint name, in bytes.
pub(crate) const NAME_BYTES: usize = 1024;

/// A link takes four bytes in a file and several times that in memory, so their number is tied to the areas'.
/// Real meshes have up to 5 an area.
pub(crate) const fn links(areas: usize) -> usize {
    65_536 + 12 * areas
}

/// The most observation slots for teammates, and for opponents.
pub(crate) const SLOTS: usize = 64;
