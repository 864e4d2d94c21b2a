//! Structs that start with `struct_size`, so that they can grow.

use crate::plumbing::*;

/// Fills the caller's struct, of which `size` is his `sizeof`.
pub(super) unsafe fn init<T: Default>(pointer: *mut T, size: usize, name: &str) -> Outcome {
    if size < size_of::<T>() {
        let cause = format!("`{name}` takes {} bytes, and `size` is {size}", size_of::<T>());
        return Err(fail(NAVWISE_ERROR_BAD_ARGUMENT, cause));
    }
    output(pointer, name)?;
    Ok(NAVWISE_OK)
}

/// A copy of the caller's struct, if [`init`] filled it.
pub(super) unsafe fn read<T: Copy>(pointer: *const T, name: &str) -> Outcome<T> {
    let size = input(pointer.cast::<u32>(), name)?;
    if (size as usize) < size_of::<T>() {
        let cause = format!("`{name}` has the struct_size {size}: fill it with its init function");
        return Err(fail(NAVWISE_ERROR_BAD_ARGUMENT, cause));
    }
    input(pointer, name)
}
