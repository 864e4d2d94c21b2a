//! Finds where a map starves its engineers, and how to fix it.
//!
//! [`Audit::new`] measures a map and lists its faults, and a [`Tuner`] looks for the cure. Every verdict and
//! pick comes from `navwise-core`; this crate only moves the bomb about and adds up.
#![forbid(unsafe_code)]

mod audit;
mod avoid;
mod catalog;
mod context;
mod finding;
mod findings;
mod limit;
pub mod mesh;
mod no_map;
mod route;
mod rule;
mod stage;
mod stage_auditor;
mod starvation;
mod summary;
mod tune;
pub mod waves;
mod words;

pub use audit::{Audit, Options};
pub use catalog::RuleGroup;
pub use context::SpawnPlace;
pub use finding::Finding;
pub use findings::tank_tracks;
pub use route::{Route, RouteKind, Step};
pub use rule::{Rule, Severity};
pub use stage::StageAudit;
pub use starvation::{Cause, Outcome};
pub use summary::{Figures, Stretch};
pub use tune::{NewNest, Range, Ranges, Shares, Tuner, point_template, vmf};
pub use waves::{Ending, PluginEffect, WaveAudit};
pub use words::{counted, percent, setpos};

/// Why a map cannot be audited. A fault in the map itself is a [`Finding`] instead.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The entities make no world.
    #[error(transparent)]
    Map(#[from] navwise_maps::Error),
    /// A limit was passed.
    #[error(transparent)]
    Core(#[from] navwise_core::Error),
}

type Result<T> = std::result::Result<T, Error>;

/// Refuses work that would take minutes.
fn within(work: usize, limit: usize, what: &'static str) -> Result<()> {
    if work > limit { Err(navwise_core::Error::Limit { what, limit }.into()) } else { Ok(()) }
}
