//! The Elastic Container Service.

mod capacity_provider;
mod cluster;
mod containers;
mod express_service;
mod service;
mod task_definition;
mod task_set;

use std::time::Duration;

use engine::{Arn, Call, Definition, Entry, Service, Tagging, call, data, minutes, resource};
use planner::checks;
use serde_json::{Value as Json, json};
use tfplugin::Value;

pub static TYPES: [Entry; 12] = [
    resource(&["aws_ecs_capacity_provider"], capacity_provider::define),
    resource(&["aws_ecs_cluster"], cluster::define),
    data(&["aws_ecs_cluster"], cluster::lookup),
    resource(&["aws_ecs_cluster_capacity_providers"], cluster::capacity_providers),
    data(&["aws_ecs_clusters"], cluster::plural),
    data(&["aws_ecs_container_definition"], task_definition::container),
    resource(&["aws_ecs_express_gateway_service"], express_service::define),
    resource(&["aws_ecs_service"], service::define),
    data(&["aws_ecs_service"], service::lookup),
    resource(&["aws_ecs_task_definition"], task_definition::define),
    data(&["aws_ecs_task_definition"], task_definition::lookup),
    resource(&["aws_ecs_task_set"], task_set::define),
];

const NO_CLUSTER: &str = "ClusterNotFoundException";
const NO_SERVICE: &str = "ServiceNotFoundException";
const UNSEEN: &[(&str, Duration)] = &[
    ("InvalidParameterException: Unable to assume", minutes(4)),
    ("InvalidParameterException: verify that the ECS service role being passed has", minutes(4)),
    ("InvalidParameterException: does not have an associated load balancer", minutes(4)),
    ("ClientException: unable to assume", minutes(2)),
    ("ClientException: Cannot assume role", minutes(2)),
    ("AccessDeniedException: Cannot assume role", minutes(2)),
];

fn definition() -> Definition {
    tagged_by("arn")
}

fn tagged_by(arn: &'static str) -> Definition {
    let tagging = Tagging::by(arn, "resourceArn", "tags");
    Definition::new(Service { name: "ecs", tagging: Some(tagging), unseen: UNSEEN })
}

fn with_tags(operation: &'static str) -> Call {
    call(operation).with("include", json!(["TAGS"]))
}

fn name() -> impl Fn(&Value) -> checks::Outcome {
    checks::matches(r"^[\w-]+$", "hold only letters, digits, hyphens and underscores")
}

/// What follows the kind of object in an ARN. Anything else stays as it is.
fn short_name(arn: &str) -> &str {
    Arn::parse(arn).and_then(|arn| arn.resource.split_once('/')).map_or(arn, |(_, name)| name)
}

/// AWS takes an object's name or its ARN, and returns the ARN. The state keeps the form that it had.
fn spelled_like(earlier: &Value, arn: &str) -> Value {
    if earlier.text().starts_with("arn:") { arn.into() } else { short_name(arn).into() }
}

/// The `network_configuration` of a service or a task set.
fn networked(definition: Definition) -> Definition {
    let to_aws = |is_assigned: &Value| Json::from(if is_assigned.is_true() { "ENABLED" } else { "DISABLED" });
    definition.member("network_configuration", "networkConfiguration.awsvpcConfiguration").convert(
        "network_configuration.assign_public_ip",
        to_aws,
        |held| (held == "ENABLED").into(),
    )
}
