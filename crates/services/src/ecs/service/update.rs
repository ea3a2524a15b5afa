//! One `UpdateService` carries all that changed, since each call may start a deployment.

use engine::{Call, Context, Result, call};
use serde_json::Value as Json;

use super::rollout;
use crate::common::changes::{self, Carried};

const CARRIED: &[Carried] = &[
    ("alarms", "/deploymentConfiguration/alarms", r#"{"alarmNames":[],"enable":false,"rollback":false}"#),
    ("availability_zone_rebalancing", "/availabilityZoneRebalancing", "null"),
    ("capacity_provider_strategy", "/capacityProviderStrategy", "[]"),
    (
        "deployment_circuit_breaker",
        "/deploymentConfiguration/deploymentCircuitBreaker",
        r#"{"enable":false,"rollback":false}"#,
    ),
    ("deployment_configuration", "/deploymentConfiguration/bakeTimeInMinutes", "null"),
    ("deployment_configuration", "/deploymentConfiguration/canaryConfiguration", "null"),
    ("deployment_configuration", "/deploymentConfiguration/lifecycleHooks", "[]"),
    ("deployment_configuration", "/deploymentConfiguration/linearConfiguration", "null"),
    ("deployment_configuration", "/deploymentConfiguration/strategy", "null"),
    ("deployment_controller", "/deploymentController", r#"{"type":"ECS"}"#),
    ("desired_count", "/desiredCount", "0"),
    ("enable_ecs_managed_tags", "/enableECSManagedTags", "false"),
    ("enable_execute_command", "/enableExecuteCommand", "false"),
    ("health_check_grace_period_seconds", "/healthCheckGracePeriodSeconds", "0"),
    ("load_balancer", "/loadBalancers", "[]"),
    ("network_configuration", "/networkConfiguration", r#"{"awsvpcConfiguration":{"subnets":[]}}"#),
    ("ordered_placement_strategy", "/placementStrategy", "[]"),
    ("placement_constraints", "/placementConstraints", "[]"),
    ("platform_version", "/platformVersion", "null"),
    ("propagate_tags", "/propagateTags", r#""NONE""#),
    ("service_connect_configuration", "/serviceConnectConfiguration", r#"{"enabled":false}"#),
    ("service_registries", "/serviceRegistries", "[]"),
    ("task_definition", "/taskDefinition", "null"),
    ("volume_configuration", "/volumeConfigurations", "[]"),
    ("vpc_lattice_configurations", "/vpcLatticeConfigurations", "[]"),
];
/// AWS judges each of these by the other, so they travel together.
const PERCENTS: [(&str, &str); 2] = [
    ("deployment_maximum_percent", "maximumPercent"),
    ("deployment_minimum_healthy_percent", "minimumHealthyPercent"),
];

pub fn changes() -> Call {
    let others = [PERCENTS[0].0, PERCENTS[1].0, "force_new_deployment", "triggers"];
    call("UpdateService")
        .sends_whole(changes::attributes(CARRIED, &others))
        .adjust(&[], fit_scheduling)
        .adjust(&[], keep_changes)
        .via(&[], send)
}

/// Leaves out what the service's strategies rule out, though the plan holds it.
pub fn fit_scheduling(cx: &Context, input: &mut Json) {
    let is_daemon = cx.text("scheduling_strategy") == "DAEMON";
    input["desiredCount"] = if is_daemon { Json::Null } else { cx.get("desired_count").int().into() };
    let Some(deployment) = input["deploymentConfiguration"].as_object_mut() else { return };
    let strategy = cx.text("deployment_configuration.strategy");
    deployment.retain(|member, value| match member.as_str() {
        "maximumPercent" => !is_daemon,
        "minimumHealthyPercent" => !is_daemon || *value != 100,
        "canaryConfiguration" => strategy == "CANARY",
        "linearConfiguration" => strategy == "LINEAR",
        _ => true,
    });
}

/// An unchanged value may be stale, such as a count that scaling has moved, or refused under CodeDeploy.
fn keep_changes(cx: &Context, input: &mut Json) {
    let whole = std::mem::take(input);
    *input = changes::only_changed(cx, &whole, CARRIED);
    input["cluster"] = whole["cluster"].clone();
    input["service"] = cx.id().into();
    input["forceNewDeployment"] = cx.get("force_new_deployment").is_true().into();
    if PERCENTS.iter().any(|(attribute, _)| cx.changed(attribute)) {
        for (_, member) in PERCENTS {
            input["deploymentConfiguration"][member] = whole["deploymentConfiguration"][member].clone();
        }
    }
}

async fn send(cx: Context, input: Json) -> Result<Json> {
    let reply = cx.call("UpdateService", input).await?;
    rollout::wait(cx, &reply["service"]).await?;
    Ok(reply)
}
