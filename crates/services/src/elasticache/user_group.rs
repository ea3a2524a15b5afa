//! `aws_elasticache_user_group` and `aws_elasticache_user_group_association`.

use engine::{Call, Context, Definition, JsonExt, Result, Status, Unique, call, minutes};
use planner::Rules;
use serde_json::Value as Json;
use tfplugin::Value;

pub const STATUS: Status = Status { at: "Status", ready: &["active"], failed: &[], gone: &[], reason_at: "" };
const NAME: &[&str] = &["user_group_id"];
const MEMBERSHIP: &[&str] = &["user_group_id", "user_id"];

pub fn define() -> Definition {
    let modify = patiently("ModifyUserGroup")
        .sends_changed(&["engine", "user_ids"])
        .adjust(&["user_ids"], add_users)
        .repeat_gives("InvalidParameterValue")
        .then_wait();
    Definition::new(super::service())
        .planned_by(Rules::default().ignore_case("engine").validate(super::settings::warn_of_capitals))
        .named_by("user_group_id", "UserGroupId")
        .located_by("arn")
        .unique(Unique::refused(NAME, "UserGroupAlreadyExists", describe().sends(NAME)))
        .holds_no_data()
        .gone_on(&["UserGroupNotFound"])
        .status(STATUS)
        .allowed(minutes(30))
        .create(call("CreateUserGroup"))
        .read(describe())
        .update(modify)
        .delete(patiently("DeleteUserGroup").then_wait())
}

pub fn association() -> Definition {
    let with_user = || describe().keeping(has_user);
    let remove = patiently("ModifyUserGroup")
        .member("user_id", "UserIdsToRemove")
        .tolerate("InvalidParameterValue: not a member")
        .then_wait();
    Definition::new(super::service())
        .joined_key(MEMBERSHIP, ",")
        .unlocated()
        .unique(Unique::refused(MEMBERSHIP, "InvalidParameterValue: already a member", with_user()))
        .holds_no_data()
        .one_at_a_time_per("user_group_id")
        .gone_on(&["UserGroupNotFound", "UserNotFound"])
        .status(STATUS)
        .create(patiently("ModifyUserGroup").member("user_id", "UserIdsToAdd"))
        .read(with_user().reads(NAME))
        .delete(remove)
        .after_delete(wait_for_group)
}

fn describe() -> Call {
    call("DescribeUserGroups").at("UserGroups")
}

fn patiently(operation: &'static str) -> Call {
    call(operation).blocked_by("InvalidUserGroupState").blocked_by("InvalidUserState")
}

fn add_users(cx: &Context, input: &mut Json) {
    let changes = [("UserIdsToAdd", cx.added("user_ids")), ("UserIdsToRemove", cx.removed("user_ids"))];
    for (member, ids) in changes.into_iter().filter(|(_, ids)| !ids.is_empty()) {
        input[member] = ids.into_iter().map(Value::to_json).collect();
    }
}

fn has_user(cx: &Context, group: &Json) -> bool {
    let mut users = group.all("UserIds").into_iter().chain(group.all("PendingChanges.UserIdsToAdd"));
    users.any(|user| user.text("").eq_ignore_ascii_case(cx.text("user_id")))
}

/// The user cannot be deleted until the group has settled.
async fn wait_for_group(cx: Context) -> Result<()> {
    let mut patience = cx.patience("the user group to be active");
    while cx.run(&describe().tolerate("UserGroupNotFound")).await?.text("UserGroups.Status") == "modifying" {
        patience.pause().await?;
    }
    Ok(())
}
