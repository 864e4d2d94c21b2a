//! Entries for the journal's tests.

use navwise_core::watch::{Cause, Incident, IncidentKind};
use navwise_core::{AreaId, Team, Vec3};

use super::Entry;

/// An entry that its `number` tells from all others.
pub(super) fn entry(kind: IncidentKind, number: u32) -> Entry {
    let position = Vec3::new(number as f32, -250.0, 64.0);
    Entry {
        incident: Incident::new(kind, position, Some(AreaId(number + 1)), Team::Blue),
        mission: "mvm_demo_advanced".into(),
        time: Some(1_700_000_000 + u64::from(number)),
    }
}

/// A stuck, a death, a give-up off the mesh and outside any mission, and a stall with its cause.
pub(super) fn one_of_each() -> Vec<Entry> {
    let mut entries: Vec<_> = IncidentKind::ALL.iter().zip(0..).map(|(&kind, n)| entry(kind, n)).collect();
    entries[1].incident.team = Team::Red;
    entries[2].incident.area = None;
    entries[2].mission.clear();
    entries[3].incident.cause = Some(Cause::Wedged);
    entries
}
