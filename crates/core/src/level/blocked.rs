//! Which areas are blocked, for each team.

use crate::mesh::AreaIndex;
use crate::player::Team;

/// Where a method takes `None` for the team, an area counts if it is blocked for either team, as in the game.
#[derive(Debug)]
pub(crate) struct Blocked {
    /// A flag per area: for RED, for BLU, and for either.
    flags: [Vec<bool>; 3],
    /// How many flags of each of those are set.
    counts: [usize; 3],
}

/// A bot's team, by [`row`].
pub(super) const TEAMS: [Option<Team>; 3] = [Some(Team::Red), Some(Team::Blue), None];

#[inline]
pub(super) fn row(team: Option<Team>) -> usize {
    team.map_or(2, Team::index)
}

impl Blocked {
    pub(super) fn new(areas: usize) -> Self {
        Self { flags: std::array::from_fn(|_| vec![false; areas]), counts: [0; 3] }
    }

    #[inline]
    pub(crate) fn contains(&self, area: AreaIndex, team: Option<Team>) -> bool {
        self.flags[row(team)][area]
    }

    pub(crate) fn is_empty(&self, team: Option<Team>) -> bool {
        self.counts[row(team)] == 0
    }

    /// A flag per area.
    pub(crate) fn flags(&self, team: Option<Team>) -> &[bool] {
        &self.flags[row(team)]
    }

    /// Returns whether that changed anything.
    pub(super) fn set(&mut self, area: AreaIndex, team: Team, blocked: bool) -> bool {
        let changed = self.write(area, Some(team), blocked);
        self.write(area, None, blocked || self.contains(area, Some(team.other())));
        changed
    }

    /// Returns whether that changed anything.
    pub(super) fn clear(&mut self) -> bool {
        let changed = !self.is_empty(None);
        self.flags.iter_mut().for_each(|flags| flags.fill(false));
        self.counts = [0; 3];
        changed
    }

    fn write(&mut self, area: AreaIndex, team: Option<Team>, blocked: bool) -> bool {
        let was = std::mem::replace(&mut self.flags[row(team)][area], blocked);
        self.counts[row(team)] = self.counts[row(team)] + usize::from(blocked) - usize::from(was);
        was != blocked
    }
}
