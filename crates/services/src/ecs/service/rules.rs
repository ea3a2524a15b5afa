//! What is odd about a service's plans.

use planner::{Change, Draft, Rules, checks, is};
use tfplugin::{Diagnostic, Value};

use super::HOOK_DETAILS;
use crate::common::json;
use crate::ecs::short_name;

const FIELD: &str = "ordered_placement_strategy.field";
const BAKE_TIMES: [&str; 3] = [
    "deployment_configuration.bake_time_in_minutes",
    "deployment_configuration.canary_configuration.canary_bake_time_in_minutes",
    "deployment_configuration.linear_configuration.step_bake_time_in_minutes",
];

pub fn rules() -> Rules {
    let rules = BAKE_TIMES
        .iter()
        .fold(Rules::default(), |rules, path| rules.check(path, checks::empty_or(checks::between(0..=1440))));
    let port_name =
        checks::matches(r"^[0-9a-z_][0-9a-z_-]*$", "hold only lower-case letters, digits, _ and -");
    rules
        .check("vpc_lattice_configurations.port_name", port_name)
        .check(HOOK_DETAILS, checks::empty_or(checks::json))
        .same_when(HOOK_DETAILS, json::same)
        .same_when("cluster", is_same_cluster)
        .optional_block("alarms")
        .optional_block("deployment_circuit_breaker")
        .optional_block("deployment_controller")
        .ignore_when(is("scheduling_strategy", &["DAEMON"]), &["desired_count"])
        .ignore_if("deployment_maximum_percent", |change| is_daemons_default(change, 200))
        .ignore_if("deployment_minimum_healthy_percent", |change| is_daemons_default(change, 100))
        .unset_means("propagate_tags", "NONE")
        .normalise(FIELD, |field| if field.text() == "host" { "instanceId".into() } else { field.clone() })
        .ignore_case(FIELD)
        .rule(plan_triggers)
        .rule(check_strategy_change)
}

/// An import gives the ARN, which is no reason to replace a service whose configuration has the name.
fn is_same_cluster(old: &Value, new: &Value) -> bool {
    let (old, new) = (old.text(), new.text());
    old == short_name(new) || new == short_name(old)
}

/// The schema's defaults are a replica service's.
fn is_daemons_default(change: &Change, default: i64) -> bool {
    let is_default = change.new.is_null() || *change.new == Value::from(default);
    is_default && change.get("scheduling_strategy").text() == "DAEMON"
}

/// Triggers mean nothing unless they force a deployment.
fn plan_triggers(draft: &mut Draft) -> Result<(), Diagnostic> {
    if !draft.get("force_new_deployment").is_true() && draft.changed("triggers") {
        draft.set("triggers", if draft.is_create() { &Value::Unknown } else { draft.prior.get("triggers") });
    }
    Ok(())
}

fn check_strategy_change(draft: &mut Draft) -> Result<(), Diagnostic> {
    let force = draft.get("force_new_deployment");
    if draft.is_create()
        || !draft.changed("capacity_provider_strategy")
        || force.is_true()
        || force.is_unknown()
    {
        return Ok(());
    }
    let detail = "AWS changes a capacity_provider_strategy only with force_new_deployment = true.";
    Err(checks::invalid("force_new_deployment", detail))
}
