//! The overlays of the what-if view, the distances to the hatch and the flow.

use glam::Vec3;

use super::areas_around;
use crate::beam::{Beam, Color, LIFT};
use crate::error::Result;
use crate::level::Level;
use crate::nest::{MarkKind, Nests, what_if};
use crate::player::Team;

/// The cosines of a twelfth of a turn at a time; a table, so that no platform's `cos` is involved.
const RING: [f32; 12] = [1.0, 0.866, 0.5, 0.0, -0.5, -0.866, -1.0, -0.866, -0.5, 0.0, 0.5, 0.866];

pub(crate) fn what_if_beams(level: &Level, nests: &Nests, bomb: Vec3, most: usize) -> Result<Vec<Beam>> {
    let mut marks = what_if(level, nests, bomb)?;
    let order = |kind| match kind {
        MarkKind::Nest | MarkKind::CloseNest => 0,
        MarkKind::SentryHint | MarkKind::TeleporterHint => 1,
        MarkKind::Sphere => 2,
        MarkKind::Area => 3,
    };
    marks.sort_by_key(|mark| (order(mark.kind), mark.position.distance_squared(bomb).to_bits()));
    let mut beams = Vec::new();
    for mark in marks.into_iter().take(most) {
        let color = mark.kind.color();
        match mark.kind {
            MarkKind::Area => {
                beams.extend(Beam::outline(&level.mesh().quads[level.mesh().index_of(mark.area)?], color))
            }
            MarkKind::Sphere => {
                beams.extend(sphere(bomb + LIFT, level.settings().nests.min_distance.max(0.0), color))
            }
            _ => beams.push(Beam::post(mark.position, color)),
        }
    }
    beams.truncate(most);
    Ok(beams)
}

pub(crate) fn distance_beams(level: &Level, at: Vec3, most: usize) -> Result<Vec<Beam>> {
    let areas = areas_around(level, at, most / 4, |_| true)?;
    let field = level.field(level.settings().nests.metric_in_use())?;
    let longest = level.mesh().indices().filter_map(|area| field.get(area)).fold(1.0, f32::max);
    let color = |area| {
        field.get(area).map_or(Color::GRAY, |distance| {
            let heat = 510.0 * distance / longest;
            Color([heat as u8, (510.0 - heat) as u8, 0])
        })
    };
    Ok(areas.into_iter().flat_map(|area| Beam::outline(&level.mesh().quads[area], color(area))).collect())
}

pub(crate) fn flow_beams(level: &Level, at: Vec3, team: Team, most: usize) -> Result<Vec<Beam>> {
    let color = if team == Team::Red { Color::RED } else { Color::BLUE };
    let mut beams = Vec::new();
    for area in areas_around(level, at, most, |_| true)? {
        for next in level.flow(area, team) {
            beams.extend(Beam::arrow(level.mesh().centers[area], level.mesh().centers[next], color));
        }
    }
    beams.truncate(most / 2 * 2);
    Ok(beams)
}

/// A level ring and an arch over it.
fn sphere(center: Vec3, radius: f32, color: Color) -> impl Iterator<Item = Beam> {
    let arc = move |second_axis: Vec3, steps: usize| {
        let point = move |step: usize| {
            center + (Vec3::X * RING[step % 12] + second_axis * RING[(step + 9) % 12]) * radius
        };
        (0..steps).map(move |step| Beam { from: point(step), to: point(step + 1), color })
    };
    arc(Vec3::Y, 12).chain(arc(Vec3::Z, 6))
}

#[cfg(test)]
#[path = "distances_test.rs"]
mod tests;
