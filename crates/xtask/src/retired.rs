//! Rebuilds `crates/catalog/data/retired.txt`: the attributes that earlier releases of the peer had, and it lacks.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use catalog::Kind;
use tfplugin::{Client, Provider, Subject, Type};

const HEADING: &str = "# Written by `cargo xtask retired`. Do not edit: correct the generator.\n";

#[derive(clap::Args)]
pub struct Args {
    /// The binaries of earlier releases, which `yardstick/run releases` installs and prints
    #[arg(required = true)]
    releases: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let mut retired: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
    for binary in &args.releases {
        // It is never configured, so it calls no one.
        let launch = Client::launch(binary, [("AWS_EC2_METADATA_DISABLED", "true")]);
        let release = runtime.block_on(launch).with_context(|| binary.display().to_string())?;
        for schema in catalog::names(Kind::Resource).filter_map(|name| catalog::schema(Kind::Resource, name))
        {
            if let Some(then) = release.type_of(Subject::Resource(&schema.name)) {
                collect(then, &schema.ty, "", retired.entry(&schema.name).or_default());
            }
        }
        runtime.block_on(release.shut_down())?;
    }
    let mut text = HEADING.to_owned();
    for (name, paths) in retired.iter().filter(|(_, paths)| !paths.is_empty()) {
        text += &format!("\n{name}\n");
        text.extend(paths.iter().map(|path| format!("  {path}\n")));
    }
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../catalog/data/retired.txt");
    std::fs::write(file, text).context("cannot write retired.txt")
}

fn collect(then: &Type, now: &Type, prefix: &str, retired: &mut BTreeSet<String>) {
    let (Type::Object(then), Type::Object(now)) = (innermost(then), innermost(now)) else { return };
    for (name, then) in then {
        match now.get(name) {
            Some(now) => collect(then, now, &format!("{prefix}{name}."), retired),
            None => drop(retired.insert(format!("{prefix}{name}"))),
        }
    }
}

fn innermost(ty: &Type) -> &Type {
    ty.element().map_or(ty, innermost)
}
