//! The what-if view: the band and what lies in it, were the bomb at a given place.

use glam::Vec3;

use super::{Bomb, Engineer, HintKind};
use crate::error::{Result, finite};
use crate::mesh::{AreaId, AreaIndex};
use crate::named::named_enum;
use crate::view::Color;
use crate::world::World;

named_enum! {
    /// What a [`Mark`] shows.
    pub enum MarkKind {
        /// The sphere of radius `min_distance` around the bomb.
        Sphere = "sphere",
        /// An area in the band and outside spawn rooms.
        Area = "area",
        /// A sentry hint on such an area.
        SentryHint = "sentry_hint",
        /// A teleporter hint on such an area.
        TeleporterHint = "teleporter_hint",
        /// A nest on such an area.
        Nest = "nest",
        /// A nest on such an area, but inside the sphere.
        CloseNest = "close_nest",
    }
}

impl MarkKind {
    /// The colour it is drawn in.
    pub fn color(self) -> Color {
        match self {
            Self::Sphere | Self::Nest => Color::YELLOW,
            Self::Area => Color::ORANGE,
            Self::SentryHint => Color::GREEN,
            Self::TeleporterHint => Color::BLUE,
            Self::CloseNest => Color::RED,
        }
    }
}

/// One thing in the what-if view.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// What it is.
    pub kind: MarkKind,
    /// Its centre or origin.
    pub position: Vec3,
    /// The area it is or lies on.
    pub area: AreaId,
}

impl World {
    /// The view for one bomb at `bomb`, whatever bombs the world has. It is empty if the policy would ignore that bomb.
    pub fn what_if(&self, bomb: Vec3) -> Result<Vec<Mark>> {
        let settings = &self.settings.nests;
        let bombs = [Bomb::at(finite(bomb, "the bomb's position")?)];
        let front = self.front_of(&bombs, settings.policy, settings.metric_in_use())?;
        let Some(bomb_area) = front.bomb.and(self.area_at(bomb)) else { return Ok(Vec::new()) };
        let survey = self.survey_at(front, Engineer::Walk)?;
        let shown = |&area: &AreaIndex| {
            !self.in_any_spawn_room(area)
                && survey.area_distance(area).is_some_and(|distance| survey.in_band(distance))
        };
        let mark = |kind, position, area| Mark { kind, position, area: self.mesh.id_of(area) };
        let mut marks = vec![mark(MarkKind::Sphere, bomb, bomb_area)];
        marks.extend(
            self.mesh.indices().filter(shown).map(|area| mark(MarkKind::Area, self.mesh.centers[area], area)),
        );
        marks.extend(self.nests.hints.iter().filter_map(|hint| {
            let kind =
                if hint.kind == HintKind::Sentry { MarkKind::SentryHint } else { MarkKind::TeleporterHint };
            Some(mark(kind, hint.origin, self.area_at(hint.origin).filter(shown)?))
        }));
        marks.extend(survey.nests.iter().enumerate().filter_map(|(index, nest)| {
            let kind = if survey.is_too_close(index) { MarkKind::CloseNest } else { MarkKind::Nest };
            Some(mark(kind, nest.origin, survey.areas[index].filter(shown)?))
        }));
        Ok(marks)
    }
}

#[cfg(test)]
#[path = "what_if_test.rs"]
mod tests;
