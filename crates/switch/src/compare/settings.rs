//! A CLI configuration that is the user's own, except that it runs a given program as the peer.
//!
//! A development override is the one way to do that with no change to the lock file or the installed providers.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value as Json;

use crate::Project;
use crate::cli::{HOSTS, variable};
use crate::project::{files, lock};

/// `package` is the folder that holds the program.
pub fn overriding(project: &Project, package: &Path) -> Result<String> {
    let mut text = String::new();
    for path in users_files(project)? {
        let own = files::read_text(&path)?.unwrap_or_default();
        text += &carried_over(&own).with_context(|| format!("Cannot read {}", path.display()))?;
    }
    let package = Json::from(package.to_string_lossy());
    let overrides = HOSTS.map(|host| format!("{:?} = {package}\n", lock::address(host))).concat();
    Ok(format!("{text}provider_installation {{\ndev_overrides {{\n{overrides}}}\n}}\n"))
}

/// The files that the CLI reads. Naming ours turns them off, and they may hold a backend's credentials.
fn users_files(project: &Project) -> Result<Vec<PathBuf>> {
    if let Some(file) = variable("TF_CLI_CONFIG_FILE").or_else(|| variable("TERRAFORM_CONFIG")) {
        return Ok(vec![project.folder.join(file)]);
    }
    let Some(home) = env::home_dir() else { return Ok(Vec::new()) };
    let (mut mains, mut folders) = (vec![home.join(".terraformrc")], vec![home.join(".terraform.d")]);
    if project.cli.is_tofu {
        mains.insert(0, home.join(".tofurc"));
        if let Some(folder) = variable("XDG_CONFIG_HOME").map(|base| base.join("opentofu")) {
            mains.push(folder.join("tofurc"));
            folders.push(folder);
        }
    }
    let mut found: Vec<PathBuf> = mains.into_iter().find(|file| file.exists()).into_iter().collect();
    if let Some(folder) = folders.iter().find(|folder| folder.exists()) {
        let is_setting = |name: &String| name.ends_with(".tfrc") || name.ends_with(".tfrc.json");
        found.extend(files::names(folder)?.into_iter().filter(is_setting).map(|name| folder.join(name)));
    }
    Ok(found)
}

/// There may be only one `provider_installation` block. A plan installs nothing, and the CLI skips unknown blocks.
fn carried_over(text: &str) -> Result<String> {
    let text = files::without_bom(text).replace("provider_installation", "unused_installation");
    let is_json = text.trim_start().starts_with('{');
    Ok(if is_json { as_hcl(&serde_json::from_str(&text)?) } else { text + "\n" })
}

fn as_hcl(object: &Json) -> String {
    let entry = |(key, value): (&String, &Json)| match (Json::from(key.as_str()), value) {
        (_, Json::Null) => String::new(),
        (key, Json::Object(_)) => format!("{key} {{\n{}}}\n", as_hcl(value)),
        (key, Json::Array(items)) if items.iter().any(Json::is_object) => {
            items.iter().map(|item| format!("{key} {{\n{}}}\n", as_hcl(item))).collect()
        }
        (key, _) => format!("{key} = {value}\n"),
    };
    object.as_object().into_iter().flatten().map(entry).collect()
}
