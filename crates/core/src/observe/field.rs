//! One row of the table of columns, and the macro that makes a block's table and its values from one list.

use glam::Vec3;

/// What a column measures, and what scaling divides it by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Measure {
    pub(super) unit: &'static str,
    /// A power of two wherever no natural bound exists, so that scaling loses no bits.
    pub(super) scale: f32,
}

pub(super) const fn measure(unit: &'static str, scale: f32) -> Measure {
    Measure { unit, scale }
}

/// A row of the table: one column, or one per axis.
pub(super) struct Field {
    pub(super) name: &'static str,
    /// What follows the name in each column.
    pub(super) axes: &'static [&'static str],
    pub(super) measure: Measure,
    pub(super) meaning: &'static str,
}

pub(super) const fn field(
    name: &'static str,
    axes: &'static [&'static str],
    measure: Measure,
    meaning: &'static str,
) -> Field {
    Field { name, axes, measure, meaning }
}

/// The number of columns that `fields` make.
pub(super) const fn width(fields: &[Field]) -> usize {
    let (mut total, mut index) = (0, 0);
    while index < fields.len() {
        total += fields[index].axes.len();
        index += 1;
    }
    total
}

/// What a field's columns are filled from.
pub(super) trait Value {
    /// `out` has one entry for each of the field's axes.
    fn write(self, out: &mut [f32]);
}

impl Value for Vec3 {
    #[inline]
    fn write(self, out: &mut [f32]) {
        out.copy_from_slice(&self.to_array());
    }
}

impl<const N: usize> Value for [f32; N] {
    #[inline]
    fn write(self, out: &mut [f32]) {
        out.copy_from_slice(&self);
    }
}

macro_rules! single_values {
    ($($type:ty: $convert:expr;)+) => {$(
        impl Value for $type {
            #[inline]
            fn write(self, out: &mut [f32]) {
                out.copy_from_slice(&[$convert(self)]);
            }
        }
    )+};
}

single_values! {
    f32: f32::from;
    bool: f32::from;
    u8: f32::from;
    i32: |number| number as f32;
    u32: |number| number as f32;
}

/// From one list of `field => value;` lines, declares a block's table and a function that gives its columns.
macro_rules! block {
    ($table:ident, fn $function:ident($($argument:ident: $type:ty),+) { $($field:expr => $value:expr;)+ }) => {
        pub(super) const $table: &[Field] = &[$($field),+];

        #[inline]
        pub(super) fn $function($($argument: $type),+) -> [f32; width($table)] {
            let (mut columns, mut end) = ([0.0; width($table)], 0);
            $(
                let start = end;
                end += const { $field.axes.len() };
                Value::write($value, &mut columns[start..end]);
            )+
            columns
        }
    };
}
pub(super) use block;
