//! A random point of the floor, drawn evenly over the areas that pass a filter.

use glam::{Vec2, Vec3};

use super::Queries;
use crate::bot::{Bot, Place, ResolvedPlace};
use crate::error::{Error, Result, not_negative};
use crate::level::Level;
use crate::mesh::{AreaId, AreaIndex, Sight};
use crate::path::{PathEnd, PathQuery, Planner};
use crate::random::Random;

/// After so many draws from the whole mesh, or so many searches in vain, the areas that pass the filter are listed.
const MOST_DRAWS: usize = 128;
const MOST_FAILED_SEARCHES: usize = 2;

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

    /// An area's chance. One that keeps the margin only along a line or at a point still gets a small one.
    fn weight(&self, level: &Level, area: AreaIndex) -> f64 {
        self.room(level, area).max(Vec2::ONE).element_product().into()
    }

    fn allows(&self, level: &Level, area: AreaIndex) -> bool {
        let stored = level.mesh().area_at_index(area);
        let fits = |flags: u32, required, forbidden| flags & required == required && flags & forbidden == 0;
        let game_flags = level.tf_flags(area) | stored.spawn_attributes();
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
        planner: &mut Planner,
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
        let viewer = viewer.and_then(|viewer| viewer.area);
        let passes = |area| {
            filter.allows(level, area)
                && !level.is_closed(area, bot.and_then(|bot| bot.team))
                && !level.is_stuck_prone(area)
                && !bot.is_some_and(|bot| bot.has_hazard_at(level, area))
                && viewer.is_none_or(|from| mesh.visibility.sight(from, area) == Sight::Hidden)
        };
        let mut drawn = None;
        if bot.is_none() || filter.max_distance == f32::MAX {
            drawn = self.draw_from_mesh(level, planner, random, bot, filter, passes)?;
        }
        if drawn.is_none() {
            drawn = self.draw_from_list(level, random, bot, filter, passes)?;
        }
        Ok(drawn.map(|area| {
            let shares = Vec2::new(random.share() as f32, random.share() as f32);
            let (quad, offset) = (&mesh.quads[area], filter.margin + filter.room(level, area) * shares);
            (mesh.id_of(area), quad.floor_point(quad.nw + offset.extend(0.0)))
        }))
    }

    /// Draws from the whole mesh until an area passes and is within the bot's reach (rejection sampling). Each area has
    /// the same chance as in [`Queries::draw_from_list`]. It gives up if few areas do.
    fn draw_from_mesh(
        &mut self,
        level: &Level,
        planner: &mut Planner,
        random: &mut Random,
        bot: Option<&Bot>,
        filter: &PointFilter,
        passes: impl Fn(AreaIndex) -> bool,
    ) -> Result<Option<AreaIndex>> {
        let (mesh, whole_floor) = (level.mesh(), PointFilter::default());
        if self.floor_sums.is_empty() {
            let mut sum = 0.0;
            self.floor_sums.extend(mesh.indices().map(|area| {
                sum += whole_floor.weight(level, area);
                sum
            }));
        }
        self.areas.clear();
        if let Some(bot) = bot.filter(|_| filter.min_distance > 0.0) {
            self.list_within(level, bot, filter.min_distance.next_down())?;
        }
        let sums = &self.floor_sums;
        let is_too_near = |area| self.areas.iter().any(|&(near, _)| near == area);
        let draw = |_| {
            let share = random.share() * sums[sums.len() - 1];
            let area = AreaIndex(sums.partition_point(|&sum| sum <= share).min(sums.len() - 1) as u32);
            let keeps_margin = random.share() * whole_floor.weight(level, area) < filter.weight(level, area);
            (keeps_margin && passes(area) && !is_too_near(area)).then_some(area)
        };
        let mut candidates = (0..MOST_DRAWS.min(sums.len())).filter_map(draw);
        let Some(bot) = bot else { return Ok(candidates.next()) };
        let ((from, profile), mut failed_searches) = (bot.locate(level)?, 0);
        for area in candidates {
            let to = ResolvedPlace { position: mesh.centers[area], area: Some(area) };
            let path =
                planner.find(level, PathQuery::plain(level, [from, to], bot.team, profile).for_reach());
            if path.end == PathEnd::Complete {
                return Ok(Some(area));
            }
            failed_searches += usize::from(path.expanded > 0);
            if failed_searches == MOST_FAILED_SEARCHES {
                break;
            }
        }
        Ok(None)
    }

    /// Lists the areas that pass and are at the right distance, and draws one.
    fn draw_from_list(
        &mut self,
        level: &Level,
        random: &mut Random,
        bot: Option<&Bot>,
        filter: &PointFilter,
        passes: impl Fn(AreaIndex) -> bool,
    ) -> Result<Option<AreaIndex>> {
        if let Some(bot) = bot {
            self.list_within(level, bot, filter.max_distance)?;
            self.areas.retain(|&(area, distance)| distance >= filter.min_distance && passes(area));
        } else {
            self.areas.clear();
            self.areas.extend(level.mesh().indices().filter(|&area| passes(area)).map(|area| (area, 0.0)));
        }
        let mut areas = self.areas.iter().map(|&(area, _)| area);
        let Some(last) = areas.clone().next_back() else { return Ok(None) };
        let mut left = random.share() * areas.clone().map(|area| filter.weight(level, area)).sum::<f64>();
        let drawn = areas.find(|&area| {
            left -= filter.weight(level, area);
            left < 0.0
        });
        Ok(drawn.or(Some(last)))
    }
}
