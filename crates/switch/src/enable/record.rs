//! What `enable` notes down before it changes anything. Every later release must read every earlier format.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{disk, listing};
use crate::project::files;

const FOLDER: &str = ".tfaws";
const FILE: &str = ".tfaws/enabled.json";
pub const FORMAT: u64 = 1;

/// docs/switching.md describes the fields.
#[derive(Serialize, Deserialize)]
pub struct Record {
    pub format: u64,
    pub data_dir: PathBuf,
    pub hash: String,
    pub lock_before: Option<String>,
    pub lock_after: String,
    pub made_folders: Vec<PathBuf>,
}

impl Record {
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let damaged = || format!("{FILE} is damaged. Delete it, and run the command again");
        let Some(json) = files::read_json::<serde_json::Value>(&folder.join(FILE)).with_context(damaged)?
        else {
            return Ok(None);
        };
        let format = json["format"].as_u64().with_context(damaged)?;
        ensure!(
            format <= FORMAT,
            "A later release of tfaws wrote {FILE}, in format {format}. Use that release."
        );
        Ok(Some(Self::deserialize(json).with_context(damaged)?))
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        listing::make_ignored(&folder.join(FOLDER))?;
        disk::replace(&folder.join(FILE), &serde_json::to_string_pretty(self)?)
    }

    /// Leaves anything that someone else has put in our folder.
    pub fn remove(folder: &Path) -> Result<()> {
        let file = folder.join(FILE);
        disk::remove(&disk::draft(&file))?;
        disk::remove(&file)?;
        disk::remove(&folder.join(FOLDER).join(".gitignore"))?;
        disk::remove_if_empty(&folder.join(FOLDER))
    }
}
