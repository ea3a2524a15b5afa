//! The Elastic Kubernetes Service.

mod access;
mod addon;
mod capability;
mod cluster;
mod cluster_auth;
mod cluster_versions;
mod fargate_profile;
mod identity_provider;
mod node_group;
mod updates;

use std::time::Duration;

use engine::{Entry, Service, Status, Tagging, data, ephemeral, minutes, resource};
use planner::checks;
use tfplugin::Value;

pub static TYPES: [Entry; 19] = [
    resource(&["aws_eks_access_entry"], access::entry),
    data(&["aws_eks_access_entry"], access::entry_lookup),
    resource(&["aws_eks_access_policy_association"], access::policy_association),
    resource(&["aws_eks_addon"], addon::define),
    data(&["aws_eks_addon"], addon::lookup),
    data(&["aws_eks_addon_version"], addon::version),
    resource(&["aws_eks_capability"], capability::define),
    data(&["aws_eks_cluster_auth"], cluster_auth::lookup),
    data(&["aws_eks_cluster_versions"], cluster_versions::define),
    data(&["aws_eks_cluster"], cluster::lookup),
    data(&["aws_eks_clusters"], cluster::plural),
    ephemeral(&["aws_eks_cluster_auth"], cluster_auth::define),
    resource(&["aws_eks_cluster"], cluster::define),
    resource(&["aws_eks_fargate_profile"], fargate_profile::define),
    resource(&["aws_eks_identity_provider_config"], identity_provider::define),
    resource(&["aws_eks_node_group"], node_group::define),
    data(&["aws_eks_node_group"], node_group::lookup),
    data(&["aws_eks_node_groups"], node_group::plural),
    resource(&["aws_eks_pod_identity_association"], access::pod_identity),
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
    tagged_by("arn")
}

fn tagged_by(arn: &'static str) -> Service {
    let tagging = Tagging::by(arn, "resourceArn", "tags");
    Service { name: "eks", tagging: Some(tagging), unseen: UNSEEN }
}

fn cluster_name() -> impl Fn(&Value) -> checks::Outcome {
    checks::matches(r"^[0-9A-Za-z][\w-]{0,99}$", "be up to 100 letters, digits, hyphens and underscores")
}
