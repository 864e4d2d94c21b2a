//! Status numbers, which never change, and the text of the last error.

use std::cell::UnsafeCell;

use navwise_core::Error;

/// 0 for done, above 0 for an ordinary outcome, below 0 for an error.
pub type NavwiseStatus = i32;

/// Done.
pub const NAVWISE_OK: NavwiseStatus = 0;
/// No area answers the question: none is near the point, none qualifies, or the route has no next area.
pub const NAVWISE_NO_AREA: NavwiseStatus = 1;
/// The area has no distance, because no route connects it.
pub const NAVWISE_UNREACHABLE: NavwiseStatus = 2;
/// There is no nest for this engineer.
pub const NAVWISE_NO_NEST: NavwiseStatus = 3;
/// There is no hatch.
pub const NAVWISE_NO_HATCH: NavwiseStatus = 4;
/// The path ends short of its goal.
pub const NAVWISE_PARTIAL: NavwiseStatus = 5;
/// There was nothing to do or to return. Each call says when this happens.
pub const NAVWISE_NOTHING: NavwiseStatus = 6;

/// A fault in Navwise. The world that it happened in is poisoned.
pub const NAVWISE_ERROR_PANIC: NavwiseStatus = -1;
/// An earlier call on this world failed with NAVWISE_ERROR_PANIC. It can only be destroyed.
pub const NAVWISE_ERROR_POISONED: NavwiseStatus = -2;
/// The handle is 0, was never issued, or is that of a destroyed world.
pub const NAVWISE_ERROR_BAD_HANDLE: NavwiseStatus = -3;
/// A pointer is NULL or misaligned.
pub const NAVWISE_ERROR_BAD_POINTER: NavwiseStatus = -4;
/// An argument is invalid: NaN, infinity, an unknown constant, key, bot or team.
pub const NAVWISE_ERROR_BAD_ARGUMENT: NavwiseStatus = -5;
/// The answer does not fit the buffer.
pub const NAVWISE_ERROR_SHORT_BUFFER: NavwiseStatus = -6;
/// The input exceeds one of the library's limits.
pub const NAVWISE_ERROR_LIMIT: NavwiseStatus = -7;
/// The bytes or areas given do not make a mesh.
pub const NAVWISE_ERROR_BAD_MESH: NavwiseStatus = -8;
/// A file of a kind or version that Navwise does not read, such as a Source 2 mesh.
pub const NAVWISE_ERROR_UNSUPPORTED: NavwiseStatus = -9;
/// A settings file that cannot be used.
pub const NAVWISE_ERROR_BAD_SETTINGS: NavwiseStatus = -10;
/// The call needs a mesh.
pub const NAVWISE_ERROR_NO_MESH: NavwiseStatus = -11;
/// The call needs a mesh with visibility.
pub const NAVWISE_ERROR_NO_VISIBILITY: NavwiseStatus = -12;
/// No area has this id.
pub const NAVWISE_ERROR_UNKNOWN_AREA: NavwiseStatus = -13;
/// No nest has this index.
pub const NAVWISE_ERROR_UNKNOWN_NEST: NavwiseStatus = -14;
/// The time given is earlier than the one before.
pub const NAVWISE_ERROR_TIME_BACKWARDS: NavwiseStatus = -15;
/// A file or folder cannot be written.
pub const NAVWISE_ERROR_IO: NavwiseStatus = -16;

/// An error on its way to the caller.
#[derive(Debug)]
pub(crate) struct Failure {
    pub(crate) status: NavwiseStatus,
    pub(crate) message: String,
}

/// What the body of an export returns.
pub(crate) type Outcome<T = NavwiseStatus> = Result<T, Failure>;

#[cold]
pub(crate) fn fail(status: NavwiseStatus, message: impl ToString) -> Failure {
    Failure { status, message: message.to_string() }
}

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Self {
        let status = match error {
            Error::BadMesh(_) => NAVWISE_ERROR_BAD_MESH,
            Error::Unsupported(_) => NAVWISE_ERROR_UNSUPPORTED,
            Error::Limit { .. } => NAVWISE_ERROR_LIMIT,
            Error::BadSettings { .. } => NAVWISE_ERROR_BAD_SETTINGS,
            Error::NoMesh => NAVWISE_ERROR_NO_MESH,
            Error::NoVisibility => NAVWISE_ERROR_NO_VISIBILITY,
            Error::UnknownArea(_) => NAVWISE_ERROR_UNKNOWN_AREA,
            Error::UnknownNest(_) => NAVWISE_ERROR_UNKNOWN_NEST,
            Error::TimeBackwards { .. } => NAVWISE_ERROR_TIME_BACKWARDS,
            _ => NAVWISE_ERROR_BAD_ARGUMENT,
        };
        fail(status, error)
    }
}

/// The status of a core call that returns no value.
pub(crate) fn done(result: Result<(), Error>) -> Outcome {
    result?;
    Ok(NAVWISE_OK)
}

/// Stores a value that may be missing, and gives the status to match.
pub(crate) fn found<T>(value: Option<T>, out: &mut T, missing: NavwiseStatus) -> Outcome {
    Ok(value.map_or(missing, |value| {
        *out = value;
        NAVWISE_OK
    }))
}

const ERROR_BYTES: usize = 1024;

thread_local! {
    /// Not a `String`: a thread-local with a destructor keeps the library mapped after `dlclose`, and a reload would
    /// then run the old code.
    static LAST_ERROR: UnsafeCell<[u8; ERROR_BYTES]> = const { UnsafeCell::new([0; ERROR_BYTES]) };
}

pub(crate) fn set_last_error(message: &str) {
    // SAFETY: only this thread reaches the array, and no other reference to it outlives a call.
    LAST_ERROR.with(|text| super::c_text::copy_text(message, unsafe { &mut *text.get() }));
}

pub(crate) fn last_error() -> *const libc::c_char {
    LAST_ERROR.with(|text| text.get().cast_const().cast())
}
