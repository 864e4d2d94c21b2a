//! The areas with stucks and deaths.

use std::cmp::Reverse;

use glam::Vec3;

use super::{LISTED, areas_around};
use crate::beam::{Beam, Color};
use crate::error::Result;
use crate::geometry::setpos;
use crate::level::Level;
use crate::mesh::AreaIndex;

pub(crate) fn penalty_beams(
    level: &Level,
    avoided: &[AreaIndex],
    at: Vec3,
    most: usize,
) -> Result<Vec<Beam>> {
    let mut beams = Vec::new();
    for area in areas_around(level, at, most / 4, |area| level.penalty(area).stucks > 0)? {
        let is_prone = level.is_stuck_prone(area);
        beams.extend(Beam::outline(
            &level.mesh().quads[area],
            if is_prone { Color::RED } else { Color::YELLOW },
        ));
        beams.extend(
            is_prone.then(|| Beam::cross(&level.mesh().quads[area], Color::RED)).into_iter().flatten(),
        );
        if avoided.contains(&area) {
            beams.push(Beam::post(level.mesh().centers[area], Color::RED));
        }
    }
    let has_only_deaths = |area: AreaIndex| level.penalty(area).stucks == 0 && level.penalty(area).deaths > 0;
    for area in areas_around(level, at, most.saturating_sub(beams.len()) / 4, has_only_deaths)? {
        beams.extend(Beam::outline(&level.mesh().quads[area], Color::BLUE));
    }
    beams.truncate(most);
    Ok(beams)
}

pub(crate) fn explain_penalties(level: &Level, avoided: &[AreaIndex]) -> String {
    let settings = &level.settings().penalties;
    let mut areas: Vec<_> = level.mesh().indices().map(|area| (area, level.penalty(area))).collect();
    areas.retain(|(_, penalty)| penalty.stucks > 0 || penalty.deaths > 0);
    areas.sort_by_key(|(_, penalty)| Reverse((penalty.stucks, penalty.deaths)));
    let mut text = format!(
        "Stucks this round: {}. Deaths on this map: {}. Stuck-prone areas: {}, of which avoided: {}.",
        areas.iter().map(|(_, penalty)| u64::from(penalty.stucks)).sum::<u64>(),
        areas.iter().map(|(_, penalty)| u64::from(penalty.deaths)).sum::<u64>(),
        areas.iter().filter(|(_, penalty)| penalty.is_stuck_prone(settings)).count(),
        avoided.len(),
    );
    for &(area, penalty) in areas.iter().take(LISTED) {
        text += &format!(
            "\n  area {}: stucks {}, deaths {}, cost {}{}{}; {}",
            level.mesh().id_of(area),
            penalty.stucks,
            penalty.deaths,
            penalty.cost(settings),
            if penalty.is_stuck_prone(settings) { ", stuck-prone" } else { "" },
            if avoided.contains(&area) { ", avoided" } else { "" },
            setpos(level.mesh().centers[area]),
        );
    }
    if areas.len() > LISTED {
        text += &format!("\n  and {} more areas", areas.len() - LISTED);
    }
    text
}

#[cfg(test)]
#[path = "penalties_test.rs"]
mod tests;
