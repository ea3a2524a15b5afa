//! `tfaws compare`: plans with both providers, and says where they differ. It writes nothing in the folder.

mod differences;
mod planning;
mod secrets;
mod settings;
#[cfg(test)]
mod tests;
mod unnamed;
mod values;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::os::unix::fs::symlink;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::enable::package::{self, Slot};
use crate::project::configuration::Configuration;
use crate::project::lock::Entry;
use crate::report::{BAD, GOOD, Report, STRONG, counted};
use crate::scratch::Scratch;
use crate::{Project, cli, enable};
use differences::{Difference, Kind};
use values::Contents;

/// `program` is the tfaws binary. `arguments` go to both plans.
pub fn compare(project: &Project, program: &Path, arguments: &[OsString]) -> Result<Report> {
    if let Some(advice) = Configuration::read(project)?.recreation_advice() {
        bail!(advice);
    }
    let entries = project.lock()?.entries;
    let entry = entries.iter().find(|entry| entry.host == project.cli.host()).or(entries.first());
    let not_set_up = format!("hashicorp/aws is not installed here. Run `{} init` first.", project.cli.name());
    let entry = entry.context(not_set_up.clone())?;
    let slot = Slot::of(&project.data(), entry);
    ensure!(slot.peer().is_some() || slot.runs_tfaws(), not_set_up);

    let fetched;
    let peer_package = match slot.peer() {
        Some(package) => package,
        None => {
            fetched = fetch_peer(project, entry).context("Cannot fetch hashicorp/aws to compare with")?;
            fetched.package()
        }
    };
    let our_package = tempfile::tempdir()?;
    symlink(program, our_package.path().join(package::PROGRAM))?;

    // Ours goes first: it is the quicker, and the likelier to refuse the configuration.
    let peer_name = format!("hashicorp/aws {}", entry.version);
    let ours = planning::plan(project, "tfaws", our_package.path(), arguments)?;
    let peer = planning::plan(project, &peer_name, &peer_package, arguments)?;

    let contents = [Contents::of(&peer.json), Contents::of(&ours.json)];
    let mut report = Report::default();
    let found = print_differences(&differences::between(contents.each_ref()), &mut report);
    report.line(format_args!("{peer_name} planned in {:.1} s.", peer.took.as_secs_f64()));
    report.line(format_args!("tfaws planned in {:.1} s.", ours.took.as_secs_f64()));
    if cli::variable(catalog::RECREATE_VARIABLE).is_some() {
        report.warn(format_args!("{} is set, and applies only to tfaws's plan.", catalog::RECREATE_VARIABLE));
    }
    let changes = contents[0].changes.values().filter(|change| change.actions != "no-op").count();
    let scope = format!(
        "{} and {}",
        counted(contents[0].refreshed.len(), "refreshed object"),
        counted(changes, "planned change")
    );
    report.found_something = found > 0;
    match found {
        0 => report.styled(GOOD, format_args!("No differences in {scope}.")),
        _ => report.styled(BAD, format_args!("{} in {scope}.", counted(found, "difference"))),
    }
    Ok(report)
}

/// For a folder that was enabled before it was ever initialised.
fn fetch_peer(project: &Project, entry: &Entry) -> Result<Scratch> {
    let ours = enable::installed_hash(project, entry);
    let hashes = entry.hashes.iter().filter(|hash| Some(*hash) != ours.as_ref()).cloned().collect();
    Scratch::with_peer(project, &Entry::new(entry.host, &entry.version, hashes))
}

/// Returns how many of them count.
fn print_differences(differences: &[Difference], report: &mut Report) -> usize {
    let of_kind = |kind| differences.iter().filter(|difference| difference.kind == kind).collect::<Vec<_>>();
    let [real, blank, new] = [Kind::Real, Kind::Blank, Kind::NewAttribute].map(of_kind);
    for object in real.chunk_by(|one, next| one.address == next.address) {
        report.styled(STRONG, &object[0].address);
        for Difference { what, shown: [peer, ours], .. } in object {
            report.line(format_args!("  {what}\n    hashicorp/aws: {peer}\n    tfaws:         {ours}"));
        }
        report.line("");
    }
    if !blank.is_empty() {
        report.styled(STRONG, "Null for one provider and empty for the other, which is not counted:");
        for Difference { address, what, shown: [peer, ours], .. } in blank {
            report
                .line(format_args!("  {address}: {what} is {peer} for hashicorp/aws, and {ours} for tfaws"));
        }
        report.line("");
    }
    if !new.is_empty() {
        let names =
            Vec::from_iter(new.iter().map(|attribute| attribute.what.as_str()).collect::<BTreeSet<_>>());
        report.styled(STRONG, "Attributes that this release of hashicorp/aws lacks, which are not counted:");
        report.line(format_args!("  {}\n", names.join(", ")));
    }
    real.len()
}
