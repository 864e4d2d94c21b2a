//! How a replay describes a column.

use serde::{Deserialize, Serialize};

/// One column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ColumnDescription {
    /// Its field in the `.npy` file.
    pub name: String,
    /// The unit of the raw value.
    pub unit: String,
    /// What scaling divides the raw value by.
    pub scale: f32,
}
