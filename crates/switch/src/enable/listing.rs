//! Lets `init` find the locked version when no registry or mirror lists it.
//!
//! The CLI takes `terraform.d/plugins` for a mirror. The listing there is an empty package for a
//! platform that does not exist, so nothing can be installed from it, least of all into a shared plugin cache.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::disk;
use super::package::Slot;
use crate::project::lock::Entry;

const MIRROR: &str = "terraform.d/plugins";
const PLATFORM: &str = "tfaws_enabled";

/// Relative to the folder.
pub fn path(entry: &Entry) -> PathBuf {
    Slot::under(Path::new(MIRROR), entry).path.join(PLATFORM)
}

pub fn find(folder: &Path) -> Result<Vec<PathBuf>> {
    let slots = Slot::all_under(&folder.join(MIRROR))?;
    Ok(slots.iter().map(|slot| slot.path.join(PLATFORM)).filter(|path| path.is_dir()).collect())
}

/// A folder that git does not see, with everything in it.
pub fn make_ignored(folder: &Path) -> Result<()> {
    disk::make_folders(folder)?;
    disk::write(&folder.join(".gitignore"), b"*\n", None)
}
