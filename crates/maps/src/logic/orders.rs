//! Inputs that reach beyond their entity: orders to the populator, and scripts.

use navwise_core::text::{leading_i32, wildcard_match};

use super::Run;
use super::scripts::Origin;

/// An input that controls a wave. Each text is the name of WaveSpawns, in which `*` ends a prefix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    PauseAll,
    ResumeAll,
    FinishWave,
    Pause(String),
    Resume(String),
    Finish(String),
    Kill(String),
    Reduce(String, i32),
}

impl Order {
    pub(super) fn of_input(input: &str, parameter: &str) -> Option<Self> {
        if !input.starts_with(['$', 'p', 'P', 'u', 'U']) {
            return None;
        }
        Some(match input.to_ascii_lowercase().as_str() {
            "pausebotspawning" => Self::PauseAll,
            "unpausebotspawning" => Self::ResumeAll,
            "$finishwave" | "$finishwavenounspawnedmoney" | "$jumptowave" | "$jumptowavecalculatemoney" => {
                Self::FinishWave
            }
            "$pausewavespawn" => Self::Pause(parameter.into()),
            "$resumewavespawn" => Self::Resume(parameter.into()),
            "$finishwavespawn" => Self::Finish(parameter.into()),
            "$killwavespawn" => Self::Kill(parameter.into()),
            other => {
                Self::Reduce(other.strip_prefix("$reducefromwavespawn$")?.into(), leading_i32(parameter))
            }
        })
    }

    /// Whether entities of a class have this input.
    pub(super) fn is_taken_by(&self, class: &str) -> bool {
        class == "point_populator_interface" || (class == "tf_gamerules" && *self == Self::FinishWave)
    }

    /// The WaveSpawns that it is for, if it is for some.
    pub(super) fn pattern(&self) -> Option<&str> {
        match self {
            Self::Pause(name)
            | Self::Resume(name)
            | Self::Finish(name)
            | Self::Kill(name)
            | Self::Reduce(name, _) => Some(name),
            Self::PauseAll | Self::ResumeAll | Self::FinishWave => None,
        }
    }

    pub(crate) fn is_for(&self, wave_spawn: &str) -> bool {
        self.pattern().is_some_and(|pattern| wildcard_match(pattern, wave_spawn))
    }
}

/// Whether an input is an order or runs a script.
pub(super) fn reaches_beyond(input: &str) -> bool {
    Order::of_input(input, "").is_some() || Origin::of_input(input, "").is_some()
}

impl Run {
    /// Whether the map's entities are known. If not, every name is taken to exist.
    pub fn has_map(&self) -> bool {
        self.map().entities_source.is_ok()
    }

    /// Whether a target that names no entity of the run may still be there in the game.
    pub(super) fn is_assumed(&self, target: &str) -> bool {
        !self.has_map() || target.starts_with(['!', '@'])
    }

    /// Whether `PauseBotSpawning` is in force.
    pub(crate) fn is_spawning_paused(&self) -> bool {
        self.is_paused
    }

    pub(crate) fn order(&mut self, order: Order) {
        /// Orders pile up only while no wave takes them.
        const MAX_ORDERS: usize = 1000;
        self.is_paused = order == Order::PauseAll || (self.is_paused && order != Order::ResumeAll);
        if self.orders.len() < MAX_ORDERS {
            self.orders.push(order);
        }
    }

    /// The orders that have arrived since the last call.
    pub(crate) fn take_orders(&mut self) -> Vec<Order> {
        std::mem::take(&mut self.orders)
    }

    /// Returns whether the input is an order or a script. `entity` is `None` for one that is assumed.
    pub(super) fn accept_beyond(&mut self, entity: Option<usize>, input: &str, parameter: &str) -> bool {
        if let Some(order) = Order::of_input(input, parameter) {
            let class = entity.map(|entity| &*self.entities()[entity].class);
            if class.is_none_or(|class| order.is_taken_by(class)) {
                self.order(order);
            }
            return true;
        }
        let Some(script) = Origin::of_input(input, parameter) else { return false };
        if !self.run_script(entity, &script) && entity.is_some() {
            self.note(entity, |called| format!("A script that is sent to the {called} is not run."));
        }
        true
    }

    /// Fires what a script certainly fires. Returns false if it does more, unless the mission reports that itself.
    pub(super) fn run_script(&mut self, entity: Option<usize>, script: &Origin) -> bool {
        let (Origin::Inline(_, text) | Origin::File(_, text)) = script;
        let fires = self.scripts.certain_fires(script);
        self.queue.steps += fires.len() + text.len() / 64;
        for fire in fires {
            self.fire_from(entity, &fire.target, &fire.input, &fire.parameter, fire.delay);
        }
        self.scripts.is_known_or_followed(script)
    }
}
