//! The types that a configuration or its state uses and tfaws lacks.

use std::collections::{BTreeMap, BTreeSet};

use catalog::Kind;

use super::finding::Finding;
use super::stored::{Object, objects};
use crate::PEER_VERSION;
use crate::project::configuration::{Configuration, Uses};
use crate::project::state::State;

pub fn findings(configuration: &Configuration, states: &[State]) -> Vec<Finding> {
    let mut stored: BTreeMap<(&str, String), Vec<String>> = BTreeMap::new();
    for Object { resource, label, .. } in objects(states) {
        let block = if resource.mode == "data" { "data" } else { "resource" };
        stored.entry((block, resource.ty.clone())).or_default().push(label);
    }
    // A data source that has left the configuration leaves the state unread.
    let managed = stored.keys().filter(|(block, _)| *block == "resource");
    let used: BTreeSet<_> = configuration.uses.keys().chain(managed).collect();
    let unused = Uses::default();
    let judge = |key: &(&'static str, String)| {
        let uses = configuration.uses.get(key).unwrap_or(&unused);
        let objects = stored.get(key).cloned().unwrap_or_default();
        let finding = judge(key.0, &key.1, uses.is_certain || !objects.is_empty())?;
        Some(Finding { ty: Some(key.1.clone()), objects, ..finding.at(&uses.places) })
    };
    used.into_iter().filter_map(judge).collect()
}

fn judge(block: &str, name: &str, has_instances: bool) -> Option<Finding> {
    let (kind, noun) = match block {
        "resource" => (Some(Kind::Resource), "resource type"),
        "data" => (Some(Kind::Data), "data source"),
        "ephemeral" => (Some(Kind::Ephemeral), "ephemeral resource"),
        "action" => (Some(Kind::Action), "action"),
        other => (None, other),
    };
    if kind.is_some_and(|kind| services::find(kind, name).is_some()) {
        return None;
    }
    let lacking = format!("tfaws does not implement the {noun} {name}.");
    Some(match kind.map(|kind| catalog::schema(kind, name)) {
        Some(None) if !catalog::GIANT_TYPES.contains(&name) => {
            Finding::problem("unknown-type", format!("hashicorp/aws {PEER_VERSION} has no {noun} {name}."))
        }
        // Only a type that is served can validate, and so pass with no instances.
        Some(Some(_)) if !has_instances => Finding::warning(
            "unimplemented-type",
            format!("{lacking} That matters only if count or for_each gives it an instance."),
        ),
        _ => Finding::problem("unimplemented-type", lacking),
    })
}
