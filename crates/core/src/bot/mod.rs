//! The bot that asks for a path or a search: where it is and how it moves.

mod profile;

use glam::Vec3;
pub use profile::Profile;

use crate::error::{Result, finite};
use crate::level::Level;
use crate::mesh::{AreaId, AreaIndex};
use crate::player::{BotId, Team};

/// A goal may lie this far under an area's floor, because meshes hover over uneven ground.
const GOAL_DEPTH: f32 = 36.0;

/// Somewhere in the map.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Place {
    /// A position. It is on the nearest unblocked area within `area_search_radius`, or off the mesh. As the goal of a
    /// path it is on an area, blocked or not, only if a player who stands there can touch it.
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

    /// Checks the bot, and gives where it is and how it moves.
    pub(crate) fn locate(&self, level: &Level) -> Result<(ResolvedPlace, Profile)> {
        let own = self.profile.map(|profile| profile.on(level.mesh()));
        own.as_ref().map(Profile::check).transpose()?;
        let profile = own.unwrap_or_else(|| Profile::of(level));
        Ok((self.place.resolve(level, self.team, "the bot's position")?, profile))
    }

    /// Whether an area is a hazard to this bot.
    #[inline]
    pub(crate) fn has_hazard_at(&self, level: &Level, area: AreaIndex) -> bool {
        self.team.is_some_and(|team| level.hazard_left(team, area, self.ignores_smoke) > 0.0)
    }
}

/// A [`Place`] that has been checked and looked up.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct ResolvedPlace {
    pub(crate) position: Vec3,
    pub(crate) area: Option<AreaIndex>,
}

impl Place {
    /// Looks the place up for a bot of this team. `what` names it in an error.
    pub(crate) fn resolve(
        self,
        level: &Level,
        team: Option<Team>,
        what: &'static str,
    ) -> Result<ResolvedPlace> {
        level.need_mesh()?;
        let mesh = level.mesh();
        let (position, area) = match self {
            Self::Point(point) => (finite(point, what)?, level.area_at(point, team)),
            Self::On(area, point) => (finite(point, what)?, Some(mesh.index_of(area)?)),
            Self::Area(area) => {
                let area = mesh.index_of(area)?;
                (mesh.centers[area], Some(area))
            }
        };
        Ok(ResolvedPlace { position, area })
    }

    /// Looks the place up as the goal of a walk.
    pub(crate) fn resolve_goal(self, level: &Level) -> Result<ResolvedPlace> {
        const WHAT: &str = "the goal's position";
        let Self::Point(point) = self else { return self.resolve(level, None, WHAT) };
        level.need_mesh()?;
        let (mesh, position) = (level.mesh(), finite(point, WHAT)?);
        let [width, height] = mesh.player_hull();
        let is_in_reach = |area: AreaIndex| {
            let offset = position - mesh.quads[area].floor_point(position);
            offset.truncate().length() <= width && (-GOAL_DEPTH..=height).contains(&offset.z)
        };
        Ok(ResolvedPlace { position, area: mesh.nearest(position, width + height, is_in_reach) })
    }
}
