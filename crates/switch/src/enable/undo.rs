//! Takes back whatever part of `enable` was done, and keeps what has happened to the folder since.

use anyhow::Result;

use super::package::Slot;
use super::record::Record;
use super::{disk, listing};
use crate::Project;
use crate::project::lock;

/// Returns whether there was anything to undo. The record goes last, so that this too can be interrupted.
pub fn undo(project: &Project) -> Result<bool> {
    let folder = &project.folder;
    let record = Record::read(folder)?;
    // A lock file that cannot be read stops us before anything has changed.
    let lock_text = record.as_ref().map(|record| restored_lock(project, record)).transpose()?;

    let data = folder.join(record.as_ref().map_or(&project.data_dir, |record| &record.data_dir));
    let mut slots = Slot::all_under(&data.join("providers"))?;
    slots.retain(Slot::has_traces);
    slots.iter().try_for_each(Slot::restore)?;
    listing::find(folder)?.iter().try_for_each(|listing| disk::remove(listing))?;

    let lock_file = folder.join(lock::FILE);
    disk::remove(&disk::draft(&lock_file))?;
    match lock_text {
        Some(text) if text == project.lock_text()? => {}
        Some(Some(text)) => disk::replace(&lock_file, &text)?,
        Some(None) => disk::remove(&lock_file)?,
        None => {}
    }

    // In reverse order, each folder comes before its parent.
    for made in record.iter().flat_map(|record| record.made_folders.iter().rev()) {
        disk::remove_if_empty(&folder.join(made))?;
    }
    Record::remove(folder)?;
    Ok(record.is_some() || !slots.is_empty())
}

/// None for no file.
fn restored_lock(project: &Project, record: &Record) -> Result<Option<String>> {
    let Some(text) = project.lock_text()? else { return Ok(None) };
    if text == record.lock_after {
        return Ok(record.lock_before.clone());
    }
    // Someone had committed the checksum, and may be using it.
    if record.lock_before.as_ref().is_some_and(|before| before.contains(&format!("{:?}", record.hash))) {
        return Ok(Some(text));
    }
    let lock = lock::Lock::parse(text)?.without_hash(&record.hash)?;
    let is_wanted = record.lock_before.is_some() || lock.has_other_providers || !lock.entries.is_empty();
    Ok(is_wanted.then_some(lock.text))
}
