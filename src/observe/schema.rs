//! Asking what the columns of an observation are.

use libc::c_char;

use crate::plumbing::*;

/// The layout of observations under the settings in force.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseSchema {
    /// The setting `observation_schema`.
    pub version: u32,
    /// The number of columns.
    pub width: u32,
    pub teammate_slots: u32,
    pub opponent_slots: u32,
    /// Other players are ordered by distance, not by ascending index.
    pub nearest_first: i32,
    /// Each value is divided by its column's scale.
    pub scaled: i32,
}

/// One column of an observation.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NavwiseColumn {
    /// As in replays, such as "self_position_x".
    pub name: [c_char; 48],
    /// The unit of the raw value.
    pub unit: [c_char; 16],
    /// What scaling divides the raw value by.
    pub scale: f32,
}

impl Default for NavwiseColumn {
    fn default() -> Self {
        Self { name: [0; 48], unit: [0; 16], scale: 0.0 }
    }
}

/// Gives the layout of observations.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_schema_get(
    world: NavwiseWorld,
    schema: *mut NavwiseSchema,
) -> NavwiseStatus {
    with_world(world, |world| {
        let settings = &world.settings().observe;
        *output(schema, "schema")? = NavwiseSchema {
            version: world.schema().version(),
            width: world.schema().width() as u32,
            teammate_slots: settings.teammate_slots,
            opponent_slots: settings.opponent_slots,
            nearest_first: settings.nearest_first.into(),
            scaled: settings.scale_observations.into(),
        };
        Ok(NAVWISE_OK)
    })
    .zero_on_error(schema)
}

/// Describes the column at `index`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_schema_column(
    world: NavwiseWorld,
    index: u32,
    column: *mut NavwiseColumn,
) -> NavwiseStatus {
    with_world(world, |world| {
        let (column, schema) = (output(column, "column")?, world.schema());
        let known = schema.columns().nth(index as usize).ok_or_else(|| {
            let width = schema.width();
            fail(NAVWISE_ERROR_BAD_ARGUMENT, format_args!("there is no column {index}: there are {width}"))
        })?;
        Text::new(column.name.as_mut_ptr(), column.name.len(), std::ptr::null_mut())?.fill(&known.name())?;
        Text::new(column.unit.as_mut_ptr(), column.unit.len(), std::ptr::null_mut())?.fill(known.unit)?;
        column.scale = known.scale;
        Ok(NAVWISE_OK)
    })
    .zero_on_error(column)
}

/// Gives the index of the column with this name, ignoring case. The status is NAVWISE_NOTHING if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_schema_find(
    world: NavwiseWorld,
    name: *const c_char,
    index: *mut u32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let name = string(name, "name")?;
        let at = world.schema().columns().position(|column| column.name().eq_ignore_ascii_case(&name));
        found(at.map(|at| at as u32), output(index, "index")?, NAVWISE_NOTHING)
    })
    .zero_on_error(index)
}
