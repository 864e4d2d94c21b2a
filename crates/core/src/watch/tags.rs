//! Which of a map's volumes a robot heeds. The game decides that by tags.

use super::state::Watch;
use crate::player::BotId;

/// By TF2's class number, from 1.
const CLASS_TAGS: [&str; 9] =
    ["scout", "sniper", "soldier", "demoman", "medic", "heavyweapons", "pyro", "spy", "engineer"];
/// By the number that `GetMission()` gives.
const MISSION_TAGS: [(i32, &str); 4] =
    [(0, "common"), (2, "mission_sentry_buster"), (3, "mission_sniper"), (4, "mission_spy")];
const CARRIER_TAG: &str = "bomb_carrier";

/// `own_tags` are separated by spaces.
pub(super) fn has_tag(own_tags: &str, tag: &str) -> bool {
    own_tags.split_whitespace().any(|own| own.eq_ignore_ascii_case(tag))
}

impl Watch {
    /// Both lists of tags are separated by spaces. The robot's class and mission are those of the latest look.
    pub(crate) fn passes(&self, bot: BotId, own_tags: &str, tags: &str) -> bool {
        let memory = &self.robots[bot.index()];
        let has = |tag: &str| has_tag(own_tags, tag);
        let mission = memory.answer.map_or(0, |answer| answer.mission);
        let class =
            memory.look.and_then(|look| CLASS_TAGS.get(usize::try_from(look.class).ok()?.checked_sub(1)?));
        let tags = tags.to_ascii_lowercase();
        let mut tags = tags.split_whitespace();
        if memory.robot.is_some_and(|robot| robot.carrier) {
            tags.any(|tag| tag == CARRIER_TAG || (tag.contains(CARRIER_TAG) && has(tag)))
        } else {
            tags.any(|tag| has(tag) || class == Some(&tag) || MISSION_TAGS.contains(&(mission, tag)))
        }
    }
}
