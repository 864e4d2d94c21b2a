//! Replays: observations and the controls that followed, as `.npy` files beside a JSON description.
//!
//! A [`Recorder`] queues frames on the game's thread for its writer thread. A [`Replay`] reads them back.

mod check;
mod column;
mod description;
mod error;
mod files;
mod folder;
mod frame;
mod npy;
mod options;
mod queue;
mod reader;
mod recorder;
#[cfg(test)]
mod test_support;
mod writer;

pub use check::{Damage, Summary};
pub use column::ColumnDescription;
pub use description::{Description, FORMAT_VERSION, SchemaDescription};
pub use error::ReplayError;
pub use frame::{Controls, ReplayFrame, field_names};
pub use options::RecorderOptions;
pub use queue::{Recorded, RecordingState, RecordingStatus};
pub use reader::{Replay, main_of};
pub use recorder::Recorder;
