//! Reads files that may be absent, with errors that name them.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;

pub fn read_text(path: &Path) -> Result<Option<String>> {
    if_present(fs::read_to_string(path)).with_context(|| cannot_read(path))
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let parse = |text: String| serde_json::from_str(without_bom(&text)).with_context(|| cannot_read(path));
    read_text(path)?.map(parse).transpose()
}

/// Sorted, and empty if there is no such folder.
pub fn names(folder: &Path) -> Result<Vec<String>> {
    let list = || -> io::Result<Vec<String>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
    };
    let mut names = if_present(list()).with_context(|| cannot_read(folder))?.unwrap_or_default();
    names.sort();
    Ok(names)
}

/// True for a link too, even one that leads nowhere.
pub fn is_there(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        result => result.map(Some),
    }
}

fn cannot_read(path: &Path) -> String {
    format!("Cannot read {}", path.display())
}
