//! Which `func_nav_prerequisite` sends a robot to an entity, as one sends gatebots to a gate.

use glam::Vec3;

use super::tags::has_tag;

const TASK_MOVE_TO_ENTITY: i32 = 2;
/// A robot's head may reach into a volume that its feet are under.
const ROBOT_HEIGHT: f32 = 72.0;

/// A `func_nav_prerequisite`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Prerequisite<'a> {
    /// It is switched off.
    pub is_disabled: bool,
    /// Its `m_task`.
    pub task: i32,
    /// The low corner of its box.
    pub mins: Vec3,
    /// The high corner.
    pub maxs: Vec3,
    /// Its filter, if it has one.
    pub filter: Option<Filter<'a>>,
}

/// A prerequisite's filter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Filter<'a> {
    /// A `filter_tf_bot_has_tag`.
    Tags {
        /// Separated by spaces.
        tags: &'a str,
        /// One of the tags is not enough.
        requires_all: bool,
        /// It passes the robots that do not match.
        is_negated: bool,
    },
    /// Any other kind. It cannot be read, and is taken to leave the robot out.
    Other,
}

impl Prerequisite<'_> {
    /// Whether it sends a robot with these tags to its entity. Robots go on when they have left the volume, so one that
    /// the robot spawned in counts too.
    pub fn sends(&self, own_tags: &str, position: Vec3, spawn: Vec3) -> bool {
        !self.is_disabled
            && self.task == TASK_MOVE_TO_ENTITY
            && (self.covers(position) || self.covers(spawn))
            && self.filter.is_none_or(|filter| filter.passes(own_tags))
    }

    /// The game marks whole areas, and robots spawn above them, so the box has no top.
    fn covers(&self, feet: Vec3) -> bool {
        (self.mins.x..=self.maxs.x).contains(&feet.x)
            && (self.mins.y..=self.maxs.y).contains(&feet.y)
            && self.mins.z <= feet.z + ROBOT_HEIGHT
    }
}

impl Filter<'_> {
    fn passes(self, own_tags: &str) -> bool {
        let Self::Tags { tags, requires_all, is_negated } = self else { return false };
        let (mut tags, has) = (tags.split_whitespace(), |tag| has_tag(own_tags, tag));
        let matches = if requires_all { tags.all(has) } else { tags.any(has) };
        matches != is_negated
    }
}

#[cfg(test)]
#[path = "prerequisite_test.rs"]
mod tests;
