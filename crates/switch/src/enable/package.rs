//! Puts tfaws where `init` installs the peer, and takes it out again.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use super::disk;
use crate::cli::HOSTS;
use crate::project::files::{is_there, names};
use crate::project::lock::{self, Entry};

/// The CLI runs the first program in a package. If `init` ever unpacks the peer's `_v6…` beside this, it wins.
pub const PROGRAM: &str = "terraform-provider-aws_with_tfaws";

/// The lock file's checksum of a package that holds only [`PROGRAM`].
pub fn hash(program: &[u8]) -> String {
    let digest = hex::encode(Sha256::digest(program));
    format!("h1:{}", BASE64_STANDARD.encode(Sha256::digest(format!("{digest}  {PROGRAM}\n"))))
}

/// The folder for one version of the peer, under a data folder or a mirror.
pub struct Slot {
    pub path: PathBuf,
}

impl Slot {
    pub fn of(data: &Path, entry: &Entry) -> Self {
        Self::under(&data.join("providers"), entry)
    }

    pub fn under(root: &Path, entry: &Entry) -> Self {
        Self { path: root.join(lock::address(entry.host)).join(&entry.version) }
    }

    pub fn all_under(root: &Path) -> Result<Vec<Self>> {
        let mut slots = Vec::new();
        for provider in HOSTS.map(|host| root.join(lock::address(host))) {
            slots.extend(names(&provider)?.iter().map(|version| Self { path: provider.join(version) }));
        }
        Ok(slots)
    }

    /// What the CLI runs. With a plugin cache, `init` makes it a link into the cache.
    pub fn package(&self) -> PathBuf {
        let os = if OS == "macos" { "darwin" } else { OS };
        let arch = match ARCH {
            "x86_64" => "amd64",
            "aarch64" => "arm64",
            other => other,
        };
        self.path.join(format!("{os}_{arch}"))
    }

    /// The CLI skips this name and the next, since neither reads as a platform.
    fn set_aside(&self) -> PathBuf {
        self.path.join("tfaws-peer")
    }

    fn staging(&self) -> PathBuf {
        self.path.join("tfaws-staging")
    }

    fn holds_tfaws(&self) -> bool {
        !self.package().is_symlink() && is_there(&self.package().join(PROGRAM))
    }

    pub fn runs_tfaws(&self) -> bool {
        self.holds_tfaws() && names(&self.package()).is_ok_and(|names| names.len() == 1)
    }

    /// The peer's package, whether or not the folder is enabled.
    pub fn peer(&self) -> Option<PathBuf> {
        let is_peer = |package: &PathBuf| package.is_dir() && !is_there(&package.join(PROGRAM));
        [self.package(), self.set_aside()].into_iter().find(is_peer)
    }

    /// Through a link, tfaws could land in a cache or in another project.
    pub fn refuse_links(&self, data: &Path) -> Result<()> {
        let mut inside = self.path.ancestors().take_while(|folder| folder.starts_with(data));
        if let Some(link) = inside.find(|folder| folder.is_symlink()) {
            bail!(
                "{} is a link, so other projects may share what is installed there. \
                 Remove the link, and run init again.",
                link.display()
            );
        }
        Ok(())
    }

    /// A copy, so that the checksum holds when tfaws itself is upgraded or moved.
    pub fn install(&self, program: &[u8]) -> Result<()> {
        disk::make_folders(&self.staging())?;
        disk::write(&self.staging().join(PROGRAM), program, Some(0o755))?;
        if is_there(&self.package()) {
            disk::rename(&self.package(), &self.set_aside())?;
        }
        disk::rename(&self.staging(), &self.package())
    }

    pub fn has_traces(&self) -> bool {
        self.holds_tfaws() || is_there(&self.set_aside()) || is_there(&self.staging())
    }

    pub fn restore(&self) -> Result<()> {
        disk::remove(&self.staging())?;
        if self.holds_tfaws() {
            disk::rename(&self.package(), &self.staging())?;
            disk::remove(&self.staging())?;
        }
        if is_there(&self.package()) {
            // `init` has installed the peer again.
            disk::remove(&self.set_aside())?;
        } else if is_there(&self.set_aside()) {
            disk::rename(&self.set_aside(), &self.package())?;
        }
        Ok(())
    }
}
