//! Bounds on what a file can make us do. Each lies far above any real map.

use crate::error::{Result, refuse};

/// The most that is unpacked from any archive, in bytes.
pub(crate) const MAX_UNPACKED_BYTES: u64 = 2 << 30;
/// The largest mesh or text, in bytes. It also bounds a text together with all that it includes.
pub(crate) const MAX_FILE_BYTES: u64 = navwise_core::text::MAX_TEXT_BYTES as u64;
/// The most levels of `#base`, instances or templates.
pub(crate) const MAX_LEVELS: usize = 32;
/// The most distinct files that one map or mission may include.
pub(crate) const MAX_INCLUDED_FILES: usize = 1024;
/// The most waves, the most WaveSpawns in one wave, and the most `Mission` blocks.
pub(crate) const MAX_BLOCKS: usize = 1000;
/// The most WaveSpawns in all waves together.
pub(crate) const MAX_WAVE_SPAWNS: usize = 5000;
/// The most `TFBot` blocks and other spawners that a mission uses.
pub(crate) const MAX_SPAWNERS: usize = 20_000;
/// The most that a mission's templates expand to, in bytes.
pub(crate) const MAX_EXPANDED_BYTES: usize = 128 << 20;
/// The most text in all scripts of a mission, in bytes.
pub(crate) const MAX_SCRIPT_BYTES: usize = 16 << 20;
/// The most `EntFire` and `IncludeScript` calls in a mission's scripts, counted once for each wave that runs them.
pub(crate) const MAX_SCRIPT_CALLS: usize = 2_000_000;
/// The most updates of a WaveSpawn or a robot in one run of a wave. Past that its ending is `unknown`.
pub(crate) const MAX_RUN_WORK: usize = 3_000_000;
/// The most such updates in all runs of a mission together.
pub(crate) const MAX_MISSION_WORK: usize = 200_000_000;

/// Work left for one map's entities, in rough units of a byte kept or a step taken.
///
/// Instances and shared brush models multiply a small file's contents, so its size bounds nothing.
pub(crate) struct Budget(usize);

impl Budget {
    pub(crate) const PER_ENTITY: usize = 256;
    pub(crate) const PER_PLANE: usize = 32;

    pub(crate) fn new() -> Self {
        Self(32 << 20)
    }

    pub(crate) fn spend(&mut self, units: usize) -> Result<()> {
        let Some(left) = self.0.checked_sub(units) else {
            refuse!("the map expands past the limit of about 100,000 entities and brushes");
        };
        self.0 = left;
        Ok(())
    }
}

/// Refuses a size past `limit`, which is a whole number of MiB.
pub(crate) fn check_size(what: &str, bytes: u64, limit: u64) -> Result<()> {
    if bytes > limit {
        refuse!("{what} is larger than the limit of {} MiB", limit >> 20);
    }
    Ok(())
}

/// Whether a point is finite, and near enough that squared distances to it are too.
pub(crate) fn is_coordinate(point: glam::Vec3) -> bool {
    point.to_array().iter().all(|value| value.abs() <= 1e9)
}
