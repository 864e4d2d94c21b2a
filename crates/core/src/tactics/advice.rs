//! What a bot that has given up should do instead.

use super::bot::Spot;
use super::{Bot, GoalKind};
use crate::mesh::Sight;
use crate::named::named_enum;
use crate::nest::Engineer;
use crate::world::World;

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
    }
}

impl World {
    pub(super) fn advise(
        &self,
        bot: &Bot,
        at: Spot,
        threat: Option<Spot>,
        has_objective: bool,
        given_up: GoalKind,
    ) -> Advice {
        let may_see = |threat: Spot| match threat.area.zip(at.area) {
            Some((from, to)) if self.mesh.has_visibility() => {
                self.mesh.visibility.sight(from, to) != Sight::Hidden
            }
            _ => true,
        };
        let has_another = |nest| {
            self.survey(Engineer::Walk).is_ok_and(|survey| survey.best(|other| other != nest).is_some())
        };
        match given_up {
            _ if at.area.is_some_and(|area| self.is_hazard(area, bot)) => Advice::LeaveHazard,
            _ if threat.is_some_and(may_see) => Advice::TakeCover,
            GoalKind::Nest(nest) if has_another(nest) => Advice::PickAnotherNest,
            GoalKind::Nest(_) | GoalKind::Other if has_objective => Advice::HeadForObjective,
            _ => Advice::Hold,
        }
    }
}
