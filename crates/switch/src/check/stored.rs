//! What stands in the way in a state.

use std::collections::BTreeMap;

use anyhow::Result;
use catalog::Kind;
use serde_json::Value as Json;
use tfplugin::{Provider, RawState, UpgradeRequest};

use super::finding::Finding;
use crate::project::state::{Instance, Resource, State};
use crate::{PEER_VERSION, Project};

pub const UNREADABLE: &str = "state-upgrade";

pub struct Object<'a> {
    pub resource: &'a Resource,
    instance: &'a Instance,
    /// Its address, and the state that holds it.
    pub label: String,
}

/// Each of the peer's objects and data sources.
pub fn objects(states: &[State]) -> Vec<Object<'_>> {
    let mut objects = Vec::new();
    for state in states {
        for resource in state.resources.iter().filter(|resource| resource.is_peers()) {
            for instance in &resource.instances {
                let label = format!("{} in {}", resource.address(instance), state.origin);
                objects.push(Object { resource, instance, label });
            }
        }
    }
    objects
}

pub fn findings(project: &Project, states: &[State], provider: &dyn Provider) -> Result<Vec<Finding>> {
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let mut by_message = BTreeMap::new();
    for object in objects(states).iter().filter(|object| object.resource.mode == "managed") {
        let refusals = runtime.block_on(refusals(object, provider));
        for finding in refusals.into_iter().chain(legacy_provider(project, object)).chain(no_region(object)) {
            by_message.entry(finding.message.clone()).or_insert(finding).objects.push(object.label.clone());
        }
    }
    Ok(by_message.into_values().collect())
}

/// Makes the calls that the CLI would make before a refresh. They need no AWS.
async fn refusals(Object { resource, instance, .. }: &Object<'_>, provider: &dyn Provider) -> Vec<Finding> {
    if services::find(Kind::Resource, &resource.ty).is_none() {
        return Vec::new();
    }
    let request = |version, raw| UpgradeRequest { type_name: resource.ty.clone(), version, raw };
    let as_raw = |json: &Json| RawState::Json(json.to_string().into_bytes());
    let flat = || RawState::Flatmap(instance.attributes_flat.clone().unwrap_or_default());
    let raw = instance.attributes.as_ref().map_or_else(flat, as_raw);
    let mut diagnostics = provider.upgrade_state(request(instance.schema_version, raw)).await.diagnostics;
    if let Some(identity) = &instance.identity {
        let upgraded = provider.upgrade_identity(request(instance.identity_schema_version, as_raw(identity)));
        diagnostics.extend(upgraded.await.diagnostics);
    }
    let as_finding = |diagnostic: &tfplugin::Diagnostic| {
        let make = if diagnostic.is_error() { Finding::problem } else { Finding::warning };
        let message = format!("{}. {}", diagnostic.summary, diagnostic.detail);
        Finding { ty: Some(resource.ty.clone()), ..make(UNREADABLE, message) }
    };
    diagnostics.iter().map(as_finding).collect()
}

fn legacy_provider(project: &Project, object: &Object) -> Option<Finding> {
    let message = format!(
        "The state names the provider as Terraform 0.12 did, which the CLI refuses. \
         Run `{} state replace-provider -- -/aws hashicorp/aws`.",
        project.cli.name()
    );
    object.resource.has_legacy_provider().then(|| Finding::problem("legacy-provider", message))
}

/// Version 6 gave every regional type a region.
fn no_region(Object { resource, instance, .. }: &Object) -> Option<Finding> {
    catalog::schema(Kind::Resource, &resource.ty)?.field("region")?;
    let has_region = match (&instance.attributes, &instance.attributes_flat) {
        (Some(attributes), _) => attributes.get("region").is_some(),
        (None, flat) => flat.as_ref().is_some_and(|flat| flat.contains_key("region")),
    };
    let message = format!(
        "Some objects were stored before version 6 of hashicorp/aws, and record no region. tfaws looks for each \
         where its ARN says, or else in the provider's region. An apply stores them as {PEER_VERSION} does."
    );
    (!has_region).then(|| Finding::warning("old-state", message))
}
