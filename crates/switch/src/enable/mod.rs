//! `tfaws enable` and `tfaws disable`.
//!
//! `init` keeps an installed package that matches any checksum in the lock file, and then touches neither the
//! plugin cache nor the lock. So `enable` installs tfaws in the folder's own data, under the locked version,
//! and adds its checksum beside the peer's. A local mirror would not do: a `provider_installation` block turns
//! the implied ones off, and `init` installs from a mirror into the shared cache. Development overrides apply
//! to every project.

mod disk;
mod installation;
pub(crate) mod listing;
pub(crate) mod package;
mod record;
#[cfg(test)]
mod tests;
mod undo;

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::project::configuration::Configuration;
use crate::project::lock::{self, Entry};
use crate::report::{GOOD, Report};
use crate::{Project, check, cli};
use installation::Installation;
use package::Slot;
use record::Record;

/// `program` is the tfaws binary to install.
pub fn enable(project: &Project, program: &Path) -> Result<Report> {
    let _turn = take_turn(project)?;
    let program = fs::read(program).with_context(|| format!("Cannot read {}", program.display()))?;
    let hash = package::hash(&program);
    let configuration = Configuration::read(project)?;
    refuse_obstacles(project, &configuration)?;

    let mut report = Report::default();
    let is_current = |record: Record| record.hash == hash && record.data_dir == project.data_dir;
    if Record::read(&project.folder)?.is_some_and(is_current) && is_enabled(project)? {
        report.styled(GOOD, "This folder already uses tfaws.");
    } else {
        undo::undo(project)?;
        let plan = Installation::prepare(project, &configuration, &hash, &mut report)?;
        plan.carry_out(project, &program)?;
        let name = project.cli.name();
        report.styled(GOOD, "This folder now uses tfaws.");
        report.line(format_args!("Run `{name} init` and `{name} plan` as usual. `tfaws disable` goes back."));
    }
    for finding in check::surroundings(project)? {
        report.warn(finding.message);
    }
    Ok(report)
}

pub fn disable(project: &Project) -> Result<Report> {
    let _turn = take_turn(project)?;
    let mut report = Report::default();
    if undo::undo(project)? {
        report.styled(GOOD, "This folder no longer uses tfaws.");
        // What is wrong with the lock file or the configuration is for the CLI to say.
        let is_installed = |entry: &Entry| Slot::of(&project.data(), entry).peer().is_some();
        if !project.lock().is_ok_and(|lock| lock.entries.iter().any(is_installed)) {
            report.line(format_args!("Run `{} init` to install hashicorp/aws.", project.cli.name()));
        }
    } else {
        report.line("This folder does not use tfaws. Nothing was changed.");
    }
    if let Some(advice) = Configuration::read(project).ok().and_then(|found| found.recreation_advice()) {
        report.warn(advice);
    }
    if cli::variable(catalog::RECREATE_VARIABLE).is_some() {
        report.warn(format_args!("hashicorp/aws ignores {}, which is set.", catalog::RECREATE_VARIABLE));
    }
    Ok(report)
}

/// Whether the CLI would run tfaws now.
pub(crate) fn is_enabled(project: &Project) -> Result<bool> {
    let runs_tfaws =
        |entry: &Entry| installed_hash(project, entry).is_some_and(|hash| entry.hashes.contains(&hash));
    let entries = project.lock()?.entries;
    Ok(!entries.is_empty() && entries.iter().all(runs_tfaws))
}

/// None if tfaws is not installed under this entry.
pub(crate) fn installed_hash(project: &Project, entry: &Entry) -> Option<String> {
    let slot = Some(Slot::of(&project.data(), entry)).filter(Slot::runs_tfaws)?;
    fs::read(slot.package().join(package::PROGRAM)).ok().map(|program| package::hash(&program))
}

/// Whether `enable` was run, and `disable` has not been since.
pub(crate) fn is_recorded(project: &Project) -> Result<bool> {
    Ok(Record::read(&project.folder)?.is_some())
}

/// Two of these commands in one folder run one after the other.
fn take_turn(project: &Project) -> Result<File> {
    let folder = File::open(&project.folder)?;
    // Some network file systems cannot lock a folder.
    let _ = folder.lock();
    Ok(folder)
}

fn refuse_obstacles(project: &Project, configuration: &Configuration) -> Result<()> {
    if let Some(found) = configuration.excluding_constraints().next() {
        bail!("{}: {} `tfaws compare` works as it is.", found.place, check::excludes(&found.text));
    }
    let (entries, name) = (project.lock()?.entries, project.cli.name());
    let is_whole = configuration.errors.is_empty() && configuration.missing_modules.is_empty();
    ensure!(
        !entries.is_empty() || !configuration.hosts.is_empty() || !is_whole,
        "This configuration does not use hashicorp/aws."
    );
    for entry in &entries {
        // A list of only our checksum would lock the peer out.
        ensure!(
            !entry.hashes.is_empty(),
            "{} has no checksum for hashicorp/aws. Run `{name} init` first.",
            lock::FILE
        );
    }
    let is_locked = |host: &&str| entries.iter().any(|entry| entry.host == *host);
    if let Some(host) = configuration.hosts.iter().find(|host| !entries.is_empty() && !is_locked(host)) {
        bail!(
            "{} has no entry for {}. Run `{name} init` first, or pass --cli.",
            lock::FILE,
            lock::address(host)
        );
    }
    Ok(())
}
