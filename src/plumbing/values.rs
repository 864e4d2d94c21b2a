//! Points, teams and constants, between C and the core.

use navwise_core::{Error, Team, Vec3};

use super::pointers::input;
use super::status::{NAVWISE_ERROR_BAD_ARGUMENT, Outcome, fail};

/// A position or direction, laid out as `float[3]`.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct NavwiseVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl From<Vec3> for NavwiseVec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<NavwiseVec3> for Vec3 {
    fn from(NavwiseVec3 { x, y, z }: NavwiseVec3) -> Self {
        Self { x, y, z }
    }
}

/// A caller's point, which must be finite.
#[inline]
pub(crate) unsafe fn point(pointer: *const NavwiseVec3, name: &'static str) -> Outcome<Vec3> {
    Ok(Some(input(pointer, name)?.into())
        .filter(|point: &Vec3| point.is_finite())
        .ok_or(Error::NotFinite(name))?)
}

pub(crate) fn team(number: i32) -> Outcome<Team> {
    Ok(Team::new(number.into())?)
}

/// The variant that a C constant stands for: its place among `all`. [`same_numbers`] holds the two in step.
pub(crate) fn variant<T: Copy>(all: &[T], number: i32, what: &str) -> Outcome<T> {
    let known = usize::try_from(number).ok().and_then(|at| all.get(at));
    known
        .copied()
        .ok_or_else(|| fail(NAVWISE_ERROR_BAD_ARGUMENT, format_args!("{number} is not a known {what}")))
}

/// Fails the build if a C constant and the variant it stands for differ.
macro_rules! same_numbers {
    ($($constant:ident = $variant:expr),+ $(,)?) => {
        const _: () = { $(assert!($constant == $variant as i32);)+ };
    };
}
pub(crate) use same_numbers;
