//! Finds and reads a folder's states.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde::Deserialize;
use serde_json::Value as Json;

use super::{Project, files};
use crate::cli;

const FILE: &str = "terraform.tfstate";

#[derive(Default, Deserialize)]
pub struct State {
    /// The file or the workspace that it came from.
    #[serde(skip)]
    pub origin: String,
    #[serde(default)]
    pub resources: Vec<Resource>,
}

#[derive(Deserialize)]
pub struct Resource {
    module: Option<String>,
    pub mode: String,
    #[serde(rename = "type")]
    pub ty: String,
    name: String,
    pub provider: String,
    #[serde(default)]
    pub instances: Vec<Instance>,
}

#[derive(Deserialize)]
pub struct Instance {
    index_key: Option<Json>,
    #[serde(default)]
    pub schema_version: i64,
    pub attributes: Option<Json>,
    pub attributes_flat: Option<BTreeMap<String, String>>,
    #[serde(default)]
    pub identity_schema_version: i64,
    pub identity: Option<Json>,
}

impl Resource {
    pub fn address(&self, instance: &Instance) -> String {
        let module = self.module.as_ref().map(|module| format!("{module}.")).unwrap_or_default();
        let mode = if self.mode == "data" { "data." } else { "" };
        let index = instance.index_key.as_ref().map(|key| format!("[{key}]")).unwrap_or_default();
        format!("{module}{mode}{}.{}{index}", self.ty, self.name)
    }

    /// Terraform 0.12 and earlier named a provider without its registry.
    pub fn has_legacy_provider(&self) -> bool {
        self.provider.contains("/-/aws\"")
            || (!self.provider.contains("provider[") && self.ty.starts_with("aws_"))
    }

    pub fn is_peers(&self) -> bool {
        let names = |host: &&str| self.provider.contains(&format!("\"{}\"", super::lock::address(host)));
        self.has_legacy_provider() || cli::HOSTS.iter().any(names)
    }
}

impl State {
    /// The errors quote nothing, because a state holds secrets.
    fn parse(text: &str, origin: &str) -> Result<Self> {
        let text = files::without_bom(text);
        if text.trim().is_empty() {
            return Ok(Self { origin: origin.to_owned(), ..Self::default() });
        }
        let json: Json = serde_json::from_str(text).with_context(|| format!("{origin} is not JSON"))?;
        if json.get("encrypted_data").is_some() {
            bail!("{origin} is encrypted");
        }
        if json["version"] != 4 {
            bail!("{origin} is not in state format 4, which Terraform 0.12 and later write");
        }
        let state = Self::deserialize(json).map_err(|_| anyhow!("{origin} is not laid out as a state"))?;
        Ok(Self { origin: origin.to_owned(), ..state })
    }

    pub fn from_file(path: &Path, origin: &str) -> Result<Self> {
        Self::parse(&files::read_text(path)?.with_context(|| format!("There is no file {origin}"))?, origin)
    }

    /// The CLI signs in to the backend, decrypts, and converts an old format.
    fn pull(project: &Project, workspace: &str) -> Result<Self> {
        let mut command = project.cli.command(&project.folder);
        let printed = project.cli.output(command.args(["state", "pull"]).env("TF_WORKSPACE", workspace))?;
        Self::parse(&String::from_utf8_lossy(&printed), &format!("workspace {workspace}"))
    }
}

/// The backend that `init` set up, or else the default one.
#[derive(Default, Deserialize)]
pub struct Backend {
    #[serde(rename = "type", default)]
    kind: String,
    #[serde(default)]
    config: Json,
}

impl Backend {
    pub fn of(project: &Project) -> Result<Option<Self>> {
        #[derive(Deserialize)]
        struct Saved {
            backend: Option<Backend>,
        }
        Ok(files::read_json::<Saved>(&project.data().join(FILE))?.and_then(|saved| saved.backend))
    }

    pub fn may_run_remotely(&self) -> bool {
        matches!(self.kind.as_str(), "cloud" | "remote")
    }

    /// Every workspace's state if they are local files, and otherwise the selected workspace's.
    pub fn states(&self, project: &Project) -> Result<Vec<Result<State>>> {
        if !matches!(self.kind.as_str(), "" | "local") {
            return Ok(vec![State::pull(project, &selected_workspace(project)?)]);
        }
        let setting = |name: &str, default| PathBuf::from(self.config[name].as_str().unwrap_or(default));
        let others = setting("workspace_dir", "terraform.tfstate.d");
        let mut workspaces = vec![("default".to_owned(), setting("path", FILE))];
        for name in files::names(&project.folder.join(&others))? {
            workspaces.push((name.clone(), others.join(name).join(FILE)));
        }
        workspaces.retain(|(_, file)| project.folder.join(file).exists());
        let read = |(workspace, file): &(String, PathBuf)| {
            State::from_file(&project.folder.join(file), &file.display().to_string())
                .or_else(|error| State::pull(project, workspace).context(format!("{error:#}")))
        };
        Ok(workspaces.iter().map(read).collect())
    }
}

fn selected_workspace(project: &Project) -> Result<String> {
    let selected = match cli::variable("TF_WORKSPACE") {
        Some(name) => Some(name.display().to_string()),
        None => files::read_text(&project.data().join("environment"))?,
    };
    Ok(selected.as_deref().map(str::trim).filter(|name| !name.is_empty()).unwrap_or("default").to_owned())
}
