//! The ways in which a wave locks, their cures, and the words for both.

use glam::Vec3;

use crate::named::named_enum;

named_enum! {
    /// Why a wave does not go on. Of those that apply, the first is the likeliest.
    pub enum Cause {
        /// A robot hangs off the ground.
        Wedged = "wedged",
        /// A robot tries and fails to leave its spawn room.
        StuckInSpawn = "stuck_in_spawn",
        /// An engineer has no nest, or one with no hints, and stands still.
        IdleEngineer = "idle_engineer",
        /// A spy finds no hidden place to teleport to.
        IdleSpy = "idle_spy",
        /// A robot is in a pit or against an obstacle.
        Trapped = "trapped",
        /// A robot waits for a gate.
        BlockedRoute = "blocked_route",
        /// A tank should move, and does not.
        StuckTank = "stuck_tank",
        /// The mission has paused spawning.
        Paused = "paused",
        /// The robots have no enabled spawn point.
        NoSpawnPoint = "no_spawn_point",
        /// An engineer is due, and there is no nest to teleport to.
        NoNest = "no_nest",
        /// A robot is frozen, or too slow to move.
        Frozen = "frozen",
        /// A robot stands where the players cannot get at it.
        OutOfReach = "out_of_reach",
        /// The mission has given a tank no speed.
        StoppedTank = "stopped_tank",
        /// A tank moves, and gets no nearer to the hatch.
        LoopingTank = "looping_tank",
        /// No robot can fetch the bomb, so the wave cannot be lost. This is noticed without a stall.
        LostBomb = "lost_bomb",
        /// None of the others.
        Unknown = "unknown",
    }
}

named_enum! {
    /// What would let a wave go on.
    pub enum Cure {
        /// Nothing that a server can do.
        None = "none",
        /// The same as [`Action::Move`](crate::watch::Action::Move).
        MoveRobot = "move_robot",
        /// The same as [`Action::Remove`](crate::watch::Action::Remove), at the target.
        RemoveRobot = "remove_robot",
        /// Send `UnpauseBotSpawning`.
        ResumeSpawning = "resume_spawning",
        /// Put the tank on its [next node](super::next_track_node).
        MoveTank = "move_tank",
        /// Put the bomb at the target.
        MoveBomb = "move_bomb",
    }
}

impl Cause {
    /// A phrase for people, such as "a tank is stuck".
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Wedged => "a robot is wedged off the ground",
            Self::StuckInSpawn => "a robot tries and fails to leave its spawn room",
            Self::IdleEngineer => "an engineer stands idle, with no nest that has hints",
            Self::IdleSpy => "a spy waits in the spawn room for a hidden place to teleport to",
            Self::Trapped => "a robot is trapped in a pit or against an obstacle",
            Self::BlockedRoute => "a robot's route is blocked",
            Self::StuckTank => "a tank is stuck",
            Self::Paused => "spawning is paused, perhaps on purpose",
            Self::NoSpawnPoint => "the robots have no enabled spawn point",
            Self::NoNest => "an engineer is due, and has no nest to teleport to",
            Self::Frozen => "a robot is frozen or too slow to move, perhaps on purpose",
            Self::OutOfReach => "a robot is out of the players' reach, perhaps on purpose",
            Self::StoppedTank => "the mission has stopped a tank",
            Self::LoopingTank => "a tank moves, but gets no nearer to the hatch",
            Self::LostBomb => "no robot can fetch the bomb",
            Self::Unknown => "unknown",
        }
    }
}

impl Cure {
    pub(super) fn in_words(self) -> Option<&'static str> {
        Some(match self {
            Self::None => return None,
            Self::MoveRobot => "put the robot on its route",
            Self::RemoveRobot => "remove the robot",
            Self::ResumeSpawning => "resume spawning",
            Self::MoveTank => "move the tank on to its next node",
            Self::MoveBomb => "move the bomb to the nearest legal place",
        })
    }
}

/// The likeliest reason why a wave does not go on.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The reason.
    pub cause: Cause,
    /// What would help.
    pub cure: Cure,
    /// The robot's number, or the tank's or bomb's id.
    pub subject: Option<i32>,
    /// Where the subject is. With none, it is a spawn point of the robots, or else the hatch.
    pub position: Vec3,
    /// Where the cure puts a bomb, or a robot that it removes.
    pub target: Vec3,
}

impl Diagnosis {
    pub(super) fn new(cause: Cause, cure: Cure, subject: Option<i32>, position: Vec3) -> Self {
        Self { cause, cure, subject, position, target: position }
    }
}

/// What a server is to say and do about a wave.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// What is wrong.
    pub diagnosis: Diagnosis,
    /// The admins have not been told of this yet.
    pub is_news: bool,
    /// Carry the cure out now.
    pub acts: bool,
    /// A few lines for an admin, each short enough for chat.
    pub text: String,
}
