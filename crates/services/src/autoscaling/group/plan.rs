//! The plan rules of `aws_autoscaling_group`.

use catalog::Kind;
use planner::checks::{self, Outcome, between, empty_or, matches};
use planner::{Change, Draft, Rules};
use tfplugin::{Diagnostic, Value};

use super::{REMOVED, refresh};
use crate::common::instance_requirements;
use crate::ec2::compute::launch_template;

const OVERRIDE: &str = "mixed_instances_policy.launch_template.override";

pub fn rules() -> Rules {
    let seconds = || empty_or(between(0..=i64::MAX));
    let rules = Rules::default()
        .check("initial_lifecycle_hook.name", matches("[A-Za-z0-9_/-]", "have letters, digits or _/-"))
        .check(
            "instance_maintenance_policy.max_healthy_percentage",
            checks::either(between(100..=200), between(REMOVED..=REMOVED)),
        )
        .check("instance_refresh.preferences.checkpoint_delay", seconds())
        .check("instance_refresh.preferences.instance_warmup", seconds())
        .check("instance_refresh.triggers", is_attribute)
        .check("launch_template.id", launch_template::is_id())
        .check("launch_template.name", launch_template::is_name())
        .check(&format!("{OVERRIDE}.weighted_capacity"), matches("^[1-9][0-9]{0,2}$", "be from 1 to 999"))
        .check("wait_for_capacity_timeout", checks::duration)
        .ignore_if("instance_maintenance_policy", is_no_policy)
        .validate(warn_of_needless_trigger)
        .rule(plan_template_ids)
        .rule(plan_distribution);
    instance_requirements::check(rules, &format!("{OVERRIDE}.instance_requirements"))
}

fn is_attribute(trigger: &Value) -> Outcome {
    let group = catalog::schema(Kind::Resource, "aws_autoscaling_group");
    checks::must(group.is_some_and(|it| it.field(trigger.text()).is_some()), "name an argument of the group")
}

/// Percentages of -1 are another way to write that there is no policy.
fn is_no_policy(change: &Change) -> bool {
    let is_none =
        |policy: &Value| policy.is_zero() || policy.first().entries().values().any(|it| it.int() == REMOVED);
    !change.new.is_unknown() && is_none(change.old) && is_none(change.new)
}

fn warn_of_needless_trigger(group: &Value) -> Result<(), Diagnostic> {
    let mut triggers = group.at("instance_refresh.triggers").items().iter().map(Value::text);
    match triggers.find(|trigger| refresh::TRIGGERS.contains(trigger)) {
        Some(trigger) => {
            let detail = format!("A change of {trigger} always starts a refresh, so it need not be listed.");
            Err(Diagnostic::warning("Needless trigger", detail).at("instance_refresh.0.triggers"))
        }
        None => Ok(()),
    }
}

/// A template that is named anew has another id.
fn plan_template_ids(draft: &mut Draft) -> Result<(), Diagnostic> {
    for block in ["launch_template", "mixed_instances_policy"] {
        let mut planned = draft.get(block).clone();
        forget_stale_ids(draft.prior.get(block), draft.config.get(block), &mut planned);
        draft.set(block, planned);
    }
    Ok(())
}

fn forget_stale_ids(prior: &Value, config: &Value, planned: &mut Value) {
    if let Value::List(elements) = planned {
        for ((prior, config), element) in prior.items().iter().zip(config.items()).zip(elements) {
            forget_stale_ids(prior, config, element);
        }
    } else if let Value::Map(entries) = planned {
        for (id, name) in [("id", "name"), ("launch_template_id", "launch_template_name")] {
            if config.get(id).is_null() && !config.get(name).is_null() && config.get(name) != prior.get(name)
            {
                entries.insert(id.into(), Value::Unknown);
            }
        }
        for (name, inner) in entries {
            forget_stale_ids(prior.get(name), config.get(name), inner);
        }
    }
}

/// A new distribution is sent with zeros for what it leaves out, and only one strategy has pools.
fn plan_distribution(draft: &mut Draft) -> Result<(), Diagnostic> {
    let mut policy = draft.get("mixed_instances_policy").first().clone();
    // Only to match the peer, which beside overrides plans no distribution where AWS will choose one.
    let is_left_out = draft.config.at("mixed_instances_policy.instances_distribution").is_zero();
    let has_overrides = policy.at("launch_template.override").is_set();
    if is_left_out && has_overrides && policy.get("instances_distribution").is_unknown() {
        policy.insert("instances_distribution", Value::List(Vec::new()));
        draft.set("mixed_instances_policy", Value::List(vec![policy]));
        return Ok(());
    }
    let Some(mut planned) = policy.get("instances_distribution").items().first().cloned() else {
        return Ok(());
    };
    let written = draft.config.at("mixed_instances_policy.instances_distribution").first();
    let has_pools = ["", "lowest-price"].contains(&planned.get("spot_allocation_strategy").text());
    let zeros = ["on_demand_base_capacity", "on_demand_percentage_above_base_capacity"];
    for name in zeros.into_iter().chain((!has_pools).then_some("spot_instance_pools")) {
        if planned.get(name).is_unknown() && written.get(name).is_null() {
            planned.insert(name, 0);
        }
    }
    policy.insert("instances_distribution", Value::List(vec![planned]));
    draft.set("mixed_instances_policy", Value::List(vec![policy]));
    Ok(())
}
