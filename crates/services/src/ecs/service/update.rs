//! One `UpdateService` carries all that changed, since each call may start a deployment.

use engine::{Call, Context, Result, call};
use serde_json::{Value as Json, json};

use super::rollout;

/// Each attribute, its member, and the JSON that clears it.
const MEMBERS: &[(&str, &str, &str)] = &[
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
    let mut attributes: Vec<&str> = MEMBERS.iter().map(|(attribute, ..)| *attribute).collect();
    attributes.extend(PERCENTS.map(|(attribute, _)| attribute));
    attributes.extend(["force_new_deployment", "triggers"]);
    attributes.dedup();
    call("UpdateService")
        .sends_whole(attributes.leak())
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
    *input = json!({"cluster": whole["cluster"], "service": cx.id()});
    input["forceNewDeployment"] = cx.get("force_new_deployment").is_true().into();
    for (_, pointer, cleared) in MEMBERS.iter().filter(|(attribute, ..)| cx.changed(attribute)) {
        let slot = pointer.split('/').skip(1).fold(&mut *input, |parent, member| &mut parent[member]);
        *slot = whole
            .pointer(pointer)
            .cloned()
            .or_else(|| serde_json::from_str(cleared).ok())
            .unwrap_or_default();
    }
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
