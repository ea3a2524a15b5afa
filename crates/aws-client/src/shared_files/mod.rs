//! Finds and merges the `config` and `credentials` files that AWS's tools share.

mod ini;

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::PathBuf;

use crate::Environment;
use ini::Section;

const KEY_PAIR: [&str; 2] = ["aws_access_key_id", "aws_secret_access_key"];

/// Where two files set the same thing, the later wins. Every credentials file comes after the config files.
#[derive(Clone, Debug)]
pub struct SharedFiles {
    config: Vec<PathBuf>,
    credentials: Vec<PathBuf>,
}

impl SharedFiles {
    /// A kind of file for which no path is given is where the environment says, or else in `~/.aws`.
    pub fn new(environment: &Environment, config: &[String], credentials: &[String]) -> Self {
        let paths = |given: &[String], variable, usual| match given {
            [] => vec![environment.expand_path(environment.get(variable).unwrap_or(usual))],
            _ => given.iter().map(|path| environment.expand_path(path)).collect(),
        };
        Self {
            config: paths(config, "AWS_CONFIG_FILE", "~/.aws/config"),
            credentials: paths(credentials, "AWS_SHARED_CREDENTIALS_FILE", "~/.aws/credentials"),
        }
    }

    /// The profiles, with `asked_for`, or else the environment's, or else the default one selected.
    pub fn load(self, environment: &Environment, asked_for: Option<&str>) -> Result<ProfileSet, String> {
        let required = asked_for.or_else(|| environment.get("AWS_PROFILE"));
        let selected = required.or_else(|| environment.get("AWS_DEFAULT_PROFILE")).unwrap_or("default");
        let profiles = ProfileSet {
            sections: self.read()?,
            selected: selected.to_owned(),
            was_asked_for: asked_for.is_some(),
            files: self,
        };
        if let Some(name) = required {
            profiles.named(name)?;
        }
        Ok(profiles)
    }

    /// Each profile is under `profile NAME`, however its file spells that.
    fn read(&self) -> Result<BTreeMap<String, Section>, String> {
        let mut merged = BTreeMap::<String, Section>::new();
        let mut add = |header: String, section: Section| {
            let earlier = merged.entry(header).or_default();
            // Half of a pair must not be completed by another file's.
            if KEY_PAIR.iter().any(|name| section.contains_key(*name)) {
                earlier.retain(|name, _| !KEY_PAIR.contains(&name.as_str()));
            }
            earlier.extend(section);
        };
        for path in &self.config {
            let mut sections = read_file(path)?;
            if let Some(default) = sections.remove("default") {
                sections.entry("profile default".to_owned()).or_insert(default);
            }
            sections.into_iter().for_each(|(header, section)| add(header, section));
        }
        for path in &self.credentials {
            read_file(path)?.into_iter().for_each(|(name, section)| add(format!("profile {name}"), section));
        }
        Ok(merged)
    }
}

/// A file that is absent or not ours to read is empty, as it is to AWS's own tools.
fn read_file(path: &PathBuf) -> Result<BTreeMap<String, Section>, String> {
    match std::fs::read(path) {
        Ok(bytes) => Ok(ini::parse(&encoding_rs::UTF_8.decode(&bytes).0)),
        Err(error) => match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::PermissionDenied => {
                Ok(BTreeMap::new())
            }
            _ => Err(format!("cannot read {}: {error}", path.display())),
        },
    }
}

/// What the shared files held when they were read.
#[derive(Clone)]
pub struct ProfileSet {
    files: SharedFiles,
    sections: BTreeMap<String, Section>,
    selected: String,
    /// By the caller, and not by the environment.
    pub(crate) was_asked_for: bool,
}

impl ProfileSet {
    /// A setting of the selected profile.
    pub fn get(&self, setting: &str) -> Option<&str> {
        self.selected().get(setting)
    }

    /// Empty if the files lack it.
    pub(crate) fn selected(&self) -> Profile<'_> {
        static EMPTY: Section = Section::new();
        self.section("profile", &self.selected).unwrap_or(Profile { name: &self.selected, settings: &EMPTY })
    }

    pub(crate) fn named<'a>(&'a self, name: &'a str) -> Result<Profile<'a>, String> {
        self.section("profile", name).ok_or_else(|| {
            let list = |paths: &[PathBuf]| {
                paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(" or ")
            };
            let (config, credentials) = (list(&self.files.config), list(&self.files.credentials));
            format!(
                "the profile {name:?} does not exist: there is no [profile {name}] in {config}, \
                 and no [{name}] in {credentials}"
            )
        })
    }

    /// The section `[kind name]`.
    pub(crate) fn section<'a>(&'a self, kind: &str, name: &'a str) -> Option<Profile<'a>> {
        Some(Profile { name, settings: self.sections.get(&format!("{kind} {name}"))? })
    }

    pub(crate) fn read_again(&self) -> Result<Self, String> {
        Ok(Self { sections: self.files.read()?, ..self.clone() })
    }
}

/// A profile, or another section. A setting that is empty counts as unset.
#[derive(Clone, Copy)]
pub(crate) struct Profile<'a> {
    pub name: &'a str,
    settings: &'a Section,
}

impl<'a> Profile<'a> {
    pub fn get(self, setting: &str) -> Option<&'a str> {
        self.settings.get(setting).map(String::as_str).filter(|value| !value.is_empty())
    }

    pub fn owned(self, setting: &str) -> Option<String> {
        self.get(setting).map(str::to_owned)
    }

    /// Each setting that has `inner` nested in it, with the value of that.
    pub fn nested(self, inner: &str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let outer = move |name: &'a str| name.strip_suffix(inner)?.strip_suffix('.');
        self.settings.iter().filter_map(move |(name, value)| Some((outer(name)?, value.as_str())))
    }
}
