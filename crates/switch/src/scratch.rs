//! Asks the CLI about the peer in a temporary folder, with the user's own registries, mirrors and cache.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::enable::listing;
use crate::enable::package::{self, Slot};
use crate::project::lock::{self, Entry, Lock};
use crate::report::announce;
use crate::{Project, cli};

pub struct Scratch {
    folder: TempDir,
    /// As the CLI locked it.
    pub entry: Entry,
}

impl Scratch {
    /// Installs the peer. If `entry` has hashes, the CLI verifies it against them.
    pub fn with_peer(project: &Project, entry: &Entry) -> Result<Self> {
        announce(format_args!("Fetching hashicorp/aws {} with {} init", entry.version, project.cli.name()));
        Self::init(project, tempfile::tempdir()?, entry)
    }

    /// `init` looks a version up even when it is installed. A stand-in package saves the download.
    pub fn look_up(project: &Project, entry: &Entry) -> Result<()> {
        let folder = tempfile::tempdir()?;
        let package = Slot::of(&folder.path().join(".terraform"), entry).package();
        fs::create_dir_all(&package)?;
        fs::write(package.join(package::PROGRAM), "")?;
        Self::init(project, folder, &Entry::new(entry.host, &entry.version, vec![package::hash(b"")]))?;
        Ok(())
    }

    pub fn package(&self) -> PathBuf {
        Slot::of(&self.folder.path().join(".terraform"), &self.entry).package()
    }

    fn init(project: &Project, folder: TempDir, entry: &Entry) -> Result<Self> {
        let path = folder.path();
        let aws = serde_json::json!({ "source": lock::address(entry.host), "version": entry.version });
        let configuration = serde_json::json!({ "terraform": { "required_providers": { "aws": aws } } });
        fs::write(path.join("main.tf.json"), configuration.to_string())?;
        if !entry.hashes.is_empty() {
            fs::write(path.join(lock::FILE), entry.render())?;
        }
        // The folder may hold a mirror of its own. Our listing in it would hide the registry.
        if listing::find(&project.folder)?.is_empty() {
            symlink(project.folder.join("terraform.d"), path.join("terraform.d"))?;
        }

        let mut command = project.cli.command(path);
        command.args(["init", "-no-color"]);
        for name in ["TF_DATA_DIR", "TF_WORKSPACE", "TF_CLI_ARGS_init", "TF_REATTACH_PROVIDERS"] {
            command.env_remove(name);
        }
        for name in ["TF_CLI_CONFIG_FILE", "TERRAFORM_CONFIG", "TF_PLUGIN_CACHE_DIR"] {
            command.envs(cli::variable(name).map(|relative| (name, project.folder.join(relative))));
        }
        project.cli.output(&mut command)?;

        let locked = Lock::parse(fs::read_to_string(path.join(lock::FILE))?)?.entries.pop();
        Ok(Self { entry: locked.context("init did not lock hashicorp/aws")?, folder })
    }
}
