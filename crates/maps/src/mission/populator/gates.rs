//! Gates, which fall as soon as they can in the runs that let them.

use glam::Vec3;

use super::state::WaveState;
use super::{seconds, ticks};
use crate::mission::{Bot, Spawner};
use crate::{Entity, Run};

/// The game's limit on a player's speed, in units a second.
const TOP_SPEED: f32 = 520.0;

impl WaveState<'_, '_> {
    /// A gate needs a robot that its filter takes, a straight run at top speed, and its own time to capture.
    pub(super) fn update_gates(&mut self) {
        if let Some((_, gate)) = self.gates.next.take_if(|(due, _)| self.now >= *due) {
            self.out.map.capture_gate(gate);
            self.out.gates.push((seconds(self.now), gate));
            self.make_progress();
        }
        let map = &self.out.map;
        let is_open = self.gates.left > 0 && self.gates.next.is_none();
        let Some(index) = is_open.then(|| map.next_gate()).flatten() else { return };
        let (gate, filter) = (&map.entities()[index], tag_filter(map, index));
        let mut robots = self.crowd.alive.iter().map(|&robot| &self.crowd.robots[robot]);
        let Some(robot) = robots.find(|robot| {
            matches!(robot.body, Spawner::Bot(bot) if robot.trapped.is_none() && filter.is_none_or(|filter| bot.passes(filter)))
        }) else {
            return;
        };
        let from = self.out.gates.last().map(|&(_, gate)| gate).or(robot.point);
        let from = from.map(|entity| map.entities()[entity].position()).filter(|&from| from != Vec3::ZERO);
        let gap = from
            .zip(gate.bounds)
            .map_or(0.0, |(from, bounds)| from.max(bounds.min).min(bounds.max).distance(from));
        let due = self.now + ticks(gap / TOP_SPEED + gate.number("area_time_to_cap"));
        (self.gates.left, self.gates.next) = (self.gates.left - 1, Some((due, index)));
        self.busy_until = self.busy_until.max(due);
    }
}

/// The `filter_tf_bot_has_tag` of a trigger, if it has one.
fn tag_filter(map: &Run, trigger: usize) -> Option<&Entity> {
    let name = Some(map.entities()[trigger].key("filtername")).filter(|name| !name.is_empty())?;
    Some(&map.entities()[*map.find(name).first()?]).filter(|filter| &*filter.class == "filter_tf_bot_has_tag")
}

impl Bot {
    /// Whether it has a tag, in any of its events.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own.name.eq_ignore_ascii_case(tag))
    }

    fn passes(&self, filter: &Entity) -> bool {
        let mut has = filter.tags.iter().map(|tag| self.has_tag(tag));
        let fits =
            if filter.number("require_all_tags") == 0.0 { has.any(|has| has) } else { has.all(|has| has) };
        fits != (filter.number("Negated") != 0.0)
    }
}
