//! Deployments and updates of ECS and EKS that fail, and the scaling of a service that is replaced.

use std::sync::Arc;

use serde_json::{Value as Json, json};

use crate::aws::Aws;
use crate::terraform::{Object, Provider};

const SERVICE: &str = "aws_ecs_service";
const CLUSTER_ARN: &str = "arn:aws:ecs:eu-west-1:111111111111:cluster/main";
const SERVICE_ARN: &str = "arn:aws:ecs:eu-west-1:111111111111:service/main/web";
const KINDS: [(&str, &str); 3] = [
    ("RegisterScalableTarget", "ScalableTargets"),
    ("PutScalingPolicy", "ScalingPolicies"),
    ("PutScheduledAction", "ScheduledActions"),
];

fn service(waits: bool) -> Json {
    json!({
        "name": "web",
        "cluster": "main",
        "task_definition": "web:1",
        "desired_count": 1,
        "wait_for_steady_state": waits,
    })
}

/// A service whose deployment has this state and runs no task. Its scaling goes with it, as in AWS.
fn serve_service(rollout: &'static str, may_scale: bool) -> Arc<Aws> {
    let on_service = |mut item: Json| {
        item["ResourceId"] = "service/main/web".into();
        json!([item])
    };
    let mut scaling = json!({
        "ScalableTargets": on_service(json!({"ScalableTargetARN": "target", "MaxCapacity": 9, "RoleARN": "linked"})),
        "ScalingPolicies": on_service(json!({"PolicyName": "cpu", "PolicyARN": "policy"})),
        "ScheduledActions": on_service(json!({"ScheduledActionName": "night", "ScheduledActionARN": "action"})),
        "Tags": {"Team": "web"},
    });
    let mut held = Json::Null;
    Aws::answering(move |operation, input| {
        match (operation, KINDS.iter().find(|(put, _)| *put == operation)) {
            (_, Some(_)) if !may_scale => return Err(("AccessDeniedException", "not authorized")),
            (_, Some((_, list))) => scaling[list] = json!([input]),
            ("CreateService", _) => {
                held = json!({
                    "serviceArn": SERVICE_ARN, "serviceName": "web", "clusterArn": CLUSTER_ARN, "status": "ACTIVE",
                    "taskDefinition": "web:1", "desiredCount": 1, "runningCount": 0,
                    "deployments": [
                        {"id": "1", "status": "PRIMARY", "rolloutState": rollout, "rolloutStateReason": "tasks failed"}
                    ],
                    "events": [{"message": "was unable to place a task"}],
                });
            }
            ("DeleteService", _) => (held, scaling) = (Json::Null, json!({})),
            _ => {}
        }
        let mut reply = scaling.clone();
        (reply["service"], reply["services"]) = (held.clone(), held.clone());
        Ok(reply)
    })
}

async fn replaced(aws: &Arc<Aws>) -> Object {
    let mut old = Provider::new(aws).create(SERVICE, &service(false)).await;
    let provider = Provider::new(aws);
    provider.apply(&mut old, &Json::Null).await;
    assert_eq!(old.errors(), "");
    provider.create(SERVICE, &service(false)).await
}

#[tokio::test(start_paused = true)]
async fn a_replaced_service_keeps_its_scaling() {
    let aws = serve_service("COMPLETED", true);
    let new = replaced(&aws).await;
    assert_eq!(new.errors(), "");
    assert!(new.warnings().contains("Put back"), "{}", new.warnings());
    let target = json!({"ResourceId": "service/main/web", "MaxCapacity": 9, "Tags": {"Team": "web"}});
    assert_eq!(aws.inputs("RegisterScalableTarget"), [target]);
    assert_eq!(aws.inputs("PutScalingPolicy")[0]["PolicyName"], "cpu");
    assert_eq!(aws.inputs("PutScheduledAction")[0]["ScheduledActionName"], "night");
}

#[tokio::test(start_paused = true)]
async fn a_role_that_may_not_scale_replaces_the_service_and_is_told() {
    let new = replaced(&serve_service("COMPLETED", false)).await;
    assert_eq!(new.errors(), "");
    assert!(new.warnings().contains("PutScalingPolicy"), "{}", new.warnings());
}

#[tokio::test(start_paused = true)]
async fn a_wait_that_ends_badly_gives_the_events_and_keeps_the_service() {
    for (rollout, reason) in [("FAILED", "tasks failed"), ("IN_PROGRESS", "Gave up")] {
        let made = Provider::new(&serve_service(rollout, true)).create(SERVICE, &service(true)).await;
        let errors = made.errors();
        assert!(errors.contains(reason) && errors.contains("unable to place a task"), "{errors}");
        assert_eq!(made.text("name"), "web");
    }
}

fn node_group(version: &str) -> Json {
    json!({
        "cluster_name": "main",
        "node_group_name": "web",
        "node_role_arn": "arn:aws:iam::111111111111:role/nodes",
        "subnet_ids": ["subnet-1"],
        "scaling_config": [{"desired_size": 1, "max_size": 1, "min_size": 1}],
        "version": version,
    })
}

/// A node group that takes this status, and whose every update fails.
fn serve_node_group(status: &'static str) -> Arc<Aws> {
    let mut held = Json::Null;
    Aws::answering(move |operation, input| {
        if operation == "CreateNodegroup" {
            held = input.clone();
            held["status"] = status.into();
            held["health"] =
                json!({"issues": [{"message": "Instances failed to join"}, {"message": "No route"}]});
        }
        let error = json!({"errorCode": "PodEvictionFailure", "errorMessage": "Reached max retries", "resourceIds": ["ip-1"]});
        let progress = if operation == "DescribeUpdate" { "Failed" } else { "InProgress" };
        Ok(json!({"nodegroup": held, "update": {"id": "1", "status": progress, "errors": [error]}}))
    })
}

#[tokio::test(start_paused = true)]
async fn a_node_group_that_fails_gives_every_health_issue() {
    let provider = Provider::new(&serve_node_group("CREATE_FAILED"));
    let made = provider.create("aws_eks_node_group", &node_group("1.32")).await;
    assert!(made.errors().contains("Instances failed to join; No route"), "{}", made.errors());
    assert_eq!(made.text("id"), "main:web");
}

#[tokio::test(start_paused = true)]
async fn a_failed_version_update_is_planned_again() {
    let aws = serve_node_group("ACTIVE");
    let provider = Provider::new(&aws);
    let mut group = provider.create("aws_eks_node_group", &node_group("1.32")).await;
    provider.apply(&mut group, &node_group("1.33")).await;
    assert!(group.errors().contains("PodEvictionFailure: Reached max retries (ip-1)"), "{}", group.errors());
    assert_eq!(aws.inputs("DescribeUpdate")[0]["nodegroupName"], "web");
    assert_eq!(group.text("version"), "1.32");
    assert_eq!(provider.plan(&group, &node_group("1.33")).await.state.get("version").text(), "1.33");
}
