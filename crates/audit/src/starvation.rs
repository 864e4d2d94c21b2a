//! Puts the bomb on each area in turn, and asks the world what engineers get.

use navwise_core::{
    Area, Bomb, Engineer, Metric, NestReport, NestSettings, Policy, Settings, Vec3, Verdict, World,
};

use crate::context::AuditContext;
use crate::{Result, within};

/// Beyond any distance in a map, and a legal range.
const ENDLESS: f32 = 1e9;
/// Some seconds of work. The largest real map needs half a million.
pub(crate) const MAX_PAIRS: usize = 50_000_000;

/// Why a teleporting engineer gets no nest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// No nest is enabled, on the mesh and with a route.
    NoNests,
    /// The bomb has passed no nest.
    NoneBehind,
    /// Each nest that it has passed is nearer than `min_distance` in a straight line.
    TooClose,
    /// A usable nest lies behind the bomb, but outside the band.
    Gap,
    /// A usable nest lies in the band by route, but not by the game's distance.
    StockDistance,
}

impl Cause {
    /// The name used in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::NoNests => "no_nests",
            Self::NoneBehind => "none_behind",
            Self::TooClose => "too_close",
            Self::Gap => "gap",
            Self::StockDistance => "stock_distance",
        }
    }

    /// The cause in a few words.
    pub fn explain(self) -> &'static str {
        match self {
            Self::NoNests => "no nest is enabled and usable",
            Self::NoneBehind => "no nest is behind the bomb yet",
            Self::TooClose => "all nests behind are too close",
            Self::Gap => "a gap: the nests are too far back",
            Self::StockDistance => "the game's distance is wrong",
        }
    }

    /// Whether some nest lies behind the bomb by route and at least `min_distance` from it.
    pub fn is_avoidable(self) -> bool {
        matches!(self, Self::Gap | Self::StockDistance)
    }
}

/// What engineers get under one policy, with the one bomb at an area's centre and every nest empty.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    /// Why the area is starved, if it is.
    pub starved: Option<Cause>,
    /// How many teleporting engineers in a row get a nest, counted up to [`Outcome::MOST_SERVED`].
    pub served: usize,
    /// The chance that a walking engineer's nest lies outside the band by route, whatever the policy measures.
    pub outside_chance: f32,
    /// How far outside it lies on average, with 0 for a nest inside.
    pub outside_mean: f32,
    /// How far outside it can lie.
    pub outside_max: f32,
}

impl Outcome {
    /// Enough to tell what happens with two nests occupied.
    pub const MOST_SERVED: usize = 3;
}

/// One policy's outcomes.
struct Sweep {
    policy: Policy,
    /// Per area; `None` in spawn rooms and where there is no route.
    outcomes: Vec<Option<Outcome>>,
    /// Per nest: whether a first teleporting engineer can get it with the bomb somewhere.
    chosen: Vec<bool>,
}

/// The settings under a policy. A metric that is set apart belongs to the policy that it was set with.
pub(crate) fn under(settings: &Settings, policy: Policy) -> Settings {
    let mut settings = settings.clone();
    if std::mem::replace(&mut settings.nests.policy, policy) != policy {
        settings.nests.metric = None;
    }
    settings
}

/// The settings' ranges under the stock policy and its own metric.
pub(crate) fn game_rule(settings: &Settings) -> Settings {
    let mut settings = settings.clone();
    (settings.nests.policy, settings.nests.metric) = (Policy::Stock, None);
    settings
}

pub(crate) fn put_bomb(world: &mut World, position: Vec3) -> Result<()> {
    Ok(world.set_bombs(&[Bomb::at(position)])?)
}

pub(crate) fn within_pairs(context: &AuditContext, world: &World) -> Result<()> {
    within(context.areas.len().saturating_mul(world.nests().len()), MAX_PAIRS, "pairs of an area and a nest")
}

/// Every policy's outcomes on one state of a map.
pub(crate) struct Sweeps {
    by_policy: Vec<Sweep>,
    /// Per nest.
    pub(crate) enabled: Vec<bool>,
    /// Per nest: whether the game's own rule gives it to a first teleporting engineer with the bomb somewhere.
    pub(crate) chosen: Vec<bool>,
}

impl Sweeps {
    /// It changes the world's settings and bombs.
    pub(crate) fn new(context: &AuditContext, world: &mut World, settings: &Settings) -> Result<Self> {
        within_pairs(context, world)?;
        let sweeps = Policy::ALL.iter().map(|&policy| sweep(context, world, under(settings, policy)));
        let mut by_policy = sweeps.collect::<Result<Vec<_>>>()?;
        find_causes(context, world, settings, &mut by_policy)?;
        let chosen = match by_policy.iter().find(|sweep| under(settings, sweep.policy) == game_rule(settings))
        {
            Some(stock) => stock.chosen.clone(),
            None => sweep(context, world, game_rule(settings))?.chosen,
        };
        Ok(Self {
            by_policy,
            enabled: world.nests().iter().map(|nest| !nest.state.disabled).collect(),
            chosen,
        })
    }

    pub(crate) fn outcomes(&self, policy: Policy) -> &[Option<Outcome>] {
        &self.by_policy.iter().find(|sweep| sweep.policy == policy).expect("every policy is swept").outcomes
    }
}

fn sweep(context: &AuditContext, world: &mut World, settings: Settings) -> Result<Sweep> {
    let band = settings.nests.clone();
    world.set_settings(settings)?;
    let (mut outcomes, mut chosen) = (vec![None; context.areas.len()], vec![false; world.nests().len()]);
    let mut picks = Vec::new();
    for &area in context.areas.iter().filter(|area| context.is_battlefield(**area)) {
        put_bomb(world, area.center())?;
        picks.clear();
        add_picks(world, Engineer::Teleport, &mut picks)?;
        picks.iter().for_each(|&(nest, _)| chosen[nest] = true);
        let teleports = !picks.is_empty();
        // Where a teleporting engineer has a nest, one that walks has the same.
        if !teleports {
            add_picks(world, Engineer::Walk, &mut picks)?;
        }
        let mut outcome = measure_picks(context, &band, area, &picks)?;
        if teleports {
            outcome.served = count_served(world, &mut picks)?;
        }
        outcomes[area.index()] = Some(outcome);
    }
    Ok(Sweep { policy: band.policy, outcomes, chosen })
}

fn add_picks(world: &World, engineer: Engineer, picks: &mut Vec<(usize, NestReport)>) -> Result<()> {
    picks.extend(world.nest_reports(engineer)?.enumerate().filter(|(_, report)| report.candidate));
    Ok(())
}

/// Lets engineers take `picks` and then whatever comes next, and empties the nests again.
fn count_served(world: &mut World, picks: &mut Vec<(usize, NestReport)>) -> Result<usize> {
    let mut taken = 0;
    while taken < picks.len() && picks.len() < Outcome::MOST_SERVED {
        occupy(world, &picks[taken..], true)?;
        taken = picks.len();
        add_picks(world, Engineer::Teleport, picks)?;
    }
    occupy(world, &picks[..taken], false)?;
    Ok(picks.len().min(Outcome::MOST_SERVED))
}

fn occupy(world: &mut World, nests: &[(usize, NestReport)], occupied: bool) -> Result<()> {
    for &(nest, _) in nests {
        let mut state = world.nests()[nest].state;
        state.occupied = occupied;
        world.set_nest_state(nest, state)?;
    }
    Ok(())
}

fn measure_picks(
    context: &AuditContext,
    band: &NestSettings,
    bomb: Area,
    picks: &[(usize, NestReport)],
) -> Result<Outcome> {
    let mut outcome = Outcome::default();
    let chance = 1.0 / picks.len().max(1) as f32;
    for area in picks.iter().filter_map(|(_, report)| report.area) {
        let distances = context.distance[context.area(area)?.index()].zip(context.distance[bomb.index()]);
        let Some(lead) = distances.map(|(nest, bomb)| nest - bomb) else { continue };
        let outside = (lead - band.backward_range).max(-band.forward_range - lead);
        if outside > 0.0 {
            outcome.outside_chance += chance;
            outcome.outside_mean += chance * outside;
            outcome.outside_max = outcome.outside_max.max(outside);
        }
    }
    Ok(outcome)
}

/// Asks again by route wherever a sweep found no nest: with the band as set, then with all that lies behind.
fn find_causes(
    context: &AuditContext,
    world: &mut World,
    settings: &Settings,
    sweeps: &mut [Sweep],
) -> Result<()> {
    let is_starved = |sweep: &Sweep, area: &Area| sweep.outcomes[area.index()].is_some_and(|o| o.served == 0);
    let starved = context.areas.iter().filter(|area| sweeps.iter().any(|sweep| is_starved(sweep, area)));
    let starved: Vec<_> = starved.collect();
    let mut by_route = under(settings, Policy::Lists);
    by_route.nests.metric = Some(Metric::Route);
    let mut all_behind = by_route.clone();
    (all_behind.nests.forward_range, all_behind.nests.backward_range) = (0.0, ENDLESS);

    world.set_settings(all_behind)?;
    let causes = starved.iter().map(|area| cause_at(world, area.center()));
    let causes = causes.collect::<Result<Vec<_>>>()?;
    world.set_settings(by_route)?;
    for (area, mut cause) in starved.into_iter().zip(causes) {
        if cause == Cause::Gap && cause_at(world, area.center())? == Cause::Gap {
            cause = Cause::StockDistance;
        }
        let outcomes = sweeps.iter_mut().filter_map(|sweep| sweep.outcomes[area.index()].as_mut());
        outcomes.filter(|outcome| outcome.served == 0).for_each(|outcome| outcome.starved = Some(cause));
    }
    Ok(())
}

/// Goes by the best that the world's band holds, and gives [`Cause::Gap`] for a free nest.
fn cause_at(world: &mut World, bomb: Vec3) -> Result<Cause> {
    put_bomb(world, bomb)?;
    let mut cause = Cause::NoNests;
    for report in world.nest_reports(Engineer::Teleport)? {
        match report.verdict {
            Verdict::Free => return Ok(Cause::Gap),
            Verdict::TooClose => cause = Cause::TooClose,
            Verdict::Ahead if cause == Cause::NoNests => cause = Cause::NoneBehind,
            _ => {}
        }
    }
    Ok(cause)
}
