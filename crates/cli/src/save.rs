//! Every file that the program writes passes through here.
//!
//! A file is written under a temporary name in its folder and then renamed, so that a failure leaves neither
//! half a file nor a damaged earlier one. An input is never replaced.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::{Builder, NamedTempFile, TempPath};

const TEMPORARY_PREFIX: &str = ".navwise-";

/// Writes a file that does not exist yet.
pub(crate) fn create(path: &Path, bytes: &[u8]) -> Result<()> {
    create_with(path, |file| Ok(file.write_all(bytes)?))
}

/// As [`create`], for several files: all of them or none.
///
/// A file that already has its contents counts as written, so that a run that was killed does not block the next.
pub(crate) fn create_all<'a>(files: impl IntoIterator<Item = (&'a Path, &'a [u8])>) -> Result<()> {
    let is_written = |&(path, bytes): &(&Path, &[u8])| {
        path.metadata().is_ok_and(|file| file.is_file() && file.len() == bytes.len() as u64)
            && fs::read(path).is_ok_and(|present| present == bytes)
    };
    // Each of these removes its file again if a later one fails.
    let mut created = Vec::new();
    for (path, bytes) in files.into_iter().filter(|file| !is_written(file)) {
        create(path, bytes)?;
        created.push(TempPath::try_from_path(path)?);
    }
    created.iter_mut().for_each(|path| path.disable_cleanup(true));
    Ok(())
}

/// As [`create`], for contents that are too large to hold in memory.
pub(crate) fn create_with<T>(path: &Path, write: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
    ensure_absent(path)?;
    let saved = draft_for(path, write).and_then(|(draft, result)| {
        draft.persist_noclobber(path).map_err(|error| error.error)?;
        Ok(result)
    });
    saved.with_context(|| cannot_write(path))
}

/// Writes new files that belong together: all of them or none.
///
/// `write` is given a path like `main` in an empty folder. All that it makes there is moved beside `main`.
pub(crate) fn create_set<T>(main: &Path, write: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    ensure_absent(main)?;
    let save = || -> Result<T> {
        let name = main.file_name().context("this is not the name of a file")?;
        let drafts = Builder::new().prefix(TEMPORARY_PREFIX).tempdir_in(folder_of(main))?;
        let result = write(&drafts.path().join(name))?;
        let mut entries = drafts.path().read_dir()?.collect::<Result<Vec<_>, _>>()?;
        // The main file comes last, so that whoever finds it finds the others too.
        entries.sort_by_key(|entry| entry.file_name() == name);
        // Each of these removes its file again if a later one fails.
        let mut moved = Vec::new();
        for entry in entries {
            let path = main.with_file_name(entry.file_name());
            ensure_absent(&path)?;
            File::options().write(true).open(entry.path())?.sync_all()?;
            TempPath::try_from_path(entry.path())?.persist_noclobber(&path).map_err(|error| error.error)?;
            moved.push(TempPath::try_from_path(path)?);
        }
        moved.iter_mut().for_each(|path| path.disable_cleanup(true));
        Ok(result)
    };
    save().with_context(|| cannot_write(main))
}

/// Writes a file, in place of an earlier one only if that has one of `extensions` and is none of `inputs`.
///
/// A link is followed, and it is the file at its end that must pass both tests.
pub(crate) fn replace(path: &Path, bytes: &[u8], extensions: &[&str], inputs: &[PathBuf]) -> Result<()> {
    let Ok(existing) = path.metadata() else { return create(path, bytes) };
    if !existing.is_file() {
        // A pipe or a device, such as /dev/stdout, has no contents to lose and cannot be renamed onto.
        return fs::write(path, bytes).with_context(|| cannot_write(path));
    }
    let target = path.canonicalize().with_context(|| cannot_write(path))?;
    let shown = match path.is_symlink() {
        true => format!("{}, a link to {},", path.display(), target.display()),
        false => path.display().to_string(),
    };
    let is_input = inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == target));
    ensure!(!is_input, "{shown} is an input of this command, so it is left alone");
    let extension = target.extension().unwrap_or_default();
    ensure!(
        extensions.iter().any(|allowed| extension.eq_ignore_ascii_case(allowed)),
        "{shown} exists and is not an .{} file, so it is left alone",
        extensions.join(" or .")
    );
    ensure!(!existing.permissions().readonly(), "{shown} is read-only, so it is left alone");
    let save = || -> Result<()> {
        let (draft, ()) = draft_for(&target, |file| Ok(file.write_all(bytes)?))?;
        // Some file systems keep no permissions.
        let _ = draft.as_file().set_permissions(existing.permissions());
        draft.persist(&target).map_err(|error| error.error)?;
        Ok(())
    };
    save().with_context(|| cannot_write(path))
}

/// A finished temporary file in the folder of `path`.
fn draft_for<T>(path: &Path, write: impl FnOnce(&mut File) -> Result<T>) -> Result<(NamedTempFile, T)> {
    // The library's own files are private to their owner, and a page is often served by another account.
    let mut draft =
        Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder_of(path), |path| File::create_new(path))?;
    let result = write(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    Ok((draft, result))
}

/// Whether replacing this would lose anything.
pub(crate) fn has_contents(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}

/// Whether two paths name one file, which need not exist yet.
pub(crate) fn is_same(one: &Path, other: &Path) -> bool {
    let real = |path: &Path| {
        path.canonicalize()
            .ok()
            .or_else(|| Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?)))
    };
    real(one).is_some_and(|one| Some(one) == real(other))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn ensure_absent(path: &Path) -> Result<()> {
    ensure!(path.symlink_metadata().is_err(), "{} exists, so it is left alone", path.display());
    Ok(())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
