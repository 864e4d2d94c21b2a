//! The panic guard that every export runs under.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use navwise_core::World;

use super::handles::{self, NavwiseWorld, Session};
use super::logging;
use super::status::*;

#[cold]
fn panicked(payload: &(dyn Any + Send)) -> Failure {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    let cause = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("unknown cause");
    log::error!("internal error: {cause}");
    fail(NAVWISE_ERROR_PANIC, format_args!("internal error, please report it: {cause}"))
}

/// Runs an export's body, then hands waiting log lines to the callback, by which time no lock is held.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Outcome) -> NavwiseStatus {
    finish(catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| Err(panicked(&*payload))))
}

fn finish(outcome: Outcome) -> NavwiseStatus {
    // First, since the callback may call in again and fail.
    logging::deliver();
    outcome.unwrap_or_else(|failure| {
        set_last_error(&failure.message);
        failure.status
    })
}

/// Runs an export's body with its world locked. A panic leaves that world poisoned.
#[inline]
pub(crate) fn with_session(world: NavwiseWorld, body: impl FnOnce(&mut Session) -> Outcome) -> NavwiseStatus {
    guard(|| {
        let shared = handles::find(world)?;
        let mut session = shared.lock();
        if std::mem::replace(&mut session.poisoned, true) {
            return Err(fail(
                NAVWISE_ERROR_POISONED,
                "this world had an internal error and can only be destroyed",
            ));
        }
        let outcome = body(&mut session);
        session.poisoned = false;
        outcome
    })
}

/// As [`with_session`], for a body that needs only the core's world.
#[inline]
pub(crate) fn with_world(world: NavwiseWorld, body: impl FnOnce(&mut World) -> Outcome) -> NavwiseStatus {
    with_session(world, |session| body(&mut session.world))
}
