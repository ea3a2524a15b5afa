//! Reads a Terraform folder: its configuration, lock file and state.

pub(crate) mod configuration;
pub(crate) mod files;
pub(crate) mod lock;
mod module;
pub(crate) mod state;
pub(crate) mod syntax;
pub(crate) mod version;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cli::{self, Cli};
use lock::Lock;

pub struct Project {
    /// Absolute.
    pub(crate) folder: PathBuf,
    /// `.terraform`, or what `TF_DATA_DIR` names. Relative to the folder, unless it is absolute.
    pub(crate) data_dir: PathBuf,
    pub(crate) cli: Cli,
}

impl Project {
    /// `cli` is a program's name or path. Without it, the folder shows which CLI it uses.
    pub fn open(folder: &Path, cli: Option<&Path>) -> Result<Self> {
        let folder = folder.canonicalize().with_context(|| format!("Cannot open {}", folder.display()))?;
        ensure!(folder.is_dir(), "{} is not a folder.", folder.display());
        let cli = match cli {
            Some(program) => Cli::at(program)?,
            None => {
                let lock = files::read_text(&folder.join(lock::FILE))?.unwrap_or_default();
                Cli::guess(&lock, files::names(&folder)?.iter().any(|name| module::is_tofu_file(name)))
            }
        };
        let data_dir = cli::variable("TF_DATA_DIR").unwrap_or_else(|| ".terraform".into());
        Ok(Self { folder, data_dir, cli })
    }

    pub(crate) fn data(&self) -> PathBuf {
        self.folder.join(&self.data_dir)
    }

    /// None if there is no lock file.
    pub(crate) fn lock_text(&self) -> Result<Option<String>> {
        files::read_text(&self.folder.join(lock::FILE))
    }

    /// Empty if there is no lock file.
    pub(crate) fn lock(&self) -> Result<Lock> {
        Lock::parse(self.lock_text()?.unwrap_or_default())
    }
}
