//! `aws_rds_cluster_role_association` and `aws_db_instance_role_association`.

use engine::{Call, Context, Definition, JsonExt, Result, Status, Unique, call};
use serde_json::Value as Json;

use super::cluster::patiently;

const STATUS: Status =
    Status { at: "Status", ready: &["ACTIVE"], failed: &["INVALID"], gone: &[], reason_at: "" };

pub fn of_cluster() -> Definition {
    let roles = || call("DescribeDBClusters").at("DBClusters.AssociatedRoles");
    define(&["db_cluster_identifier", "role_arn"], "DBClusterRoleAlreadyExists", roles)
        .gone_on(&["DBClusterNotFoundFault", "DBClusterRoleNotFound"])
        .create(patiently(call("AddRoleToDBCluster")))
        .delete(patiently(call("RemoveRoleFromDBCluster")).along_with(&["feature_name"]).then_wait())
}

pub fn of_instance() -> Definition {
    let roles = || call("DescribeDBInstances").at("DBInstances.AssociatedRoles");
    define(&["db_instance_identifier", "role_arn"], "DBInstanceRoleAlreadyExists", roles)
        .gone_on(&["DBInstanceNotFound", "DBInstanceRoleNotFound"])
        .create(patiently(call("AddRoleToDBInstance")))
        .delete(patiently(call("RemoveRoleFromDBInstance")).along_with(&["feature_name"]).then_wait())
}

fn define(key: &'static [&'static str], exists: &'static str, roles: fn() -> Call) -> Definition {
    Definition::new(super::service())
        .joined_key(key, ",")
        .unlocated()
        .unique(Unique::refused(key, exists, roles()))
        .holds_no_data()
        .status(STATUS)
        .read(roles())
        .picked_by(&["role_arn"])
        .narrow(by_feature)
}

/// The id names no feature, though one role may serve several.
fn by_feature(cx: &Context, mut roles: Vec<Json>) -> Result<Vec<Json>> {
    if cx.get("feature_name").is_set() || roles.len() > 1 {
        roles.retain(|role| role.text("FeatureName").eq_ignore_ascii_case(cx.text("feature_name")));
    }
    Ok(roles)
}
