//! The two tasks of an environment.

/// What the agents are to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Walk from a random place to a bomb at another. An agent is done when it gets there or dies.
    Reach,
    /// Play one round of the simulator's match. The dead respawn.
    Match,
}
