use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use anyhow::Result;

use super::disk::CHANGES_LEFT;
use super::package::{self, Slot};
use super::{disable, enable, is_enabled};
use crate::project::lock::FILE;
use crate::sample::Sample;

const MAIN: (&str, &str) = ("main.tf", "resource \"aws_vpc\" \"main\" {}\n");
const PROGRAM: (&str, &str) = ("../tfaws", "ours");
const LOCK: &str = r#"provider "registry.terraform.io/hashicorp/aws" {
  version = "6.20.0"
  hashes = [
    "h1:peer",
    "zh:peer",
  ]
}
"#;
const OTHER_ENTRY: &str = "\nprovider \"registry.terraform.io/hashicorp/tls\" {\n  version = \"4.0.0\"\n}\n";

fn new_folder() -> Sample {
    Sample::new("terraform", &[MAIN, PROGRAM])
}

fn cloned() -> Sample {
    Sample::new("terraform", &[MAIN, PROGRAM, (FILE, LOCK)])
}

fn slot(sample: &Sample) -> Slot {
    Slot::of(&sample.project.data(), &sample.project.lock().unwrap().entries[0])
}

fn initialised() -> Sample {
    let sample = cloned();
    sample.write(slot(&sample).package().join("terraform-provider-aws_v6").to_str().unwrap(), "peer");
    sample
}

/// The package is a link into a cache, and the lock file is a private one that environments share.
fn with_links() -> Sample {
    let sample = initialised();
    for (inside, outside) in [(slot(&sample).package(), "../cache"), (sample.path(FILE), "../shared.hcl")] {
        fs::rename(&inside, sample.path(outside)).unwrap();
        symlink(sample.path(outside), inside).unwrap();
    }
    fs::set_permissions(sample.path(FILE), fs::Permissions::from_mode(0o600)).unwrap();
    sample
}

fn switch_on(sample: &Sample) -> Result<String> {
    Ok(enable(&sample.project, &sample.path(PROGRAM.0))?.text)
}

fn switch_off(sample: &Sample) -> Result<String> {
    Ok(disable(&sample.project)?.text)
}

/// Returns whether the command ran to its end.
fn crash_after(changes: usize, command: fn(&Sample) -> Result<String>, sample: &Sample) -> bool {
    CHANGES_LEFT.set(changes);
    let result = command(sample);
    CHANGES_LEFT.set(usize::MAX);
    result.inspect_err(|error| assert_eq!(error.to_string(), "crashed")).is_ok()
}

#[test]
fn either_command_finishes_what_a_crash_at_any_step_left() {
    type Command = fn(&Sample) -> Result<String>;
    let upgrade: Command = |sample| Ok(enable(&sample.project, &sample.path(MAIN.0))?.text);
    for make in [new_folder, cloned, initialised, with_links] {
        for (was_enabled, command) in [(false, switch_on as Command), (true, switch_off), (true, upgrade)] {
            for enables_next in [false, true] {
                let crashes = (0..).take_while(|changes| {
                    let sample = make();
                    let before = sample.snapshot();
                    if was_enabled {
                        switch_on(&sample).unwrap();
                    }
                    let has_ended = crash_after(*changes, command, &sample);
                    if enables_next {
                        switch_on(&sample).unwrap();
                        assert!(is_enabled(&sample.project).unwrap());
                    }
                    switch_off(&sample).unwrap();
                    assert_eq!(sample.snapshot(), before, "after {changes} changes");
                    !has_ended
                });
                assert!(crashes.count() > 5);
            }
        }
    }
}

#[test]
fn the_checksum_is_the_clis() {
    // sha256sum terraform-provider-aws_with_tfaws | openssl dgst -sha256 -binary | base64
    assert_eq!(package::hash(b"ours"), "h1:cg+1LRCeDD8ykPPwHDb0wZxgBYg8H1is23tLiV7p5h4=");
}

#[test]
fn disable_keeps_what_happened_to_the_lock_since() {
    let sample = initialised();
    switch_on(&sample).unwrap();
    sample.write(FILE, sample.read(FILE) + OTHER_ENTRY);
    switch_off(&sample).unwrap();
    assert_eq!(sample.read(FILE), format!("{LOCK}{OTHER_ENTRY}"));

    let sample = new_folder();
    switch_on(&sample).unwrap();
    sample.write(FILE, sample.read(FILE) + OTHER_ENTRY);
    switch_off(&sample).unwrap();
    assert!(sample.read(FILE).ends_with(&format!("updates.\n{OTHER_ENTRY}")));
}

#[test]
fn a_checksum_that_a_teammate_committed_stays() {
    let sample = initialised();
    let committed = LOCK.replace("h1:peer", &package::hash(b"ours"));
    sample.write(FILE, &committed);
    switch_on(&sample).unwrap();
    sample.write(FILE, sample.read(FILE) + OTHER_ENTRY);
    switch_off(&sample).unwrap();
    assert_eq!(sample.read(FILE), committed + OTHER_ENTRY);
}

#[test]
fn the_peer_comes_back_without_the_record() {
    let sample = with_links();
    switch_on(&sample).unwrap();
    sample.write(".tfaws/enabled.json", "{");
    assert!(switch_off(&sample).unwrap_err().to_string().contains("damaged. Delete it"));
    fs::remove_file(sample.path(".tfaws/enabled.json")).unwrap();
    switch_off(&sample).unwrap();
    assert_eq!(slot(&sample).peer(), Some(slot(&sample).package()));
}

/// Never change this record. Add a test for each new format.
#[test]
fn format_1_opens_and_a_later_format_is_left_alone() {
    let record = r#"{"format": 1, "data_dir": "data", "hash": "h1:ours", "lock_before": "a = 1\n",
        "lock_after": "a = 2\n", "made_folders": ["terraform.d", "terraform.d/plugins"]}"#;
    let version = "data/providers/registry.opentofu.org/hashicorp/aws/6.46.0";
    let sample = Sample::new("tofu", &[MAIN, (FILE, "a = 2\n")]);
    sample.write(&format!("{version}/tfaws-peer/LICENSE"), "peer");
    let package = Slot { path: sample.path(version) }.package();
    sample.write(package.join("terraform-provider-aws_with_tfaws").to_str().unwrap(), "ours");
    fs::create_dir_all(sample.path("terraform.d/plugins")).unwrap();

    sample.write(".tfaws/enabled.json", record.replace(": 1,", ": 2,"));
    let before = sample.snapshot();
    assert!(switch_off(&sample).unwrap_err().to_string().contains("A later release"));
    assert_eq!(sample.snapshot(), before);

    sample.write(".tfaws/enabled.json", record);
    switch_off(&sample).unwrap();
    assert_eq!(sample.read(FILE), "a = 1\n");
    assert!(package.join("LICENSE").exists() && !package.join(package::PROGRAM).exists());
    assert!(!sample.path("terraform.d").exists() && !sample.path(".tfaws").exists());
}

#[test]
fn a_refusal_names_its_cause_and_changes_nothing() {
    let refused = |sample: Sample, cause: &str| {
        let before = sample.snapshot();
        let error = switch_on(&sample).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(sample.snapshot(), before);
    };
    let with_lock = |text: &str| Sample::new("terraform", &[MAIN, PROGRAM, (FILE, text)]);
    refused(with_lock(&LOCK.replace("\"h1:peer\",", "").replace("\"zh:peer\",", "")), "has no checksum");
    refused(
        with_lock(&LOCK.replace("terraform.io", "opentofu.org")),
        "has no entry for registry.terraform.io",
    );
    refused(with_lock(&format!("<<<<<<< HEAD\n{LOCK}")), "line 1");
    refused(Sample::new("tofu", &[PROGRAM]), "holds no Terraform configuration");
    refused(Sample::new("tofu", &[PROGRAM, ("main.tf", "resource \"awscc_a\" \"b\" {}")]), "does not use");

    let shared = initialised();
    fs::rename(shared.path(".terraform/providers"), shared.path("../providers")).unwrap();
    symlink("../../providers", shared.path(".terraform/providers")).unwrap();
    refused(shared, "providers is a link");
}
