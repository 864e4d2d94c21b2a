//! Option structs: those that start with `struct_size`, so that a later release can add fields at their end.
//!
//! A caller may have been built against an older or a newer header than this library. Both sides use the fields that
//! they share, and a field that the caller lacks keeps its default.
#![deny(unsafe_op_in_unsafe_fn)]

use super::pointers::{check, input};
use super::status::*;

/// No option struct will grow past this many bytes, so a larger size is an uninitialised one.
const MAX_BYTES: usize = 1024;

/// A struct that may grow.
///
/// # Safety
///
/// It is `repr(C)`, its first field is `struct_size: u32`, and all its fields are made of 4-byte numbers. It thus has
/// no padding, the same layout on all platforms, and no invalid bit patterns.
pub(crate) unsafe trait Options: Copy + Default {}

fn is_plausible<T>(size: usize) -> bool {
    const { assert!(align_of::<T>() == 4 && size_of::<T>() <= MAX_BYTES) };
    (8..=MAX_BYTES).contains(&size) && size.is_multiple_of(4)
}

/// Fills the caller's struct, which is `size` bytes long, with the defaults. Fields that this library does not know
/// are zeroed, and `struct_size` is set to the bytes that both sides know.
pub(crate) unsafe fn init<T: Options>(pointer: *mut T, size: usize, name: &str) -> Outcome {
    check(pointer, 1, name)?;
    if !is_plausible::<T>(size) {
        let cause = format!("`size` is {size}, which cannot be the sizeof of `{name}`");
        return Err(fail(NAVWISE_ERROR_BAD_ARGUMENT, cause));
    }
    let (defaults, shared) = (T::default(), size.min(size_of::<T>()));
    // SAFETY: the pointer was checked above, and the caller vouches for `size` bytes, of which `shared` are a part.
    unsafe {
        pointer.cast::<u8>().write_bytes(0, size);
        pointer.cast::<u8>().copy_from((&raw const defaults).cast(), shared);
        pointer.cast::<u32>().write(shared as u32);
    }
    Ok(NAVWISE_OK)
}

/// Copies the fields that the caller's struct has, and gives the others their defaults.
pub(crate) unsafe fn read<T: Options>(pointer: *const T, name: &str) -> Outcome<T> {
    // SAFETY: every version of the struct starts with this field.
    let size = unsafe { input(pointer.cast::<u32>(), name)? } as usize;
    if !is_plausible::<T>(size) {
        let cause = format!("`{name}` has the struct_size {size}: fill it with its init function");
        return Err(fail(NAVWISE_ERROR_BAD_ARGUMENT, cause));
    }
    let mut options = T::default();
    // SAFETY: the caller vouches for `size` bytes, and any bytes make a valid `T`.
    unsafe { (&raw mut options).cast::<u8>().copy_from(pointer.cast(), size.min(size_of::<T>())) };
    Ok(options)
}
