//! The best places for more nests.

use std::collections::BTreeSet;

use navwise_core::{AreaId, Engineer, Vec3, limits};

use super::places::{HINT_GAP, Place};
use super::{Shares, Starved, Tuner};
use crate::Result;
use crate::starvation::put_bomb;

/// Bounds the pairs of a place and a starved step. Real maps need a few hundred thousand.
const MAX_PAIRS: usize = 10_000_000;
/// Between two new nests, so that their buildings stay apart.
const APART: f32 = 3.0 * HINT_GAP + 16.0;
/// An exchange must gain at least this share of a route.
const LEAST_GAIN: f64 = 1e-4;

/// A new nest with its hints. It is enabled in every stage. Positions are on the floor, in whole units.
#[derive(Clone, Debug, PartialEq)]
pub struct NewNest {
    /// A name that the map does not use, of letters, digits and underscores.
    pub name: String,
    /// Where the nest stands.
    pub origin: Vec3,
    /// Where its sentry hint stands.
    pub sentry: Vec3,
    /// Where its teleporter hint stands.
    pub teleporter: Vec3,
    /// Which way they face, in degrees: along the walk to the hatch.
    pub yaw: i32,
    /// The area under the nest.
    pub area: AreaId,
    /// How much it lowers the share of the worst stage, after the nests before it. It may help only other stages.
    pub gain: f64,
    /// What stays starved with it and those before it.
    pub starved: Shares,
}

/// A place, with the starved steps that it would serve.
struct Candidate {
    place: Place,
    serves: Vec<u32>,
}

impl Tuner {
    /// Up to `count` nests under the ranges in force. The one that serves most over all stages comes first.
    pub fn nests(&self, count: usize) -> Result<Vec<NewNest>> {
        let mut worlds = self.worlds()?;
        let count = worlds.iter().map(|world| limits::NESTS - world.nests().len()).fold(count, usize::min);
        let starved = self.starved_steps(&mut worlds)?;
        let candidates = self.candidates(&starved)?;
        let entities = self.stages.iter().flat_map(|stage| &stage.state.map().entities);
        let used: BTreeSet<_> = entities.map(|entity| entity.name.to_ascii_lowercase()).collect();
        let names = (1..).map(|number| format!("navwise_nest_{number}")).filter(|name| !used.contains(name));
        let mut before = self.measure(&mut worlds)?.worst();
        let mut nests = Vec::new();
        for (candidate, name) in
            choose(&candidates.iter().collect::<Vec<_>>(), &starved, count).into_iter().zip(names)
        {
            let Place { area, origin, sentry, teleporter, yaw } = candidate.place;
            worlds.iter_mut().try_for_each(|world| world.add_nest(&name, origin).map(drop))?;
            let starved = self.measure(&mut worlds)?;
            let gain = std::mem::replace(&mut before, starved.worst()) - starved.worst();
            nests.push(NewNest { name, origin, sentry, teleporter, yaw, area, gain, starved });
        }
        Ok(nests)
    }

    fn candidates(&self, starved: &[Starved]) -> Result<Vec<Candidate>> {
        let mut worlds = self.worlds()?;
        let places = self.places().take(MAX_PAIRS / starved.len().max(1));
        let mut candidates: Vec<_> = places.map(|place| Candidate { place, serves: Vec::new() }).collect();
        // The stock policy draws from every free nest in the band, so many can be tried at once.
        for batch in candidates.chunks_mut(limits::NESTS) {
            for world in &mut worlds {
                world.clear_nests();
                batch
                    .iter()
                    .try_for_each(|candidate| world.add_nest("", candidate.place.origin).map(drop))?;
            }
            for (number, step) in (0..).zip(starved) {
                let world = &mut worlds[step.stage];
                put_bomb(world, step.bomb)?;
                let reports = batch.iter_mut().zip(world.nest_reports(Engineer::Teleport)?);
                reports
                    .filter(|(_, report)| report.candidate)
                    .for_each(|(candidate, _)| candidate.serves.push(number));
            }
        }
        candidates.retain(|candidate| !candidate.serves.is_empty());
        Ok(candidates)
    }
}

/// Takes the best place again and again, then exchanges any one for a better while that helps.
fn choose<'a>(places: &[&'a Candidate], starved: &[Starved], count: usize) -> Vec<&'a Candidate> {
    let mut chosen = greedy(places, starved, count);
    // Once all that can be served is, no exchange helps.
    let mut improved = best_beside(places, starved, &chosen).is_some();
    while std::mem::take(&mut improved) {
        for at in 0..chosen.len() {
            let old = chosen.remove(at);
            let gain = |place| best_beside(&[place], starved, &chosen).map_or(0.0, |(_, gain)| gain);
            let better =
                best_beside(places, starved, &chosen).filter(|&(_, new)| new > gain(old) + LEAST_GAIN);
            improved |= better.is_some();
            chosen.insert(at, better.map_or(old, |(place, _)| place));
        }
    }
    greedy(&chosen, starved, count)
}

fn greedy<'a>(places: &[&'a Candidate], starved: &[Starved], count: usize) -> Vec<&'a Candidate> {
    let mut chosen = Vec::new();
    while chosen.len() < count {
        let Some((place, _)) = best_beside(places, starved, &chosen) else { break };
        chosen.push(place);
    }
    chosen
}

/// The first of the places that serve the greatest share that `chosen` do not, with that share.
fn best_beside<'a>(
    places: &[&'a Candidate],
    starved: &[Starved],
    chosen: &[&Candidate],
) -> Option<(&'a Candidate, f64)> {
    let mut wanting: Vec<f64> = starved.iter().map(|step| step.share).collect();
    chosen.iter().flat_map(|place| &place.serves).for_each(|&step| wanting[step as usize] = 0.0);
    let gain = |place: &Candidate| place.serves.iter().map(|&step| wanting[step as usize]).sum::<f64>();
    let is_apart =
        |new: &&&Candidate| chosen.iter().all(|old| old.place.origin.distance(new.place.origin) > APART);
    let gains =
        places.iter().filter(is_apart).map(|&place| (place, gain(place))).filter(|&(_, gain)| gain > 0.0);
    gains.min_by(|a, b| b.1.total_cmp(&a.1))
}
