//! The best places for more nests.

use std::cmp::Reverse;

use navwise_core::{Area, AreaId, Engineer, Vec3, limits};

use super::Tuner;
use crate::starvation::put_bomb;
use crate::{Result, Route, Step};

/// The least side of an area on which an engineer can stand.
const ROOM: f32 = 48.0;
/// A new nest keeps this far from the map's own.
const SPACING: f32 = 128.0;
/// The engine's attribute bits for areas where bots crouch, jump, or should not go.
const AWKWARD: u32 = 0x1 | 0x2 | 0x80;
/// Bounds the pairs of a place and a starved area. Real maps need a hundred thousand.
const MAX_PAIRS: usize = 10_000_000;

/// A place for a nest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NewNest {
    /// On the floor, in whole units.
    pub origin: Vec3,
    /// The area under it.
    pub area: AreaId,
    /// The share of the bomb route that it serves and the nests before it do not.
    pub gain: f64,
    /// The share that stays starved with it and those before it.
    pub starved_share: f64,
}

/// A candidate, with the starved steps that it would serve.
struct Place {
    area: AreaId,
    origin: Vec3,
    serves: Vec<u32>,
}

impl Tuner<'_> {
    /// Up to `count` nests, the greatest gain first, under the ranges in force. Each gains something.
    pub fn nests(&self, count: usize) -> Result<Vec<NewNest>> {
        let mut world = self.world()?;
        let count = count.min(limits::NESTS - world.nests().len());
        let starved = self.starved_steps(&mut world)?;
        let places = self.places(&starved)?;
        let mut before = self.measure(&mut world)?.starved_share;
        let mut nests = Vec::new();
        for place in choose(&places.iter().collect::<Vec<_>>(), &starved, count) {
            world.add_nest("", place.origin)?;
            let starved_share = self.measure(&mut world)?.starved_share;
            let gain = std::mem::replace(&mut before, starved_share) - starved_share;
            nests.push(NewNest { origin: place.origin, area: place.area, gain, starved_share });
        }
        Ok(nests)
    }

    /// The middles of the roomy areas that robots can walk to and from, the largest first.
    fn places(&self, starved: &[Step]) -> Result<Vec<Place>> {
        let mut world = self.world()?;
        let size = |area: &Area| (area.quad().se - area.quad().nw).truncate();
        let reachable = Route::reachable(&self.context).map_or(Vec::new(), |route| route.steps);
        let mut areas: Vec<_> = reachable.iter().map(|step| self.context.areas[step.index]).collect();
        areas.retain(|area| size(area).min_element() >= ROOM && area.flags() & AWKWARD == 0);
        areas.sort_by_key(|area| Reverse(size(area).element_product().to_bits()));
        let place = |area: &Area| {
            let floor = area.quad().floor_point(area.center().round());
            Place { area: area.id(), origin: floor.with_z(floor.z.ceil()) + 0.0, serves: Vec::new() }
        };
        let is_clear =
            |place: &Place| world.nests().iter().all(|nest| nest.origin.distance(place.origin) > SPACING);
        let mut places: Vec<_> =
            areas.iter().map(place).filter(is_clear).take(MAX_PAIRS / starved.len().max(1)).collect();

        // The stock policy draws from every free nest in the band, so many can be tried at once.
        for batch in places.chunks_mut(limits::NESTS) {
            world.clear_nests();
            batch.iter().try_for_each(|place| world.add_nest("", place.origin).map(drop))?;
            for (number, step) in (0..).zip(starved) {
                put_bomb(&mut world, step.center)?;
                let reports = batch.iter_mut().zip(world.nest_reports(Engineer::Teleport)?);
                reports
                    .filter(|(_, report)| report.candidate)
                    .for_each(|(place, _)| place.serves.push(number));
            }
        }
        places.retain(|place| !place.serves.is_empty());
        Ok(places)
    }
}

/// Takes the best place again and again, then exchanges any one for a better while that helps.
fn choose<'a>(places: &[&'a Place], starved: &[Step], count: usize) -> Vec<&'a Place> {
    let mut chosen = greedy(places, starved, count);
    // Once all that can be served is, no exchange helps.
    let mut improved = best_beside(places, starved, &chosen).is_some();
    while std::mem::take(&mut improved) {
        for at in 0..chosen.len() {
            let old = chosen.remove(at);
            let gain = |place| best_beside(&[place], starved, &chosen).map_or(0.0, |(_, gain)| gain);
            let better = best_beside(places, starved, &chosen).filter(|&(_, new)| new > gain(old) + 1.0);
            improved |= better.is_some();
            chosen.insert(at, better.map_or(old, |(place, _)| place));
        }
    }
    greedy(&chosen, starved, count)
}

fn greedy<'a>(places: &[&'a Place], starved: &[Step], count: usize) -> Vec<&'a Place> {
    let mut chosen = Vec::new();
    while chosen.len() < count {
        let Some((place, _)) = best_beside(places, starved, &chosen) else { break };
        chosen.push(place);
    }
    chosen
}

/// The first of the places that serve the greatest length that `chosen` do not, with that length.
fn best_beside<'a>(places: &[&'a Place], starved: &[Step], chosen: &[&Place]) -> Option<(&'a Place, f64)> {
    let mut wanting: Vec<f64> = starved.iter().map(|step| step.length.into()).collect();
    chosen.iter().flat_map(|place| &place.serves).for_each(|&step| wanting[step as usize] = 0.0);
    let gain = |place: &Place| place.serves.iter().map(|&step| wanting[step as usize]).sum::<f64>();
    let gains = places.iter().map(|&place| (place, gain(place))).filter(|&(_, gain)| gain > 0.0);
    gains.min_by(|a, b| b.1.total_cmp(&a.1))
}
