//! Settings: a file, the map and mission that select its sections, and values given one by one.

use libc::{c_char, c_void};
use navwise_core::text::bare_name;
use navwise_core::{Error, SettingsFile};

use crate::plumbing::*;

/// The inputs from which a world's settings are resolved.
#[derive(Clone, Default)]
pub(crate) struct Sources {
    file: SettingsFile,
    pub(crate) map: String,
    pub(crate) mission: String,
    input: Vec<(String, String)>,
}

/// Applies `edit` to a copy of the sources, and keeps it only if the world takes the result.
fn change(session: &mut Session, edit: impl FnOnce(&mut Sources)) -> Outcome {
    let mut sources = session.settings.clone();
    edit(&mut sources);
    let input: Vec<(&str, &str)> = sources.input.iter().map(|(key, value)| (&**key, &**value)).collect();
    session.world.set_settings(sources.file.resolve(&sources.map, &sources.mission, &input)?)?;
    session.world.prepare_paths();
    session.observe.set_names(&sources.map, &sources.mission);
    session.settings = sources;
    Ok(NAVWISE_OK)
}

/// Lets tests check the panic guard in the very binaries that are released, through the extension too. In a release
/// build the key is an unknown setting like any other unless the process has `NAVWISE_TEST_PANIC` in its environment.
fn panic_if_under_test(key: &str) {
    if key == "debug_panic" && (cfg!(debug_assertions) || std::env::var_os("NAVWISE_TEST_PANIC").is_some()) {
        panic!("forced by the debug_panic key");
    }
}

/// Reads a settings file's bytes and replaces the previous file. `name` is used in the error's text.
///
/// A misspelt key or a bad value is NAVWISE_ERROR_BAD_SETTINGS, with its line, and the previous settings stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_settings_load(
    world: NavwiseWorld,
    name: *const c_char,
    data: *const c_void,
    length: usize,
) -> NavwiseStatus {
    with_session(world, |session| {
        let name = string(name, "name")?;
        let file = SettingsFile::parse(bytes(data, length)?).map_err(|error| in_file(&name, error))?;
        if file == SettingsFile::default() {
            log::warn!("{name} holds no settings, so the defaults apply");
        }
        change(session, |sources| sources.file = file)
    })
}

/// Names the map and the mission whose sections apply. Each may be a name or a path, or "" for none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_settings_select(
    world: NavwiseWorld,
    map: *const c_char,
    mission: *const c_char,
) -> NavwiseStatus {
    with_session(world, |session| {
        let names = (string(map, "map")?.into_owned(), string(mission, "mission")?.into_owned());
        change(session, |sources| (sources.map, sources.mission) = names)
    })
}

/// Gives the name that a map or a mission has in settings sections, journals and replays: `mvm_decoy` for
/// `workshop/mvm_decoy.ugc123` or `maps/mvm_decoy.bsp`.
///
/// - `path`: a name or a path.
/// - `out`, `capacity`, `needed` (out): the name, without folders, workshop number or extension.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_bare_name(
    path: *const c_char,
    out: *mut c_char,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    guard(|| {
        // A copy, since a caller may pass one buffer as both `path` and `out`.
        let name = bare_name(&*string(path, "path")?).to_owned();
        Text::new(out, capacity, needed)?.fill(&name)
    })
    .empty_on_error(out, capacity, needed)
}

/// Sets one setting from text, or removes the override if `value` is NULL. The value overrides the file's defaults and
/// map sections, but not its mission sections.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_settings_set(
    world: NavwiseWorld,
    key: *const c_char,
    value: *const c_char,
) -> NavwiseStatus {
    with_session(world, |session| {
        let (key, value) = (string(key, "key")?, optional(value, || string(value, "value"))?);
        panic_if_under_test(&key);
        session.world.settings().get(&key)?;
        change(session, |sources| {
            sources.input.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(&key));
            sources.input.extend(value.map(|value| (key.into_owned(), value.into_owned())));
        })
    })
}

/// Gives the current value of one setting, as text.
///
/// - `key`: the setting's name. Case is ignored.
/// - `out`, `capacity`, `needed` (out): the value, as a settings file would give it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_settings_get(
    world: NavwiseWorld,
    key: *const c_char,
    out: *mut c_char,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        let value = world.settings().get(&string(key, "key")?);
        Text::new(out, capacity, needed)?.fill(&value?)
    })
    .empty_on_error(out, capacity, needed)
}

/// An error with the file's name before it.
pub(crate) fn in_file(name: &str, error: Error) -> Failure {
    let failure = Failure::from(error);
    fail(failure.status, format_args!("{name}: {}", failure.message))
}
