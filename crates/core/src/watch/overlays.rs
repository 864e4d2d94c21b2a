//! The penalties and the searches, for an admin to look at. Looking changes nothing.

use std::cmp::Reverse;

use glam::Vec3;

use crate::error::Result;
use crate::mesh::AreaIndex;
use crate::tactics::{Bot, Found, Search, Skip};
use crate::view::{Beam, Color};
use crate::world::World;

/// The most areas that a text lists.
const LISTED: usize = 20;

/// The colour that a skipped area is drawn in, and that colour's name.
fn skip_color(reason: Skip) -> (Color, &'static str) {
    match reason {
        Skip::StuckProne => (Color::RED, "red"),
        Skip::Hazard => (Color::ORANGE, "orange"),
        Skip::Exposed => (Color::YELLOW, "yellow"),
        Skip::NoNearer | Skip::TooClose => (Color::GRAY, "grey"),
    }
}

impl World {
    /// The outlines of the penalised areas nearest `at`: red and crossed when stuck-prone, yellow with fewer stucks,
    /// and after those, blue with deaths alone. An avoided area has a post.
    pub fn penalty_beams(&self, at: Vec3, most: usize) -> Result<Vec<Beam>> {
        let mut beams = Vec::new();
        for area in self.areas_around(at, most / 4, |area| self.penalties[area].stucks > 0)? {
            let is_prone = self.penalties[area].is_stuck_prone(&self.settings.penalties);
            beams.extend(self.outline(area, if is_prone { Color::RED } else { Color::YELLOW }));
            beams.extend(is_prone.then(|| self.cross(area, Color::RED)).into_iter().flatten());
            if self.watch.avoided.contains(&area) {
                beams.push(Beam::post(self.mesh.centers[area], Color::RED));
            }
        }
        let has_only_deaths =
            |area: AreaIndex| self.penalties[area].stucks == 0 && self.penalties[area].deaths > 0;
        for area in self.areas_around(at, most.saturating_sub(beams.len()) / 4, has_only_deaths)? {
            beams.extend(self.outline(area, Color::BLUE));
        }
        beams.truncate(most);
        Ok(beams)
    }

    /// The totals, then a line for each of the areas with the most stucks and deaths.
    pub fn explain_penalties(&self) -> String {
        let settings = &self.settings.penalties;
        let mut areas: Vec<_> = self.mesh.indices().map(|area| (area, self.penalties[area])).collect();
        areas.retain(|(_, penalty)| penalty.stucks > 0 || penalty.deaths > 0);
        areas.sort_by_key(|(_, penalty)| Reverse((penalty.stucks, penalty.deaths)));
        let mut text = format!(
            "Stucks this round: {}. Deaths on this map: {}. Stuck-prone areas: {}, of which avoided: {}.",
            areas.iter().map(|(_, penalty)| u64::from(penalty.stucks)).sum::<u64>(),
            areas.iter().map(|(_, penalty)| u64::from(penalty.deaths)).sum::<u64>(),
            areas.iter().filter(|(_, penalty)| penalty.is_stuck_prone(settings)).count(),
            self.watch.avoided.len(),
        );
        for &(area, penalty) in areas.iter().take(LISTED) {
            text += &format!(
                "\n  area {}: stucks {}, deaths {}, cost {}{}{}; {}",
                self.mesh.id_of(area),
                penalty.stucks,
                penalty.deaths,
                penalty.cost(settings),
                if penalty.is_stuck_prone(settings) { ", stuck-prone" } else { "" },
                if self.watch.avoided.contains(&area) { ", avoided" } else { "" },
                setpos(self.mesh.centers[area]),
            );
        }
        if areas.len() > LISTED {
            text += &format!("\n  and {} more areas", areas.len() - LISTED);
        }
        text
    }

    /// A search's pick as a green outline with a post, then a cross on each area that it skipped.
    pub fn search_beams(&mut self, bot: &Bot, search: Search<'_>, most: usize) -> Result<Vec<Beam>> {
        let mut found = self.preview(bot, search)?;
        let mut beams = Vec::new();
        if let Some(pick) = found.pick {
            beams.push(Beam::post(pick.position, Color::GREEN));
            beams.extend(self.outline(self.mesh.index_of(pick.area)?, Color::GREEN));
        }
        // What the bots have learnt is rare, and would be crowded out by what anyone can see.
        found.skipped.sort_by_key(|&(_, reason)| Reverse(reason));
        for (area, reason) in found.skipped.into_iter().take(most.saturating_sub(beams.len()) / 2) {
            beams.extend(self.cross(self.mesh.index_of(area)?, skip_color(reason).0));
        }
        beams.truncate(most);
        Ok(beams)
    }

    /// The same in words: the pick, then a line for each reason to skip.
    pub fn explain_search(&mut self, bot: &Bot, search: Search<'_>) -> Result<String> {
        let found = self.preview(bot, search)?;
        let mut text = match found.pick {
            Some(pick) => format!(
                "Picked area {} (green) out of {}, {:.0} units away; {}",
                pick.area,
                found.visited,
                pick.distance,
                setpos(pick.position)
            ),
            None if found.visited == 0 => "No pick: that place is off the mesh.".into(),
            None => format!("No pick: all {} areas in range were skipped.", found.visited),
        };
        for &reason in Skip::ALL.iter().rev().filter(|&&reason| found.count(reason) > 0) {
            let areas = found.skipped.iter().filter(|skipped| skipped.1 == reason);
            let ids: Vec<_> = areas.take(LISTED).map(|(area, _)| area.to_string()).collect();
            let (count, color) = (found.count(reason), skip_color(reason).1);
            let more = if count as usize > LISTED { " ..." } else { "" };
            text += &format!("\n  skipped {count} as {reason} ({color}): {}{more}", ids.join(" "));
        }
        Ok(text)
    }

    /// Runs a search without drawing from the world's random stream, and with the same draw each time.
    fn preview(&mut self, bot: &Bot, search: Search<'_>) -> Result<Found> {
        let random = std::mem::replace(&mut self.random, crate::random::Random::new(0));
        let found = self.search(bot, search).cloned();
        self.random = random;
        found
    }

    fn cross(&self, area: AreaIndex, color: Color) -> [Beam; 2] {
        let sides = self.outline(area, color);
        [0, 1].map(|corner| Beam { to: sides[corner + 2].from, ..sides[corner] })
    }
}

fn setpos(floor: Vec3) -> String {
    format!("setpos {} {} {}", floor.x.round() as i32, floor.y.round() as i32, floor.z.ceil() as i32)
}

#[cfg(test)]
#[path = "overlays_test.rs"]
mod tests;
