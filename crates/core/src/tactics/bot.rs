//! Who asks for a path or a search, and from where.

use glam::Vec3;

use super::Profile;
use crate::error::{Result, finite};
use crate::mesh::{AreaId, AreaIndex};
use crate::player::{BotId, Team};
use crate::world::World;

/// Somewhere in the map.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Place {
    /// A position. It is on the nearest unblocked area within `area_search_radius`, or off the mesh.
    Point(Vec3),
    /// The centre of an area.
    Area(AreaId),
    /// A position whose area the caller knows.
    On(AreaId, Vec3),
}

impl From<Vec3> for Place {
    fn from(point: Vec3) -> Self {
        Self::Point(point)
    }
}

impl From<AreaId> for Place {
    fn from(area: AreaId) -> Self {
        Self::Area(area)
    }
}

/// A bot as it is now. Write `Bot { team, ..Bot::at(place) }`, since fields may be added.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bot {
    /// Where it stands.
    pub place: Place,
    /// Its number, so that its own reservations do not count against it.
    pub id: Option<BotId>,
    /// Without a team it knows of no hazards or reservations, and may enter any spawn room.
    pub team: Option<Team>,
    /// Whether smoke is no hazard to it.
    pub ignores_smoke: bool,
    /// How it moves; `None` for the settings' profile.
    pub profile: Option<Profile>,
}

impl Bot {
    /// A bot with no number and no team.
    pub fn at(place: impl Into<Place>) -> Self {
        Self { place: place.into(), id: None, team: None, ignores_smoke: false, profile: None }
    }

    /// A numbered bot of a team.
    pub fn new(id: BotId, team: Team, place: impl Into<Place>) -> Self {
        Self { id: Some(id), team: Some(team), ..Self::at(place) }
    }
}

/// A [`Place`] that has been checked and looked up.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Spot {
    pub(super) position: Vec3,
    pub(super) area: Option<AreaIndex>,
}

impl World {
    pub(super) fn spot(&self, place: Place, what: &'static str) -> Result<Spot> {
        self.need_mesh()?;
        Ok(match place {
            Place::Point(point) => Spot { position: finite(point, what)?, area: self.area_at(point) },
            Place::On(area, point) => {
                Spot { position: finite(point, what)?, area: Some(self.mesh.index_of(area)?) }
            }
            Place::Area(area) => {
                let area = self.mesh.index_of(area)?;
                Spot { position: self.mesh.centers[area], area: Some(area) }
            }
        })
    }

    /// Checks a bot, and gives where it is and how it moves.
    pub(super) fn locate(&self, bot: &Bot) -> Result<(Spot, Profile)> {
        bot.profile.as_ref().map(Profile::check).transpose()?;
        let profile = bot.profile.unwrap_or_else(|| Profile::new(&self.settings));
        Ok((self.spot(bot.place, "the bot's position")?, profile))
    }

    /// Whether an area is blocked, or in a spawn room of the other team.
    #[inline]
    pub(super) fn is_closed(&self, area: AreaIndex, team: Option<Team>) -> bool {
        self.blocked[area] || team.is_some_and(|team| self.spawn_rooms[area][team.other().index()])
    }
}
