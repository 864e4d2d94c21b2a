//! The what-if view: the band and what lies in it, were the bomb at a given place.

use glam::Vec3;

use super::entities::{HintKind, Nests};
use super::front::Front;
use super::verdict::{Engineer, NestContext};
use crate::beam::Color;
use crate::error::{Result, finite};
use crate::level::{Bomb, Level};
use crate::mesh::{AreaId, AreaIndex};
use crate::named::named_enum;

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

pub(crate) fn what_if(level: &Level, nests: &Nests, bomb: Vec3) -> Result<Vec<Mark>> {
    let mesh = level.mesh();
    let bombs = [Bomb::at(finite(bomb, "the bomb's position")?)];
    let front = Front::of(level, &bombs)?;
    let Some(bomb_area) = front.bomb.and(level.area_at(bomb, None)) else { return Ok(Vec::new()) };
    let context = NestContext::at(level, nests, front, Engineer::Walk)?;
    let shown = |&area: &AreaIndex| {
        !level.in_any_spawn_room(area)
            && context.area_distance(area).is_some_and(|distance| context.in_band(distance))
    };
    let mark = |kind, position, area| Mark { kind, position, area: mesh.id_of(area) };
    let mut marks = vec![mark(MarkKind::Sphere, bomb, bomb_area)];
    marks.extend(mesh.indices().filter(shown).map(|area| mark(MarkKind::Area, mesh.centers[area], area)));
    marks.extend(nests.hints().iter().filter_map(|hint| {
        let kind =
            if hint.kind == HintKind::Sentry { MarkKind::SentryHint } else { MarkKind::TeleporterHint };
        Some(mark(kind, hint.origin, level.area_at(hint.origin, None).filter(shown)?))
    }));
    marks.extend(nests.all().iter().enumerate().filter_map(|(index, nest)| {
        let kind = if context.is_too_close(index) { MarkKind::CloseNest } else { MarkKind::Nest };
        Some(mark(kind, nest.origin, context.areas[index].filter(shown)?))
    }));
    Ok(marks)
}

#[cfg(test)]
#[path = "what_if_test.rs"]
mod tests;
