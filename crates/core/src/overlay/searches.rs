//! What a search for cover picked and skipped.

use std::cmp::Reverse;

use super::LISTED;
use crate::beam::{Beam, Color};
use crate::error::Result;
use crate::geometry::setpos;
use crate::level::Level;
use crate::search::{Found, Skip};

/// The colour that a skipped area is drawn in, and that colour's name.
fn skip_color(reason: Skip) -> (Color, &'static str) {
    match reason {
        Skip::StuckProne => (Color::RED, "red"),
        Skip::Hazard => (Color::ORANGE, "orange"),
        Skip::Exposed => (Color::YELLOW, "yellow"),
        Skip::NoNearer | Skip::TooClose => (Color::GRAY, "grey"),
    }
}

pub(crate) fn search_beams(level: &Level, found: &Found, most: usize) -> Result<Vec<Beam>> {
    let mut beams = Vec::new();
    if let Some(pick) = found.pick {
        beams.push(Beam::post(pick.position, Color::GREEN));
        beams.extend(Beam::outline(&level.mesh().quads[level.mesh().index_of(pick.area)?], Color::GREEN));
    }
    // Stuck-prone areas and hazards are few, so they go first. Otherwise the other reasons would use up the beams.
    let mut skipped = found.skipped.clone();
    skipped.sort_by_key(|&(_, reason)| Reverse(reason));
    for (area, reason) in skipped.into_iter().take(most.saturating_sub(beams.len()) / 2) {
        beams.extend(Beam::cross(&level.mesh().quads[level.mesh().index_of(area)?], skip_color(reason).0));
    }
    beams.truncate(most);
    Ok(beams)
}

pub(crate) fn explain_search(found: &Found) -> String {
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
    text
}
