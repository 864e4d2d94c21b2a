//! Calls that concern the library as a whole.

use libc::{c_char, c_void};

use crate::plumbing::logging::{self, NavwiseLogCallback};
use crate::plumbing::*;

/// The library's version, such as "0.1.0". The text is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Why this thread's last failed call failed. The text stays until the thread's next error.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_last_error() -> *const c_char {
    last_error()
}

/// Sends the library's log to `callback`, which is passed `user` with each line. NULL, the default, discards the log.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_log_set_callback(
    callback: NavwiseLogCallback,
    user: *mut c_void,
) -> NavwiseStatus {
    guard(|| {
        logging::set_callback(callback, user);
        Ok(NAVWISE_OK)
    })
}

/// Destroys all worlds, waits for files to be written, ends the library's threads and forgets the log callback.
///
/// Call it before unloading the library, with no other call running. The library can be used again afterwards.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_shutdown() -> NavwiseStatus {
    guard(|| {
        handles::destroy_all();
        crate::observe::shutdown();
        crate::watch::shutdown();
        logging::deliver();
        logging::set_callback(None, std::ptr::null_mut());
        Ok(NAVWISE_OK)
    })
}
