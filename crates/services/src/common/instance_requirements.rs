//! The `instance_requirements` block of launch templates and Auto Scaling groups.

use planner::{Rules, checks};
use serde_json::Value as Json;
use tfplugin::Value;

/// A plan cannot tell a bound of 0 from none. As with the peer, a maximum counts unless it is below the minimum,
/// so that `accelerator_count { max = 0 }` rules accelerators out.
pub fn tidy(requirements: &mut Json) {
    let Some(members) = requirements.as_object_mut() else { return };
    members.retain(|_, value| *value != 0 && *value != false);
    for range in members.values_mut().filter(|member| member.is_object()) {
        for bound in ["Min", "Max"] {
            if range[bound].is_null() {
                range[bound] = 0.into();
            }
        }
        if range["Max"].as_f64() < range["Min"].as_f64() {
            range["Max"] = Json::Null;
        }
    }
}

/// Checks the bounds that may be fractions, in the block at `path`.
pub fn check(mut rules: Rules, path: &str) -> Rules {
    for range in ["memory_gib_per_vcpu", "network_bandwidth_gbps", "total_local_storage_gb"] {
        for bound in ["min", "max"] {
            rules = rules.check(&format!("{path}.{range}.{bound}"), above_zero);
        }
    }
    rules
}

fn above_zero(bound: &Value) -> checks::Outcome {
    checks::must(bound.to_json().as_f64() > Some(0.0), "be above 0")
}
