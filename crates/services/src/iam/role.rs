//! `aws_iam_role`.

use engine::{Bulk, Context, Definition, JsonExt, Result, Unique, call, minutes};
use planner::{Rules, checks, is_set};
use serde_json::json;
use tfplugin::Value;

use super::inline_policies;
use crate::common::policy;

pub fn define() -> Definition {
    let get = || call("GetRole").at("Role");
    let boundary = |operation| call(operation).sends(&["permissions_boundary"]);
    Definition::new(super::service(Some(("TagRole", "UntagRole"))))
        .planned_by(rules())
        .named_by("name", "RoleName")
        .located_by("arn")
        .generated_name("name", "terraform-")
        .unique(Unique::refused(&["name"], "EntityAlreadyExists", get().sends(&["name"])))
        .holds_no_data()
        .gone_on(&["NoSuchEntity"])
        .create(call("CreateRole"))
        .after_create(&[], wait_for_arn)
        .read(get())
        .listed_by(call("ListRoles").at("Roles"))
        .listed_if(&[], |_, role| !super::is_service_linked(role))
        .before_delete(detach)
        .delete(call("DeleteRole").retry_on("DeleteConflict", minutes(2)))
        .blockers(policy_names)
        .local(&["force_detach_policies"])
        .imported_with("force_detach_policies", false)
        .member("unique_id", "RoleId")
        .member("assume_role_policy", "AssumeRolePolicyDocument")
        .member("assume_role_policy", "PolicyDocument")
        .convert("assume_role_policy", Value::to_json, super::decode_policy)
        .member("permissions_boundary", "PermissionsBoundary.PermissionsBoundaryArn")
        .update(call("UpdateAssumeRolePolicy").sends(&["assume_role_policy"]))
        .update(call("UpdateRoleDescription").sends(&["description"]))
        .update(call("UpdateRole").sends(&["max_session_duration"]))
        .update(boundary("PutRolePermissionsBoundary").when(is_set("permissions_boundary")))
        .update(boundary("DeleteRolePermissionsBoundary").when(is_set("permissions_boundary").not()))
        .side_read_with(&["inline_policy"], inline_policies::read)
        .update_with(&["inline_policy"], inline_policies::write)
        .side_read_with(&["managed_policy_arns"], read_attached)
        .in_bulk(Bulk::kept("ListAttachedRolePolicies"))
        .update_with(&["managed_policy_arns"], change_attached)
}

fn rules() -> Rules {
    let name = || checks::matches(r"^[\w+=,.@-]*$", "hold only letters, digits and _+=,.@-");
    policy::rules(Rules::default(), "assume_role_policy")
        .check("assume_role_policy", checks::json)
        .in_place(&["inline_policy"])
        .check("name", name())
        .check("name_prefix", name())
        .check("inline_policy.name", name())
        .check("inline_policy.policy", checks::json)
        .normalise("inline_policy.policy", policy::version_first)
        .rule(inline_policies::keep_if_same)
}

/// For a moment, IAM gives a new role's unique id in place of its ARN.
async fn wait_for_arn(mut cx: Context) -> Result<()> {
    cx.wait_until("the role's ARN", |role| Ok(role.text("Arn").starts_with("arn:"))).await
}

async fn attached(cx: &Context) -> Result<Value> {
    let reply = cx.run(&call("ListAttachedRolePolicies")).await?;
    Ok(reply.all("AttachedPolicies.PolicyArn").into_iter().collect())
}

async fn read_attached(cx: Context) -> Result<Value> {
    Ok(Value::object([("managed_policy_arns", attached(&cx).await?)]))
}

async fn change_attached(cx: Context) -> Result<()> {
    for arn in cx.removed("managed_policy_arns") {
        detach_policy(&cx, arn).await?;
    }
    for arn in cx.added("managed_policy_arns") {
        cx.call("AttachRolePolicy", json!({"RoleName": cx.id(), "PolicyArn": arn.text()})).await?;
    }
    Ok(())
}

async fn detach_policy(cx: &Context, arn: &Value) -> Result<()> {
    let input = json!({"RoleName": cx.id(), "PolicyArn": arn.text()});
    cx.send(&call("DetachRolePolicy").tolerate("NoSuchEntity"), input).await.map(drop)
}

/// As with the peer, policies go if the state shows any, and with `force_detach_policies` in any case.
async fn detach(cx: Context) -> Result<()> {
    let profiles = cx.run(&call("ListInstanceProfilesForRole")).await?;
    for profile in profiles.all("InstanceProfiles.InstanceProfileName") {
        let input = json!({"RoleName": cx.id(), "InstanceProfileName": profile});
        cx.send(&call("RemoveRoleFromInstanceProfile").tolerate("NoSuchEntity"), input).await?;
    }
    let is_forced = cx.get("force_detach_policies").is_true();
    if is_forced || cx.get("managed_policy_arns").is_set() {
        for arn in attached(&cx).await?.items() {
            detach_policy(&cx, arn).await?;
        }
    }
    if is_forced || cx.get("inline_policy").is_set() {
        for name in inline_policies::names(&cx).await? {
            inline_policies::delete(&cx, &name).await?;
        }
    }
    Ok(())
}

async fn policy_names(cx: Context) -> Result<Vec<String>> {
    let mut names = inline_policies::names(&cx).await?;
    names.extend(attached(&cx).await?.items().iter().map(|arn| arn.text().to_owned()));
    Ok(names)
}
