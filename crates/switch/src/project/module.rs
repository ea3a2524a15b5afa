//! The files of one module, and what they declare.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

use super::files;
use super::syntax::Node;
use crate::cli::HOSTS;

/// The blocks that name a provider's type.
const KINDS: [&str; 4] = ["resource", "data", "ephemeral", "action"];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Place {
    pub file: String,
    pub line: usize,
}

impl Place {
    pub fn in_text(file: &str, text: &str, offset: usize) -> Self {
        let line = 1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count();
        Self { file: file.to_owned(), line }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.file, self.line)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Located {
    pub place: Place,
    pub text: String,
}

/// A resource, a data source or the like, or a module call.
#[derive(Clone)]
pub struct Block {
    pub place: Place,
    /// The provider's local name, or the module's source.
    pub origin: String,
    /// It has `count`, `for_each` or `enabled`, so it may have no instances.
    pub is_conditional: bool,
}

#[derive(Default)]
pub struct Module {
    /// By kind, type and name.
    pub blocks: BTreeMap<(&'static str, String, String), Block>,
    pub calls: BTreeMap<String, Block>,
    /// These three are by the provider's local name.
    sources: BTreeMap<String, String>,
    pub constraints: Vec<(String, Located)>,
    pub recreations: Vec<(String, Place)>,
    pub errors: Vec<Located>,
    /// The files that only OpenTofu reads, if the CLI is Terraform.
    pub ignored: Vec<Place>,
    pub file_count: usize,
    /// Whether it keeps its state elsewhere than in the default file.
    pub has_backend: bool,
}

pub fn is_tofu_file(name: &str) -> bool {
    matches!(split_name(name), Some((_, ".tofu" | ".tofu.json")))
}

fn split_name(name: &str) -> Option<(&str, &'static str)> {
    let split = |extension| Some((name.strip_suffix(extension)?, extension));
    [".tf", ".tf.json", ".tofu", ".tofu.json"].into_iter().find_map(split).filter(|_| !name.starts_with('.'))
}

fn is_override(name: &str) -> bool {
    split_name(name).is_some_and(|(stem, _)| stem == "override" || stem.ends_with("_override"))
}

impl Module {
    /// `shown` is the folder as messages name it.
    pub fn read(folder: &Path, shown: &Path, is_tofu: bool) -> Result<Self> {
        let mut module = Self::default();
        let mut names = files::names(folder)?;
        names.sort_by_key(|name| is_override(name));
        for name in names.iter().filter(|name| !folder.join(name).is_dir()) {
            let Some((stem, extension)) = split_name(name) else { continue };
            let file = shown.join(name).display().to_string();
            let twin = format!("{stem}{}", extension.replace(".tf", ".tofu"));
            if is_tofu_file(name) && !is_tofu {
                module.ignored.push(Place { file, line: 1 });
            } else if !is_tofu || twin == *name || !names.contains(&twin) {
                module.read_file(folder.join(name), &file, is_override(name));
            }
        }
        Ok(module)
    }

    /// If the local name stands for the peer: the registry that its source names, or "" for the CLI's own.
    pub fn peer_host(&self, local_name: &str) -> Option<&'static str> {
        let source = self.sources.get(local_name).map_or(local_name, String::as_str).to_lowercase();
        match source.split('/').collect::<Vec<_>>()[..] {
            ["aws"] | ["hashicorp", "aws"] => Some(""),
            [host, "hashicorp", "aws"] => HOSTS.into_iter().find(|known| *known == host),
            _ => None,
        }
    }

    pub fn peer_hosts(&self) -> impl Iterator<Item = &'static str> {
        let names = self.sources.keys().chain(self.blocks.values().map(|block| &block.origin));
        names.filter_map(|name| self.peer_host(name))
    }

    fn read_file(&mut self, path: PathBuf, file: &str, is_override: bool) {
        self.file_count += 1;
        let mut fail =
            |line, text| self.errors.push(Located { place: Place { file: file.into(), line }, text });
        let text = match std::fs::read_to_string(path) {
            Ok(text) => text,
            Err(error) => return fail(1, error.to_string()),
        };
        let parsed = if file.ends_with(".json") { Node::from_json(&text) } else { Node::from_hcl(&text) };
        let root = match parsed {
            Ok(root) => root,
            Err(error) => return fail(error.line, error.message),
        };
        let place = |node: &Node| Place::in_text(file, &text, node.span.start);
        self.add_providers(&root, &place, is_override);
        self.add_blocks(&root, &place);
        let mut settings = root.below("terraform");
        self.has_backend |=
            settings.any(|block| matches!(block.key.as_str(), "backend" | "cloud" | "state_store"));
    }

    fn add_providers(&mut self, root: &Node, place: &impl Fn(&Node) -> Place, is_override: bool) {
        let located = |node: &Node| Located { place: place(node), text: node.text.clone() };
        for required in root.all("terraform").flat_map(|block| block.below("required_providers")) {
            let name = &required.key;
            if is_override {
                self.constraints.retain(|(other, _)| other != name);
            }
            self.sources.insert(name.clone(), required.text_of("source").unwrap_or(name).to_owned());
            // The old form is only a constraint: aws = "~> 5.0".
            self.constraints.push((name.clone(), located(required.get("version").unwrap_or(required))));
        }
        for provider in root.below("provider") {
            let name = &provider.key;
            self.constraints.extend(provider.get("version").map(|node| (name.clone(), located(node))));
            self.recreations
                .extend(provider.get("recreate_in_place").map(|node| (name.clone(), place(node))));
        }
    }

    /// A block that is already known is being overridden, and keeps what the override leaves out.
    fn add_blocks(&mut self, root: &Node, place: &impl Fn(&Node) -> Place) {
        let new = |body: &Node, origin: &str| Block {
            place: place(body),
            origin: origin.to_owned(),
            is_conditional: false,
        };
        for kind in KINDS {
            let in_checks = root.below("check").flat_map(|check| check.below(kind));
            for ty in root.below(kind).chain(in_checks) {
                for body in &ty.children {
                    let implied = ty.key.split('_').next().unwrap_or_default();
                    let block = self.blocks.entry((kind, ty.key.clone(), body.key.clone()));
                    let named = body.text_of("provider").and_then(|name| name.split(['.', '[']).next());
                    block.or_insert_with(|| new(body, implied)).update(body, named);
                }
            }
        }
        for body in root.below("module") {
            let call = self.calls.entry(body.key.clone());
            call.or_insert_with(|| new(body, "")).update(body, body.text_of("source"));
        }
    }
}

impl Block {
    fn update(&mut self, body: &Node, origin: Option<&str>) {
        if let Some(origin) = origin {
            self.origin = origin.to_owned();
        }
        self.is_conditional |= body.get("count").or(body.get("for_each")).is_some();
        self.is_conditional |= body.below("lifecycle").any(|setting| setting.key == "enabled");
    }
}
