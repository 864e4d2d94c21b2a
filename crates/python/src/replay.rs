//! Reads a whole replay into the rows of one numpy array.

use std::path::PathBuf;

use navwise_core::observe::{Block, Schema};
use navwise_store::replay::{Damage, Replay, field_names};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::guard::guard;

/// Gives the description as JSON, the names of the fields, and the rows: the fields of the files in little-endian
/// order, with the columns of all files joined, and then the derived features.
#[pyfunction]
pub(crate) fn read_replay(
    py: Python<'_>,
    path: PathBuf,
) -> PyResult<(String, Vec<String>, Bound<'_, PyByteArray>)> {
    let (json, names, rows) = guard(py, || {
        // The files of a replay that is still being written have such ends, and their flushed frames are sound.
        let is_loss = |damage: &Damage| !matches!(damage, Damage::TornEnd { .. } | Damage::Uneven { .. });
        if let Some(damage) = Replay::open(&path)?.check()?.damage.into_iter().find(is_loss) {
            let path = path.display();
            return Err(format!(
                "{path} is damaged: {damage}; `navwise replay --repair` saves the sound frames"
            )
            .into());
        }
        let mut replay = Replay::open(&path)?;
        let (description, mut rows) = (replay.description().clone(), Vec::new());
        let derive = description.deriver();
        while let Some(frame) = replay.next_frame()? {
            rows.extend(frame.time.to_le_bytes());
            rows.extend([frame.bot, frame.human.into()].into_iter().flat_map(u32::to_le_bytes));
            rows.extend(
                frame
                    .observation
                    .iter()
                    .chain(&frame.controls.numbers())
                    .flat_map(|value| value.to_le_bytes()),
            );
            rows.extend(frame.controls.buttons.to_le_bytes());
            rows.extend(derive(&frame).into_iter().flat_map(f32::to_le_bytes));
        }
        let derived = Schema::DEFAULT.columns_of(Block::Derived);
        let names = field_names(&description.schema.columns).map(String::from);
        Ok((description.to_json(), names.chain(derived.map(|column| column.name())).collect(), rows))
    })?;
    Ok((json, names, PyByteArray::new(py, &rows)))
}
