//! Checks a caller's pointers and turns them into values and references.
//!
//! Each function requires that a pointer which is not null is valid for its count until the export returns. An export
//! works in this order:
//!
//! 1. It reads its inputs, because a caller may pass one variable as both an input and an output.
//! 2. It takes its outputs, so that a bad pointer is refused before anything has changed.
//! 3. It calls the world.
//! 4. It names its outputs to [`ClearOutputs`], which covers the errors that come before step 2.
#![deny(unsafe_op_in_unsafe_fn)]

use std::borrow::Cow;
use std::mem::MaybeUninit;
use std::path::PathBuf;

use libc::c_char;

use super::c_text::terminated;
use super::status::*;

/// Longer than any name, key or path.
const STRING_BYTES: usize = 4096;

pub(super) fn check<T>(pointer: *const T, count: usize, name: &str) -> Outcome<()> {
    let fault = match () {
        _ if pointer.is_null() => "is NULL",
        _ if !pointer.is_aligned() => "is misaligned",
        _ if count > isize::MAX as usize / size_of::<T>() => "comes with an impossible count",
        _ => return Ok(()),
    };
    Err(fail(NAVWISE_ERROR_BAD_POINTER, format_args!("`{name}` {fault}")))
}

/// A copy of one value.
pub(crate) unsafe fn input<T: Copy>(pointer: *const T, name: &str) -> Outcome<T> {
    check(pointer, 1, name)?;
    // SAFETY: checked above, and valid by the module's contract.
    Ok(unsafe { pointer.read() })
}

/// An array, which may be null if it is empty.
pub(crate) unsafe fn items<'a, T>(pointer: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check(pointer, count, name)?;
    // SAFETY: checked above, and valid by the module's contract.
    Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
}

/// The bytes of a file.
pub(crate) unsafe fn bytes<'a>(pointer: *const libc::c_void, length: usize) -> Outcome<&'a [u8]> {
    // SAFETY: the same contract.
    unsafe { items(pointer.cast(), length, "bytes") }
}

/// The bytes of a C string, without its NUL.
unsafe fn string_bytes<'a>(pointer: *const c_char, name: &str) -> Outcome<&'a [u8]> {
    check(pointer, 1, name)?;
    // SAFETY: checked above; the string is valid up to its NUL, past which nothing is read.
    let text = unsafe { items(pointer.cast::<u8>(), libc::strnlen(pointer, STRING_BYTES + 1), name)? };
    if text.len() > STRING_BYTES {
        return Err(fail(NAVWISE_ERROR_LIMIT, format_args!("`{name}` is longer than {STRING_BYTES} bytes")));
    }
    Ok(text)
}

/// A C string. Bytes that are not UTF-8 are read as Windows-1252, as in files.
pub(crate) unsafe fn string<'a>(pointer: *const c_char, name: &str) -> Outcome<Cow<'a, str>> {
    // SAFETY: the same contract.
    let text = unsafe { string_bytes(pointer, name)? };
    Ok(navwise_core::text::decode(text).unwrap_or_else(|_| String::from_utf8_lossy(text)))
}

/// A path, byte for byte.
#[cfg(unix)]
pub(crate) unsafe fn path_as_given(pointer: *const c_char, name: &str) -> Outcome<PathBuf> {
    use std::os::unix::ffi::OsStrExt;
    // SAFETY: the same contract.
    Ok(std::ffi::OsStr::from_bytes(unsafe { string_bytes(pointer, name)? }).into())
}

/// A path. Windows names its files by text, not by bytes.
#[cfg(not(unix))]
pub(crate) unsafe fn path_as_given(pointer: *const c_char, name: &str) -> Outcome<PathBuf> {
    // SAFETY: the same contract.
    Ok(unsafe { string(pointer, name)? }.into_owned().into())
}

/// Applies `read` to a pointer that may be null.
pub(crate) fn optional<T, R>(pointer: *const T, read: impl FnOnce() -> Outcome<R>) -> Outcome<Option<R>> {
    (!pointer.is_null()).then(read).transpose()
}

/// One output, set to its default.
pub(crate) unsafe fn output<'a, T: Default>(pointer: *mut T, name: &str) -> Outcome<&'a mut T> {
    check(pointer, 1, name)?;
    // SAFETY: checked above, valid by the module's contract, and initialised before the reference is made.
    unsafe {
        pointer.write(T::default());
        Ok(&mut *pointer)
    }
}

/// Clears an export's outputs if it failed. A bad handle or input fails before the outputs are taken.
///
/// A short buffer clears nothing, because the outputs then tell the caller how much room is needed.
pub(crate) trait ClearOutputs {
    /// Zeroes a single output, or the `needed` of a list. A null or misaligned pointer is left alone.
    unsafe fn zero_on_error<T: Default>(self, pointer: *mut T) -> Self;
    /// Empties a text and zeroes its `needed`.
    unsafe fn empty_on_error(self, out: *mut c_char, capacity: usize, needed: *mut usize) -> Self;
}

impl ClearOutputs for NavwiseStatus {
    #[inline]
    unsafe fn zero_on_error<T: Default>(self, pointer: *mut T) -> Self {
        if self < 0 && self != NAVWISE_ERROR_SHORT_BUFFER && !pointer.is_null() && pointer.is_aligned() {
            // SAFETY: checked above, and valid by the module's contract.
            unsafe { pointer.write(T::default()) };
        }
        self
    }

    unsafe fn empty_on_error(self, out: *mut c_char, capacity: usize, needed: *mut usize) -> Self {
        let first = if (1..=isize::MAX as usize).contains(&capacity) { out } else { std::ptr::null_mut() };
        // SAFETY: the same contract.
        unsafe { self.zero_on_error(first).zero_on_error(needed) }
    }
}

/// A caller's `(out, capacity, needed)`.
pub(crate) struct List<'a, T> {
    /// `None` when the caller asks only for the count.
    room: Option<&'a mut [MaybeUninit<T>]>,
    needed: Option<&'a mut usize>,
}

impl<T> List<'_, T> {
    pub(crate) unsafe fn new(out: *mut T, capacity: usize, needed: *mut usize) -> Outcome<Self> {
        // SAFETY: the same contract.
        let needed = optional(needed, || unsafe { output(needed, "needed") })?;
        if out.is_null() && capacity == 0 && needed.is_some() {
            return Ok(Self { room: None, needed });
        }
        check(out, capacity, "out")?;
        // SAFETY: checked above, and valid by the module's contract.
        Ok(Self { room: Some(unsafe { std::slice::from_raw_parts_mut(out.cast(), capacity) }), needed })
    }

    /// Writes what fits.
    pub(crate) fn fill(mut self, values: impl IntoIterator<Item = T>) -> Outcome {
        let room = self.room.as_deref_mut().unwrap_or_default();
        let mut count = 0;
        for value in values {
            if let Some(slot) = room.get_mut(count) {
                slot.write(value);
            }
            count += 1;
        }
        self.report(count)
    }

    /// As [`Self::fill`], in one copy.
    pub(crate) fn copy_from(mut self, values: &[T]) -> Outcome
    where
        T: Copy,
    {
        let room = self.room.as_deref_mut().unwrap_or_default();
        room.iter_mut().zip(values).for_each(|(slot, &value)| *slot = MaybeUninit::new(value));
        self.report(values.len())
    }

    fn report(self, count: usize) -> Outcome {
        self.needed.into_iter().for_each(|needed| *needed = count);
        match self.room.map(|room| room.len()).filter(|&capacity| capacity < count) {
            Some(capacity) => Err(fail(
                NAVWISE_ERROR_SHORT_BUFFER,
                format_args!("the buffer holds {capacity}, and {count} are needed"),
            )),
            None => Ok(NAVWISE_OK),
        }
    }
}

/// A caller's `(out, capacity, needed)` for text.
pub(crate) struct Text<'a>(List<'a, c_char>);

impl Text<'_> {
    pub(crate) unsafe fn new(out: *mut c_char, capacity: usize, needed: *mut usize) -> Outcome<Self> {
        // SAFETY: the same contract.
        let mut text = Self(unsafe { List::new(out, capacity, needed)? });
        text.write("");
        Ok(text)
    }

    /// Writes the whole characters that fit, and a NUL.
    pub(crate) fn fill(mut self, text: &str) -> Outcome {
        self.write(text);
        self.0.report(text.len() + 1)
    }

    fn write(&mut self, text: &str) {
        let room = self.0.room.as_deref_mut().unwrap_or_default();
        let bytes = terminated(text, room.len());
        room.iter_mut().zip(bytes).for_each(|(slot, byte)| *slot = MaybeUninit::new(byte as c_char));
    }
}
