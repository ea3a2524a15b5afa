//! Looks a setting up in the peer's order: the provider block, the environment, the selected profile.
//!
//! As in the peer, an argument that is empty, or still unknown while planning, counts as unset.

use aws_client::{Environment, ProfileSet, SharedFiles};
use tfplugin::{Diagnostic, Value};

pub struct Options<'a> {
    pub block: &'a Value,
    pub environment: Environment,
    pub profiles: ProfileSet,
}

impl<'a> Options<'a> {
    pub fn gather(block: &'a Value, environment: Environment) -> Result<Self, Diagnostic> {
        let paths = |name| texts(block.get(name));
        let files =
            SharedFiles::new(&environment, &paths("shared_config_files"), &paths("shared_credentials_files"));
        let profiles = files.load(&environment, text(block.get("profile")));
        let profiles = profiles.map_err(|reason| Diagnostic::error("Cannot load the AWS profile", reason))?;
        Ok(Self { block, environment, profiles })
    }

    pub fn argument(&self, name: &str) -> Option<&str> {
        text(self.block.get(name))
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.block.get(name).is_true()
    }

    /// A setting that has the same name in the block and in a profile.
    pub fn setting(&self, name: &str, variables: &[&str]) -> Option<&str> {
        self.argument(name).or_else(|| self.outside_block(variables, name))
    }

    pub fn outside_block(&self, variables: &[&str], in_profile: &str) -> Option<&str> {
        self.environment.first(variables).or_else(|| self.profiles.get(in_profile))
    }

    pub fn sts_region<'s>(&'s self, region: &'s str) -> &'s str {
        self.argument("sts_region").unwrap_or(region)
    }

    /// Kept to match the peer: modules make a role optional by leaving the ARN of a lone block empty.
    pub fn has_lone_empty_role(&self) -> bool {
        matches!(self.block.get("assume_role").items(), [only] if text(only.get("role_arn")).is_none())
    }

    /// To the peer, `false` in the block is the same as unset, so it does not override the environment.
    pub fn switch(&self, name: &str, variable: &str) -> Result<bool, Diagnostic> {
        match self.outside_block(&[variable], name).map(str::to_lowercase).as_deref() {
            _ if self.is_on(name) => Ok(true),
            Some("true") => Ok(true),
            Some("false") | None => Ok(false),
            Some(other) => {
                let detail = format!("{variable} or the profile gives {other:?}, not true or false.");
                Err(Diagnostic::error(format!("Invalid {name}"), detail))
            }
        }
    }
}

pub fn text(value: &Value) -> Option<&str> {
    Some(value.text()).filter(|text| !text.is_empty())
}

pub fn texts(list: &Value) -> Vec<String> {
    list.items().iter().filter_map(text).map(str::to_owned).collect()
}
