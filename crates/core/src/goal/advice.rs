//! What a bot that has given up should do instead.

use super::GoalKind;
use crate::bot::{Bot, ResolvedPlace};
use crate::level::Level;
use crate::mesh::Sight;
use crate::named::named_enum;
use crate::nest::{Engineer, NestContext, Nests};

named_enum! {
    /// A default behaviour. The first that fits is advised.
    pub enum Advice {
        /// It stands in a hazard: search for an escape.
        LeaveHazard = "leave_hazard",
        /// A threat may see it: search for a retreat.
        TakeCover = "take_cover",
        /// It gave up on a nest, and there is another.
        PickAnotherNest = "pick_another_nest",
        /// It has an objective, and gave up on something else.
        HeadForObjective = "head_for_objective",
        /// Nothing better is known.
        Hold = "hold",
        /// Rescues have not freed it, and `remove_after_rescues` asks for its removal. Only the watch advises this.
        Remove = "remove",
    }
}

pub(super) fn advise(
    level: &Level,
    nests: &Nests,
    bot: &Bot,
    at: ResolvedPlace,
    threat: Option<ResolvedPlace>,
    has_objective: bool,
    given_up: GoalKind,
) -> Advice {
    let may_see = |threat: ResolvedPlace| match threat.area.zip(at.area) {
        Some((from, to)) if level.mesh().has_visibility() => {
            level.mesh().visibility.sight(from, to) != Sight::Hidden
        }
        _ => true,
    };
    let has_another = |nest| {
        NestContext::new(level, nests, Engineer::Walk)
            .is_ok_and(|context| context.best(|other| other != nest).is_some())
    };
    match given_up {
        _ if at.area.is_some_and(|area| bot.has_hazard_at(level, area)) => Advice::LeaveHazard,
        _ if threat.is_some_and(may_see) => Advice::TakeCover,
        GoalKind::Nest(nest) if has_another(nest) => Advice::PickAnotherNest,
        GoalKind::Nest(_) | GoalKind::Other if has_objective => Advice::HeadForObjective,
        _ => Advice::Hold,
    }
}
