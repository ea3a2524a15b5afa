//! `aws_redshift_cluster_iam_roles`.

use engine::{Context, Definition, JsonExt, Result, Unique, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::patiently;

const DEFAULT: &str = "default_iam_role_arn";
const ROLES: &str = "iam_role_arns";

pub fn define() -> Definition {
    let modify = || patiently(call("ModifyClusterIamRoles"));
    Definition::new(super::service())
        .named_by("cluster_identifier", "ClusterIdentifier")
        .unlocated()
        .unique(Unique::Upsert(&["cluster_identifier"]))
        .gone_on(&["ClusterNotFound"])
        .status(super::cluster::STATUS)
        .create(modify().member(ROLES, "AddIamRoles"))
        .after_create(&[], wait_for_roles)
        .read(super::clusters().member(ROLES, "IamRoles.IamRoleArn"))
        .update_with(&[DEFAULT, ROLES], |cx| change(cx, ROLES))
        .delete(modify().sends(&[ROLES]).member(ROLES, "RemoveIamRoles").when(planner::is_set(ROLES)))
}

/// `roles` is the attribute that lists them.
pub async fn change(cx: Context, roles: &str) -> Result<()> {
    let mut input = json!({"ClusterIdentifier": cx.id()});
    for (member, arns) in [("AddIamRoles", cx.added(roles)), ("RemoveIamRoles", cx.removed(roles))] {
        if !arns.is_empty() && cx.is_configured(roles) {
            input[member] = arns.into_iter().map(Value::to_json).collect();
        }
    }
    if cx.is_configured(DEFAULT) {
        input["DefaultIamRoleArn"] = cx.text(DEFAULT).into();
    }
    cx.send(&patiently(call("ModifyClusterIamRoles")), input).await?;
    wait_for_roles(cx).await
}

async fn wait_for_roles(mut cx: Context) -> Result<()> {
    let is_moving = |status: &&Json| *status == "adding" || *status == "removing";
    cx.wait_until("the roles", |cluster| Ok(!cluster.all("IamRoles.ApplyStatus").iter().any(is_moving)))
        .await?;
    cx.wait_until_ready().await
}
