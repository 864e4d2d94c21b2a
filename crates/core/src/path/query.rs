//! One path to find, with everything checked and looked up. It is the one way to ask the planner.

use super::request::PathRequest;
use crate::bot::{Bot, Profile, ResolvedPlace};
use crate::error::{Error, Result};
use crate::level::{Level, LinkEnds};
use crate::mesh::{AreaId, AreaIndex, Mesh};
use crate::player::{BotId, Team};
use crate::reservations::Reservations;

/// Keeps every path's cost finite.
const MOST_MULTIPLIER: f32 = 1e6;

/// What a caller multiplies the links into some areas by.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Multipliers(Vec<(AreaIndex, f32)>);

static NO_MULTIPLIERS: Multipliers = Multipliers(Vec::new());

impl Multipliers {
    /// Replaces them all. After an error some may be missing.
    pub(crate) fn set(
        &mut self,
        mesh: &Mesh,
        multipliers: impl IntoIterator<Item = (AreaId, f32)>,
    ) -> Result<()> {
        self.0.clear();
        for (id, multiplier) in multipliers {
            let area = mesh.index_of(id)?;
            if !multiplier.is_finite() {
                return Err(Error::NotFinite("an area's multiplier"));
            }
            if !(1.0..=MOST_MULTIPLIER).contains(&multiplier) {
                return Err(Error::BadArgument(format!(
                    "area {id} has the multiplier {multiplier}, which is not from 1 to {MOST_MULTIPLIER}"
                )));
            }
            self.0.extend((multiplier > 1.0).then_some((area, multiplier)));
        }
        Ok(())
    }

    pub(super) fn list(&self) -> &[(AreaIndex, f32)] {
        &self.0
    }
}

/// A follower that asks for a path. It takes a failed link last of all, and ends its path outside deadly hazards.
#[derive(Debug, Clone, Copy)]
pub(crate) struct AskingFollower<'a> {
    pub(crate) id: BotId,
    /// The links at which bodies have held it up.
    pub(crate) jams: &'a [LinkEnds],
}

/// What a path pays for besides its links.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Pricing<'a> {
    /// The caller's added costs, and deadly hazards.
    pub(super) dangers: bool,
    /// Stucks and deaths.
    pub(super) penalties: bool,
    /// Per area, the teammates that have reserved it. Empty if that is not paid for.
    pub(super) reserved: &'a [u16],
    /// The bot, if its hazards are refused.
    pub(super) wary: Option<&'a Bot>,
    pub(crate) follower: Option<AskingFollower<'a>>,
}

#[derive(Debug)]
pub(crate) struct PathQuery<'a> {
    pub(super) from: ResolvedPlace,
    pub(super) to: ResolvedPlace,
    pub(super) team: Option<Team>,
    pub(super) profile: Profile,
    pub(super) budget: u32,
    pub(super) waypoints: bool,
    /// Whether a goal that is plainly out of reach gets a path to the nearest area. If not, the path stays at its start.
    pub(super) partial: bool,
    pub(crate) pricing: Pricing<'a>,
    pub(crate) multipliers: &'a Multipliers,
}

impl<'a> PathQuery<'a> {
    /// The path that pays for its links alone, whose length does not jump when some other bot gets stuck.
    pub(crate) fn plain(
        level: &Level,
        [from, to]: [ResolvedPlace; 2],
        team: Option<Team>,
        profile: Profile,
    ) -> Self {
        Self {
            from,
            to,
            team,
            profile,
            budget: level.settings().tactics.search_budget,
            waypoints: true,
            partial: true,
            pricing: Pricing::default(),
            multipliers: &NO_MULTIPLIERS,
        }
    }

    /// Makes the query tell whether there is any way at all, however long the search, and draw no line.
    pub(crate) fn for_reach(self) -> Self {
        Self { budget: u32::MAX, waypoints: false, partial: false, ..self }
    }

    /// A bot's cheapest path. Reserving it is left to the caller.
    pub(crate) fn requested(
        level: &Level,
        reservations: &'a mut Reservations,
        bot: &'a Bot,
        request: &PathRequest,
    ) -> Result<Self> {
        let ((from, profile), to) = (bot.locate(level)?, request.goal.resolve_goal(level)?);
        if request.reserve && bot.id.zip(bot.team).is_none() {
            return Err(Error::BadArgument("only a bot with a number and a team can reserve a path".into()));
        }
        let (plain, penalties) =
            (Self::plain(level, [from, to], bot.team, profile), !request.ignore_penalties);
        let pricing = Pricing {
            dangers: true,
            penalties,
            reserved: if penalties { reservations.tally(level.now(), bot.team, bot.id) } else { &[] },
            wary: request.avoid_hazards.then_some(bot),
            follower: None,
        };
        Ok(Self {
            budget: request.budget.unwrap_or(plain.budget),
            waypoints: request.waypoints,
            pricing,
            ..plain
        })
    }
}
