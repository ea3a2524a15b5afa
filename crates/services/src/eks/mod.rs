//! The Elastic Kubernetes Service.

mod cluster;
mod cluster_auth;
mod fargate_profile;

use std::time::Duration;

use engine::{Entry, Service, Status, Tagging, call, data, ephemeral, minutes, resource};
use planner::checks;
use tfplugin::Value;

pub static TYPES: [Entry; 5] = [
    data(&["aws_eks_cluster"], cluster::lookup),
    data(&["aws_eks_clusters"], cluster::plural),
    ephemeral(&["aws_eks_cluster_auth"], cluster_auth::define),
    resource(&["aws_eks_cluster"], cluster::define),
    resource(&["aws_eks_fargate_profile"], fargate_profile::define),
];

const NOT_FOUND: &[&str] = &["ResourceNotFoundException", "ClientException: No cluster found for name"];
const STATUS: Status = Status {
    at: "status",
    ready: &["ACTIVE"],
    failed: &["FAILED", "CREATE_FAILED", "DELETE_FAILED"],
    gone: &[],
    reason_at: "health.issues.message",
};
const UNSEEN: &[(&str, Duration)] = &[
    ("InvalidParameterException: could not be assumed", minutes(3)),
    ("InvalidParameterException: does not exist", minutes(3)),
    ("InvalidParameterException: doesn't have the Amazon EKS Managed Policies", minutes(3)),
    ("InvalidParameterException: Error in role params", minutes(3)),
    ("InvalidParameterException: IAM role's policy must include", minutes(3)),
    ("InvalidParameterException: invalid principal", minutes(3)),
    ("InvalidParameterException: Misconfigured PodExecutionRole Trust Policy", minutes(3)),
];

fn service() -> Service {
    let on_arn = |operation| call(operation).sends(&["arn"]).member("arn", "resourceArn");
    let tagging = Tagging { add: on_arn("TagResource"), remove: on_arn("UntagResource"), list: None };
    Service { name: "eks", tagging: Some(tagging), unseen: UNSEEN }
}

fn cluster_name() -> impl Fn(&Value) -> checks::Outcome {
    checks::matches(r"^[0-9A-Za-z][\w-]{0,99}$", "be up to 100 letters, digits, hyphens and underscores")
}
