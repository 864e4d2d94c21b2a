//! Overlays as coloured line segments. A server can show only about a hundred, so the most useful come first.

use glam::Vec3;

use crate::error::{Result, finite};
use crate::mesh::AreaIndex;
use crate::nest::MarkKind;
use crate::player::Team;
use crate::world::World;

/// Lines are drawn this far over the floor, so that it does not hide them.
const LIFT: Vec3 = Vec3::new(0.0, 0.0, 6.0);
/// The cosines of a twelfth of a turn at a time; a table, so that no platform's `cos` is involved.
const RING: [f32; 12] = [1.0, 0.866, 0.5, 0.0, -0.5, -0.866, -1.0, -0.866, -0.5, 0.0, 0.5, 0.866];

/// Red, green and blue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Color(pub [u8; 3]);

impl Color {
    pub(crate) const RED: Self = Self([255, 0, 0]);
    pub(crate) const ORANGE: Self = Self([255, 128, 0]);
    pub(crate) const YELLOW: Self = Self([255, 255, 0]);
    pub(crate) const GREEN: Self = Self([0, 255, 0]);
    pub(crate) const BLUE: Self = Self([0, 0, 255]);
    pub(crate) const GRAY: Self = Self([128, 128, 128]);
}

/// One line of an overlay.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Beam {
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// Its colour.
    pub color: Color,
}

impl Beam {
    /// An upright line, about a player's height.
    pub(crate) fn post(foot: Vec3, color: Color) -> Self {
        Self { from: foot, to: foot + Vec3::Z * 80.0, color }
    }

    /// A line over the floor with one barb at its far end: two beams.
    pub(crate) fn arrow(from: Vec3, to: Vec3, color: Color) -> [Self; 2] {
        let (from, to) = (from + LIFT, from.lerp(to, 0.8) + LIFT);
        let back = (from - to).normalize_or_zero() * 12.0;
        [Self { from, to, color }, Self { from: to, to: to + back + back.cross(Vec3::Z) * 0.6, color }]
    }
}

impl World {
    /// The what-if view for a bomb at `bomb`: nests, hints, the sphere, then the band's areas. At most `most` beams.
    pub fn what_if_beams(&self, bomb: Vec3, most: usize) -> Result<Vec<Beam>> {
        let mut marks = self.what_if(bomb)?;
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
                MarkKind::Area => beams.extend(self.outline(self.mesh.index_of(mark.area)?, color)),
                MarkKind::Sphere => {
                    beams.extend(sphere(bomb + LIFT, self.settings.nests.min_distance.max(0.0), color))
                }
                _ => beams.push(Beam::post(mark.position, color)),
            }
        }
        beams.truncate(most);
        Ok(beams)
    }

    /// The outlines of the areas nearest `at`, from green at the hatch to red at the far end, and grey with no distance.
    pub fn distance_beams(&self, at: Vec3, most: usize) -> Result<Vec<Beam>> {
        let areas = self.areas_around(at, most / 4, |_| true)?;
        let field = self.field(self.settings.nests.metric_in_use())?;
        let longest = self.mesh.indices().filter_map(|area| field.get(area)).fold(1.0, f32::max);
        let color = |area| {
            field.get(area).map_or(Color::GRAY, |distance| {
                let heat = 510.0 * distance / longest;
                Color([heat as u8, (510.0 - heat) as u8, 0])
            })
        };
        Ok(areas.into_iter().flat_map(|area| self.outline(area, color(area))).collect())
    }

    /// Arrows along a team's flow, from the areas nearest `at`.
    pub fn flow_beams(&self, at: Vec3, team: Team, most: usize) -> Result<Vec<Beam>> {
        let color = if team == Team::Red { Color::RED } else { Color::BLUE };
        let mut beams = Vec::new();
        for area in self.areas_around(at, most, |_| true)? {
            for next in self.flow(self.mesh.id_of(area), team)? {
                beams.extend(Beam::arrow(self.mesh.centers[area], self.mesh.area(next)?.center(), color));
            }
        }
        beams.truncate(most / 2 * 2);
        Ok(beams)
    }

    /// Up to `count` of the wanted areas, nearest `at` first.
    pub(crate) fn areas_around(
        &self,
        at: Vec3,
        count: usize,
        want: impl Fn(AreaIndex) -> bool,
    ) -> Result<Vec<AreaIndex>> {
        self.need_mesh()?;
        finite(at, "the viewpoint")?;
        let gap = |area: AreaIndex| self.mesh.quads[area].floor_point(at).distance_squared(at).to_bits();
        let mut areas: Vec<(u32, AreaIndex)> =
            self.mesh.indices().filter(|&area| want(area)).map(|area| (gap(area), area)).collect();
        if count < areas.len() {
            areas.select_nth_unstable(count);
            areas.truncate(count);
        }
        areas.sort_unstable();
        Ok(areas.into_iter().map(|(_, area)| area).collect())
    }

    pub(crate) fn outline(&self, area: AreaIndex, color: Color) -> [Beam; 4] {
        let corners = self.mesh.quads[area].corners().map(|corner| corner + LIFT);
        std::array::from_fn(|side| Beam { from: corners[side], to: corners[(side + 1) % 4], color })
    }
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
#[path = "view_test.rs"]
mod tests;
