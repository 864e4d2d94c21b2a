//! Carries `log` records to the host's callback.
//!
//! Lines wait in a queue until an export is about to return. So the callback runs with no lock held, and never on a
//! thread of ours, which a game's logger would not survive.

use std::ffi::CString;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use libc::{c_char, c_void};
use once_cell::sync::OnceCell;

/// Something failed.
pub const NAVWISE_LOG_ERROR: i32 = 1;
/// Something is wrong, but the library carries on.
pub const NAVWISE_LOG_WARNING: i32 = 2;
/// An ordinary event that belongs in a server's log.
pub const NAVWISE_LOG_INFO: i32 = 3;

/// Receives one line, valid during the call, on a thread that is calling Navwise. It may call Navwise itself.
pub type NavwiseLogCallback =
    Option<unsafe extern "C" fn(level: i32, message: *const c_char, user: *mut c_void)>;

/// Lines past this many between two calls are dropped.
const MAX_WAITING: usize = 256;

struct Sink {
    callback: NavwiseLogCallback,
    /// The host's pointer, never read here.
    user: usize,
    waiting: Vec<(i32, CString)>,
}

/// The game's thread may wait here for a writer's. Waiting on a `parking_lot` lock would leave it a thread-local
/// destructor, which keeps the library mapped after `dlclose`.
static SINK: Mutex<Sink> = Mutex::new(Sink { callback: None, user: 0, waiting: Vec::new() });
static ANY_WAITING: AtomicBool = AtomicBool::new(false);

fn lock() -> MutexGuard<'static, Sink> {
    SINK.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.level() <= log::Level::Info
    }

    fn log(&self, record: &log::Record<'_>) {
        // A name with a line break in it must not pass for a line of its own.
        let line = record.args().to_string().replace(char::is_control, " ");
        let mut sink = lock();
        if self.enabled(record.metadata()) && sink.callback.is_some() && sink.waiting.len() < MAX_WAITING {
            sink.waiting.push((record.level() as i32, CString::new(line).unwrap_or_default()));
            ANY_WAITING.store(true, Ordering::Release);
        }
    }

    fn flush(&self) {}
}

super::same_numbers! {
    NAVWISE_LOG_ERROR = log::Level::Error, NAVWISE_LOG_WARNING = log::Level::Warn, NAVWISE_LOG_INFO = log::Level::Info
}

pub(crate) fn set_callback(callback: NavwiseLogCallback, user: *mut c_void) {
    static INSTALLED: OnceCell<()> = OnceCell::new();
    // A Rust host that links us statically may have a logger already, which then gets our lines.
    INSTALLED
        .get_or_init(|| log::set_logger(&Logger).map_or((), |()| log::set_max_level(log::LevelFilter::Info)));
    *lock() = Sink { callback, user: user.expose_provenance(), waiting: Vec::new() };
}

#[inline]
pub(crate) fn deliver() {
    if ANY_WAITING.load(Ordering::Relaxed) && ANY_WAITING.swap(false, Ordering::Acquire) {
        deliver_waiting();
    }
}

#[cold]
fn deliver_waiting() {
    let mut sink = lock();
    let (callback, user, lines) = (sink.callback, sink.user, std::mem::take(&mut sink.waiting));
    drop(sink);
    let Some(callback) = callback else { return };
    for (level, line) in lines {
        // SAFETY: the host promised that the callback takes these arguments until it is replaced.
        unsafe { callback(level, line.as_ptr(), std::ptr::with_exposed_provenance_mut(user)) };
    }
}
