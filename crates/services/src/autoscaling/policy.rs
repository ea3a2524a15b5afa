//! `aws_autoscaling_policy`.

use engine::{Context, Definition, call};
use planner::{Rules, When, checks, is};
use serde_json::Value as Json;

use crate::common::scaling_steps;

const SIMPLE: When = is("policy_type", &["SimpleScaling"]);
const STEP: When = is("policy_type", &["StepScaling"]);

pub fn define() -> Definition {
    let put = || call("PutScalingPolicy").adjust(&[], keep_zeros);
    let rules = Rules::default()
        .check(
            "predictive_scaling_configuration.max_capacity_buffer",
            checks::empty_or(checks::between(0..=100)),
        )
        .check(
            "predictive_scaling_configuration.scheduling_buffer_time",
            checks::empty_or(checks::between(0..=i64::MAX)),
        );
    super::named_in_group(&["autoscaling_group_name", "name"])
        .planned_by(scaling_steps::rules(rules, "step_adjustment"))
        .put(put)
        .read(call("DescribePolicies").at("ScalingPolicies"))
        .delete(call("DeletePolicy"))
        .member("arn", "PolicyARN")
        .member("name", "PolicyName")
        .member(
            "target_tracking_configuration.customized_metric_specification.metric_dimension",
            "Dimensions",
        )
        .only_when(SIMPLE.or(STEP), &["adjustment_type"])
        .only_when(STEP, &["metric_aggregation_type"])
}

/// A time that is left out is the group's own, which 0 is not.
fn keep_zeros(cx: &Context, input: &mut Json) {
    if SIMPLE.holds(&cx.object) {
        input["ScalingAdjustment"] = cx.get("scaling_adjustment").int().into();
        input["Cooldown"] = cx.config.get("cooldown").to_json();
    } else if cx.text("policy_type") != "PredictiveScaling" {
        input["EstimatedInstanceWarmup"] = cx.config.get("estimated_instance_warmup").to_json();
    }
}
