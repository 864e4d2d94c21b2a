//! The figures that a comparison reports.

use crate::bootstrap::{Estimate, estimate};
use crate::model::SECOND;
use crate::tally::{Ratio, Tally};

/// What a figure's numbers are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// 1 is the whole.
    Share,
    /// Events in ten minutes of one bot's life. Rounds differ in length, so counts per round would mislead.
    PerTenBotMinutes,
    /// Seconds.
    Seconds,
}

/// One figure of the model, for both arms.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// Its name in JSON.
    pub name: &'static str,
    /// Its name in words.
    pub label: &'static str,
    /// The round it is for, from 1; `None` for the whole match.
    pub round: Option<usize>,
    /// What its numbers are.
    pub unit: Unit,
    /// In the order of the experiment's arms.
    pub arms: [Estimate; 2],
    /// The second arm less the first.
    pub difference: Estimate,
}

struct Measure(&'static str, &'static str, Unit, fn(&Tally) -> Ratio);

/// The one that is also given round by round, since a penalty that is never cleared shows as its growth.
const BY_ROUND: &str = "retreat_skipped_stuck";

#[rustfmt::skip]
const MEASURES: [Measure; 15] = [
    Measure("attack_passed_for_deaths", "Attack picks that pass over an area for its deaths", Unit::Share, |t| t.attack_passed_for_deaths),
    Measure(BY_ROUND, "Retreat picks that skip a stuck area", Unit::Share, |t| t.retreat_skipped_stuck),
    Measure("hard_cover_passed", "Cover picks that pass over hard cover", Unit::Share, |t| t.hard_cover_passed),
    Measure("cover_reached", "Walks to cover that get there", Unit::Share, |t| t.cover_reached),
    Measure("failed_paths", "Failed paths", Unit::Share, |t| t.failed_paths),
    Measure("stuck_episodes", "Stuck episodes", Unit::PerTenBotMinutes, |t| rate(t.stuck_episodes, t)),
    Measure("give_ups", "Goals given up", Unit::PerTenBotMinutes, |t| rate(t.give_ups, t)),
    Measure("deaths", "Deaths", Unit::PerTenBotMinutes, |t| rate(t.deaths, t)),
    Measure("grenades", "Grenades thrown", Unit::PerTenBotMinutes, |t| rate(t.grenades, t)),
    Measure("crowding", "Walking spent beside a teammate", Unit::Share, |t| t.crowding),
    Measure("detour", "Length added to paths to avoid teammates", Unit::Share, |t| t.detour),
    Measure("delivered", "Rounds that end in a delivery", Unit::Share, |t| per_round(u8::from(t.delivered).into())),
    Measure("round_length", "Length of a round", Unit::Seconds, |t| per_round(f64::from(t.turns) / f64::from(SECOND))),
    Measure("engineer_waiting", "Engineers' time spent waiting for a nest", Unit::Share, |t| t.engineer_waiting),
    Measure("nests_built", "Nests built by one engineer", Unit::PerTenBotMinutes, |t| per_ten_minutes(t.nests_built, t.engineer_waiting.whole)),
];

fn rate(events: u32, tally: &Tally) -> Ratio {
    per_ten_minutes(events, tally.turns_alive.into())
}

fn per_ten_minutes(events: u32, turns: f64) -> Ratio {
    Ratio { part: events.into(), whole: turns / f64::from(600 * SECOND) }
}

fn per_round(part: f64) -> Ratio {
    Ratio { part, whole: 1.0 }
}

/// The figures from each run's two matches, which are lists of `rounds` tallies.
pub(crate) fn figures(runs: &[[Vec<Tally>; 2]], rounds: usize, seed: u64) -> Vec<Figure> {
    let mut figures = Vec::new();
    for &Measure(name, label, unit, ratio) in &MEASURES {
        let single_rounds = (1..=rounds).filter(|_| name == BY_ROUND).map(Some);
        for round in std::iter::once(None).chain(single_rounds) {
            let range = round.map_or(0..rounds, |round| round - 1..round);
            let total = |tallies: &Vec<Tally>| tallies[range.clone()].iter().map(ratio).sum();
            let pairs: Vec<_> = runs.iter().map(|run| run.each_ref().map(total)).collect();
            let [first, second, difference] = estimate(&pairs, seed);
            figures.push(Figure { name, label, round, unit, arms: [first, second], difference });
        }
    }
    figures
}
