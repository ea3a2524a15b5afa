//! `aws_eks_fargate_profile`.

use engine::{Definition, Unique, call, ids};
use planner::{Rules, checks};

const KEY: &[&str] = &["fargate_profile_name", "cluster_name"];
const ID: &[&str] = &["cluster_name", "fargate_profile_name"];
/// A cluster creates or deletes one profile at a time, and another process may be at it.
const BUSY: &str = "ResourceInUseException: currently has Fargate Profile";

pub fn define() -> Definition {
    let describe = || call("DescribeFargateProfile").at("fargateProfile");
    let rules = Rules::default()
        .check("cluster_name", super::cluster_name())
        .check("fargate_profile_name", checks::not_zero)
        .check("pod_execution_role_arn", checks::not_zero)
        .check("selector.namespace", checks::not_zero);
    Definition::new(super::service())
        .planned_by(rules)
        .keyed_by(KEY, ids::joined(ID, ":"), ids::split(ID, ":"))
        .located_by("arn")
        .unique(Unique::refused(KEY, "ResourceInUseException: already exists", describe()))
        .holds_no_data()
        .one_at_a_time_per("cluster_name")
        .gone_on(super::NOT_FOUND)
        .status(super::STATUS)
        .create(call("CreateFargateProfile").blocked_by(BUSY))
        .read(describe())
        .delete(call("DeleteFargateProfile").blocked_by(BUSY).then_wait())
        .member("arn", "fargateProfileArn")
        .member("subnet_ids", "subnets")
}
