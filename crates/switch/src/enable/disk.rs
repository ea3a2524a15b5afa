//! Every change that `enable` and `disable` make. Each is atomic, or safe to find half done.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::project::files::{is_there, names};

#[cfg(test)]
thread_local! {
    /// How many more changes happen before a test's simulated crash.
    pub static CHANGES_LEFT: std::cell::Cell<usize> = const { std::cell::Cell::new(usize::MAX) };
}

fn change(verb: &str, path: &Path, make: impl FnOnce() -> io::Result<()>) -> Result<()> {
    #[cfg(test)]
    CHANGES_LEFT.set(CHANGES_LEFT.get().checked_sub(1).context("crashed")?);
    make().with_context(|| format!("Cannot {verb} {}", path.display()))
}

pub fn make_folders(path: &Path) -> Result<()> {
    change("create", path, || fs::create_dir_all(path))
}

/// Not atomic: for a file that nothing reads until a later step.
pub fn write(path: &Path, content: &[u8], mode: Option<u32>) -> Result<()> {
    change("write", path, || {
        let mut file = File::create(path)?;
        file.write_all(content)?;
        if let Some(mode) = mode {
            file.set_permissions(fs::Permissions::from_mode(mode))?;
        }
        // The crash tests write thousands of files, and cut no power.
        if cfg!(test) { Ok(()) } else { file.sync_all() }
    })
}

/// Keeps the file's permissions. If `path` is a link, it stays one.
pub fn replace(path: &Path, content: &str) -> Result<()> {
    let mode = path.metadata().ok().map(|found| found.permissions().mode());
    remove(&draft(path))?;
    write(&draft(path), content.as_bytes(), mode)?;
    rename(&draft(path), &target(path))
}

/// What an interrupted [`replace`] leaves behind.
pub fn draft(path: &Path) -> PathBuf {
    target(path).with_added_extension("tfaws-draft")
}

fn target(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

pub fn rename(from: &Path, to: &Path) -> Result<()> {
    change("move", from, || fs::rename(from, to))
}

/// Never follows a link.
pub fn remove(path: &Path) -> Result<()> {
    match path.symlink_metadata() {
        Ok(found) if found.is_dir() => change("remove", path, || fs::remove_dir_all(path)),
        Ok(_) => change("remove", path, || fs::remove_file(path)),
        Err(_) => Ok(()),
    }
}

pub fn remove_if_empty(folder: &Path) -> Result<()> {
    if folder.is_dir() && !folder.is_symlink() && names(folder)?.is_empty() {
        change("remove", folder, || fs::remove_dir(folder))?;
    }
    Ok(())
}

/// The folders that [`make_folders`] would create for `base.join(path)`, named as `path` is.
pub fn missing_folders(base: &Path, path: &Path) -> Vec<PathBuf> {
    path.ancestors().take_while(|folder| !is_there(&base.join(folder))).map(Path::to_owned).collect()
}
