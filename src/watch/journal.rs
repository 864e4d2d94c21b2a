//! The journal. One thread writes for all worlds, so that a map change never waits for the disk.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::UNIX_EPOCH;

use libc::c_char;
use navwise_core::watch::Incident;
use navwise_store::journal::{Entry, JournalWriter, Note, file_name};

use crate::plumbing::threads::spawning;
use crate::plumbing::*;

static WRITER: Mutex<Option<JournalWriter>> = Mutex::new(None);

fn writer() -> MutexGuard<'static, Option<JournalWriter>> {
    WRITER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits for what is queued.
pub(crate) fn shutdown() {
    let writer = writer().take();
    writer.map(JournalWriter::finish);
}

/// The file that the world's incidents go to, if any.
fn path(session: &Session) -> Option<PathBuf> {
    let folder = session.watch.journal_folder.as_ref().filter(|_| session.world.settings().watch.journal);
    Some(folder?.join(file_name(&session.settings.map)))
}

/// Queues an incident. It is stamped by the system's clock, which no answer depends on.
pub(super) fn note(session: &Session, incident: Incident) {
    let Some(path) = path(session) else { return };
    let mut writer = writer();
    if writer.is_none() {
        let started = spawning(JournalWriter::start);
        *writer = started.inspect_err(|cause| log::warn!("the journal has no thread: {cause}")).ok();
    }
    let time = UNIX_EPOCH.elapsed().ok().map(|time| time.as_secs());
    let entry = Entry { incident, mission: session.settings.mission.clone(), time };
    let limit_bytes = u64::from(session.world.settings().watch.journal_mib) << 20;
    if let Some(writer) = &*writer {
        writer.write(Note { path, limit_bytes, entry });
    }
}

/// Sets the folder for journals. "", the default, writes none. While the setting `journal` is on, what the
/// watch records is added to the file of the map given to navwise_settings_select.
///
/// Only navwise_shutdown waits for the disk: an unwritable folder shows in the log and in navwise_journal_explain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_journal_set_folder(
    world: NavwiseWorld,
    folder: *const c_char,
) -> NavwiseStatus {
    with_session(world, |session| {
        let folder = path_as_given(folder, "folder")?;
        session.watch.journal_folder = Some(folder).filter(|folder| !folder.as_os_str().is_empty());
        Ok(NAVWISE_OK)
    })
}

/// Gives one line of status: the file being written, the entries written and lost by all journals since the library was
/// loaded, and any problem.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_journal_explain(
    world: NavwiseWorld,
    out: *mut c_char,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_session(world, |session| {
        let status = writer().as_ref().map(JournalWriter::status).unwrap_or_default();
        let problem = status.problem.map(|problem| format!(". Problem: {problem}")).unwrap_or_default();
        let text = path(session).map_or("off".into(), |path| {
            format!(
                "{}; entries written: {}, lost: {}{problem}",
                path.display(),
                status.written,
                status.dropped
            )
        });
        Text::new(out, capacity, needed)?.fill(&text)
    })
    .empty_on_error(out, capacity, needed)
}
