//! Carries values between a type's attributes and an operation's members, by the schema and the API model.

mod decode;
mod encode;
mod links;

use planner::When;
use serde_json::Value as Json;
use tfplugin::Value;

pub(crate) use decode::attributes;
pub(crate) use encode::{input, input_with, zero};
pub(crate) use links::{ENGINES_OWN, Link, LinkCache, input_links, output_links, resolves, unlisted};

use crate::declare::Paths;
use crate::paths::is_within;

/// A type's exceptions to the naming convention.
#[derive(Default)]
pub(crate) struct Naming {
    /// What AWS calls the object, which many of its members start with.
    pub noun: &'static str,
    pub members: Vec<Member>,
    pub inlined: Vec<(&'static str, &'static str)>,
    pub converters: Vec<Converter>,
    pub conditions: Vec<(When, Paths)>,
    pub local: Vec<&'static str>,
}

pub(crate) struct Member {
    pub attribute: &'static str,
    pub member: &'static str,
    pub when: When,
}

#[derive(Clone, Copy)]
pub(crate) struct Converter {
    pub path: &'static str,
    pub to_aws: fn(&Value) -> Json,
    pub from_aws: fn(&Json) -> Value,
}

impl Naming {
    /// The `id` for AWS's spelling of it.
    pub fn id_from(&self, spelled: &str) -> String {
        let converter = self.converters.iter().find(|converter| converter.path == "id");
        converter.map_or_else(|| spelled.to_owned(), |it| (it.from_aws)(&spelled.into()).text().to_owned())
    }

    /// Whether the attribute at `path` means anything for this object.
    pub fn applies(&self, path: &str, object: &Value) -> bool {
        let governs = |paths: Paths| paths.iter().any(|governed| is_within(path, governed));
        self.conditions.iter().all(|(when, paths)| !governs(paths) || when.holds(object))
    }
}
