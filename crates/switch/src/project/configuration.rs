//! What a folder's configuration, with every module that it calls, asks of the peer.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::module::{Block, Module};
pub use super::module::{Located, Place};
use super::{Project, files, version};
use crate::PEER_VERSION;

#[derive(Default)]
pub struct Configuration {
    /// By kind of block and type.
    pub uses: BTreeMap<(&'static str, String), Uses>,
    /// The registries that it takes the peer from.
    pub hosts: BTreeSet<&'static str>,
    constraints: BTreeSet<Located>,
    /// Where a provider block sets `recreate_in_place`.
    pub recreations: BTreeSet<Place>,
    pub errors: BTreeSet<Located>,
    /// Module calls whose files are not here, each with its name.
    pub missing_modules: BTreeSet<Located>,
    pub ignored_files: BTreeSet<Place>,
    pub has_backend: bool,
}

#[derive(Default)]
pub struct Uses {
    pub places: BTreeSet<Place>,
    /// At least one of them has instances, whatever the variables are.
    pub is_certain: bool,
}

/// `modules/modules.json`, where `init` says what it installed.
#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Manifest {
    modules: Vec<Installed>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Installed {
    key: String,
    dir: PathBuf,
}

impl Configuration {
    pub fn read(project: &Project) -> Result<Self> {
        let manifest = files::read_json(&project.data().join("modules/modules.json"))?.unwrap_or_default();
        let mut walk =
            Walk { project, manifest, modules: BTreeMap::new(), callers: Vec::new(), found: Self::default() };
        let root = walk.module(&project.folder)?;
        ensure!(
            root.file_count + root.ignored.len() > 0,
            "{} holds no Terraform configuration: no .tf, .tofu, .tf.json or .tofu.json file.",
            project.folder.display()
        );
        walk.found.has_backend = root.has_backend;
        walk.visit(project.folder.clone(), "", false)?;
        Ok(walk.found)
    }

    /// The constraints on the peer's version that rule out the one which tfaws stands for.
    pub fn excluding_constraints(&self) -> impl Iterator<Item = &Located> {
        self.constraints.iter().filter(|found| version::allows(&found.text, PEER_VERSION) != Some(true))
    }

    /// Where `recreate_in_place` is set and what to do about it, if it is set.
    pub fn recreation_advice(&self) -> Option<String> {
        let places: Vec<String> = self.recreations.iter().map(Place::to_string).collect();
        (!places.is_empty()).then(|| {
            format!(
                "hashicorp/aws rejects recreate_in_place, which is set at {}. Remove it, and list the types in \
                 the environment variable {} instead.",
                places.join(", "),
                catalog::RECREATE_VARIABLE
            )
        })
    }

    fn add(&mut self, module: &Module, is_conditional: bool, default_host: &'static str) {
        let is_peer = |name: &str| module.peer_host(name).is_some();
        for ((kind, ty, _), block) in module.blocks.iter().filter(|(_, block)| is_peer(&block.origin)) {
            let uses = self.uses.entry((kind, ty.clone())).or_default();
            uses.places.insert(block.place.clone());
            uses.is_certain |= !is_conditional && !block.is_conditional;
        }
        self.hosts.extend(module.peer_hosts().map(|host| if host.is_empty() { default_host } else { host }));
        let constraints = module.constraints.iter().filter(|(name, _)| is_peer(name));
        self.constraints.extend(constraints.map(|(_, constraint)| constraint.clone()));
        let recreations = module.recreations.iter().filter(|(name, _)| is_peer(name));
        self.recreations.extend(recreations.map(|(_, place)| place.clone()));
        self.errors.extend(module.errors.iter().cloned());
        self.ignored_files.extend(module.ignored.iter().cloned());
    }
}

struct Walk<'a> {
    project: &'a Project,
    manifest: Manifest,
    /// Each folder is parsed once, however often it is called.
    modules: BTreeMap<PathBuf, Rc<Module>>,
    callers: Vec<PathBuf>,
    found: Configuration,
}

impl Walk<'_> {
    /// `prefix` is the start of the manifest's keys for the calls in this module.
    fn visit(&mut self, folder: PathBuf, prefix: &str, is_conditional: bool) -> Result<()> {
        let module = self.module(&folder)?;
        self.found.add(&module, is_conditional, self.project.cli.host());
        self.callers.push(folder.clone());
        for (name, call) in &module.calls {
            let key = format!("{prefix}{name}");
            let at_call = |text: &str| Located { place: call.place.clone(), text: text.to_owned() };
            match self.locate(&folder, &key, call) {
                None => _ = self.found.missing_modules.insert(at_call(name)),
                Some(called) if self.callers.contains(&called) => {
                    self.found.errors.insert(at_call("the module calls itself"));
                }
                Some(called) => {
                    self.visit(called, &format!("{key}."), is_conditional || call.is_conditional)?
                }
            }
        }
        self.callers.pop();
        Ok(())
    }

    fn locate(&self, caller: &Path, key: &str, call: &Block) -> Option<PathBuf> {
        let source = call.origin.replace('\\', "/");
        let folder = if source.starts_with("./") || source.starts_with("../") {
            caller.join(source)
        } else {
            self.project.folder.join(&self.manifest.modules.iter().find(|module| module.key == key)?.dir)
        };
        folder.canonicalize().ok()
    }

    fn module(&mut self, folder: &Path) -> Result<Rc<Module>> {
        if let Some(module) = self.modules.get(folder) {
            return Ok(module.clone());
        }
        let shown = relative(folder, &self.project.folder);
        let module = Rc::new(Module::read(folder, &shown, self.project.cli.is_tofu)?);
        self.modules.insert(folder.to_owned(), module.clone());
        Ok(module)
    }
}

fn relative(path: &Path, base: &Path) -> PathBuf {
    let shared = path.iter().zip(base).take_while(|(ours, theirs)| ours == theirs).count();
    let up = base.iter().skip(shared).map(|_| "..".as_ref());
    up.chain(path.iter().skip(shared)).collect()
}
