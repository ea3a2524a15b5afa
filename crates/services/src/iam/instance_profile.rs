//! `aws_iam_instance_profile` and its data sources.

use engine::{Context, Definition, JsonExt, Result, Unique, call, minutes};
use planner::Rules;
use serde_json::json;
use tfplugin::Value;

use super::holder::ROLE;

pub fn define() -> Definition {
    let get = || call("GetInstanceProfile").at("InstanceProfile");
    Definition::new(super::service(Some(("TagInstanceProfile", "UntagInstanceProfile"))))
        .planned_by(super::check_names(Rules::default(), &["name", "name_prefix"]))
        .named_by("name", "InstanceProfileName")
        .located_by("arn")
        .generated_name("name", "terraform-")
        .unique(Unique::refused(&["name"], "EntityAlreadyExists", get().sends(&["name"])))
        .holds_no_data()
        .gone_on(super::NOT_FOUND)
        .create(call("CreateInstanceProfile"))
        .read(get())
        .update_with(&["role"], change_role)
        .before_delete(|cx| async move { remove_role(&cx).await })
        .delete(call("DeleteInstanceProfile").retry_on("DeleteConflict", minutes(2)))
        .member("role", "Roles.RoleName")
        .member("unique_id", "InstanceProfileId")
}

pub fn lookup() -> Definition {
    define()
        .as_data_source()
        .member("role_arn", "Roles.Arn")
        .member("role_id", "Roles.RoleId")
        .member("role_name", "Roles.RoleName")
        .derive("id", |cx| cx.found.text("InstanceProfileId").into())
        .derive("create_date", go_time)
}

/// Only to match the peer.
fn go_time(cx: &Context) -> Value {
    let created = cx.found.text("CreateDate").parse::<jiff::Timestamp>();
    created.ok().map(|time| time.strftime("%F %T%.f +0000 UTC").to_string()).into()
}

pub fn plural() -> Definition {
    Definition::new(super::service(None))
        .planned_by(super::check_names(Rules::default(), &["role_name"]))
        .search_all(call("ListInstanceProfilesForRole").at("InstanceProfiles"))
        .collects("arns", "Arn")
        .collects("names", "InstanceProfileName")
        .collects("paths", "Path")
        .derive("id", |cx| cx.text("role_name").into())
}

/// A profile has room for one role.
async fn change_role(cx: Context) -> Result<()> {
    remove_role(&cx).await?;
    if cx.get("role").is_set() {
        let add = ROLE
            .patient_call("AddRoleToInstanceProfile")
            .retry_on("InvalidParameterValue: Invalid IAM Instance Profile name", minutes(2))
            .repeat_gives("LimitExceeded");
        cx.send(&add, json!({"InstanceProfileName": cx.id(), "RoleName": cx.text("role")})).await?;
    }
    Ok(())
}

async fn remove_role(cx: &Context) -> Result<()> {
    let role = cx.prior.get("role");
    if role.is_zero() {
        return Ok(());
    }
    let input = json!({"InstanceProfileName": cx.id(), "RoleName": role.text()});
    super::remove(cx, "RemoveRoleFromInstanceProfile", input).await
}
