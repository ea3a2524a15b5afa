//! Deliberate differences in the rules of the types for functions' settings, events and registries.

use tfplugin::Value;

use super::{Difference, Evidence};

pub const DIFFERENCES: &[Difference] =
    &[("blank endpoint", blank_endpoint), ("blank stored policy", blank_stored_policy)];

/// The peer drops a kind of endpoint that has no hosts. We send it, and AWS refuses it.
fn blank_endpoint(it: &Evidence) -> bool {
    let path = "self_managed_event_source.endpoints";
    let has_blank = |mapping: &Value| mapping.at(path).entries().values().any(Value::is_zero);
    it.is_plan_of(path) && (has_blank(&it.case.config) || has_blank(&it.case.prior))
}

/// The peer cannot plan from a state whose policy or ARN is blank.
fn blank_stored_policy(it: &Evidence) -> bool {
    let is_blank = |name: &&str| *it.case.prior.get(name) == Value::from("");
    it.is_framework()
        && it.only_peer_fails()
        && ["policy", "resource_arn", "resource_policy"].iter().any(is_blank)
}
