//! A random point of the floor, drawn evenly over the areas that pass a filter.

use glam::{Vec2, Vec3};

use super::Queries;
use crate::bot::{Bot, Place};
use crate::error::{Error, Result, not_negative};
use crate::level::Level;
use crate::mesh::{AreaId, AreaIndex, Sight};
use crate::random::Random;

/// Which areas a random point may lie on. Start from the default, which allows every open area.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct PointFilter {
    /// The least travel distance from the bot's area. Without a bot it has no effect.
    pub min_distance: f32,
    /// The greatest travel distance from the bot's area. Without a bot it has no effect.
    pub max_distance: f32,
    /// How far the point keeps from its area's edges. Areas too small for that are left out.
    pub margin: f32,
    /// The area has all of these engine attribute bits.
    pub required_flags: u32,
    /// It has none of these.
    pub forbidden_flags: u32,
    /// It has all of these bits of the game's own: TF2's attributes, or Left 4 Dead's spawn attributes.
    pub required_game_flags: u32,
    /// It has none of these.
    pub forbidden_game_flags: u32,
    /// Whether both teams' spawn rooms are left out.
    pub outside_spawn_rooms: bool,
    /// Nothing of the area is seen from this place. That takes a mesh with visibility.
    pub hidden_from: Option<Place>,
}

impl Default for PointFilter {
    fn default() -> Self {
        Self {
            min_distance: 0.0,
            max_distance: f32::MAX,
            margin: 0.0,
            required_flags: 0,
            forbidden_flags: 0,
            required_game_flags: 0,
            forbidden_game_flags: 0,
            outside_spawn_rooms: false,
            hidden_from: None,
        }
    }
}

impl PointFilter {
    /// The width and depth of the part of an area that keeps the margin; negative where there is none.
    fn room(&self, level: &Level, area: AreaIndex) -> Vec2 {
        let quad = &level.mesh().quads[area];
        (quad.se - quad.nw).truncate() - 2.0 * self.margin
    }

    fn allows(&self, level: &Level, area: AreaIndex) -> bool {
        let stored = level.mesh().area_at_index(area);
        let fits = |flags: u32, required, forbidden| flags & required == required && flags & forbidden == 0;
        let game_flags = stored.tf_flags() | stored.spawn_attributes();
        fits(stored.flags(), self.required_flags, self.forbidden_flags)
            && fits(game_flags, self.required_game_flags, self.forbidden_game_flags)
            && !(self.outside_spawn_rooms && level.in_any_spawn_room(area))
            && self.room(level, area).min_element() >= 0.0
    }
}

impl Queries {
    pub(crate) fn random_point(
        &mut self,
        level: &Level,
        random: &mut Random,
        bot: Option<&Bot>,
        filter: &PointFilter,
    ) -> Result<Option<(AreaId, Vec3)>> {
        level.need_mesh()?;
        let mesh = level.mesh();
        not_negative(filter.min_distance, "the least distance")?;
        not_negative(filter.max_distance, "the greatest distance")?;
        not_negative(filter.margin, "the margin")?;
        let viewer = filter
            .hidden_from
            .map(|place| place.resolve(level, None, "the viewer's position"))
            .transpose()?;
        if viewer.is_some() && !mesh.has_visibility() {
            return Err(Error::NoVisibility);
        }
        if let Some(bot) = bot {
            self.list_within(level, bot, filter.max_distance)?;
            self.areas.retain(|&(area, distance)| {
                distance >= filter.min_distance && !bot.has_hazard_at(level, area)
            });
        } else {
            self.areas.clear();
            self.areas.extend(mesh.indices().map(|area| (area, 0.0)));
        }
        let viewer = viewer.and_then(|viewer| viewer.area);
        self.areas.retain(|&(area, _)| {
            filter.allows(level, area)
                && !level.is_closed(area, bot.and_then(|bot| bot.team))
                && !level.is_stuck_prone(area)
                && viewer.is_none_or(|from| mesh.visibility.sight(from, area) == Sight::Hidden)
        });
        let Some(&(last, _)) = self.areas.last() else { return Ok(None) };

        // An area that keeps the margin only along a line or at a point still gets a small chance.
        let weight = |area| f64::from(filter.room(level, area).max(Vec2::ONE).element_product());
        let mut areas = self.areas.iter().map(|&(area, _)| area);
        let mut left = random.share() * areas.clone().map(weight).sum::<f64>();
        let drawn = areas.find(|&area| {
            left -= weight(area);
            left < 0.0
        });
        let area = drawn.unwrap_or(last);
        let offset = filter.margin
            + filter.room(level, area) * Vec2::new(random.share() as f32, random.share() as f32);
        let quad = &mesh.quads[area];
        Ok(Some((mesh.id_of(area), quad.floor_point(quad.nw + offset.extend(0.0)))))
    }
}
