//! Runs one plan that takes no lock and writes nothing, and shows its progress.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use serde_json::Value as Json;

use super::settings;
use super::unnamed::Unnamed;
use crate::report::{announce, counted};
use crate::{Project, cli};

/// Where standard error is a log, one line for this many objects.
const LOG_EVERY: usize = 100;

pub struct Planned {
    /// As `show -json` prints it, secrets included.
    pub json: Json,
    pub took: Duration,
}

/// `package` is the folder that holds the provider, and `name` is what to call it.
pub fn plan(project: &Project, name: &str, package: &Path, arguments: &[OsString]) -> Result<Planned> {
    let (mut settings, saved) = (Unnamed::new()?, Unnamed::new()?);
    settings.0.write_all(settings::overriding(project, package)?.as_bytes())?;
    let command = || -> io::Result<Command> {
        let mut command = project.cli.command(&project.folder);
        command.env("TF_CLI_CONFIG_FILE", settings.path()?).env_remove("TF_REATTACH_PROVIDERS");
        // A remote run would use neither provider.
        command.env("TF_FORCE_LOCAL_BACKEND", "1");
        Ok(command)
    };

    announce(format_args!("Planning with {name}"));
    let started = Instant::now();
    let mut planning = command()?;
    // Of two values for a flag, the CLI takes the last.
    planning.arg("plan").args(arguments).args([
        "-json",
        "-lock=false",
        "-input=false",
        "-detailed-exitcode=false",
    ]);
    planning.arg(format!("-out={}", saved.path()?));
    planning.envs(std::env::var_os("TF_CLI_ARGS").map(|flags| ("TF_CLI_ARGS", flags)));
    follow(project, planning).with_context(|| format!("The plan with {name} failed"))?;
    let took = started.elapsed();

    let shown = project.cli.output(command()?.args(["show", "-json", &saved.path()?]))?;
    let json = serde_json::from_slice(&shown).map_err(|_| anyhow!("`show -json` did not print JSON"))?;
    Ok(Planned { json, took })
}

fn follow(project: &Project, mut command: Command) -> Result<()> {
    let mut stderr = tempfile::tempfile()?;
    let spawned = command.stdout(Stdio::piped()).stderr(stderr.try_clone()?).spawn();
    let mut child = spawned.with_context(|| project.cli.cannot_run())?;
    let lines = BufReader::new(child.stdout.take().context("The CLI has no output")?).split(b'\n');

    let (mut read, mut errors) = (0, String::new());
    for event in lines.map_while(Result::ok).filter_map(|line| serde_json::from_slice::<Json>(&line).ok()) {
        match event["type"].as_str() {
            Some("refresh_complete" | "apply_complete") => {
                read += 1;
                show_progress(read);
            }
            Some("diagnostic") if event["@level"] == "error" => errors += &described(&event["diagnostic"]),
            _ => {}
        }
    }
    let status = child.wait()?;
    announce(format_args!("  {} read", counted(read, "object")));
    cli::stop_if_interrupted()?;
    if status.success() {
        return Ok(());
    }
    if errors.is_empty() {
        let mut printed = Vec::new();
        stderr.rewind()?;
        stderr.read_to_end(&mut printed)?;
        errors = format!(": {}", cli::unframed(&printed));
    }
    bail!("{status}{errors}")
}

fn show_progress(read: usize) {
    let end = if io::stderr().is_terminal() { '\r' } else { '\n' };
    if end == '\r' || read.is_multiple_of(LOG_EVERY) {
        let _ = write!(io::stderr(), "  {} read{end}", counted(read, "object"));
    }
}

/// Leaves out the snippet, which quotes the configuration and its values.
fn described(diagnostic: &Json) -> String {
    let text = |json: &Json| json.as_str().unwrap_or_default().replace('\n', "\n  ");
    let range = &diagnostic["range"];
    let place = range["filename"].as_str().map(|file| format!(" ({file}:{})", range["start"]["line"]));
    let (summary, detail) = (text(&diagnostic["summary"]), text(&diagnostic["detail"]));
    format!("\n\n{summary}{}\n  {detail}", place.unwrap_or_default())
}
