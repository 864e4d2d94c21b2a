//! Who may enter each area, and what it costs. A search asks this of thousands of areas, so the answers are kept in
//! tables, which every change to an area must update.

use super::Level;
use super::blocked::{TEAMS, row};
use crate::mesh::AreaIndex;
use crate::player::Team;

/// Each table has a row for each of [`TEAMS`].
#[derive(Debug)]
pub(super) struct EntryTables {
    closed: [Vec<bool>; 3],
    costs: [Vec<f32>; 3],
}

impl EntryTables {
    pub(super) fn new(areas: usize) -> Self {
        Self { closed: TEAMS.map(|_| vec![false; areas]), costs: TEAMS.map(|_| vec![0.0; areas]) }
    }
}

impl Level {
    /// Per area, whether a bot may not enter it, because it is blocked or in a spawn room of the other team.
    #[inline]
    pub(crate) fn closed_to(&self, team: Option<Team>) -> &[bool] {
        &self.entry.closed[row(team)]
    }

    #[inline]
    pub(crate) fn is_closed(&self, area: AreaIndex, team: Option<Team>) -> bool {
        self.closed_to(team)[area.get()]
    }

    /// Per area, what its stucks, deaths and extra cost add to a path; infinite if it is closed.
    pub(crate) fn entry_costs(&self, team: Option<Team>) -> &[f32] {
        &self.entry.costs[row(team)]
    }

    pub(super) fn update_entry(&mut self, area: AreaIndex) {
        let settings = &self.settings.penalties;
        for team in TEAMS {
            let cost = self.penalty(area).cost(settings)
                + self.extra_costs.area(area).cost(team, settings.stuck_cost);
            let is_closed = self.blocked.contains(area, team)
                || team.is_some_and(|team| self.in_spawn_room(area, team.other()));
            self.entry.closed[row(team)][area] = is_closed;
            self.entry.costs[row(team)][area] = if is_closed { f32::INFINITY } else { cost };
        }
    }

    pub(super) fn update_all_entries(&mut self) {
        self.mesh.indices().for_each(|area| self.update_entry(area));
    }
}

#[cfg(test)]
#[path = "entry_test.rs"]
mod tests;
