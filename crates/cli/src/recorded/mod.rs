//! What happened on a map in play, read from a server's journal or from replays.

pub(crate) mod activity;
pub(crate) mod journal;
pub(crate) mod replays;
pub(crate) mod spots;

use std::path::Path;

use navwise_audit::mesh::StuckSpot;

use crate::args::Scene;

/// Where the bots of a `--journal` got stuck or gave up on this map, worst first.
pub(crate) fn stuck_spots(journal: Option<&Path>, scene: &Scene) -> anyhow::Result<Vec<StuckSpot>> {
    let mut activity = activity::Activity::default();
    journal.map(|path| journal::add(path, scene, &mut activity)).transpose()?;
    Ok(spots::stuck_spots(&activity))
}
