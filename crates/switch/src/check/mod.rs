//! `tfaws check`: what stands between a folder and tfaws. It changes nothing, and never calls AWS itself.

mod finding;
mod stored;
#[cfg(test)]
mod tests;
mod types;

use std::cmp::Ordering;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use tfplugin::Provider;

use crate::project::configuration::{Configuration, Place};
use crate::project::lock;
use crate::project::state::{Backend, State};
use crate::project::version::Version;
use crate::report::{BAD, DOUBT, GOOD, Report, counted};
use crate::{PEER_VERSION, Project, enable};
use finding::{Finding, Severity};

#[derive(Default)]
pub struct CheckOptions<'a> {
    /// A file to read in place of the folder's own states.
    pub state: Option<&'a Path>,
    pub no_state: bool,
    /// Warnings count as problems.
    pub strict: bool,
    pub json: bool,
}

/// `provider` is asked whether it can read each stored object.
pub fn check(project: &Project, options: &CheckOptions, provider: &dyn Provider) -> Result<Report> {
    let configuration = Configuration::read(project)?;
    let mut findings = in_configuration(project, &configuration);
    findings.extend(surroundings(project)?);

    let mut states = Vec::new();
    for state in read_states(project, &configuration, options)? {
        match state {
            Ok(state) => states.push(state),
            Err(error) => findings.push(Finding::warning(
                "state-unread",
                format!("A state was not checked. Pass a copy of it with --state.\n  {error:#}"),
            )),
        }
    }
    findings.extend(types::findings(&configuration, &states));
    findings.extend(stored::findings(project, &states, provider)?);

    let is_enabled = enable::is_enabled(project)?;
    if !is_enabled && enable::is_recorded(project)? {
        let message = "tfaws was enabled here, but the lock file or the installed providers have changed since. \
                       Run `tfaws enable` again, or `tfaws disable`.";
        findings.push(Finding::warning("enable-undone", message));
    }
    findings.sort_by_key(|finding| finding.severity);

    let problems = findings.iter().filter(|finding| finding.severity == Severity::Problem).count();
    let failing = if options.strict { findings.len() } else { problems };
    let mut report = Report { found_something: failing > 0, ..Report::default() };
    let origins: Vec<&str> = states.iter().map(|state| state.origin.as_str()).collect();
    if options.json {
        let whole = serde_json::json!({
            "format": 1, "ok": failing == 0, "enabled": is_enabled, "states": origins, "findings": findings,
        });
        report.line(format_args!("{whole:#}"));
        return Ok(report);
    }
    findings.iter().for_each(|finding| finding.print(&mut report));
    report.line(format_args!(
        "Checked {} of hashicorp/aws, and {}. tfaws is {} here.",
        counted(configuration.uses.len(), "type"),
        if origins.is_empty() {
            "no state".to_owned()
        } else {
            format!("the state in {}", origins.join(", "))
        },
        if is_enabled { "enabled" } else { "not enabled" },
    ));
    let tally =
        format!("{}, {}.", counted(problems, "problem"), counted(findings.len() - problems, "warning"));
    match (problems, findings.len()) {
        (0, 0) => report.styled(GOOD, "Nothing stands in the way."),
        (0, _) => report.styled(DOUBT, tally),
        _ => report.styled(BAD, tally),
    }
    Ok(report)
}

/// Both CLIs drop a later release's attributes before a provider sees them, so no plan could stop their loss.
pub fn refuse_later_state(project: &Project, provider: &dyn Provider) -> Result<()> {
    let is_later = |entry: &lock::Entry| Version::parse(&entry.version) > Version::parse(PEER_VERSION);
    let pins_later = project.lock()?.entries.iter().any(is_later);
    let mut states = Vec::new();
    for state in read_states(project, &Configuration::read(project)?, &CheckOptions::default())? {
        match state {
            Ok(state) => states.push(state),
            Err(error) if pins_later => bail!(
                "The lock file pins a later release than {PEER_VERSION}, and a state cannot be checked for \
                 values that tfaws would drop: {error:#}"
            ),
            Err(_) => {}
        }
    }
    let findings = stored::findings(project, &states, provider)?;
    match findings
        .iter()
        .find(|found| found.code == stored::UNREADABLE && found.severity == Severity::Problem)
    {
        Some(found) => bail!("{}: {} Nothing was changed.", found.objects.join(", "), found.message),
        None => Ok(()),
    }
}

fn read_states(
    project: &Project,
    configuration: &Configuration,
    options: &CheckOptions,
) -> Result<Vec<Result<State>>> {
    if options.no_state {
        return Ok(Vec::new());
    }
    if let Some(file) = options.state {
        return Ok(vec![Ok(State::from_file(file, &file.display().to_string())?)]);
    }
    match Backend::of(project)? {
        None if configuration.has_backend => {
            Ok(vec![Err(anyhow!("The backend is not set up. Run `{} init`.", project.cli.name()))])
        }
        backend => backend.unwrap_or_default().states(project),
    }
}

fn in_configuration(project: &Project, configuration: &Configuration) -> Vec<Finding> {
    let mut findings = Vec::new();
    for error in &configuration.errors {
        let message = format!("A file cannot be read, so it was not checked: {}.", error.text);
        findings.push(Finding::problem("unreadable-file", message).at([&error.place]));
    }
    for call in &configuration.missing_modules {
        let (module, cli) = (&call.text, project.cli.name());
        let message =
            format!("The module {module} is not installed, so it was not checked. Run `{cli} init`.");
        findings.push(Finding::problem("missing-module", message).at([&call.place]));
    }
    for constraint in configuration.excluding_constraints() {
        findings
            .push(Finding::problem("version-constraint", excludes(&constraint.text)).at([&constraint.place]));
    }
    if !configuration.ignored_files.is_empty() {
        let message =
            "Terraform ignores .tofu files, so they were not checked. For OpenTofu, pass --cli tofu.";
        findings.push(Finding::warning("ignored-file", message).at(&configuration.ignored_files));
    }
    findings
}

pub(crate) fn excludes(constraint: &str) -> String {
    format!(
        "The version constraint {constraint:?} does not allow hashicorp/aws {PEER_VERSION}, which tfaws stands \
         for. Widen it."
    )
}

/// What to know about the others who use this folder's state. `enable` says these too.
pub(crate) fn surroundings(project: &Project) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    let lock = project.lock()?;
    for entry in &lock.entries {
        let place = Place::in_text(lock::FILE, &lock.text, entry.span.start);
        if entry.hashes.len() == 1 && enable::installed_hash(project, entry).as_ref() == entry.hashes.first()
        {
            let message = "Do not commit the lock file: it has no checksum of hashicorp/aws. To add those, run \
                           `tfaws disable` and `tfaws enable` when the registry is in reach.";
            findings.push(Finding::warning("lock-lacks-peer", message).at([&place]));
        }
        let risk = match Version::parse(&entry.version).cmp(&Version::parse(PEER_VERSION)) {
            Ordering::Equal => continue,
            Ordering::Less => {
                "Plans are safe, but an apply writes state that the older release may not read. \
                 Move the team to the newer one before you apply with tfaws."
            }
            Ordering::Greater => {
                "tfaws refuses the arguments that came later. If a teammate stores such a value, an apply with \
                 tfaws drops it from the state, so run `tfaws check` first."
            }
        };
        let message = format!(
            "The lock file pins hashicorp/aws {}, and tfaws stands for {PEER_VERSION}. {risk}",
            entry.version
        );
        findings.push(Finding::warning("locked-version", message).at([&place]));
    }
    if Backend::of(project)?.is_some_and(|backend| backend.may_run_remotely()) {
        let message =
            "This backend can run plans remotely. Only a workspace in local execution mode uses tfaws.";
        findings.push(Finding::warning("remote-runs", message));
    }
    Ok(findings)
}
