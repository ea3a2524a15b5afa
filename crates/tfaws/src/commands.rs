//! The commands for people: their arguments and exit codes. The crate `switch` does the work.

use std::env::current_exe;
use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use catalog::Kind;
use clap::{Args, CommandFactory, Parser, Subcommand};
use switch::{CheckOptions, Project, Report};

use crate::provider::AwsProvider;

/// As for `diff`, and for a mistake in the arguments.
const TROUBLE: u8 = 2;

/// A drop-in replacement for Terraform's AWS provider, hashicorp/aws 6.46.0.
///
/// To try it, in a folder that Terraform or OpenTofu has initialised:
///
///   tfaws check      is anything in the way?
///   tfaws compare    does it plan the same?
///   tfaws enable     use it here
///   tfaws disable    go back
///
/// Exit codes: 0 for success, 1 if check found a problem or compare a difference, 2 if the command failed.
#[derive(Parser)]
#[command(version, verbatim_doc_comment)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Name what stands between a folder and tfaws
    ///
    /// Reads the configuration, its installed modules and the state, and changes nothing.
    /// Names each type that is not implemented, each version constraint in the way,
    /// and each stored object that cannot be read.
    ///
    /// Exits with 0 if there is no problem, 1 if there is, and 2 if the check failed.
    #[command(verbatim_doc_comment)]
    Check {
        #[command(flatten)]
        folder: Folder,
        /// Print the findings as JSON
        #[arg(long)]
        json: bool,
        /// Exit with 1 for a warning too
        #[arg(long)]
        strict: bool,
        /// Read this state file, and not the backend's
        #[arg(long, value_name = "FILE")]
        state: Option<PathBuf>,
        /// Check only the configuration
        #[arg(long, conflicts_with = "state")]
        no_state: bool,
    },
    /// Plan with hashicorp/aws and with tfaws, and print each difference
    ///
    /// Reads from AWS with your credentials, as a plan does. Takes no lock, and writes neither
    /// state nor a plan file. Sensitive values are hidden. Works whether or not tfaws is enabled.
    ///
    /// Exits with 0 if the plans agree, 1 if they differ, and 2 if either failed.
    #[command(verbatim_doc_comment)]
    Compare {
        #[command(flatten)]
        folder: Folder,
        /// Arguments for both plans, such as -var-file=prod.tfvars
        #[arg(last = true)]
        plan_arguments: Vec<OsString>,
    },
    /// Make one folder use tfaws
    ///
    /// Installs this program in the folder's .terraform, and adds its checksum to the lock file
    /// beside those of hashicorp/aws, so teammates are not affected. Your .tf files, CLI
    /// configuration and plugin cache stay as they are.
    ///
    /// Run it again after you upgrade tfaws or delete .terraform, or if it was interrupted.
    #[command(verbatim_doc_comment)]
    Enable(Folder),
    /// Go back to hashicorp/aws
    ///
    /// Restores the lock file and the installed provider. The state stays as it is.
    /// It is safe to repeat, and after an interrupted enable.
    #[command(verbatim_doc_comment)]
    Disable(Folder),
    /// List the implemented types: on each line a kind, a tab and a name
    Types,
}

#[derive(Args)]
struct Folder {
    /// The folder in which you run terraform or tofu
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// terraform, tofu, or the path of either [default: the one that wrote the lock file]
    #[arg(long, value_name = "PROGRAM")]
    cli: Option<PathBuf>,
}

impl Folder {
    fn open(&self) -> Result<Project> {
        Project::open(&self.dir, self.cli.as_deref())
    }
}

pub fn run() -> ExitCode {
    match execute(Arguments::parse().command).and_then(print) {
        Ok(code) => code,
        Err(error) => {
            let _ = writeln!(anstream::stderr(), "tfaws: {error:#}");
            ExitCode::from(TROUBLE)
        }
    }
}

fn execute(command: Option<Command>) -> Result<Report> {
    let plain = |text| Ok(Report { text, ..Report::default() });
    match command {
        Some(Command::Check { folder, json, strict, state, no_state }) => {
            let options = CheckOptions { state: state.as_deref(), no_state, strict, json };
            switch::check(&folder.open()?, &options, &AwsProvider::default())
        }
        Some(Command::Compare { folder, plan_arguments }) => {
            switch::compare(&folder.open()?, &current_exe()?, &plan_arguments)
        }
        Some(Command::Enable(folder)) => {
            let project = folder.open()?;
            switch::refuse_later_state(&project, &AwsProvider::default())?;
            switch::enable(&project, &current_exe()?)
        }
        Some(Command::Disable(folder)) => switch::disable(&folder.open()?),
        Some(Command::Types) => plain(types()),
        None => plain(Arguments::command().render_long_help().ansi().to_string()),
    }
}

fn print(report: Report) -> Result<ExitCode> {
    match anstream::stdout().write_all(report.text.as_bytes()) {
        // With a broken pipe the reader, such as `head`, has seen enough.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(ExitCode::from(u8::from(report.found_something))),
    }
}

fn types() -> String {
    let mut text = String::new();
    for (kind, label) in [(Kind::Resource, "resource"), (Kind::Data, "data"), (Kind::Ephemeral, "ephemeral")]
    {
        let mut names: Vec<&str> = services::names(kind).collect();
        names.sort_unstable();
        text.extend(names.iter().map(|name| format!("{label}\t{name}\n")));
    }
    text
}
