//! Ladders that are loose, or that miss their floor.

use navwise_core::nav::StoredLadder;
use navwise_core::{Area, Vec3};

use super::flaw::{Flaw, Kind, Subject};
use super::survey::Survey;
use super::traffic::Load;
use crate::Rule;
use crate::rule::rules;

rules! {
    LADDER_LOOSE = "ladder_loose", Warning, AnyMode {
        means: "A ladder has no area at its top or its foot, and bots have no other way onto or off the floor there.",
        why: "Bots never climb a ladder with a loose end.",
        fix: "Mark the ladder, aim at the area and run `nav_connect`, then do the same from the area.",
    }
    LADDER_MISSES_FLOOR = "ladder_misses_floor", Warning, AnyMode {
        means: "A ladder that bots take ends out of a jumping player's reach from an area that it is linked to.",
        why: "Bots cannot get on it, or hang at its top.",
        fix: "Link the ladder to the area at its end, or draw it again with `nav_build_ladder`.",
    }
}

const LOOSE: Kind = Kind {
    rule: Rule::LADDER_LOOSE,
    names: ["ladder with a loose end", "ladders with a loose end"],
    effect: "Bots never climb it.",
    suspicion: Some(4),
};
const MISSES: Kind = Kind {
    rule: Rule::LADDER_MISSES_FLOOR,
    names: ["ladder that misses its floor", "ladders that miss their floor"],
    effect: "Bots plan over it all the same, and cannot get on or off.",
    suspicion: Some(2),
};

/// How far from a loose end the floor that it was meant for may be.
const NEAR: f32 = 64.0;
/// A player catches a ladder with any part of its box, which is this high in the games that have ladders.
const PLAYER_HEIGHT: f32 = 72.0;

pub(super) fn check(survey: &Survey, flaws: &mut Vec<Flaw>) {
    let mesh = survey.site.mesh;
    for ladder in mesh.nav_info().into_iter().flat_map(|info| &info.stored_ladders) {
        let tops: Vec<_> = ladder.top_areas.iter().filter_map(|&id| mesh.area(id).ok()).collect();
        flaws.extend(match (mesh.area(ladder.bottom_area).ok(), tops.first()) {
            (Some(foot), Some(_)) => misses(survey, ladder, foot, &tops),
            (foot, None) => Some(loose(survey, ladder, ("top", ladder.top), foot)),
            (None, top) => Some(loose(survey, ladder, ("foot", ladder.bottom), top.copied())),
        });
    }
}

/// `tied` is the area at the other end.
fn loose(survey: &Survey, ladder: &StoredLadder, (end, position): (&str, Vec3), tied: Option<Area>) -> Flaw {
    let is_in_play = |area: &Area| survey.entered[area.index()] && survey.leads_home[area.index()];
    let floor = survey.site.mesh.nearest_area(position, NEAR);
    let cut_off = floor.filter(|floor| !is_in_play(floor) && tied.as_ref().is_some_and(is_in_play));
    let mut what = format!("Ladder {} has no area at its {end}.", ladder.id);
    what.extend(
        cut_off.map(|floor| format!(" No other way leads both to and from area {} there.", floor.id())),
    );
    Flaw { matters: cut_off.is_some(), ..Flaw::new(&LOOSE, Subject::Ladder(ladder.id), position, what) }
}

fn misses(survey: &Survey, ladder: &StoredLadder, foot: Area, tops: &[Area]) -> Option<Flaw> {
    let movement = survey.network.movement;
    let (low, high) = (ladder.bottom.z.min(ladder.top.z), ladder.bottom.z.max(ladder.top.z));
    let miss = |area: Area, end: Vec3| {
        let floor = area.quad().floor_point(end);
        // A ladder may run past a floor, as bots get on and off part of the way up.
        let (aside, above, below) = ((floor - end).truncate().length(), low - floor.z, floor.z - high);
        if above >= movement.jump_height + PLAYER_HEIGHT {
            Some(format!("{above:.0} units above"))
        } else if below >= movement.jump_height {
            Some(format!("{below:.0} units below"))
        } else {
            (aside > movement.jump_length).then(|| format!("{aside:.0} units beside"))
        }
    };
    let mut ends = tops.iter().map(|&top| (top, ladder.top)).chain([(foot, ladder.bottom)]);
    let (area, end, how) = ends.find_map(|(area, end)| Some((area, end, miss(area, end)?)))?;
    let climbs = |from: Area<'_>, to: Area<'_>| {
        let links = from.links().filter(|link| link.side.is_none() && link.to.id() == to.id());
        links.map(|link| survey.traffic.of_link(&link)).fold(Load::default(), Load::max)
    };
    let affected = tops.iter().filter(|top| top.id() == area.id() || area.id() == foot.id());
    let load = affected.map(|&top| climbs(foot, top).max(climbs(top, foot))).fold(Load::default(), Load::max);
    let what = format!("Ladder {} ends {how} area {}, to which it is linked.", ladder.id, area.id());
    let edge = [end, area.quad().floor_point(end)];
    Some(Flaw { edge, ..Flaw::new(&MISSES, Subject::Ladder(ladder.id), end, what) }.under(load))
}
