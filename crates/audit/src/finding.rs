//! One fault, as it is reported.

use navwise_core::nav::Edit;
use navwise_core::{AreaId, Vec3};
use navwise_maps::{Entity, Place};

use crate::rule::{Rule, Severity};

/// One fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The rule that raised it.
    pub rule: Rule,
    /// How much it matters here.
    pub severity: Severity,
    /// The entity's name exactly as the map has it, which may be empty or unsafe to print.
    pub entity: Option<String>,
    /// Where to go and look.
    pub position: Option<Vec3>,
    /// The areas that a fault of the mesh is in.
    pub areas: Vec<AreaId>,
    /// The edits that are its exact cure; empty if it has none.
    pub cure: Vec<Edit>,
    /// What is wrong and what follows from it, in sentences.
    pub message: String,
    /// What to do.
    pub fix: String,
    /// The names of the stages in which it holds. Empty if it holds in all, or is about the whole map.
    pub stages: Vec<String>,
    /// The number of the wave, from 1; the first, for a fault that several waves share.
    pub wave: Option<usize>,
    /// The WaveSpawn's name exactly as the mission has it, which may be empty.
    pub wave_spawn: Option<String>,
    /// The line of the mission. Every fault of a mission has one, and no fault of a map.
    pub place: Option<Place>,
}

impl Finding {
    pub(crate) fn new(
        rule: Rule,
        severity: Severity,
        message: impl Into<String>,
        fix: impl Into<String>,
    ) -> Self {
        Self {
            rule,
            severity,
            entity: None,
            position: None,
            areas: Vec::new(),
            cure: Vec::new(),
            message: message.into(),
            fix: fix.into(),
            wave: None,
            wave_spawn: None,
            place: None,
            stages: Vec::new(),
        }
    }

    pub(crate) fn at(self, position: Vec3) -> Self {
        Self { position: Some(position), ..self }
    }

    pub(crate) fn on(self, entity: &Entity) -> Self {
        Self { entity: Some(entity.name.clone()), ..self.at(entity.position()) }
    }
}
