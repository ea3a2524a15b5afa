//! Terraform or OpenTofu: which one a folder uses, and how to run it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, bail, ensure};
use signal_hook::consts::SIGINT;

pub(crate) const TERRAFORM_HOST: &str = "registry.terraform.io";
pub(crate) const TOFU_HOST: &str = "registry.opentofu.org";
/// The registries that serve the peer.
pub(crate) const HOSTS: [&str; 2] = [TERRAFORM_HOST, TOFU_HOST];

/// Ctrl-C reaches the CLI too. Outliving the first one lets us remove our temporary folders.
static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let flag = Arc::new(AtomicBool::new(false));
    // If these fail, Ctrl-C only keeps its usual effect.
    let _ = signal_hook::flag::register_conditional_default(SIGINT, flag.clone());
    let _ = signal_hook::flag::register(SIGINT, flag.clone());
    flag
});

pub(crate) fn stop_if_interrupted() -> Result<()> {
    ensure!(!INTERRUPTED.load(Ordering::SeqCst), "Interrupted.");
    Ok(())
}

pub(crate) struct Cli {
    program: PathBuf,
    pub is_tofu: bool,
}

impl Cli {
    pub fn at(program: &Path) -> Result<Self> {
        let is_tofu = program.file_name().is_some_and(|name| name.to_string_lossy().contains("tofu"));
        // It runs in another folder than ours.
        let is_path = program.components().count() > 1;
        let program = if is_path { std::path::absolute(program)? } else { program.to_owned() };
        Ok(Self { program, is_tofu })
    }

    /// The CLI that wrote the lock file. Without one, the CLI that can read the files or is installed.
    pub fn guess(lock: &str, has_tofu_files: bool) -> Self {
        let clues = [
            ("\"tofu init\"", true),
            ("\"terraform init\"", false),
            (TOFU_HOST, true),
            (TERRAFORM_HOST, false),
        ];
        let is_tofu = match clues.iter().find(|(clue, _)| lock.contains(clue)) {
            Some((_, is_tofu)) => *is_tofu,
            None => has_tofu_files || (!is_on_path("terraform") && is_on_path("tofu")),
        };
        Self { program: name(is_tofu).into(), is_tofu }
    }

    pub fn name(&self) -> &'static str {
        name(self.is_tofu)
    }

    pub fn host(&self) -> &'static str {
        if self.is_tofu { TOFU_HOST } else { TERRAFORM_HOST }
    }

    pub fn command(&self, folder: &Path) -> Command {
        LazyLock::force(&INTERRUPTED);
        let mut command = Command::new(&self.program);
        command.current_dir(folder).stdin(Stdio::null());
        command.env("TF_INPUT", "0").env("CHECKPOINT_DISABLE", "1");
        // Its flags would go to every subcommand, and most of ours take none.
        command.env_remove("TF_CLI_ARGS");
        command
    }

    pub fn cannot_run(&self) -> String {
        format!("Cannot run {}. Put it on the PATH, or name it with --cli", self.program.display())
    }

    /// What the command printed. If it fails, the error is the CLI's own.
    pub fn output(&self, command: &mut Command) -> Result<Vec<u8>> {
        let output = command.output().with_context(|| self.cannot_run())?;
        stop_if_interrupted()?;
        if !output.status.success() {
            bail!("{} failed ({}): {}", self.name(), output.status, unframed(&output.stderr));
        }
        Ok(output.stdout)
    }
}

/// The CLI's message on one line, without its colours and its frame.
pub(crate) fn unframed(message: &[u8]) -> String {
    let plain = anstream::adapter::strip_str(&String::from_utf8_lossy(message)).to_string();
    plain.replace(['╷', '│', '╵'], " ").split_whitespace().collect::<Vec<_>>().join(" ")
}

fn name(is_tofu: bool) -> &'static str {
    if is_tofu { "tofu" } else { "terraform" }
}

fn is_on_path(program: &str) -> bool {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join(program).is_file())
}

/// A variable that is set and not empty, which is how the CLIs read theirs.
pub(crate) fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}
