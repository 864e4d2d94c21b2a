//! Starts threads without registering a thread-local destructor on the caller's thread.
//!
//! `std::thread::spawn` registers a thread-local destructor on the thread that calls it. glibc then keeps the
//! library mapped after `dlclose`, and a reloaded extension would run the old code.

/// Runs `work`, which spawns a thread and returns at once, on a short-lived thread that takes that destructor with it.
#[cfg(unix)]
pub(crate) fn spawning<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

    type Job<'a> = &'a mut (dyn FnMut() + Send);

    extern "C" fn run(job: *mut libc::c_void) -> *mut libc::c_void {
        // SAFETY: `job` is the one below, whose owner does nothing but wait for this thread.
        unsafe { (*job.cast::<Job<'_>>())() };
        std::ptr::null_mut()
    }

    let (mut work, mut result) = (Some(work), None);
    let mut job: Job<'_> = &mut || result = work.take().map(|work| catch_unwind(AssertUnwindSafe(work)));
    let mut thread = std::mem::MaybeUninit::uninit();
    // SAFETY: the thread is joined before `job` ends, and a panic cannot leave the job.
    unsafe {
        if libc::pthread_create(thread.as_mut_ptr(), std::ptr::null(), run, (&raw mut job).cast()) == 0 {
            libc::pthread_join(thread.assume_init(), std::ptr::null_mut());
        } else {
            // If no thread can be started, `work` fails in the same way and reports it.
            job();
        }
    }
    result.expect("the job has run once").unwrap_or_else(|panic| resume_unwind(panic))
}

/// Windows unloads a library even if it has thread-local destructors.
#[cfg(not(unix))]
pub(crate) fn spawning<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    work()
}
