//! `aws_iam_role` and its data sources.

use engine::{Bulk, Context, Definition, JsonExt, Result, Unique, call, minutes};
use planner::{Rules, checks};
use serde_json::json;
use tfplugin::Value;

use super::holder::ROLE;
use super::role_inline_blocks as inline_blocks;
use crate::common::{policy, search};

pub fn define() -> Definition {
    let get = || call("GetRole").at("Role");
    Definition::new(super::service(Some(("TagRole", "UntagRole"))))
        .planned_by(rules())
        .named_by("name", "RoleName")
        .located_by("arn")
        .generated_name("name", "terraform-")
        .unique(Unique::refused(&["name"], "EntityAlreadyExists", get().sends(&["name"])))
        .holds_no_data()
        .gone_on(super::NOT_FOUND)
        .create(call("CreateRole"))
        .after_create(&[], wait_for_arn)
        .read(get())
        .listed_by(call("ListRoles").at("Roles"))
        .listed_if(&[], |_, role| !super::is_service_linked(role))
        .before_delete(detach)
        .delete(call("DeleteRole").retry_on("DeleteConflict", minutes(2)))
        .blockers(|cx: Context| async move { ROLE.all_policies(&cx, cx.id()).await })
        .local(&["force_detach_policies"])
        .imported_with("force_detach_policies", false)
        .member("unique_id", "RoleId")
        .member("assume_role_policy", "AssumeRolePolicyDocument")
        .member("assume_role_policy", "PolicyDocument")
        .convert("assume_role_policy", Value::to_json, super::decode_policy)
        .update(call("UpdateAssumeRolePolicy").sends(&["assume_role_policy"]))
        .update(call("UpdateRoleDescription").sends(&["description"]))
        .update(call("UpdateRole").sends(&["max_session_duration"]))
        .with(|role| {
            super::with_boundary(role, "PutRolePermissionsBoundary", "DeleteRolePermissionsBoundary")
        })
        .side_read_with(&["inline_policy"], inline_blocks::read)
        .update_with(&["inline_policy"], inline_blocks::write)
        .side_read_with(&["managed_policy_arns"], read_attached)
        .in_bulk(Bulk::kept("ListAttachedRolePolicies"))
        .update_with(&["managed_policy_arns"], change_attached)
}

pub fn lookup() -> Definition {
    define()
        .as_data_source()
        .derive("assume_role_policy", |cx| super::unescape(&cx.found["AssumeRolePolicyDocument"]))
}

pub fn plural() -> Definition {
    super::names_and_arns(&ROLE).narrow(|cx, roles| search::by_name_regex(cx, roles, "RoleName"))
}

fn rules() -> Rules {
    let rules = super::check_names(Rules::default(), &["name", "name_prefix", "inline_policy.name"]);
    policy::rules(rules, "assume_role_policy")
        .check("assume_role_policy", checks::json)
        .in_place(&["inline_policy"])
        .check("inline_policy.policy", checks::json)
        .normalise("inline_policy.policy", policy::version_first)
        .rule(inline_blocks::keep_if_same)
}

/// For a moment, IAM gives a new role's unique id in place of its ARN.
async fn wait_for_arn(mut cx: Context) -> Result<()> {
    cx.wait_until("the role's ARN", |role| Ok(role.text("Arn").starts_with("arn:"))).await
}

async fn read_attached(cx: Context) -> Result<Value> {
    Ok(Value::object([("managed_policy_arns", ROLE.attached(&cx, cx.id()).await?.into_iter().collect())]))
}

async fn change_attached(cx: Context) -> Result<()> {
    for arn in cx.removed("managed_policy_arns") {
        ROLE.detach(&cx, cx.id(), arn.text()).await?;
    }
    for arn in cx.added("managed_policy_arns") {
        ROLE.attach(&cx, cx.id(), arn.text()).await?;
    }
    Ok(())
}

/// As with the peer, policies go if the state shows any, and with `force_detach_policies` in any case.
async fn detach(cx: Context) -> Result<()> {
    let profiles = cx.run(&call("ListInstanceProfilesForRole")).await?;
    for profile in profiles.all("InstanceProfiles.InstanceProfileName") {
        let input = json!({"RoleName": cx.id(), "InstanceProfileName": profile});
        super::remove(&cx, "RemoveRoleFromInstanceProfile", input).await?;
    }
    let is_forced = cx.get("force_detach_policies").is_true();
    if is_forced || cx.get("managed_policy_arns").is_set() {
        ROLE.detach_all(&cx, cx.id()).await?;
    }
    if is_forced || cx.get("inline_policy").is_set() {
        ROLE.delete_all_inline(&cx, cx.id()).await?;
    }
    Ok(())
}
