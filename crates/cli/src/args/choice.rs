//! The options that choose a map's state.

use navwise_core::Vec3;
use navwise_maps::{Choice, Edits};

use super::position::position;

#[derive(clap::Args)]
#[command(next_help_heading = "The map's state (by default, as the first wave starts)")]
pub(super) struct ChoiceArgs {
    /// Where the bomb is delivered, for a mesh with no entities or a map with no capture zone
    #[arg(long, value_name = "POS", value_parser = position, allow_hyphen_values = true)]
    pub(super) hatch: Option<Vec3>,
    /// Play the mission up to the start of this wave, with the earlier waves won
    #[arg(long, value_name = "N")]
    wave: Option<usize>,
    /// Take this stage, named as `navwise audit` lists it; "stored" is the map with none of its logic run
    #[arg(long, value_name = "NAME")]
    stage: Option<String>,
    /// Then send this input (Trigger by default) or take this gate; repeat it for more, in order
    #[arg(long, value_name = "NAME[:INPUT]")]
    fire: Vec<String>,
    /// Make a random logic_case take this branch instead of its first, such as bombpath_case:2
    #[arg(long, value_name = "CASE:N")]
    branch: Vec<String>,
    /// Enable every nest
    #[arg(long)]
    enable_all: bool,
    /// Enable the nests, spawns, bombs or nav volumes of this name; * and ? are wildcards, and #N is the nest of that number
    #[arg(long, value_name = "NAME")]
    enable: Vec<String>,
    /// Disable those of this name
    #[arg(long, value_name = "NAME")]
    disable: Vec<String>,
    /// Block an area by its id, or those under the door or func_nav_blocker of this name
    #[arg(long, value_name = "AREA", value_delimiter = ',')]
    block: Vec<String>,
}

impl ChoiceArgs {
    pub(super) fn choice(&self) -> Choice {
        let edits = Edits {
            enable_all: self.enable_all,
            enable: self.enable.clone(),
            disable: self.disable.clone(),
            block: self.block.clone(),
        };
        Choice {
            branches: self.branch.clone(),
            wave: self.wave,
            stage: self.stage.clone(),
            inputs: self.fire.clone(),
            edits,
        }
    }

    /// Each option that takes a value, with the values that were given.
    pub(super) fn values(&self) -> [(&'static str, Vec<String>); 8] {
        [
            ("hatch", self.hatch.iter().map(|at| format!("{},{},{}", at.x, at.y, at.z)).collect()),
            ("wave", self.wave.iter().map(usize::to_string).collect()),
            ("stage", self.stage.iter().cloned().collect()),
            ("fire", self.fire.clone()),
            ("branch", self.branch.clone()),
            ("enable", self.enable.clone()),
            ("disable", self.disable.clone()),
            ("block", self.block.clone()),
        ]
    }
}
