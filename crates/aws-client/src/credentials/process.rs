//! A profile's `credential_process`.

use std::process::Stdio;
use std::time::Duration;

use async_trait::async_trait;
use tokio::process::Command;
use tokio::time::timeout;

use super::{CredentialSource, Credentials, document};

/// Enough for a person to touch a key or answer a prompt.
const PATIENCE: Duration = Duration::from_secs(60);
const SHELL: [&str; 2] = if cfg!(windows) { ["cmd.exe", "/C"] } else { ["sh", "-c"] };

/// The command, and whatever it prints, may hold secrets. So no error quotes either.
pub(super) struct Process(pub String);

#[async_trait]
impl CredentialSource for Process {
    async fn load(&self) -> Result<Credentials, String> {
        self.run().await.map_err(|reason| format!("the profile's credential_process {reason}"))
    }
}

impl Process {
    async fn run(&self) -> Result<Credentials, String> {
        let [shell, flag] = SHELL;
        let running =
            Command::new(shell).args([flag, &self.0]).stdin(Stdio::inherit()).kill_on_drop(true).output();
        let late = |_| format!("did not end in {} seconds", PATIENCE.as_secs());
        let output = timeout(PATIENCE, running).await.map_err(late)?;
        let output = output.map_err(|error| format!("cannot start: {error}"))?;
        if !output.status.success() {
            return Err(format!("failed ({}). Run it by hand to see why", output.status));
        }
        let unusable = |reason| format!("printed no credentials: {reason}");
        let printed = document::parse(&output.stdout).map_err(unusable)?;
        if printed["Version"] != 1 && printed["version"] != 1 {
            return Err(unusable("its Version is not 1".to_owned()));
        }
        document::credentials(&printed).map_err(unusable)
    }
}
