//! What a group launches from: a template, or a policy that mixes several.

use engine::Context;
use serde_json::Value as Json;
use tfplugin::Value;

use crate::common::{input, instance_requirements};

/// Edits an input, or a part of one, that has `LaunchTemplate` or `MixedInstancesPolicy`.
pub fn tidy(cx: &Context, input: &mut Json) {
    let is_by_name = cx.config.at("launch_template.name").is_set();
    input::edit_each(input, "LaunchTemplate", &mut |template| name_once(template, is_by_name));
    input::edit_each(input, "MixedInstancesPolicy", &mut |policy| {
        tidy_policy(cx.config.get("mixed_instances_policy").first(), policy);
    });
}

/// The state holds both the id and the name. AWS takes one, and only the configured one is sure to be current.
fn name_once(template: &mut Json, is_by_name: bool) {
    let unused = if is_by_name || template["LaunchTemplateId"].is_null() {
        "LaunchTemplateId"
    } else {
        "LaunchTemplateName"
    };
    template[unused] = Json::Null;
}

fn tidy_specification(written: &Value, holder: &mut Json) {
    let is_set = |name: &str| written.get("launch_template_specification").at(name).is_set();
    let is_by_name = is_set("launch_template_name") && !is_set("launch_template_id");
    input::edit_each(holder, "LaunchTemplateSpecification", &mut |template| name_once(template, is_by_name));
}

fn tidy_policy(written: &Value, policy: &mut Json) {
    let template = written.get("launch_template").first();
    tidy_specification(template, &mut policy["LaunchTemplate"]);
    let mut overrides = template.get("override").items().iter();
    input::edit_each(policy, "LaunchTemplate.Overrides", &mut |one| {
        tidy_specification(overrides.next().unwrap_or(&Value::Null), one);
        input::edit_each(one, "InstanceRequirements", &mut instance_requirements::tidy);
    });
    // As with the peer, these are 0 unless they are set, though AWS's own default share is 100.
    for member in ["OnDemandBaseCapacity", "OnDemandPercentageAboveBaseCapacity"] {
        input::fill_in(policy, "InstancesDistribution", member, 0.into());
    }
    // AWS's own choice of pools outlives the one strategy that takes it.
    if !written.at("instances_distribution.spot_instance_pools").is_set() {
        input::edit_each(policy, "InstancesDistribution", &mut |it| it["SpotInstancePools"] = Json::Null);
    }
}
