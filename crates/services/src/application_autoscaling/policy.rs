//! `aws_appautoscaling_policy`.

use engine::{Context, Definition, call, minutes};
use planner::{Rules, checks};
use serde_json::Value as Json;
use tfplugin::Value;

use crate::common::scaling_steps;

const SETTINGS: &[&str] = &[
    "policy_type",
    "predictive_scaling_policy_configuration",
    "step_scaling_policy_configuration",
    "target_tracking_scaling_policy_configuration",
];
const STEPS: &str = "step_scaling_policy_configuration.step_adjustment";

pub fn define() -> Definition {
    // Another process may have only just registered the target.
    let put = || call("PutScalingPolicy").retry_on(super::NOT_FOUND, minutes(2));
    let queries = [
        ("customized_capacity_metric_specification.metric_data_query", "MetricDataQueries"),
        ("customized_load_metric_specification.metric_data_query", "MetricDataQueries"),
        ("customized_scaling_metric_specification.metric_data_query", "MetricDataQueries"),
    ];
    super::named_on_target("PolicyName", |policy| policy.get("name").text().to_owned())
        .planned_by(rules())
        .create(put())
        .read(call("DescribeScalingPolicies").at("ScalingPolicies"))
        .listed_as(listed_policy)
        .update(put().sends_whole(SETTINGS))
        .delete(call("DeleteScalingPolicy"))
        .member("arn", "PolicyARN")
        .member("alarm_arns", "Alarms.AlarmARN")
        .members_in("predictive_scaling_policy_configuration.metric_specification", &queries)
}

fn listed_policy(_: &Context, policy: &Json) -> Value {
    let members = ["PolicyName", "ResourceId", "ScalableDimension", "ServiceNamespace"];
    Value::object(super::NAMED.iter().copied().zip(members.map(|member| Value::from(&policy[member]))))
}

fn rules() -> Rules {
    let target = "predictive_scaling_policy_configuration.metric_specification.target_value";
    scaling_steps::rules(Rules::default().check(target, checks::number), STEPS)
}
